//! Every question on a volume or a class image, held to the oracle at every vector level and in
//! both orders. The property tests, the enumerations and the fuzzer all ask through here.

use super::at_every_level;
use floodline::label::{
    ClassImage, LabelImage, Lattice, Mask, Measures, Value, VolumeConnectivity, Xyz,
};
use floodline::naive::classes::{self as naive, Image};
use floodline::{Connectivity, GridError};
use std::fmt::Debug;

#[derive(Clone, Debug)]
pub struct Array {
    pub size: Xyz,
    /// 4 or 8 only if there is one slice.
    pub connectivity: u8,
    /// In index order.
    pub values: Vec<u8>,
}

/// What the questions need beside an array.
#[derive(Clone, Debug)]
pub struct Asking {
    pub min_area: u64,
    pub largest: u64,
    /// A cell, by its place in index order, which may run on past the end.
    pub start: usize,
    pub named: Option<Vec<u8>>,
}

impl Array {
    fn cell(&self, index: usize) -> Xyz {
        let Xyz { x, y, .. } = self.size;
        Xyz::new(index % x, index / x % y, index / x / y)
    }

    /// What an oracle makes of the array, once `class` has changed its values.
    fn oracle(&self, class: impl Fn(u8) -> u8, ask: impl Fn(&Image, u8) -> Image) -> Vec<u64> {
        let rows = self.values.chunks(self.size.x.max(1));
        let rows = Vec::from_iter(
            rows.map(|row| Vec::from_iter(row.iter().map(|&value| class(value).into()))),
        );
        let image = rows.chunks(self.size.y.max(1)).map(<[_]>::to_vec).collect();
        ask(&image, self.connectivity).concat().concat()
    }

    /// Runs `check` with each lattice, and the place in index order of each item of its slices.
    fn in_every_way(&self, check: impl Fn(Lattice, &[usize])) {
        let Xyz { x, y, z } = self.size;
        let lattice = match self.connectivity {
            4 => Lattice::flat(x, y, Connectivity::Four),
            8 => Lattice::flat(x, y, Connectivity::Eight),
            6 => Lattice::volume(self.size, VolumeConnectivity::Six),
            18 => Lattice::volume(self.size, VolumeConnectivity::Eighteen),
            _ => Lattice::volume(self.size, VolumeConnectivity::TwentySix),
        };
        let by_rows = Vec::from_iter(0..self.values.len());
        let by_columns =
            Vec::from_iter(by_rows.iter().map(|i| (i % z * y + i / z % y) * x + i / z / y));
        at_every_level(|| {
            check(lattice, &by_rows);
            check(lattice.in_fortran_order(), &by_columns);
        });
    }

    #[track_caller]
    fn assert_writes<T: Clone + PartialEq + Debug>(
        &self,
        right: Vec<T>,
        before: T,
        write: impl Fn(&mut [T]) -> Result<(), GridError>,
    ) {
        let mut out = vec![before; right.len()];
        write(&mut out).unwrap();
        assert_eq!(out, right, "{self:?}");
    }

    fn assert_regions(
        &self,
        right: &[u64],
        order: &[usize],
        labels: LabelImage,
        table: Vec<Measures>,
    ) {
        self.assert_writes(laid(order, |i| right[i]), 7, |out| labels.copy_to_slice(out));
        let mut members = vec![Vec::new(); labels.count() as usize + 1];
        for (index, &label) in right.iter().enumerate() {
            assert_eq!(labels.get(self.cell(index)), label);
            members[label as usize].push(self.cell(index));
        }
        assert_eq!(table.len() as u64, labels.count());
        for (region, cells) in table.iter().zip(&members[1..]) {
            let along: [fn(&Xyz) -> usize; 3] = [|at| at.x, |at| at.y, |at| at.z];
            let places = along.map(|axis| cells.iter().map(axis));
            let start = places.clone().map(|at| at.min().unwrap());
            let end = places.clone().map(|at| at.max().unwrap() + 1);
            let mean = places.map(|at| at.sum::<usize>() as f64 / cells.len() as f64);
            assert_eq!((region.area(), region.first()), (cells.len() as u64, cells[0]));
            assert_eq!((region.bounds(), region.centroid()), (xyz(start)..xyz(end), xyz(mean)));
        }
    }

