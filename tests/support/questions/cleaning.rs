//! Filling holes, and dropping regions.

use crate::support::case::{Asking, Case, assert_writes, flat, laid};
use floodline::label::{Value, Xyz};
use floodline::naive::classes as naive;
use std::fmt::Debug;

pub fn of_mask(case: &Case) {
    let Asking { min_area, max_hole_area, largest, .. } = case.asking;
    let image = case.array.mask_image();
    for wrap in case.wraps() {
        let neighbours = case.neighbours(wrap);
        let with_holes_up_to = |max_area| {
            let holes = flat(naive::holes(&image, max_area, neighbours));
            let cells = holes.into_iter().zip(&case.array.values);
            Vec::from_iter(cells.map(|(hole, &value)| hole | u64::from(value != 0)))
        };
        let filled = with_holes_up_to(u64::MAX);
        let partly_filled = with_holes_up_to(max_hole_area);
        let inside = flat(naive::clear_border(&image, neighbours));
        let large = flat(naive::remove_small(&image, min_area, neighbours));
        let first = flat(naive::keep_largest(&image, largest, neighbours));
        case.each_mask(|mask, order| {
            let mask = mask.with_wrap(wrap);
            let laid = |right: &[u64]| laid(order, |index| right[index]);
            assert_writes(laid(&filled), 7, |out| mask.fill_holes(out));
            assert_writes(laid(&partly_filled), 7, |out| mask.fill_holes_up_to(max_hole_area, out));
            assert_writes(laid(&inside), 7, |out| mask.clear_border(out));
            assert_writes(laid(&large), 7, |out| mask.remove_small(min_area, out));
            assert_writes(laid(&first), 7, |out| mask.keep_largest(largest, out));
        });
        if let Some((patch, way)) = case.grid().filter(|_| wrap == Xyz::default()) {
            patch.assert_becomes(&filled, |grid| grid.fill_holes(way));
            patch.assert_becomes(&partly_filled, |grid| grid.fill_holes_up_to(max_hole_area, way));
            patch.assert_becomes(&large, |grid| grid.remove_small(min_area, way));
            patch.assert_becomes(&first, |grid| grid.keep_largest(largest, way));
            if patch.is_whole() {
                patch.assert_becomes(&inside, |grid| grid.clear_border(way));
            }
        }
    }
}

pub fn of_classes(case: &Case) {
    match case.asking.value_type % 3 {
        0 => of_classes_of(case, |value| value),
        1 => of_classes_of(case, |value| i16::from(value) << 8),
        _ => of_classes_of(case, |value| -f64::from(value)),
    }
}

fn of_classes_of<T: Value + Debug>(case: &Case, typed: fn(u8) -> T) {
    let Asking { min_area, max_hole_area, largest, .. } = case.asking;
    let values = &case.array.values;
    let image = case.array.image(|index| values[index]);
    // A cell changes only to or from a class that is named.
    let cleaned =
        |old: u8, new: u8| typed(if case.asking.is_named(old.max(new)) { new } else { old });
    for wrap in case.wraps() {
        let neighbours = case.neighbours(wrap);
        let filled = flat(naive::fill_holes(&image, u64::MAX, neighbours));
        let partly_filled = flat(naive::fill_holes(&image, max_hole_area, neighbours));
        let inside = flat(naive::clear_border(&image, neighbours));
        let large = flat(naive::remove_small(&image, min_area, neighbours));
        let first = flat(naive::keep_largest(&image, largest, neighbours));
        case.each_class_image(typed, |image, order| {
            let image = image.with_wrap(wrap);
            let laid =
                |right: &[u64]| laid(order, |index| cleaned(values[index], right[index] as u8));
            let junk = typed(77);
            assert_writes(laid(&filled), junk, |out| image.fill_holes(out));
            assert_writes(laid(&partly_filled), junk, |out| {
                image.fill_holes_up_to(max_hole_area, out)
            });
            assert_writes(laid(&inside), junk, |out| image.clear_border(out));
            assert_writes(laid(&large), junk, |out| image.remove_small(min_area, out));
            assert_writes(laid(&first), junk, |out| image.keep_largest(largest, out));
        });
    }
}
