//! The distance transform, and morphology.

use crate::support::case::{Asking, Case, assert_writes, flat, laid};
use floodline::GridError;
use floodline::label::{Element, Value, Xyz};
use floodline::naive::classes::Image;
use floodline::naive::distance::{self as naive, Metric, Ruler};
use std::fmt::Debug;

pub fn element(metric: Metric, radius: f64) -> Element {
    match metric {
        Metric::Ball => Element::Ball(radius),
        Metric::Diamond => Element::Diamond(radius),
        _ => Element::Box(radius),
    }
}

fn ruler(case: &Case, metric: Metric) -> Ruler {
    let Asking { spacing, border, .. } = case.asking;
    Ruler {
        metric,
        spacing: spacing.map(|Xyz { x, y, z }| [z, y, x]),
        border: [border && !case.array.is_flat(), border, border],
    }
}

/// Holds a transform in both types to the `right` one. With a spacing, it may be rounded.
fn assert_transform(
    case: &Case,
    right: Vec<f64>,
    write_narrow: impl Fn(&mut [f32]) -> Result<(), GridError>,
    write_wide: impl Fn(&mut [f64]) -> Result<(), GridError>,
) {
    let mut narrow = vec![7.0; right.len()];
    let mut wide = vec![7.0; right.len()];
    write_narrow(&mut narrow).unwrap();
    write_wide(&mut wide).unwrap();
    for ((right, narrow), wide) in right.into_iter().zip(narrow).zip(wide) {
        let is_near = |found: f64, part| {
            case.asking.spacing.is_some() && (found - right).abs() < right * part
        };
        assert!(narrow == right as f32 || is_near(narrow.into(), 1e-6), "{narrow} is not {right}");
        assert!(wide == right || is_near(wide, 1e-12), "{wide} is not {right}");
    }
}

pub fn transform(case: &Case) {
    let distances = flat(naive::transform(&case.array.mask_image(), ruler(case, Metric::Ball)));
    case.each_mask(|mask, order| {
        let right = laid(order, |index| distances[index]);
        assert_transform(
            case,
            right,
            |out| mask.distance_transform(out),
            |out| mask.distance_transform(out),
        );
    });
}

/// Any open ground around the array has a border in it that is wider than the radius.
pub fn erosion_and_dilation(case: &Case) {
    let Asking { radius, metric, spacing, border, .. } = case.asking;
    let image = case.array.mask_image();
    let eroded = flat(naive::erode(&image, radius, ruler(case, metric)));
    let dilated = flat(naive::dilate(&image, radius, ruler(case, metric)));
    let element = element(metric, radius);
    case.each_mask(|mask, order| {
        assert_writes(laid(order, |index| eroded[index]), 7, |out| mask.erode(element, out));
        assert_writes(laid(order, |index| dilated[index]), 7, |out| mask.dilate(element, out));
    });
    let is_plain = metric == Metric::Ball && spacing.is_none() && !border;
    if let Some((patch, _)) = case.grid().filter(|_| is_plain) {
        patch.assert_becomes(&eroded, |grid| grid.erode(radius));
        if patch.is_whole() {
            patch.assert_becomes(&dilated, |grid| grid.dilate(radius));
        }
    }
}

pub fn opening_and_closing(case: &Case) {
    let Asking { radius, metric, spacing, border, .. } = case.asking;
    // With a border the closing's oracle works on a margin too, so that is kept to two cells.
    let shortest = spacing.map_or(1.0, |Xyz { x, y, z }| x.min(y).min(z));
    let closing_radius = if border { radius.min(2.0 * shortest) } else { radius };
    let image = case.array.mask_image();
    let opened = flat(naive::opening(&image, radius, ruler(case, metric)));
    let closed = flat(naive::closing(&image, closing_radius, ruler(case, metric)));
    case.each_mask(|mask, order| {
        let right = laid(order, |index| opened[index]);
        assert_writes(right, 7, |out| mask.opening(element(metric, radius), out));
        let right = laid(order, |index| closed[index]);
        assert_writes(right, 7, |out| mask.closing(element(metric, closing_radius), out));
    });
}

/// The types put the classes in different orders, and need tags of both widths.
pub fn of_classes(case: &Case) {
    match case.asking.value_type % 4 {
        0 => of_classes_of(case, |value| value),
        1 => of_classes_of(case, |value| value.rotate_right(1) as i8),
        2 => of_classes_of(case, f64::from),
        _ => of_classes_of(case, |value| -f64::from(value)),
    }
}

fn of_classes_of<T: Value + Debug>(case: &Case, typed: fn(u8) -> T) {
    let values = &case.array.values;
    let radius = case.asking.radius;
    let ruler = ruler(case, Metric::Ball);
    let image = case.named_image();
    let with_the_unnamed = |image: Image| {
        let cells = flat(image).into_iter().zip(values);
        let kept = |new: u64, old: u8| if case.asking.is_named(old) { new as u8 } else { old };
        Vec::from_iter(cells.map(|(new, &old)| typed(kept(new, old))))
    };
    let distances = flat(naive::transform(&image, ruler));
    let eroded = with_the_unnamed(naive::erode(&image, radius, ruler));
    let opened = with_the_unnamed(naive::opening(&image, radius, ruler));
    let nearest = flat(naive::nearest(&image, radius, ruler));
    // The lowest is that in the order that `typed` gives them.
    let grown = |index: usize| {
        let classes = nearest[index].iter().map(|&class| typed(class as u8));
        let lowest = classes.min_by(|a, b| a.partial_cmp(b).unwrap());
        lowest.filter(|_| values[index] == 0).unwrap_or(typed(values[index]))
    };
    case.each_class_image(typed, |image, order| {
        let right = laid(order, |index| distances[index]);
        assert_transform(
            case,
            right,
            |out| image.distance_transform(out),
            |out| image.distance_transform(out),
        );
        let junk = typed(77);
        assert_writes(laid(order, |index| eroded[index]), junk, |out| image.erode(radius, out));
        assert_writes(laid(order, |index| opened[index]), junk, |out| image.opening(radius, out));
        assert_writes(laid(order, grown), junk, |out| image.dilate(radius, out));
    });
}
