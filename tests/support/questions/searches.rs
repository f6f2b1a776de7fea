//! Fills, floods, steps, paths and the watershed.

use crate::support::case::{Asking, Case, assert_writes, flat, laid, shade};
use crate::support::{grid_of, points_of};
use floodline::label::{Terrain, Value, Xyz};
use floodline::naive::{classes, distance, objects};
use floodline::{Picture, Point, Reached, Router, Shade};
use std::cell::OnceCell;

/// A grid with no more open cells than this is searched from each.
const FEW: usize = 16;

#[track_caller]
fn assert_reached(case: &Case, right: &[u64], order: &[usize], reached: Reached) {
    assert_eq!(reached.area(), right.iter().sum::<u64>());
    assert!(
        order.iter().all(|&index| reached.contains(case.array.cell(index)) == (right[index] == 1))
    );
    assert_writes(laid(order, |index| right[index]), 7, |out| reached.copy_to_slice(out));
    assert_writes(laid(order, |index| 7 + right[index]), 7, |out| reached.paint(8, out));
    assert_eq!(reached.to_vec(), Ok(laid(order, |index| right[index])));
    let in_index_order = reached.in_index_order();
    assert_writes(right.to_vec(), 7, |out| in_index_order.copy_to_slice(out));
}

/// The places in index order of the open cells.
fn open_cells(case: &Case) -> Vec<usize> {
    (0..case.array.values.len()).filter(|&index| case.array.values[index] != 0).collect()
}

fn open_seeds(case: &Case) -> Vec<Xyz> {
    let seeds = open_cells(case).into_iter().filter(|&index| case.asking.seed(index) == 1);
    seeds.map(|index| case.array.cell(index)).collect()
}

fn steps_from(case: &Case, seed: impl Fn(usize) -> u8) -> Vec<Option<u64>> {
    let array = &case.array;
    flat(distance::steps_from(&array.mask_image(), &array.image(seed), array.connectivity))
}

pub fn fills(case: &Case) {
    let array = &case.array;
    let seed = |index: usize| case.asking.seed(index);
    let right = flat(classes::fill(&array.mask_image(), &array.image(seed), array.connectivity));
    let starts = open_seeds(case);
    case.each_mask(|mask, order| {
        assert_reached(case, &right, order, mask.fill_from_mask(&laid(order, seed)).unwrap());
        if !starts.is_empty() {
            assert_reached(case, &right, order, mask.fill(&starts).unwrap());
        }
    });
    let Some((patch, way)) = case.grid().filter(|(patch, _)| patch.is_whole()) else { return };
    let seeds = grid_of(&case.cells(|index| seed(index) == 1));
    patch.assert_becomes(&right, |grid| grid.fill_from_mask(&seeds, way));
    if !starts.is_empty() {
        let starts = Vec::from_iter(starts.iter().map(|start| Point::new(start.x, start.y)));
        let found = patch.grid.fill_from(&starts, way).unwrap();
        patch.assert_region(found, &case.cells(|index| right[index] == 1));
        let limit = case.asking.most_steps;
        let steps = steps_from(case, seed);
        let near = case.cells(|index| steps[index].is_some_and(|steps| steps <= limit));
        patch.assert_region(patch.grid.fill_from_within(&starts, limit, way).unwrap(), &near);
    }
}

/// The searches that only a grid has.
pub fn on_grid(case: &Case) {
    let Some((mut patch, _)) = case.grid().filter(|(patch, _)| !patch.is_on_open_ground) else {
        return;
    };
    let Asking { start, goal, most_steps, .. } = case.asking;
    let diagonal = case.array.connectivity == 8;
    let open = points_of(&patch.open);
    let router = Router::new(&patch.grid).unwrap();
    let trips = if open.len() <= FEW { open.len() } else { 1 };
    for trip in 0..trips {
        let from = open[(start + trip) % open.len()];
        let to = open[(goal + open.len() - trip) % open.len()];
        patch.check_fill(from, diagonal);
        patch.check_within(from, most_steps, diagonal);
        patch.check_distances(&[from], most_steps, diagonal);
        patch.check_distances(&[from], u64::MAX, diagonal);
        patch.check_path(from, to, diagonal);
        // An octile path has no connectivity, so one of the two is enough.
        if diagonal {
            let goals = if open.len() <= FEW { &open[..] } else { &[to] };
            patch.check_octile(&router, from, goals);
        }
    }
}

pub fn steps(case: &Case) {
    let limit = case.asking.most_steps;
    let all = steps_from(case, |index| case.asking.seed(index));
    let near = |index: usize| all[index].filter(|&steps| steps <= limit);
    let starts = open_seeds(case);
    case.each_mask(|mask, order| {
        let seeds = laid(order, |index| case.asking.seed(index));
        assert_eq!(mask.steps(&starts).is_ok(), !starts.is_empty());
        for search in [mask.steps_from_mask(&seeds).unwrap()].into_iter().chain(mask.steps(&starts))
        {
            let right = laid(order, |index| all[index].unwrap_or(u64::MAX));
            assert_writes(right, 7, |out| search.distances(out));
            let search = search.within(limit);
            let right = laid(order, |index| near(index).unwrap_or(u64::MAX));
            assert_writes(right, 7, |out| search.distances(out));
            let right = laid(order, |index| u64::from(near(index).is_some()));
            assert_writes(right.iter().map(|reached| 7 + reached).collect(), 7, |out| {
                search.paint(8, out)
            });
            assert_writes(right, 7, |out| search.fill(out));
        }
    });
}

