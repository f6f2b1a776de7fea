//! Every question on a volume or a class image, held to the oracle at every vector level and in
//! both orders. The property tests, the enumerations and the fuzzer all ask through here.

use super::at_every_setting;
use floodline::label::{ClassImage, LabelImage, Lattice, Mask, Value, VolumeConnectivity, Xyz};
use floodline::naive::classes::{self as naive, Image};
use floodline::{Connectivity, GridError, Picture, Reached};
use std::fmt::Debug;
use std::num::NonZeroUsize;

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
    /// It is the largest hole too.
    pub min_area: u64,
    pub largest: u64,
    /// A cell, by its place in index order, which may run on past the end.
    pub start: usize,
    pub named: Option<Vec<u8>>,
    pub workers: NonZeroUsize,
    /// A bit each for `x`, `y` and `z`.
    pub wrap: u8,
}

impl Asking {
    /// 1 at each seed of a search.
    pub(super) fn seed(&self, index: usize) -> u8 {
        (index + self.start).is_multiple_of(1 + self.start % 3000).into()
    }

    fn wrap(&self) -> [bool; 3] {
        [1, 2, 4].map(|axis| self.wrap & axis != 0)
    }

    fn wrapped_labels(&self, image: &Image, connectivity: u8) -> Image {
        let [x, y, z] = self.wrap();
        naive::wrapped_labels(image, connectivity, [z, y, x])
    }
}

/// A value for each cell that has nothing to do with the array's own.
fn shade(index: usize) -> u8 {
    (index * index / 7 % 251) as u8
}

impl Array {
    pub(super) fn cell(&self, index: usize) -> Xyz {
        let Xyz { x, y, .. } = self.size;
        Xyz::new(index % x, index / x % y, index / x / y)
    }

    pub(super) fn image(&self, value: impl Fn(usize) -> u8) -> Image {
        let values = Vec::from_iter((0..self.values.len()).map(|index| value(index).into()));
        let rows = Vec::from_iter(values.chunks(self.size.x.max(1)).map(<[u64]>::to_vec));
        rows.chunks(self.size.y.max(1)).map(<[_]>::to_vec).collect()
    }

    /// What an oracle makes of the array, once `class` has changed its values.
    fn oracle(&self, class: impl Fn(u8) -> u8, ask: impl Fn(&Image, u8) -> Image) -> Vec<u64> {
        ask(&self.image(|index| class(self.values[index])), self.connectivity).concat().concat()
    }

    /// Runs `check` with each lattice, and the place in index order of each item of its slices.
    pub(super) fn in_every_way(&self, check: impl Fn(Lattice, &[usize])) {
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
        at_every_setting(|| {
            check(lattice, &by_rows);
            check(lattice.in_fortran_order(), &by_columns);
        });
    }

    #[track_caller]
    pub(super) fn assert_writes<T: Clone + PartialEq + Debug>(
        &self,
        right: Vec<T>,
        before: T,
        write: impl Fn(&mut [T]) -> Result<(), GridError>,
    ) {
        let mut out = vec![before; right.len()];
        write(&mut out).unwrap();
        assert_eq!(out, right, "{self:?}");
    }

    #[track_caller]
    fn assert_reached(&self, right: &[u64], order: &[usize], reached: Reached) {
        assert_eq!(reached.area(), right.iter().sum::<u64>(), "{self:?}");
        assert!(
            (0..right.len()).all(|index| reached.contains(self.cell(index)) == (right[index] == 1))
        );
        self.assert_writes(laid(order, |i| right[i]), 7, |out| reached.copy_to_slice(out));
        self.assert_writes(laid(order, |i| 7 + right[i]), 7, |out| reached.paint(8, out));
        assert_eq!(reached.to_vec(), Ok(laid(order, |i| right[i])));
        let in_index_order = reached.in_index_order();
        self.assert_writes(right.to_vec(), 7, |out| in_index_order.copy_to_slice(out));
    }

