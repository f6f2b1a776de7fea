//! The distance transform, morphology and steps, on arrays.

use crate::strategies::{array, seeded, small_array};
use crate::support::case::{Array, flat};
use crate::support::questions::distances::element;
use floodline::label::{ClassImage, Element, Lattice, Mask, VolumeConnectivity::Six, Xyz};
use floodline::naive::distance::{self as naive, Metric, Ruler};
use floodline::{Connectivity::Four, GridError};
use proptest::prelude::*;
use proptest::sample::select;

proptest! {
    #![proptest_config(seeded())]

    /// The oracle can take only a narrow margin.
    #[test]
    fn a_closing_with_a_border_is_that_of_the_array_among_walls(
        Array { size, values, .. } in small_array(),
        element in select(&[Element::Ball, Element::Diamond, Element::Box][..]),
        margin in 0..12usize,
    ) {
        let element = element(margin as f64);
        let own = Lattice::volume(size, Six);
        let wider = Lattice::volume(Xyz::new(size.x + 2 * margin, size.y + 2 * margin, size.z + 2 * margin), Six);
        let place = |i: usize| {
            let cell = Xyz::new(i % size.x + margin, i / size.x % size.y + margin, i / size.x / size.y + margin);
            wider.index_of(cell).unwrap()
        };
        let mut padded = vec![0; wider.cell_count()];
        for (i, &value) in values.iter().enumerate() {
            padded[place(i)] = value;
        }
        let mut right = vec![false; padded.len()];
        Mask::new(wider, &padded).unwrap().closing(element, &mut right).unwrap();
        let mut found = vec![false; values.len()];
        Mask::new(own, &values).unwrap().with_border().closing(element, &mut found).unwrap();
        prop_assert_eq!(found, Vec::from_iter((0..values.len()).map(|i| right[place(i)])));
    }

    #[test]
    fn an_opening_lies_inside_a_closing_around_and_a_second_changes_nothing(
        Array { size, values, .. } in array(),
        element in select(&[Element::Ball, Element::Diamond, Element::Box][..]),
        radius in prop_oneof![3 => 0.0..4.0, 1 => 0.0..40.0],
    ) {
        let apply = |values: &[u8], is_opening: bool| {
            let mask = Mask::new(Lattice::volume(size, Six), values).unwrap();
            let mask = mask.with_spacing(Xyz::new(0.7, 1.0, 1.3)).unwrap();
            let mut out = vec![7; values.len()];
            if is_opening { mask.opening(element(radius), &mut out) } else { mask.closing(element(radius), &mut out) }.unwrap();
            out
        };
        let opened = apply(&values, true);
        let closed = apply(&values, false);
        prop_assert!((0..values.len()).all(|i| opened[i] <= values[i].min(1) && values[i].min(1) <= closed[i]));
        prop_assert_eq!((apply(&opened, true), apply(&closed, false)), (opened, closed));
    }
}

#[test]
fn the_oracle_measures_by_each_metric_spacing_and_border() {
    let image = vec![vec![vec![0, 1, 1], vec![1, 1, 1]]];
    let last = |ruler| naive::transform(&image, ruler)[0][1][2];
    let by = [Metric::Ball, Metric::Diamond, Metric::Box]
        .map(|metric| last(Ruler { metric, ..Ruler::default() }));
    assert_eq!(by, [5f64.sqrt(), 3.0, 2.0]);
    let ruler = Ruler { spacing: Some([9.0, 3.0, 2.0]), ..Ruler::default() };
    assert_eq!([last(ruler), last(Ruler { border: [true, true, false], ..ruler })], [5.0, 3.0]);
}

/// With only a few lone cells, the oracle is quick even in a large array.
#[test]
fn lone_cells_of_a_large_array_grow_into_the_element() {
    for [width, height, depth] in [[700usize, 160, 1], [2000, 20, 1], [150, 45, 40], [3, 5, 900]] {
        let cells = width * height * depth;
        let size = Xyz::new(width, height, depth);
        let lone = [0, cells / 3 + 77, cells / 2 + width / 2, cells - 1];
        let values = Vec::from_iter((0..cells).map(|i| u8::from(lone.contains(&i))));
        let array = Array { size, connectivity: 6, values };
        let mask = Mask::new(Lattice::volume(size, Six), &array.values).unwrap();
        let image = array.image(|i| array.values[i]);
        let mut grown = vec![false; cells];
        for metric in [Metric::Ball, Metric::Diamond, Metric::Box] {
            for radius in [1.0, 6.5, 20.0, 64.0, 256.0] {
                let ruler = Ruler { metric, ..Ruler::default() };
                let right = flat(naive::dilate(&image, radius, ruler));
                mask.dilate(element(metric, radius), &mut grown).unwrap();
                let wrong = (0..cells).find(|&i| grown[i] != (right[i] != 0));
                assert_eq!(wrong, None, "{:?} in {size:?}", element(metric, radius));
            }
        }
    }
}

