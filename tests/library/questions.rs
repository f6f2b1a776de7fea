//! Every question of the harness, on seeded arrays.

use crate::strategies::{array, array_of, asking, sample, sample_with_sides, seeded, small_array};
use crate::support::case::{Array, Asking, Case};
use crate::support::questions::{QUESTIONS, Question, Subject, costs, objects, regions};
use floodline::label::Xyz;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

/// Asks each question on a thread of its own, so that one which fails hides no other.
fn ask_each<S: Strategy<Value = Case>>(is_asked: fn(&Question) -> bool, cases: fn() -> S) {
    std::thread::scope(|scope| {
        for question in QUESTIONS.iter().filter(|question| is_asked(question)) {
            scope.spawn(move || {
                let result = TestRunner::new(seeded()).run(&cases(), |case| {
                    (question.check)(&case);
                    Ok(())
                });
                result.unwrap_or_else(|failure| panic!("{}: {failure}", question.name));
            });
        }
    });
}

fn cases(arrays: impl Strategy<Value = Array>) -> impl Strategy<Value = Case> {
    (arrays, asking()).prop_map(|(array, asking)| Case::new(array, asking))
}

/// Mazes, rooms and noise, with only the settings that a grid has.
fn maps(samples: impl Strategy<Value = crate::strategies::Sample>) -> impl Strategy<Value = Case> {
    (samples, any::<u64>(), 0.0..4.0).prop_map(|(sample, seed, radius)| {
        let asking = Asking { radius, ..Asking::plain(seed) };
        Case::new(Array::of_cells(&sample.open, sample.diagonal), asking)
    })
}

#[test]
fn each_quick_question_matches_naive_on_arrays() {
    ask_each(|question| !question.is_slow, || cases(array()));
}

#[test]
fn each_slow_question_matches_naive_on_small_arrays() {
    ask_each(|question| question.is_slow, || cases(small_array()));
}

#[test]
fn each_quick_question_on_a_grid_matches_naive_on_maps() {
    ask_each(|question| question.subject == Subject::Grid && !question.is_slow, || maps(sample()));
}

#[test]
fn each_slow_question_on_a_grid_matches_naive_on_small_maps() {
    let small_maps = || maps(sample_with_sides(1..80usize, 1..40usize));
    ask_each(|question| question.subject == Subject::Grid && question.is_slow, small_maps);
}

proptest! {
    #![proptest_config(seeded())]

    /// Runs then span several words, and the forest is thinned many times.
    #[test]
    fn regions_match_naive_on_long_grids(
        case in maps(prop_oneof![sample_with_sides(190..400usize, 1..12usize), sample_with_sides(1..20usize, 200..500usize)]),
    ) {
        regions::of_mask(&case);
    }

    /// Few other arrays are both wide enough for bundles and 26-way.
    #[test]
    fn masks_in_bundles_match_naive(
        case in cases(array_of(([30..140usize, 2..14, 2..9]).prop_map(|[x, y, z]| (Xyz::new(x, y, z), 26)))),
    ) {
        regions::of_typed_mask(&case);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases.div_ceil(4), ..seeded() })]

    /// Blocks then meet along every axis, and at their corners.
    #[test]
    fn least_costs_match_naive_across_blocks(
        case in prop_oneof![
            cases(array_of(([9..17usize, 9..17, 9..11].prop_shuffle().prop_map(|[x, y, z]| Xyz::new(x, y, z)), select(&[6, 18, 26][..])))),
            cases(array_of(([15..48usize, 15..48].prop_map(|[x, y]| Xyz::new(x, y, 1)), select(&[4, 8][..])))),
            maps(sample_with_sides(15..48usize, 15..48usize)),
        ],
    ) {
        costs::fields_and_ways(&case);
    }

    /// A hull then has long edges at any slant.
    #[test]
    fn shapes_of_scattered_cells_match_naive(
        (width, height) in (1..150usize, 1..150usize),
        cells in prop::collection::vec((any::<Index>(), 1..4u8), 1..16),
        asking in asking(),
    ) {
        let mut values = vec![0; width * height];
        for (at, class) in cells {
            values[at.index(width * height)] = class;
        }
        let array = Array { size: Xyz::new(width, height, 1), connectivity: 8, values };
        objects::shapes_of_classes(&Case::new(array, asking));
    }

    /// The nearest cell above a spike is then far off, in any direction.
    #[test]
    fn peaks_of_a_few_spikes_in_a_volume_match_naive(
        case in cases(array_of((Just(Xyz::new(9, 8, 7)), select(&[6, 26][..])))),
        spikes in prop::collection::vec((0..504usize, 1..4u8), 2..7),
        radius in 2.0..11.0,
    ) {
        let radius = radius * case.asking.spacing.map_or(1.0, |size| size.y);
        let case = Case::new(case.array, Asking { radius, ..case.asking });
        let height = |index| spikes.iter().find(|spike| spike.0 == index).map_or(0, |spike| spike.1);
        objects::peaks_of(&case, height, 0, |height| height, 0);
    }
}
