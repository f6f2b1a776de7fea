//! Floods by tolerance, and fills in arrays that are too large to read.

use crate::strategies::seeded;
use floodline::label::{Lattice, Mask, VolumeConnectivity, Xyz};
use floodline::{Connectivity, GridError, Picture, Shade};
use proptest::prelude::*;
use std::collections::BTreeSet;

/// How many of a row's values are reached from the first.
fn reach<T: Shade>(row: &[T], tolerance: T::Tolerance) -> Result<u64, GridError> {
    let picture = Picture::new(Lattice::flat(row.len(), 1, Connectivity::Four), 1, row)?;
    Ok(picture.flood(Xyz::default(), tolerance)?.area())
}

proptest! {
    #![proptest_config(seeded())]

    /// A worm is one region. It may stay in a trial window, end at its very edge, or leave it.
    #[test]
    fn a_worm_in_a_large_array_is_reached_whole(
        is_flat: bool,
        start in [0..4000usize, 0..4000, 0..4000],
        legs in prop::collection::vec((0..3usize, prop_oneof![4 => -40..40isize, 1 => -400..400isize]), 0..6),
    ) {
        let sides = if is_flat { [4000, 3000, 1] } else { [400, 250, 300] };
        let (size, mut at) = (Xyz::new(sides[0], sides[1], sides[2]), [0, 1, 2].map(|axis| start[axis] % sides[axis]));
        let mut worm = vec![Xyz::new(at[0], at[1], at[2])];
        for (axis, length) in legs {
            for _ in 0..length.abs() {
                at[axis] = at[axis].saturating_add_signed(length.signum()).min(sides[axis] - 1);
                worm.push(Xyz::new(at[0], at[1], at[2]));
            }
        }
        let lattice = match is_flat {
            true => Lattice::flat(size.x, size.y, Connectivity::Four),
            false => Lattice::volume(size, VolumeConnectivity::Six),
        };
        let lattice = if start[0] % 2 == 0 { lattice } else { lattice.in_fortran_order() };
        let cells = BTreeSet::from_iter(worm.iter().map(|&cell| lattice.index_of(cell).unwrap()));
        let mut values = vec![0u8; sides.iter().product()];
        cells.iter().for_each(|&index| values[index] = 1);

        let reached = Mask::new(lattice, &values).unwrap().fill(&worm[..1]).unwrap();
        prop_assert_eq!(reached.area(), cells.len() as u64);
        prop_assert!(worm.iter().all(|&cell| reached.contains(cell)));
        reached.paint(2, &mut values).unwrap();
        prop_assert!(cells.iter().all(|&index| values[index] == 2));
    }
}

/// Past the end of a row lies the start of the next, which is no neighbour. The array is narrow, so
/// that a window too wide for it would still be worth a try.
#[test]
fn a_trial_window_stops_at_the_edge_of_the_array() {
    let mut values = vec![0u8; 200 * 100_000];
    values[199..=200].fill(1);
    let mask = Mask::new(Lattice::flat(200, 100_000, Connectivity::Four), &values).unwrap();
    let reached = mask.fill(&[Xyz::new(199, 0, 0)]).unwrap();
    assert!(reached.area() == 1 && reached.contains(Xyz::new(199, 0, 0)));
}

#[test]
fn no_difference_wraps_or_rounds() {
    assert_eq!(reach(&[5u8, 0, 25, 26], 20), Ok(3));
    assert_eq!(reach(&[250u8, 255, 4], 20), Ok(2));
    assert_eq!(reach(&[-128i8, 127], 254), Ok(1));
    assert_eq!(reach(&[i64::MIN, i64::MAX - 1, i64::MAX], u64::MAX - 1), Ok(2));
    assert_eq!(reach(&[u64::MAX, u64::MAX - 1, u64::MAX - 2], 1), Ok(2));
    // The rounded sums of start and tolerance are the values that must not be reached.
    assert_eq!(reach(&[16_777_216f32, 16_777_215.0, 16_777_218.0], 1.5), Ok(2));
    assert_eq!(reach(&[-1e-30, 1f64.next_down(), 1.0], 1.0), Ok(2));
    assert_eq!(reach(&[1e-30, 1.0, -1.0], 1.0), Ok(2));
    assert_eq!(reach(&[f64::MAX, 0.0, f64::INFINITY], f64::MAX), Ok(2));
    assert_eq!(reach(&[f32::MAX, f32::MIN, f32::INFINITY], 1e300), Ok(2));
    assert_eq!(reach(&[f64::INFINITY, f64::INFINITY, f64::MAX], f64::MAX), Ok(2));
    assert_eq!(reach(&[f64::INFINITY, f64::NEG_INFINITY, 0.0, f64::NAN], f64::INFINITY), Ok(3));
    assert_eq!(reach(&[0.0, -0.0, f64::MIN_POSITIVE], 0.0), Ok(2));
}

#[test]
fn a_nan_start_a_bad_tolerance_and_a_wrong_length_are_refused() {
    let refusal = reach(&[f32::NAN], 1.0).unwrap_err();
    assert_eq!(refusal.to_string(), "0,0,0 holds a NaN, which is near to no value");
    assert_eq!(
        [-1.0, f64::NAN].map(|by| reach(&[1.0], by)),
        [const { Err(GridError::BadTolerance) }; 2]
    );
    let colours = Picture::new(Lattice::flat(2, 1, Connectivity::Four), 3, &[0u8; 2]);
    assert!(matches!(colours, Err(GridError::WrongLength { .. })));
    let none = Picture::new(Lattice::flat(2, 1, Connectivity::Four), 0, &[0u8; 2]);
    assert_eq!(none.unwrap_err(), GridError::NoChannel);
}

#[test]
fn a_fill_is_local_until_it_has_read_much_of_the_array() {
    let lattice = Lattice::flat(2000, 2000, Connectivity::Eight);
    let is_local = |length: usize| {
        let mut values = vec![false; 2000 * 2000];
        (0..length).for_each(|step| values[step * 2001] = true);
        Mask::new(lattice, &values).unwrap().fill(&[Xyz::default()]).unwrap().is_local()
    };
    assert_eq!([1, 100, 2000].map(is_local), [true, true, false]);
}