/// Past 4096, an `f32` no longer holds every square.
#[test]
fn long_distances_are_the_true_ones_rounded() {
    // The last begins far from its wall.
    let shapes = [(70_000, 3, 0), (3, 70_000, 0), (4200, 40, 0), (40, 9000, 8999usize)];
    for (width, height, row) in shapes {
        let open = Vec::from_iter((0..width * height).map(|cell| cell != row * width));
        let mask = Mask::new(Lattice::flat(width, height, Four), &open).unwrap();
        let square = |cell: usize| (cell % width).pow(2) + row.abs_diff(cell / width).pow(2);
        let right = Vec::from_iter((0..open.len()).map(|cell| (square(cell) as f64).sqrt()));
        let mut found = vec![0f32; open.len()];
        let mut eroded = vec![false; open.len()];
        mask.distance_transform(&mut found)
            .and(mask.erode(Element::Ball(4150.0), &mut eroded))
            .unwrap();
        assert!(
            (0..open.len())
                .all(|i| found[i] == right[i] as f32 && eroded[i] == (right[i] > 4150.0))
        );
    }
}

#[test]
fn a_spacing_may_be_tiny_huge_or_very_uneven() {
    for (x, y) in [(1e-300, 1e-300), (1e300, 2e300), (1e-40, 1e40), (1e-30, 1e-15), (1e30, 1e15)] {
        let mask = Mask::new(Lattice::flat(2, 2, Four), &[0, 1, 1, 1]).unwrap();
        let mask = mask.with_spacing(Xyz::new(x, y, 0.0)).unwrap();
        let mut wide = [0f64; 4];
        let mut narrow = [0f32; 4];
        mask.distance_transform(&mut wide).and(mask.distance_transform(&mut narrow)).unwrap();
        for (cell, right) in [(1, x), (2, y), (3, x.hypot(y))] {
            assert!((wide[cell] / right - 1.0).abs() < 1e-12);
            assert!(
                narrow[cell] == right as f32
                    || (f64::from(narrow[cell]) / right - 1.0).abs() < 1e-6
            );
        }
    }
}

#[test]
fn memory_is_a_byte_a_cell_for_the_transform_and_half_for_morphology() {
    for size in [Xyz::new(64, 64, 64), Xyz::new(65, 64, 80), Xyz::new(130, 70, 64)] {
        let lattice = Lattice::volume(size, Six);
        let cells = size.x * size.y * size.z;
        let values = Vec::from_iter((0..cells).map(|cell| (cell / 9000 % 3) as u8));
        let mask = Mask::new(lattice, &values).unwrap();
        let image = ClassImage::new(lattice, &values).unwrap();
        let mut distances = vec![0f64; cells];
        let mut bools = vec![false; cells];
        let image = image.with_spacing(Xyz::new(1.0, 2.0, 3.0)).unwrap();
        let peak =
            allocation_counter::measure(|| image.distance_transform(&mut distances).unwrap());
        assert!(peak.bytes_max <= cells as u64, "{peak:?}");
        for element in [Element::Ball(10.0), Element::Box(10.0)] {
            let peak = allocation_counter::measure(|| mask.closing(element, &mut bools).unwrap());
            assert!(peak.bytes_max <= cells as u64 / 2, "{peak:?}");
        }
    }
}

#[test]
fn bad_radii_spacings_slices_and_starts_are_refused() {
    let lattice = Lattice::volume(Xyz::new(300, 1, 1), Six);
    let values = [1u8; 300];
    let mask = Mask::new(lattice, &values).unwrap();
    let image = ClassImage::new(lattice, &values).unwrap();
    for radius in [-0.1, f64::NAN] {
        assert_eq!(mask.dilate(Element::Box(radius), &mut [0; 300]), Err(GridError::BadRadius));
        assert_eq!(image.erode(radius, &mut [0; 300]), Err(GridError::BadRadius));
    }
    for size in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e101] {
        assert_eq!(mask.with_spacing(Xyz::new(1.0, 1.0, size)).unwrap_err(), GridError::BadSpacing);
    }
    let first = [Xyz::default()];
    let steps = mask.steps(&first).unwrap();
    let short = [
        mask.distance_transform(&mut [0.0; 3]),
        mask.opening(Element::Ball(1.0), &mut [0; 3]),
        mask.steps_from_mask(&[0; 3]).map(drop),
        image.distance_transform(&mut [0.0; 3]),
        image.dilate(1.0, &mut [0; 3]),
        steps.distances(&mut [0; 3]),
        steps.fill(&mut [0; 3]),
    ];
    assert!(
        short.iter().all(|result| matches!(result, Err(GridError::WrongLength { bytes: 3, .. })))
    );
    assert!(matches!(
        steps.distances(&mut [0u8; 300]),
        Err(GridError::DoesNotFit { value: 299, max: 254, .. })
    ));
    assert_eq!(steps.within(127).distances(&mut [0i8; 300]), Ok(()));
    assert!(matches!(mask.path(first[0], Xyz::new(0, 1, 0)), Err(GridError::OutsideArray { .. })));
}

