//! What a question is asked about: an array, and the numbers and settings that go with it.

use super::patch::Patch;
use super::{Cells, at_every_setting, connectivity, table};
use floodline::label::{ClassImage, Lattice, Mask, Value, View, VolumeConnectivity, Xyz};
use floodline::naive::classes::{Image, Neighbours};
use floodline::naive::distance::Metric;
use floodline::{Connectivity, Grid, GridError, Point};
use oorandom::Rand64;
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
    pub min_area: u64,
    pub max_hole_area: u64,
    pub largest: u64,
    pub most_steps: u64,
    /// Which of the cells, or of the open ones. Each may run on past the last.
    pub start: usize,
    pub goal: usize,
    /// One cell in so many is a seed.
    pub seed_period: usize,
    pub named: Option<Vec<u8>>,
    /// Which of a question's types the values get.
    pub value_type: usize,
    pub channels: usize,
    pub tolerance: u8,
    /// How many different heights or costs there may be.
    pub heights: u64,
    pub cuts_corners: bool,
    /// Whether the starts of a search over costs begin with totals of their own.
    pub has_initial: bool,
    pub most_total: f64,
    pub radius: f64,
    pub metric: Metric,
    pub workers: NonZeroUsize,
    /// A question that can wrap is asked with this, and with no axis wrapped.
    pub wrap: Xyz<bool>,
    pub spacing: Option<Xyz<f64>>,
    pub border: bool,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub array: Array,
    pub asking: Asking,
    /// Plain ground, and where a 2-D mask lies on it. With this, only that grid is asked, and no view.
    pub ground: Option<(Grid, Point)>,
}

fn one_of<T: Clone>(random: &mut Rand64, choices: &[T]) -> T {
    choices[random.rand_range(0..choices.len() as u64) as usize].clone()
}

/// Mostly small.
fn amount(random: &mut Rand64) -> u64 {
    match random.rand_range(0..9) {
        0 => u64::MAX,
        1 | 2 => random.rand_range(0..200),
        _ => random.rand_range(0..6),
    }
}

impl Asking {
    pub fn seeded(seed: u64) -> Asking {
        let random = &mut Rand64::new(seed.into());
        let [x, y, z] = [(); 3].map(|()| one_of(random, &[1e-3, 0.3, 1.0, 1.7, 40.0]));
        let sizes = [Xyz::new(0.1, 0.1, 0.1), Xyz::new(0.8, 1.0, 2.5), Xyz::new(3.0, 0.7, 1.0)];
        let sizes = [one_of(random, &sizes), one_of(random, &sizes), Xyz::new(x, y, z)];
        let spacing = Some(one_of(random, &sizes)).filter(|_| random.rand_float() < 0.65);
        let any = 12.0 * random.rand_float();
        let cells = [0.0, 0.9, 1.0, 2f64.sqrt(), 1.8, 2.0, 2.3, 3.0, 7.0, 30.0, f64::INFINITY, any];
        let named = Vec::from_iter((1..5).filter(|_| random.rand_float() < 0.4));
        let wrap = random.rand_range(1..8);
        Asking {
            min_area: amount(random),
            max_hole_area: amount(random),
            largest: amount(random),
            most_steps: amount(random),
            start: random.rand_range(0..20_000) as usize,
            goal: random.rand_range(0..20_000) as usize,
            seed_period: one_of(random, &[1, 2, 3, 7, 19, 50, 300, 3000]),
            named: Some(named).filter(|_| random.rand_float() < 0.4),
            value_type: random.rand_range(0..60) as usize,
            channels: one_of(random, &[1, 1, 2, 3, 4, 5]),
            tolerance: one_of(random, &[0, 1, 2, 10, 100, 255]),
            heights: amount(random).max(1),
            radius: one_of(random, &cells) * spacing.map_or(1.0, |size| size.y),
            metric: one_of(random, &[Metric::Ball, Metric::Diamond, Metric::Box]),
            workers: one_of(random, &[1usize, 1, 2, 3, 9]).try_into().unwrap(),
            wrap: Xyz::new(wrap & 1 != 0, wrap & 2 != 0, wrap & 4 != 0),
            spacing,
            border: random.rand_float() < 0.4,
            cuts_corners: random.rand_float() < 0.5,
            has_initial: random.rand_float() < 0.4,
            most_total: one_of(
                random,
                &[f64::INFINITY, f64::INFINITY, f64::INFINITY, 0.0, 4.0, 40.0],
            ),
        }
    }

    /// With no setting that a grid lacks.
    pub fn plain(seed: u64) -> Asking {
        Asking {
            metric: Metric::Ball,
            workers: NonZeroUsize::MIN,
            wrap: Xyz::default(),
            spacing: None,
            border: false,
            ..Asking::seeded(seed)
        }
    }

    /// 1 at each seed of a search.
    pub fn seed(&self, index: usize) -> u8 {
        (index + self.start).is_multiple_of(self.seed_period).into()
    }

    pub fn is_named(&self, class: u8) -> bool {
        self.named.as_ref().is_none_or(|named| named.contains(&class))
    }
}

impl Array {
    pub fn of_cells(open: &Cells, diagonal: bool) -> Array {
        Array {
            size: Xyz::new(open[0].len(), open.len(), 1),
            connectivity: if diagonal { 8 } else { 4 },
            values: open.concat().into_iter().map(u8::from).collect(),
        }
    }

    pub fn is_flat(&self) -> bool {
        matches!(self.connectivity, 4 | 8)
    }

    pub fn cell(&self, index: usize) -> Xyz {
        let Xyz { x, y, .. } = self.size;
        Xyz::new(index % x, index / x % y, index / x / y)
    }

