//! Least costs: what the harness does not ask.

use floodline::Connectivity::{Eight, Four};
use floodline::label::VolumeConnectivity::{Six, TwentySix};
use floodline::label::{Costs, Lattice, Mask, Xyz};
use floodline::{Grid, GridError, NdCosts, NdError, NdView, Point};
use ndarray::{Array3, array};

const ORIGIN: Xyz = Xyz::new(0, 0, 0);

fn message<T>(result: Result<T, impl ToString>) -> String {
    result.err().expect("it is refused").to_string()
}

#[test]
fn a_bad_cost_is_refused_at_its_first_place_in_index_order_unless_it_is_outside_the_mask() {
    let lattice = Lattice::flat(2, 2, Four).in_fortran_order();
    let costs = [1.0, f32::NAN, -9999.0, 1.0];
    assert_eq!(message(Costs::new(lattice, &costs)), "the cost at 1,0,0 is negative or NaN");
    let inside = |mask: [u8; 4]| Mask::new(lattice, &mask).unwrap().costs(&costs);
    assert_eq!(message(inside([1, 1, 0, 1])), "the cost at 0,1,0 is negative or NaN");
    assert!(inside([1, 0, 0, 1]).is_ok());
    assert!(Mask::new(lattice, &[0, 0, 0, 1]).unwrap().uniform_costs(-1.0).is_err());
    assert!(matches!(Costs::new(lattice, &[1]), Err(GridError::WrongLength { .. })));
}

#[test]
fn a_cost_of_zero_needs_a_mask_or_leave() {
    let costs = || Costs::new(Lattice::flat(3, 1, Four), &[1, 0, 1]).unwrap();
    assert!(message(costs().field(&[ORIGIN])).starts_with("the cost at 1,0,0 is 0"));
    assert!(message(costs().path(ORIGIN, ORIGIN)).contains("with_free_ground"));
    assert_eq!(costs().with_free_ground(true).field(&[ORIGIN]).unwrap().totals(), [0.0, 0.5, 1.0]);
}

#[test]
fn bad_ends_limits_and_initial_totals_are_refused() {
    let costs = || Costs::new(Lattice::flat(2, 1, Four), &[1.0, f64::INFINITY]).unwrap();
    let wall = Xyz::new(1, 0, 0);
    let outside = Xyz::new(2, 0, 0);
    assert_eq!(message(costs().field(&[wall])), "1,0,0 is on a wall");
    assert_eq!(message(costs().path(ORIGIN, wall)), "1,0,0 is on a wall");
    for limit in [-1.0, f64::NAN] {
        assert_eq!(costs().within(limit).field(&[ORIGIN]).err(), Some(GridError::BadLimit));
    }
    let begun = |totals: [f64; 2]| costs().with_initial(&totals)?.within(-1.0).field(&[ORIGIN]);
    assert!(message(begun([f64::NEG_INFINITY, 0.0])).contains("start 0,0,0 is not finite"));
    let field = begun([-2.0, f64::NAN]).unwrap();
    assert_eq!([ORIGIN, wall, outside].map(|cell| field.total(cell)), [Some(-2.0), None, None]);
    assert!(matches!(field.path(outside), Err(GridError::OutsideArray { .. })));
    assert!(matches!(field.nearest(&mut [0]), Err(GridError::WrongLength { .. })));
}

#[test]
fn a_grid_refuses_bad_ends_as_its_other_paths_do() {
    let grid: Grid = ".#".parse().unwrap();
    let start = Point::new(0, 0);
    for bad in [Point::new(1, 0), Point::new(7, 0)] {
        let right = grid.path(start, bad, Four).err();
        assert_eq!(grid.cost_path(&[1, 1], start, bad, Four).err(), right);
        assert_eq!(grid.cost_field(&[1, 1], &[bad], Four).err(), right);
    }
}