    /// `typed` takes 0 to zero, and each other value to its own.
    pub fn check_as_mask<T: Value>(&self, asking: &Asking, typed: fn(u8) -> T) {
        let &Asking { min_area, largest, start, .. } = asking;
        let open = |value: u8| value.min(1);
        let labels = self.oracle(open, naive::labels);
        let filled = self.oracle(open, naive::fill_holes);
        let large = self.oracle(open, |image, way| naive::remove_small(image, min_area, way));
        let best = self.oracle(open, |image, way| naive::keep_largest(image, largest, way));
        let start = (0..labels.len()).map(|i| (start + i) % labels.len()).find(|&i| labels[i] != 0);
        self.in_every_way(|lattice, order| {
            let values = laid(order, |i| typed(self.values[i]));
            let mask = Mask::new(lattice, &values).unwrap();
            self.assert_regions(&labels, order, mask.labels().unwrap(), mask.regions().unwrap());
            self.assert_writes(laid(order, |i| filled[i]), 7, |out| mask.fill_holes(out));
            self.assert_writes(laid(order, |i| large[i]), 7, |out| {
                mask.remove_small(min_area, out)
            });
            self.assert_writes(laid(order, |i| best[i]), 7, |out| mask.keep_largest(largest, out));
            if let Some(start) = start {
                let reached = laid(order, |i| u64::from(labels[i] == labels[start]));
                self.assert_writes(reached, 7, |out| mask.fill(self.cell(start), out));
            }
        });
    }

    pub fn check_as_classes<T: Value + Debug>(&self, asking: &Asking, typed: fn(u8) -> T) {
        let &Asking { min_area, largest, ref named, .. } = asking;
        let is_named = |class: u8| named.as_ref().is_none_or(|named| named.contains(&class));
        let labels = self.oracle(|value| if is_named(value) { value } else { 0 }, naive::labels);
        // A cell changes only to or from a class that is named.
        let cleaned = |ask: &dyn Fn(&Image, u8) -> Image| {
            let pairs = self.oracle(|value| value, ask).into_iter().zip(&self.values);
            Vec::from_iter(pairs.map(|(new, &old)| {
                typed(if is_named(old.max(new as u8)) { new as u8 } else { old })
            }))
        };
        let filled = cleaned(&naive::fill_holes);
        let large = cleaned(&|image, way| naive::remove_small(image, min_area, way));
        let best = cleaned(&|image, way| naive::keep_largest(image, largest, way));
        self.in_every_way(|lattice, order| {
            let (values, junk) = (laid(order, |i| typed(self.values[i])), typed(77));
            let mut image = ClassImage::new(lattice, &values).unwrap();
            if let Some(named) = named {
                image =
                    image.only(&Vec::from_iter(named.iter().map(|&class| typed(class)))).unwrap();
            }
            self.assert_regions(&labels, order, image.labels().unwrap(), image.regions().unwrap());
            self.assert_writes(laid(order, |i| filled[i]), junk, |out| image.fill_holes(out));
            self.assert_writes(laid(order, |i| large[i]), junk, |out| {
                image.remove_small(min_area, out)
            });
            self.assert_writes(laid(order, |i| best[i]), junk, |out| {
                image.keep_largest(largest, out)
            });
        });
    }
}

fn laid<T>(order: &[usize], item: impl Fn(usize) -> T) -> Vec<T> {
    order.iter().map(|&index| item(index)).collect()
}

fn xyz<T>([x, y, z]: [T; 3]) -> Xyz<T> {
    Xyz::new(x, y, z)
}