/// Each path is replayed, and is the same in every layout.
pub fn paths(case: &Case) {
    let open = open_cells(case);
    if open.is_empty() {
        return;
    }
    let start = open[case.asking.start % open.len()];
    let goal = open[case.asking.goal % open.len()];
    let steps = steps_from(case, |index| (index == start).into())[goal];
    let [from, to] = [start, goal].map(|index| case.array.cell(index));
    let most_axes = match case.array.connectivity {
        4 | 6 => 1,
        8 | 18 => 2,
        _ => 3,
    };
    let size = case.array.size;
    let first_path = OnceCell::new();
    case.each_mask(|mask, _| {
        let path = mask.path(from, to).unwrap();
        assert_eq!(first_path.get_or_init(|| path.clone()), &path);
        assert_eq!(path.as_ref().map(|path| path.len() as u64 - 1), steps);
        let Some(path) = path else { return };
        assert_eq!([path[0], path[path.len() - 1]], [from, to]);
        for (a, b) in path.iter().zip(&path[1..]) {
            let gaps = [a.x.abs_diff(b.x), a.y.abs_diff(b.y), a.z.abs_diff(b.z)];
            assert!(gaps.iter().all(|&gap| gap <= 1) && gaps.iter().sum::<usize>() <= most_axes);
            assert!(b.x < size.x && b.y < size.y);
            assert_ne!(case.array.values[(b.z * size.y + b.y) * size.x + b.x], 0);
        }
    });
}

/// Each type keeps the differences between values.
pub fn floods(case: &Case) {
    match case.asking.value_type % 3 {
        0 => floods_of(case, |value| value),
        1 => floods_of(case, |value| i64::MIN + i64::from(value)),
        _ => floods_of(case, |value| 0.5 - f32::from(value)),
    }
}

fn floods_of<T: Shade<Tolerance: From<u8>>>(case: &Case, typed: fn(u8) -> T) {
    let Asking { start, channels, tolerance, .. } = case.asking;
    let array = &case.array;
    let Some(start) = start.checked_rem(array.values.len()) else { return };
    let start = array.cell(start);
    // Each channel but the first is mostly level.
    let value = |index: usize, channel: usize| match channel {
        0 => array.values[index],
        _ => shade(index + channel).saturating_sub(235),
    };
    let images =
        Vec::from_iter((0..channels).map(|channel| array.image(|index| value(index, channel))));
    let at = [start.z, start.y, start.x];
    let right = flat(classes::flood(&images, at, tolerance.into(), array.connectivity));
    case.each_layout(|lattice, order| {
        let pixel =
            |index| Vec::from_iter((0..channels).map(|channel| typed(value(index, channel))));
        let values = laid(order, pixel).concat();
        let picture = Picture::new(lattice, channels, &values).unwrap();
        assert_reached(case, &right, order, picture.flood(start, tolerance.into()).unwrap());
    });
}

/// Each type keeps the order of heights. They run from its least to its greatest, or differ in every byte.
pub fn watershed(case: &Case) {
    match case.asking.value_type % 5 {
        0 => watershed_of(case, |height| height),
        1 => {
            watershed_of(case, |height| i64::MIN.saturating_add_unsigned(u64::from(height).pow(8)))
        }
        2 => watershed_of(case, |height| u64::MAX - 255 + u64::from(height)),
        3 => watershed_of(case, |height| (f32::from(height) - 2.0) / 3.0),
        _ => watershed_of(case, |height| (f64::from(height) - 2.0).powi(77)),
    }
}

/// The array is the mask, and a part of the heights.
fn watershed_of<T: Value>(case: &Case, typed: fn(u8) -> T) {
    let Case { array, asking, .. } = case;
    let height = |index: usize| case.level(index);
    let marker = |index: usize| asking.seed(index) * shade(index + 9);
    let flooded = |mask| {
        flat(objects::watershed(
            &array.image(height),
            &array.image(marker),
            &mask,
            array.connectivity,
        ))
    };
    let everywhere = flooded(array.image(|_| 1));
    let inside = flooded(array.mask_image());
    case.each_layout(|lattice, order| {
        let heights = laid(order, |index| typed(height(index)));
        let markers = laid(order, |index| -i16::from(marker(index)));
        let mask = laid(order, |index| array.values[index]);
        let terrain = Terrain::new(lattice, &heights).unwrap();
        let right = laid(order, |index| -(everywhere[index] as i16));
        assert_writes(right, 7, |out| terrain.watershed(&markers, out));
        let terrain = terrain.inside(&mask).unwrap();
        let right = laid(order, |index| -(inside[index] as i16));
        assert_writes(right, 7, |out| terrain.watershed(&markers, out));
    });
}
