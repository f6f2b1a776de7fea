//! Every question on a volume or a class image, held to the oracle at every vector level and in
//! both orders. The property tests, the enumerations and the fuzzer all ask through here.

use super::at_every_setting;
use floodline::label::{
    ClassImage, LabelImage, Lattice, Mask, Measures, Terrain, Value, VolumeConnectivity, Xyz,
};
use floodline::naive::classes::{self as naive, Image};
use floodline::naive::objects;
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
    pub fn seed(&self, index: usize) -> u8 {
        (index + self.start).is_multiple_of(1 + self.start % 3000).into()
    }

    pub(super) fn is_named(&self, class: u8) -> bool {
        self.named.as_ref().is_none_or(|named| named.contains(&class))
    }

    pub fn wrap(&self) -> Xyz<bool> {
        Xyz::new(self.wrap & 1 != 0, self.wrap & 2 != 0, self.wrap & 4 != 0)
    }

    /// As the oracles take it.
    fn zyx(&self) -> [bool; 3] {
        [self.wrap().z, self.wrap().y, self.wrap().x]
    }

    /// Itself with no axis wrapped, and itself.
    fn both_ways(&self) -> [Asking; 2] {
        [Asking { wrap: 0, ..self.clone() }, self.clone()]
    }
}

/// The right labels, and their table as they lie and unrolled.
struct Regions {
    labels: Vec<u64>,
    tables: [Vec<objects::Row>; 2],
}

impl Regions {
    fn of(labels: Image, wrap: [bool; 3]) -> Regions {
        Regions {
            tables: [[false; 3], wrap].map(|wrap| objects::measure(&labels, wrap)),
            labels: labels.concat().concat(),
        }
    }
}

#[track_caller]
fn assert_table(found: impl IntoIterator<Item = Measures>, right: &[objects::Row]) {
    let found = found.into_iter().map(|of| (of.area(), of.first(), of.bounds(), of.centroid()));
    let right = right
        .iter()
        .map(|of| (of.area, xyz(of.first), xyz(of.start)..xyz(of.end), xyz(of.centroid)));
    assert_eq!(Vec::from_iter(found), Vec::from_iter(right));
}

/// Holds the five cleanings of a mask or a class image to what `$right` gives for each, by its number.
macro_rules! assert_cleans {
    ($array:expr, $image:expr, $asking:expr, $right:expr, $junk:expr) => {
        let (&Asking { min_area, largest, .. }, right): (_, &dyn Fn(usize) -> _) =
            ($asking, &$right);
        $array.assert_writes(right(0), $junk, |out| $image.fill_holes(out));
        $array.assert_writes(right(1), $junk, |out| $image.fill_holes_up_to(min_area, out));
        $array.assert_writes(right(2), $junk, |out| $image.clear_border(out));
        $array.assert_writes(right(3), $junk, |out| $image.remove_small(min_area, out));
        $array.assert_writes(right(4), $junk, |out| $image.keep_largest(largest, out));
    };
}

/// A value for each cell that has nothing to do with the array's own.
fn shade(index: usize) -> u8 {
    (index * index / 7 % 251) as u8
}

impl Array {
    pub fn cell(&self, index: usize) -> Xyz {
        let Xyz { x, y, .. } = self.size;
        Xyz::new(index % x, index / x % y, index / x / y)
    }

    pub fn image(&self, value: impl Fn(usize) -> u8) -> Image {
        let values = Vec::from_iter((0..self.values.len()).map(|index| value(index).into()));
        let rows = Vec::from_iter(values.chunks(self.size.x.max(1)).map(<[u64]>::to_vec));
        rows.chunks(self.size.y.max(1)).map(<[_]>::to_vec).collect()
    }

    /// What an oracle makes of the array, once `class` has changed its values.
    fn oracle(&self, class: impl Fn(u8) -> u8, ask: impl Fn(&Image, u8) -> Image) -> Vec<u64> {
        ask(&self.image(|index| class(self.values[index])), self.connectivity).concat().concat()
    }

    /// Its lattice in each order, with the place in index order of each item of a slice.
    pub fn layouts(&self) -> [(Lattice, Vec<usize>); 2] {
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
        [(lattice, by_rows), (lattice.in_fortran_order(), by_columns)]
    }