    fn assert_regions(&self, right: &[u64], order: &[usize], labels: &LabelImage) {
        let table = labels.regions().unwrap();
        self.assert_writes(laid(order, |i| right[i]), 7, |out| labels.copy_to_slice(out));
        assert_eq!(labels.to_vec(), Ok(laid(order, |i| right[i])));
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
        let &Asking { min_area, largest, workers, .. } = asking;
        let (open, len) = (|value: u8| value.min(1), self.values.len());
        let labels = self.oracle(open, naive::labels);
        let wrapped = self.oracle(open, |image, way| asking.wrapped_labels(image, way));
        let filled = self.oracle(open, |image, way| naive::fill_holes(image, u64::MAX, way));
        let patched = self.oracle(open, |image, way| naive::fill_holes(image, min_area, way));
        let inside = self.oracle(open, naive::clear_border);
        let large = self.oracle(open, |image, way| naive::remove_small(image, min_area, way));
        let best = self.oracle(open, |image, way| naive::keep_largest(image, largest, way));
        let shades = naive::intensities(
            &self.image(|i| open(self.values[i])),
            &self.image(shade),
            self.connectivity,
        );
        let seed = |index: usize| asking.seed(index);
        let seeded = self.oracle(open, |image, way| naive::fill(image, &self.image(seed), way));
        let starts = Vec::from_iter(
            (0..len).filter(|&i| seed(i) * open(self.values[i]) == 1).map(|i| self.cell(i)),
        );
        macro_rules! ask {
            ($mask:expr, $order:expr) => {
                let (mask, order) = ($mask.with_workers(workers), $order);
                let found = mask.labels().unwrap();
                self.assert_regions(&labels, order, &found);
                assert_eq!(Vec::from_iter(mask.regions().unwrap()), found.regions().unwrap());
                let found = found.intensities(&laid(order, shade)).unwrap();
                assert_eq!(
                    Vec::from_iter(found.iter().map(|of| [of.mean(), of.min(), of.max()])),
                    shades
                );
                self.assert_regions(
                    &wrapped,
                    order,
                    &mask.wrapped_labels(xyz(asking.wrap())).unwrap(),
                );
                self.assert_writes(laid(order, |i| filled[i]), 7, |out| mask.fill_holes(out));
                self.assert_writes(laid(order, |i| patched[i]), 7, |out| {
                    mask.fill_holes_up_to(min_area, out)
                });
                self.assert_writes(laid(order, |i| inside[i]), 7, |out| mask.clear_border(out));
                self.assert_writes(laid(order, |i| large[i]), 7, |out| {
                    mask.remove_small(min_area, out)
                });
                self.assert_writes(laid(order, |i| best[i]), 7, |out| {
                    mask.keep_largest(largest, out)
                });
                self.assert_reached(
                    &seeded,
                    order,
                    mask.fill_from_mask(&laid(order, seed)).unwrap(),
                );
                if !starts.is_empty() {
                    self.assert_reached(&seeded, order, mask.fill(&starts).unwrap());
                }
            };
        }
        self.in_every_way(|lattice, order| {
            let values = laid(order, |i| typed(self.values[i]));
            let mask = Mask::new(lattice, &values).unwrap();
            ask!(mask, order);
            // Only a flat mask has a grid, which is in index order.
            assert_eq!(mask.to_grid().is_ok(), matches!(self.connectivity, 4 | 8) && len > 0);
            if let Ok(grid) = mask.to_grid() {
                assert_eq!(grid.to_vec(), Ok(Vec::from_iter(self.values.iter().map(|&v| v != 0))));
                if order.is_sorted() {
                    ask!(Mask::of_grid(&grid, super::connectivity(self.connectivity == 8)), order);
                }
            }
        });
    }

    /// Each channel but the first is mostly flat. `typed` keeps the differences between values.
    pub fn check_as_picture<T: floodline::Shade>(
        &self,
        start: usize,
        channels: usize,
        tolerance: u8,
        typed: fn(u8) -> T,
    ) where
        T::Tolerance: From<u8>,
    {
        let Some(start) = start.checked_rem(self.values.len()).map(|index| self.cell(index)) else {
            return;
        };
        let value = |index: usize, channel: usize| match channel {
            0 => self.values[index],
            _ => shade(index + channel).saturating_sub(235),
        };
        let images =
            Vec::from_iter((0..channels).map(|channel| self.image(|index| value(index, channel))));
        let right =
            naive::flood(&images, [start.z, start.y, start.x], tolerance.into(), self.connectivity);
        let right = right.concat().concat();
        self.in_every_way(|lattice, order| {
            let pixel =
                |index| Vec::from_iter((0..channels).map(|channel| typed(value(index, channel))));
            let values = laid(order, pixel).concat();
            let reached =
                Picture::new(lattice, channels, &values).unwrap().flood(start, tolerance.into());
            self.assert_reached(&right, order, reached.unwrap());
        });
    }

    pub fn check_as_classes<T: Value + Debug>(&self, asking: &Asking, typed: fn(u8) -> T) {
        let &Asking { min_area, largest, ref named, workers, .. } = asking;
        let is_named = |class: u8| named.as_ref().is_none_or(|named| named.contains(&class));
        let if_named = |value| if is_named(value) { value } else { 0 };
        let labels = self.oracle(if_named, naive::labels);
        let wrapped = self.oracle(if_named, |image, way| asking.wrapped_labels(image, way));
        // A cell changes only to or from a class that is named.
        let cleaned = |ask: &dyn Fn(&Image, u8) -> Image| {
            let pairs = self.oracle(|value| value, ask).into_iter().zip(&self.values);
            Vec::from_iter(pairs.map(|(new, &old)| {
                typed(if is_named(old.max(new as u8)) { new as u8 } else { old })
            }))
        };
        let filled = cleaned(&|image, way| naive::fill_holes(image, u64::MAX, way));
        let patched = cleaned(&|image, way| naive::fill_holes(image, min_area, way));
        let inside = cleaned(&naive::clear_border);
        let large = cleaned(&|image, way| naive::remove_small(image, min_area, way));
        let best = cleaned(&|image, way| naive::keep_largest(image, largest, way));
        self.in_every_way(|lattice, order| {
            let (values, junk) = (laid(order, |i| typed(self.values[i])), typed(77));
            let mut image = ClassImage::new(lattice, &values).unwrap().with_workers(workers);
            if let Some(named) = named {
                image =
                    image.only(&Vec::from_iter(named.iter().map(|&class| typed(class)))).unwrap();
            }
            let found = image.labels().unwrap();
            self.assert_regions(&labels, order, &found);
            assert_eq!(Vec::from_iter(image.regions().unwrap()), found.regions().unwrap());
            self.assert_regions(
                &wrapped,
                order,
                &image.wrapped_labels(xyz(asking.wrap())).unwrap(),
            );
            self.assert_writes(laid(order, |i| patched[i]), junk, |out| {
                image.fill_holes_up_to(min_area, out)
            });
            self.assert_writes(laid(order, |i| inside[i]), junk, |out| image.clear_border(out));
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

pub(super) fn laid<T>(order: &[usize], item: impl Fn(usize) -> T) -> Vec<T> {
    order.iter().map(|&index| item(index)).collect()
}

fn xyz<T>([x, y, z]: [T; 3]) -> Xyz<T> {
    Xyz::new(x, y, z)
}