#[test]
fn of_equally_near_classes_the_lowest_wins() {
    let grown = |lattice: Lattice, values: &[i64], spacing: Xyz<f64>, radius: f64| {
        let image = ClassImage::new(lattice, values).unwrap().with_spacing(spacing).unwrap();
        let mut out = vec![0; values.len()];
        image.dilate(radius, &mut out).map(|()| out).unwrap()
    };
    let cube = Lattice::volume(Xyz::new(2, 2, 2), Six);
    let cells = Xyz::new(1.0, 1.0, 1.0);
    for [low, high] in [[5, 7], [-7, -5], [-1, 1], [1 << 40, (1 << 40) + 1], [3 << 40, 4 << 40]] {
        for lattice in [cube, cube.in_fortran_order()] {
            assert_eq!(grown(lattice, &[0, low, 0, 0, high, 0, 0, 0], cells, 1.0)[0], low);
        }
        let row = Lattice::flat(3, 1, Four);
        assert_eq!(grown(row, &[high, 0, low], cells, 1.0), [high, low, low]);
        // Four cells of 0.3 are as long as three of 0.4.
        for [across, down] in [[low, high], [high, low]] {
            let mut values = [0; 20];
            values[4] = across;
            values[15] = down;
            let spacing = Xyz::new(0.3, 0.4, 0.0);
            assert_eq!(grown(Lattice::flat(5, 4, Four), &values, spacing, 1.2)[0], low);
        }
    }
}

#[test]
fn a_closing_with_a_border_loses_no_cell_and_sticks_to_no_edge() {
    let is_inside = |at: usize| (2..9).contains(&at);
    let square = Vec::from_iter((0..121).map(|cell| is_inside(cell % 11) && is_inside(cell / 11)));
    let mask = Mask::new(Lattice::flat(11, 11, Four), &square).unwrap();
    let mut closed = vec![false; 121];
    mask.closing(Element::Ball(3.0), &mut closed).unwrap();
    assert_eq!(closed, [true; 121]);
    let mask = mask.with_border();
    for element in [Element::Ball(3.0), Element::Box(40.0), Element::Ball(500.0)] {
        mask.closing(element, &mut closed).unwrap();
        assert_eq!(closed, square);
    }
    for radius in [65_531.0, 1e30, f64::INFINITY] {
        assert_eq!(mask.closing(Element::Box(radius), &mut closed), Err(GridError::MarginTooLarge));
    }
}

/// A step down is so long that a float loses any step across beside it.
#[test]
fn a_tie_that_rounding_makes_is_settled_alike_in_both_orders() {
    let lattice = Lattice::volume(Xyz::new(2, 2, 2), Six);
    let grown = |lattice: Lattice| {
        let mut values = [0; 8];
        values[lattice.index_of(Xyz::new(0, 1, 0)).unwrap()] = 7;
        values[lattice.index_of(Xyz::new(1, 1, 0)).unwrap()] = 5;
        let image = ClassImage::new(lattice, &values).unwrap();
        let image = image.with_spacing(Xyz::new(1.0, 1e9, 1.0)).unwrap();
        let mut out = [0; 8];
        image.dilate(f64::INFINITY, &mut out).unwrap();
        out[0]
    };
    assert_eq!(grown(lattice.in_fortran_order()), grown(lattice));
}

/// Its sides are short, but its squares pass what an `f32` holds.
#[test]
fn long_distances_in_large_whole_cells_are_exact() {
    let open = Vec::from_iter((0..200).map(|cell| cell != 0));
    let mask = Mask::new(Lattice::flat(2, 100, Four), &open).unwrap();
    let mut found = [0f64; 200];
    mask.with_spacing(Xyz::new(1.0, 301.0, 0.0)).unwrap().distance_transform(&mut found).unwrap();
    let square = |cell: usize| cell % 2 + (cell / 2 * 301).pow(2);
    assert!((0..200).all(|cell| found[cell] == (square(cell) as f64).sqrt()));
}
