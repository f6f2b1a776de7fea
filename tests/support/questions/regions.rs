//! Labels, and their tables.

use crate::support::at_every_setting;
use crate::support::case::{Case, assert_writes, flat, laid, shade};
use crate::support::patch::Patch;
use floodline::label::{Intensity, LabelImage, Mask, Measures, Value, Xyz};
use floodline::naive::classes::{self as naive, Image};
use floodline::naive::objects::{self, Row};
use floodline::{Connectivity, Point};
use std::fmt::Debug;

/// The right labels, and all that follows from them.
struct Right {
    labels: Vec<u64>,
    table: Vec<Row>,
    unrolled: Vec<Row>,
}

impl Right {
    fn of(labels: Image, wrap: [bool; 3]) -> Right {
        let table = objects::measure(&labels, [false; 3]);
        Right { table, unrolled: objects::measure(&labels, wrap), labels: flat(labels) }
    }

    fn assert_are(&self, labels: &LabelImage, case: &Case, order: &[usize]) {
        let right = laid(order, |index| self.labels[index]);
        assert_eq!(labels.to_vec().as_ref(), Ok(&right));
        assert_writes(right, 7, |out| labels.copy_to_slice(out));
        assert!(
            order.iter().all(|&index| labels.get(case.array.cell(index)) == self.labels[index])
        );
        assert_eq!(labels.count(), self.table.len() as u64);
        assert_table(labels.regions().unwrap(), &self.table);
        assert_table(labels.unrolled_regions().unwrap(), &self.unrolled);
    }
}

#[track_caller]
fn assert_table(found: impl IntoIterator<Item = Measures>, right: &[Row]) {
    let found = found.into_iter().map(|of| (of.area(), of.first(), of.bounds(), of.centroid()));
    let right = right
        .iter()
        .map(|of| (of.area, xyz(of.first), xyz(of.start)..xyz(of.end), xyz(of.centroid)));
    assert_eq!(Vec::from_iter(found), Vec::from_iter(right));
}

fn xyz<T>([z, y, x]: [T; 3]) -> Xyz<T> {
    Xyz::new(x, y, z)
}

fn numbers(found: Vec<Intensity>) -> Vec<[f64; 3]> {
    found.iter().map(|of| [of.mean(), of.min(), of.max()]).collect()
}

pub fn of_mask(case: &Case) {
    let image = case.array.mask_image();
    for wrap in case.wraps() {
        let neighbours = case.neighbours(wrap);
        let right = Right::of(naive::labels(&image, neighbours), neighbours.wrap);
        let shades = naive::intensities(&image, &case.array.image(shade), neighbours);
        case.each_mask(|mask, order| {
            let mask = mask.with_wrap(wrap);
            let labels = mask.labels().unwrap();
            right.assert_are(&labels, case, order);
            assert_table(mask.regions().unwrap(), &right.unrolled);
            assert_eq!(numbers(labels.intensities(&laid(order, shade)).unwrap()), shades);
        });
        if let Some((patch, way)) = case.grid().filter(|_| wrap == Xyz::default()) {
            of_grid(&patch, way, &case.cells(|index| right.labels[index]));
        }
    }
}