    /// An array of its shape, as the oracles take it.
    pub fn image(&self, value: impl Fn(usize) -> u8) -> Image {
        self.nested(|index| value(index).into())
    }

    pub fn nested<T: Clone>(&self, item: impl Fn(usize) -> T) -> Vec<Vec<Vec<T>>> {
        let items = Vec::from_iter((0..self.values.len()).map(item));
        let rows = Vec::from_iter(items.chunks(self.size.x.max(1)).map(<[T]>::to_vec));
        rows.chunks(self.size.y.max(1)).map(<[_]>::to_vec).collect()
    }

    pub fn mask_image(&self) -> Image {
        self.image(|index| self.values[index].min(1))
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
}

impl Case {
    pub fn new(array: Array, asking: Asking) -> Case {
        Case { array, asking, ground: None }
    }

    /// No axis wrapped, and then those of the asking.
    pub fn wraps(&self) -> Vec<Xyz<bool>> {
        let mut wraps = vec![Xyz::default(), self.asking.wrap];
        wraps.dedup();
        wraps
    }

    pub fn neighbours(&self, Xyz { x, y, z }: Xyz<bool>) -> Neighbours {
        Neighbours { connectivity: self.array.connectivity, wrap: [z, y, x] }
    }

    /// A height or a cost for a cell. It is below the asking's number of heights.
    pub fn level(&self, index: usize) -> u8 {
        (u64::from(shade(index).wrapping_add(self.array.values[index])) % self.asking.heights) as u8
    }

    /// The image with 0 for each class that is not named.
    pub fn named_image(&self) -> Image {
        let values = &self.array.values;
        self.array
            .image(|index| if self.asking.is_named(values[index]) { values[index] } else { 0 })
    }

    /// Runs `check` in each layout, at each vector level, with thresholds high and low.
    pub fn each_layout(&self, check: impl Fn(Lattice, &[usize])) {
        if self.ground.is_some() {
            return;
        }
        let layouts = self.array.layouts();
        at_every_setting(|| {
            for (lattice, order) in &layouts {
                check(*lattice, order);
            }
        });
    }

    /// Runs `check` on a view of the mask in each such way, and on one of its grid.
    pub fn each_mask(&self, check: impl Fn(Mask<bool>, &[usize])) {
        let grid = self.grid().filter(|_| self.ground.is_none());
        self.each_layout(|lattice, order| {
            let open = laid(order, |index| self.array.values[index] != 0);
            check(self.with_settings(Mask::new(lattice, &open).unwrap()), order);
            if let Some((patch, way)) = grid.as_ref().filter(|_| order.is_sorted()) {
                check(self.with_settings(Mask::of_grid(&patch.grid, *way)), order);
            }
        });
    }

    /// Runs `check` on a view of the classes in each such way. `typed` takes 0 to zero, and each other
    /// value to its own.
    pub fn each_class_image<T: Value>(
        &self,
        typed: fn(u8) -> T,
        check: impl Fn(ClassImage<T>, &[usize]),
    ) {
        self.each_layout(|lattice, order| {
            let values = laid(order, |index| typed(self.array.values[index]));
            let mut image = self.with_settings(ClassImage::new(lattice, &values).unwrap());
            if let Some(named) = &self.asking.named {
                image = image.only(&Vec::from_iter(named.iter().copied().map(typed))).unwrap();
            }
            check(image, order);
        });
    }

    /// All but the wrap. So every question shows too that a setting which has no bearing on it has none.
    pub fn with_settings<C>(&self, view: View<C>) -> View<C> {
        let mut view = view.with_workers(self.asking.workers);
        if let Some(spacing) = self.asking.spacing {
            view = view.with_spacing(spacing).unwrap();
        }
        if self.asking.border { view.with_border() } else { view }
    }

    /// The mask as a grid, with its connectivity, if it is 2-D and has a cell.
    pub fn grid(&self) -> Option<(Patch, Connectivity)> {
        if !self.array.is_flat() || self.array.values.is_empty() {
            return None;
        }
        let open = self.cells(|index| self.array.values[index] != 0);
        let patch = match &self.ground {
            Some((ground, origin)) => Patch::within(ground.clone(), &open, *origin),
            None => Patch::new(&open),
        };
        Some((patch, connectivity(self.array.connectivity == 8)))
    }

    /// An item for each cell of a 2-D array, by its place in index order.
    pub fn cells<T>(&self, item: impl Fn(usize) -> T) -> Vec<Vec<T>> {
        let Xyz { x: width, y: height, .. } = self.array.size;
        table(width, height, |at| item(at.y * width + at.x))
    }
}

/// `write` must change a slice of `junk` to the `right` one.
#[track_caller]
pub fn assert_writes<T: Clone + PartialEq + Debug>(
    right: Vec<T>,
    junk: T,
    write: impl Fn(&mut [T]) -> Result<(), GridError>,
) {
    let mut out = vec![junk; right.len()];
    write(&mut out).unwrap();
    assert_eq!(out, right);
}

/// The items of a slice that has its cells in this `order`.
pub fn laid<T>(order: &[usize], item: impl Fn(usize) -> T) -> Vec<T> {
    order.iter().map(|&index| item(index)).collect()
}

/// The items of an oracle's answer, in index order.
pub fn flat<T: Clone>(image: Vec<Vec<Vec<T>>>) -> Vec<T> {
    image.concat().concat()
}

/// A value for each cell that has nothing to do with the array's own.
pub fn shade(index: usize) -> u8 {
    (index * index / 7 % 251) as u8
}
