//! Peaks, shapes and contacts.

use crate::support::case::{Case, flat, laid, shade};
use floodline::label::{Shapes, Terrain, Value, Xyz};
use floodline::naive::classes::{self, Image};
use floodline::naive::distance::Ruler;
use floodline::naive::{self, objects, shapes};
use std::f64::consts::FRAC_PI_2;
use std::fmt::Debug;

/// Each type keeps the differences between heights, or scales them with the prominence.
pub fn peaks(case: &Case) {
    let depth = case.asking.tolerance;
    let level = |index: usize| case.level(index);
    let vast = ((u64::from(depth) + 1) << 56).wrapping_sub(1);
    match case.asking.value_type % 4 {
        0 => peaks_of(case, level, depth, |height| height, f64::from(depth) + 0.9),
        1 => peaks_of(case, level, depth, |height| i64::MIN + i64::from(height), depth),
        2 => peaks_of(case, level, depth, |height| u64::from(height) << 56, vast),
        _ => peaks_of(
            case,
            level,
            depth,
            |height| (f32::from(height) - 2.0) / 4.0,
            f64::from(depth) / 4.0,
        ),
    }
}

/// The array is the mask. The oracle gets each `height` and the `depth` of a dip as they are, and the solver
/// gets them as `typed` heights and a `prominence`.
pub fn peaks_of<T: Value>(
    case: &Case,
    height: impl Fn(usize) -> u8 + Copy,
    depth: u8,
    typed: fn(u8) -> T,
    prominence: impl Value,
) {
    let Case { array, asking, .. } = case;
    let ruler =
        Ruler { spacing: asking.spacing.map(|size| [size.z, size.y, size.x]), ..Ruler::default() };
    let is_masked = asking.goal % 4 != 0;
    let mask = if is_masked { array.mask_image() } else { array.image(|_| 1) };
    let heights = array.image(height);
    let right =
        flat(naive::peaks(&heights, &mask, array.connectivity, depth.into(), asking.radius, ruler));
    case.each_layout(|lattice, order| {
        let heights = laid(order, |index| typed(height(index)));
        let mask = laid(order, |index| array.values[index]);
        let mut terrain = Terrain::new(lattice, &heights).unwrap();
        if is_masked {
            terrain = terrain.inside(&mask).unwrap();
        }
        if let Some(spacing) = asking.spacing {
            terrain = terrain.with_spacing(spacing).unwrap();
        }
        let markers = terrain.peaks(prominence, asking.radius).unwrap();
        assert_eq!(markers.to_vec(), Ok(laid(order, |index| right[index])));
        assert_eq!(markers.count(), right.iter().copied().max().unwrap_or(0));
    });
}

/// What the oracles make of one object.
struct Shape {
    covariance: [[f64; 3]; 3],
    variances: [f64; 3],
    /// The perimeter in cells, and the solidity.
    outline: Option<[f64; 2]>,
    deviation: f64,
}

fn shapes_of(case: &Case, labels: &Image) -> Vec<Shape> {
    let Xyz { x, y, z } = case.asking.spacing.unwrap_or(Xyz::new(1.0, 1.0, 1.0));
    let size = case.array.size;
    let shade_at = |&[z, y, x]: &[usize; 3]| f64::from(shade((z * size.y + y) * size.x + x));
    let shape = |cells: Vec<[usize; 3]>| {
        let covariance = shapes::covariance(&cells, [z, y, x]);
        let solidity = || cells.len() as f64 / shapes::cells_in_hull(&cells) as f64;
        Shape {
            covariance,
            variances: shapes::variances(covariance),
            outline: case.array.is_flat().then(|| [shapes::perimeter(&cells), solidity()]),
            deviation: shapes::deviation(&Vec::from_iter(cells.iter().map(shade_at))),
        }
    };
    objects::members(labels).into_iter().map(shape).collect()
}

#[track_caller]
fn assert_near(found: f64, right: f64, scale: f64) {
    assert!((found - right).abs() <= 1e-7 * scale + 1e-20, "{found} is not {right}");
}