/// `labels` are those of the patch's part. Open ground around it belongs to the first region.
fn of_grid(patch: &Patch, way: Connectivity, labels: &[Vec<u64>]) {
    let grid = &patch.grid;
    let width = grid.width();
    let mut right = crate::support::table(width, grid.height(), |at| u64::from(grid.is_open(at)));
    for (row, labels) in right[patch.origin.y..].iter_mut().zip(labels) {
        row[patch.origin.x..][..labels.len()].copy_from_slice(labels);
    }
    let right = Right::of(vec![right], [false; 3]);
    let columns = Vec::from_iter((0..right.labels.len()).map(|index| index % width));
    let of_columns = |row: &Row| [row.centroid[2], row.start[2] as f64, (row.end[2] - 1) as f64];
    at_every_setting(|| {
        let labels = grid.labels(way).unwrap();
        let label = |index: usize| labels.get(Point::new(index % width, index / width));
        assert!((0..columns.len()).all(|index| label(index) == right.labels[index]), "{grid}");
        assert_writes(right.labels.clone(), 7, |out| labels.copy_to_slice(out));
        assert_eq!(labels.count(), right.table.len() as u64);
        assert_eq!(grid.count_regions(way), Ok(labels.count()));
        let extents = grid.regions(way).unwrap();
        assert_eq!(extents.len(), right.table.len());
        for (extent, row) in extents.iter().zip(&right.table) {
            let bounds = extent.bounds();
            assert_eq!(
                (extent.area(), [0, extent.first().y, extent.first().x]),
                (row.area, row.first)
            );
            assert_eq!([0, bounds.y, bounds.x], row.start);
            assert_eq!([1, bounds.y + bounds.height, bounds.x + bounds.width], row.end);
            assert_eq!([0.0, extent.centroid().y, extent.centroid().x], row.centroid);
        }
        let found = numbers(labels.intensities(&columns).unwrap());
        assert_eq!(found, Vec::from_iter(right.table.iter().map(of_columns)));
    });
}

/// The other questions on a mask have bools. Each engine reads any other type in the same way.
pub fn of_typed_mask(case: &Case) {
    match case.asking.value_type % 2 {
        0 => of_mask_of(case, |value| value),
        _ => of_mask_of(case, |value| -f32::from(value)),
    }
}

fn of_mask_of<T: Value>(case: &Case, typed: fn(u8) -> T) {
    let array = &case.array;
    let right = flat(naive::labels(&array.mask_image(), array.connectivity));
    let open = Vec::from_iter(array.values.iter().map(|&value| value != 0));
    case.each_layout(|lattice, order| {
        let values = laid(order, |index| typed(array.values[index]));
        let mask = Mask::new(lattice, &values).unwrap().with_workers(case.asking.workers);
        assert_eq!(mask.labels().unwrap().to_vec(), Ok(laid(order, |index| right[index])));
        let reached = mask.fill_from_mask(&values).unwrap();
        assert_eq!(reached.to_vec(), Ok(laid(order, |index| open[index])));
        // Only a 2-D mask has a grid, which is in index order.
        let cells = mask.to_grid().and_then(|grid| grid.to_vec());
        assert_eq!(
            cells.ok().as_ref(),
            Some(&open).filter(|open| array.is_flat() && !open.is_empty())
        );
    });
}

/// The wider types differ only in their high bytes.
pub fn of_classes(case: &Case) {
    match case.asking.value_type % 3 {
        0 => of_classes_of(case, |value| value),
        1 => of_classes_of(case, |value| i16::from(value) << 8),
        _ => of_classes_of(case, |value| -f64::from(value)),
    }
}

fn of_classes_of<T: Value + Debug>(case: &Case, typed: fn(u8) -> T) {
    let values = &case.array.values;
    for wrap in case.wraps() {
        let neighbours = case.neighbours(wrap);
        let right = Right::of(naive::labels(&case.named_image(), neighbours), neighbours.wrap);
        case.each_class_image(typed, |image, order| {
            let image = image.with_wrap(wrap);
            right.assert_are(&image.labels().unwrap(), case, order);
            assert_table(image.regions().unwrap(), &right.unrolled);
        });
    }

    let is_met = |&class: &u8| case.asking.is_named(class) && values.contains(&class);
    let mut classes = Vec::from_iter((1..=255).filter(is_met));
    classes.sort_by(|&a, &b| typed(a).partial_cmp(&typed(b)).unwrap());
    // The oracle gets values in the order that `typed` gives them, with a gap below.
    let ranks = case.array.image(|index| {
        let rank = classes.iter().position(|&class| class == values[index]);
        rank.map_or(0, |rank| 255 - classes.len() + rank) as u8
    });
    let right = Right::of(objects::relabel(&ranks), [false; 3]);
    case.each_class_image(typed, |image, order| {
        right.assert_are(&image.relabel().unwrap(), case, order);
        let (found, table): (Vec<_>, Vec<_>) = image.measure().unwrap().into_iter().unzip();
        assert_eq!(found, Vec::from_iter(classes.iter().copied().map(typed)));
        assert_table(table, &right.table);
    });
}