    /// Runs `check` with each of its layouts.
    pub(super) fn in_every_way(&self, check: impl Fn(Lattice, &[usize])) {
        let layouts = self.layouts();
        at_every_setting(|| layouts.iter().for_each(|(lattice, order)| check(*lattice, order)));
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

    fn assert_regions(&self, right: &Regions, order: &[usize], labels: &LabelImage) {
        self.assert_writes(laid(order, |i| right.labels[i]), 7, |out| labels.copy_to_slice(out));
        assert_eq!(labels.to_vec(), Ok(laid(order, |i| right.labels[i])));
        assert!(order.iter().all(|&i| labels.get(self.cell(i)) == right.labels[i]));
        assert_eq!(labels.count(), right.tables[0].len() as u64);
        assert_table(labels.regions().unwrap(), &right.tables[0]);
        assert_table(labels.unrolled_regions().unwrap(), &right.tables[1]);
    }

    /// The labels, and the five cleanings that [`assert_cleans`] asks for.
    fn cleanings(&self, asking: &Asking, is_mask: bool) -> (Regions, [Vec<u64>; 5]) {
        let (&Asking { min_area, largest, .. }, way, wrap) =
            (asking, self.connectivity, asking.zyx());
        let (class, alone) =
            (|i: usize| self.values[i].min(if is_mask { 1 } else { 255 }), u64::from(is_mask));
        let labels = naive::wrapped_labels(
            &self.image(|i| class(i) * u8::from(is_mask || asking.is_named(self.values[i]))),
            way,
            wrap,
        );
        let image = &self.image(class);
        let cleanings = [
            naive::wrapped_fill_holes(image, u64::MAX, way, wrap, alone),
            naive::wrapped_fill_holes(image, min_area, way, wrap, alone),
            naive::wrapped_clear_border(image, way, wrap),
            naive::wrapped_remove_small(image, min_area, way, wrap),
            naive::wrapped_keep_largest(image, largest, way, wrap),
        ];
        (Regions::of(labels, wrap), cleanings.map(|image| image.concat().concat()))
    }

    /// Only the labels of the mask, which is several times quicker than every question.
    pub fn check_labels(&self, asking: &Asking) {
        let right = self.oracle(
            |value| value.min(1),
            |image, way| naive::wrapped_labels(image, way, [false; 3]),
        );
        self.in_every_way(|lattice, order| {
            let values = laid(order, |i| self.values[i]);
            let labels = Mask::new(lattice, &values).unwrap().with_workers(asking.workers).labels();
            assert_eq!(labels.unwrap().to_vec(), Ok(laid(order, |i| right[i])), "{self:?}");
        });
    }

    /// `typed` takes 0 to zero, and each other value to its own.
    pub fn check_as_mask<T: Value>(&self, asking: &Asking, typed: fn(u8) -> T) {
        let (open, len) = (|value: u8| value.min(1), self.values.len());
        let rights = asking.both_ways().map(|asking| (self.cleanings(&asking, true), asking));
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
                let (mask, order) = ($mask.with_workers(asking.workers), $order);
                for ((regions, cleanings), asking) in &rights {
                    self.assert_regions(
                        regions,
                        order,
                        &mask.wrapped_labels(asking.wrap()).unwrap(),
                    );
                    let mask = mask.with_wrap(asking.wrap());
                    self.assert_regions(regions, order, &mask.labels().unwrap());
                    assert_table(mask.regions().unwrap(), &regions.tables[1]);
                    assert_cleans!(
                        self,
                        mask,
                        asking,
                        |call| laid(order, |i| cleanings[call][i]),
                        7
                    );
                }
                let found = mask.labels().unwrap().intensities(&laid(order, shade)).unwrap();
                assert_eq!(
                    Vec::from_iter(found.iter().map(|of| [of.mean(), of.min(), of.max()])),
                    shades
                );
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
            // Only a 2-D mask has a grid, which is in index order.
            assert_eq!(mask.to_grid().is_ok(), matches!(self.connectivity, 4 | 8) && len > 0);
            if let Ok(grid) = mask.to_grid() {
                assert_eq!(grid.to_vec(), Ok(Vec::from_iter(self.values.iter().map(|&v| v != 0))));
                if order.is_sorted() {
                    ask!(Mask::of_grid(&grid, super::connectivity(self.connectivity == 8)), order);
                }
            }
        });
    }

    /// Each channel but the first is mostly level. `typed` keeps the differences between values.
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
        let is_named = |class| asking.is_named(class);
        let rights = asking.both_ways().map(|asking| (self.cleanings(&asking, false), asking));
        // A cell changes only to or from a class that is named.
        let cleaned =
            |old: u8, new: u64| typed(if is_named(old.max(new as u8)) { new as u8 } else { old });
        let mut classes = Vec::from_iter(
            (1..=255).filter(|&class| is_named(class) && self.values.contains(&class)),
        );
        classes.sort_by(|&a, &b| typed(a).partial_cmp(&typed(b)).unwrap());
        // The oracle gets values in the order that `typed` gives them, with gaps where it can.
        let rank = |value| {
            classes
                .iter()
                .position(|&class| class == value)
                .map_or(0, |rank| 255 - classes.len() + rank) as u8
        };
        let by_value =
            Regions::of(objects::relabel(&self.image(|i| rank(self.values[i]))), [false; 3]);
        self.in_every_way(|lattice, order| {
            let values = laid(order, |i| typed(self.values[i]));
            let mut image = ClassImage::new(lattice, &values).unwrap().with_workers(asking.workers);
            if let Some(named) = &asking.named {
                image =
                    image.only(&Vec::from_iter(named.iter().map(|&class| typed(class)))).unwrap();
            }
            for ((regions, cleanings), asking) in &rights {
                assert_eq!(
                    image.wrapped_labels(asking.wrap()).unwrap().to_vec(),
                    Ok(laid(order, |i| regions.labels[i]))
                );
                image = image.with_wrap(asking.wrap());
                self.assert_regions(regions, order, &image.labels().unwrap());
                assert_table(image.regions().unwrap(), &regions.tables[1]);
                let right =
                    |call: usize| laid(order, |i| cleaned(self.values[i], cleanings[call][i]));
                assert_cleans!(self, image, asking, right, typed(77));
            }
            self.assert_regions(&by_value, order, &image.relabel().unwrap());
            let (found, table): (Vec<_>, Vec<_>) = image.measure().unwrap().into_iter().unzip();
            assert_eq!(found, Vec::from_iter(classes.iter().map(|&class| typed(class))));
            assert_table(table, &by_value.tables[0]);
        });
    }

    /// The array is the mask, and a part of the heights. `typed` keeps the order of heights.
    pub fn check_as_terrain<T: Value>(&self, asking: &Asking, typed: fn(u8) -> T) {
        // From one height for all, to hardly two the same.
        let height = |i: usize| {
            (u64::from(shade(i).wrapping_add(self.values[i])) % asking.min_area.max(1)) as u8
        };
        let marker = |i: usize| {
            asking.seed(i) * shade(i + 9) + u8::from(self.values[i] == 3 && asking.wrap == 1)
        };
        let (heights, markers) = (self.image(height), self.image(marker));
        let rights = [self.image(|i| self.values[i]), self.image(|_| 1)].map(|mask| {
            objects::watershed(&heights, &markers, &mask, self.connectivity).concat().concat()
        });
        self.in_every_way(|lattice, order| {
            let (heights, mask) =
                (laid(order, |i| typed(height(i))), laid(order, |i| self.values[i]));
            let (markers, terrain) = (laid(order, |i| -i16::from(marker(i))), || {
                Terrain::new(lattice, &heights).unwrap()
            });
            for (terrain, right) in
                [terrain().inside(&mask).unwrap(), terrain()].iter().zip(&rights)
            {
                self.assert_writes(laid(order, |i| -(right[i] as i16)), 7, |out| {
                    terrain.watershed(&markers, out)
                });
            }
        });
    }
}

pub fn laid<T>(order: &[usize], item: impl Fn(usize) -> T) -> Vec<T> {
    order.iter().map(|&index| item(index)).collect()
}

fn xyz<T>([z, y, x]: [T; 3]) -> Xyz<T> {
    Xyz::new(x, y, z)
}