fn assert_shapes(case: &Case, found: Shapes, right: &[Shape], order: &[usize]) {
    let is_flat = case.array.is_flat();
    let size = case.asking.spacing.unwrap_or(Xyz::new(1.0, 1.0, 1.0));
    let ellipses = found.ellipses().unwrap();
    let perimeters = found.perimeters().ok();
    let solidities = found.solidities().ok();
    let deviations = found.labels().deviations(&laid(order, shade)).unwrap();
    assert_eq!([ellipses.len(), deviations.len()], [right.len(); 2]);
    assert_eq!(
        perimeters.as_ref().map(Vec::len),
        (is_flat && size.x == size.y).then_some(right.len())
    );
    assert_eq!(
        solidities,
        is_flat.then(|| right.iter().map(|of| of.outline.unwrap()[1]).collect())
    );
    for (index, (ellipse, right)) in ellipses.iter().zip(right).enumerate() {
        let (factor, least) =
            if is_flat { (16.0, right.variances[1]) } else { (20.0, right.variances[0]) };
        let greatest = right.variances[2];
        assert_near(ellipse.axis_major_length().powi(2) / factor, greatest, greatest);
        assert_near(ellipse.axis_minor_length().powi(2) / factor, least, least + greatest * 1e-6);
        assert_near(deviations[index], right.deviation, 1.0);
        if let (Some(perimeters), Some([perimeter, _])) = (&perimeters, right.outline) {
            assert_near(perimeters[index], perimeter * size.x, perimeter * size.x);
        }
        assert_eq!(
            [ellipse.eccentricity().is_some(), ellipse.orientation().is_some()],
            [is_flat; 2]
        );
        let (Some(eccentricity), Some(angle)) = (ellipse.eccentricity(), ellipse.orientation())
        else {
            continue;
        };
        assert_near(eccentricity.powi(2) * greatest, greatest - least, greatest);
        // The object is spread the most along its orientation.
        let (across, down) = angle.sin_cos();
        let [_, [_, yy, yx], [_, _, xx]] = right.covariance;
        assert_near(
            down * down * yy + 2.0 * down * across * yx + across * across * xx,
            greatest,
            greatest,
        );
        assert!(angle.abs() <= FRAC_PI_2);
    }
}

pub fn shapes_of_regions(case: &Case) {
    let right =
        shapes_of(case, &classes::labels(&case.array.mask_image(), case.array.connectivity));
    case.each_mask(|mask, order| assert_shapes(case, mask.shapes().unwrap(), &right, order));
}

pub fn shapes_of_classes(case: &Case) {
    let image = case.named_image();
    let of_regions = shapes_of(case, &classes::labels(&image, case.array.connectivity));
    let of_classes = shapes_of(case, &image);
    case.each_class_image(u16::from, |image, order| {
        assert_shapes(case, image.shapes().unwrap(), &of_regions, order);
        assert_shapes(case, image.class_shapes().unwrap(), &of_classes, order);
    });
}

/// Each type keeps the order of the classes. Some are negative, or differ only in their high bytes.
pub fn contacts(case: &Case) {
    match case.asking.value_type % 3 {
        0 => contacts_of(case, |value| value),
        1 => contacts_of(case, |value| i64::from(value) << 50),
        _ => contacts_of(case, |value| if value == 0 { -0.0 } else { f32::from(value) - 2.5 }),
    }
}

fn contacts_of<T: Value + Debug>(case: &Case, typed: fn(u8) -> T) {
    let right =
        objects::contacts(&case.named_image(), &case.array.image(shade), case.array.connectivity);
    let rows = |has_mean: bool| {
        let row = |&(pair, count, mean): &([u64; 2], u64, f64)| {
            (pair.map(|class| typed(class as u8)), count, has_mean.then_some(mean))
        };
        Vec::from_iter(right.iter().map(row))
    };
    case.each_class_image(typed, |image, order| {
        let with_means = image.contacts_with_means(&laid(order, shade));
        for (found, has_mean) in [(image.contacts(), false), (with_means, true)] {
            let found = found.unwrap().into_iter().map(|of| (of.classes(), of.count(), of.mean()));
            assert_eq!(Vec::from_iter(found), rows(has_mean));
        }
    });
}