#[test]
fn a_diagonal_has_its_length_at_a_spacing_whose_square_does_not_fit() {
    for size in [1e-200, 1e200] {
        let costs = Costs::new(Lattice::flat(2, 2, Eight), &[1; 4]).unwrap();
        let costs = costs.with_spacing(Xyz::new(3.0 * size, 4.0 * size, 0.0)).unwrap();
        let (_, total) = costs.path(ORIGIN, Xyz::new(1, 1, 0)).unwrap().unwrap();
        assert!((total / size - 5.0).abs() < 1e-14, "{total}");
    }
}

#[test]
fn an_empty_array_has_an_empty_field_however_long_its_other_sides() {
    let lattice = Lattice::volume(Xyz::new(usize::MAX, usize::MAX, 0), TwentySix);
    let field = Costs::new::<u8>(lattice, &[]).unwrap().field_from_mask::<u8>(&[]).unwrap();
    assert_eq!((field.totals(), field.nearest(&mut [])), (&[][..], Ok(())));
}

#[test]
fn ndarray_gives_the_answers_of_a_slice_in_its_own_order_of_axes() {
    let cost = Array3::from_shape_fn((3, 4, 9), |(z, y, x)| ((7 * x + 3 * y * y + z) % 5) as u8);
    let initial = cost.mapv(|cost| -f32::from(cost));
    let open = cost.mapv(|cost| cost != 4);
    let lattice = Lattice::from_shape_3d(cost.dim(), TwentySix);
    let mask = Mask::new(lattice, open.as_slice().unwrap()).unwrap();
    let plain = mask.costs(cost.as_slice().unwrap()).unwrap().without_cutting_corners();
    let plain = plain.with_spacing(Xyz::new(1.0, 2.0, 3.0)).unwrap().within(12.0);
    let plain = plain.with_initial(initial.as_slice().unwrap()).unwrap();
    let right = plain.field(&[ORIGIN, Xyz::new(8, 3, 2)]).unwrap();
    let mut nearest = vec![0; cost.len()];
    right.nearest(&mut nearest).unwrap();
    let indices = |way: Vec<Xyz>| Vec::from_iter(way.iter().map(|at| [at.z, at.y, at.x]));
    let (way, total) = plain.path(ORIGIN, Xyz::new(2, 1, 0)).unwrap().unwrap();

    let turned = open.t().as_standard_layout().into_owned().reversed_axes();
    for open in [&open, &turned] {
        let costs = NdView::mask(open, TwentySix).unwrap().costs(&cost).unwrap();
        let costs = costs.without_cutting_corners().with_spacing([3.0, 2.0, 1.0]).unwrap();
        let costs = costs.within(12.0).with_initial(&initial).unwrap();
        let field = costs.field(&[[0, 0, 0], [2, 3, 8]]).unwrap();
        assert!(field.totals().iter().eq(right.totals()));
        assert!(field.nearest().unwrap().iter().eq(&nearest));
        assert_eq!(field.path([0, 1, 2]), Ok(right.path(Xyz::new(2, 1, 0)).unwrap().map(indices)));
        assert_eq!(costs.path([0, 0, 0], [0, 1, 2]), Ok(Some((indices(way.clone()), total))));
    }
}

#[test]
fn ndarray_names_the_place_of_an_error_in_its_own_order_of_axes() {
    let cost = array![[[1, 0]]];
    assert_eq!(
        message(NdCosts::new(&(&cost - 1), Six)),
        "the cost at [0, 0, 1] is negative or NaN"
    );
    let costs = NdCosts::new(&cost, Six).unwrap();
    assert!(message(costs.field_from_mask(&cost)).starts_with("the cost at [0, 0, 1] is 0"));
    let initial = array![[[0.0, f32::NAN]]];
    let costs = costs.with_free_ground(true).with_initial(&initial).unwrap();
    assert!(message(costs.field(&[[0, 0, 1]])).contains("start [0, 0, 1] is not finite"));
    assert!(matches!(costs.with_initial(initial.t()), Err(NdError::OtherShape { .. })));
}
