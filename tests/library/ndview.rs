//! Views of `ndarray`: any layout, and everything in the array's own order of axes.

use crate::strategies::{array_of, asking, seeded};
use crate::support::case::{Array, flat, shade};
use floodline::Connectivity::Four;
use floodline::label::VolumeConnectivity::Six;
use floodline::label::{Element, Xyz};
use floodline::naive::classes::{self, Image, Neighbours};
use floodline::naive::distance::{self, Ruler};
use floodline::naive::objects;
use floodline::{NdError, NdView};
use ndarray::{Array2, Array3, ArrayView3, Axis, ShapeBuilder, array, s};
use proptest::prelude::*;

/// The same cells in C order, in Fortran order, with two axes exchanged in memory, backward, and with gaps.
fn layouts(array: &Array, value: impl Fn(usize) -> u8) -> Vec<Array3<u8>> {
    let Xyz { x, y, z } = array.size;
    let plain = Array3::from_shape_fn((z, y, x), |(k, j, i)| value((k * y + j) * x + i));
    let mut layouts = vec![
        Array3::zeros((z, y, x)),
        Array3::zeros((z, y, x).f()),
        Array3::zeros((y, z, x)).permuted_axes([1, 0, 2]),
        Array3::zeros((z, y, x)).slice_move(s![.., ..;-1, ..]),
        Array3::zeros((z, y, 2 * x).f()).slice_move(s![.., .., ..;2]),
    ];
    for layout in &mut layouts {
        layout.assign(&plain);
    }
    layouts
}

#[track_caller]
fn assert_is<T: Copy + Into<u64>>(found: Result<Array3<T>, NdError>, right: Image) {
    assert_eq!(Vec::from_iter(found.unwrap().iter().map(|&item| item.into())), flat(right));
}

/// The oracles take `[z, y, x]`, which is an array's own order.
fn check_mask(array: &Array, cells: ArrayView3<u8>, other: ArrayView3<u8>, wrap: [bool; 3]) {
    let image = array.mask_image();
    let seeds = array.image(|index| shade(index) / 200);
    let mask = NdView::mask(cells, Six).unwrap();
    assert_is(mask.fill_from_mask(other), classes::fill(&image, &seeds, 6));
    let steps = mask.distances_from_mask(other).unwrap().mapv(|steps| u64::try_from(steps).ok());
    assert!(steps.iter().eq(&flat(distance::steps_from(&image, &seeds, 6))));
    let heights = array.image(|index| array.values[index]);
    let basins = NdView::greys(cells, Six).unwrap().watershed_inside(other, cells);
    assert_is(basins, objects::watershed(&heights, &seeds, &image, 6));

    let ruler = Ruler { spacing: Some([2.5, 1.0, 0.5]), ..Ruler::default() };
    let spaced = mask.clone().with_spacing([2.5, 1.0, 0.5]).unwrap();
    assert_is(spaced.dilate(Element::Ball(2.0)), distance::dilate(&image, 2.0, ruler));

    let mask = mask.with_wrap(wrap);
    let labels = classes::labels(&image, Neighbours { connectivity: 6, wrap });
    let table = objects::measure(&labels, wrap);
    let (found, count) = mask.labels().unwrap();
    assert_eq!((found.dim(), count), (cells.dim(), table.len()));
    assert_is(Ok(found), labels);
    for (found, right) in mask.regions().unwrap().iter().zip(&table) {
        assert_eq!(
            (found.area(), found.first(), found.centroid()),
            (right.area, right.first, right.centroid)
        );
        assert_eq!(found.bounds(), [0, 1, 2].map(|axis| right.start[axis]..right.end[axis]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn any_layout_matches_naive_in_the_arrays_order_of_axes(
        array in array_of([0..7usize, 1..7, 1..7].prop_map(|[x, y, z]| (Xyz::new(x, y, z), 6))),
        asking in asking(),
    ) {
        let wrap = [asking.wrap.z, asking.wrap.y, asking.wrap.x];
        let others = layouts(&array, |index| shade(index) / 200);
        for cells in layouts(&array, |index| array.values[index]) {
            for other in &others {
                check_mask(&array, cells.view(), other.view(), wrap);
            }
        }
    }
}

#[test]
fn points_are_indices() {
    let cells = array![[1u8, 1, 1], [0, 0, 1]];
    for cells in [cells.view(), cells.t().as_standard_layout().t()] {
        let mask = NdView::mask(cells, Four).unwrap();
        assert_eq!(mask.path([0, 1], [1, 2]), Ok(Some(vec![[0, 1], [0, 2], [1, 2]])));
        assert_eq!(mask.distances(&[[1, 2]]), Ok(array![[3, 2, 1], [-1, -1, 0]]));
        assert_eq!(mask.distances_within(&[[1, 2]], 1), Ok(array![[-1, -1, 1], [-1, -1, 0]]));
        assert_eq!(mask.fill_within(&[[0, 1]], 1), Ok(array![[true; 3], [false; 3]]));
        assert_eq!(mask.fill(&[[1, 2]]), Ok(cells.mapv(|cell| cell == 1)));
        let walls = Ok(cells.mapv(|cell| cell == 0));
        assert_eq!(NdView::greys(cells, Four).unwrap().flood([1, 0], 0), walls);
        let colours = ndarray::stack![Axis(2), Array2::zeros((2, 3)), cells];
        assert_eq!(NdView::colours(&colours, Four).unwrap().flood([1, 0], 0), walls);
    }
}

#[test]
fn classes_are_named_measured_and_cleaned() {
    let cells = array![[5, 5, 0, 5], [7, 0, 9, 9]];
    let image = NdView::classes(&cells, Four).unwrap().only(&[5, 9]).unwrap();
    assert_eq!(image.relabel(), Ok((array![[1, 1, 0, 1], [0, 0, 2, 2]], 2)));
    assert_eq!(image.remove_small(2), Ok(array![[5, 5, 0, 0], [7, 0, 9, 9]]));
    let [_, (class, nines)] = image.measure().unwrap()[..] else { panic!("there are two") };
    assert_eq!((class, nines.bounds()), (9, [1..2, 2..4]));
    assert!(format!("{nines:?}").contains("first: [1, 2]"));
    let shades = array![[1, 2, 0, 6], [0, 0, 4, 8]];
    let means =
        |found: Vec<floodline::label::Intensity>| Vec::from_iter(found.iter().map(|of| of.mean()));
    assert_eq!(means(image.intensities(&shades).unwrap()), [1.5, 6.0, 6.0]);
    assert_eq!(means(image.class_intensities(&shades).unwrap()), [3.0, 6.0]);
}

#[test]
fn c_and_fortran_order_are_not_copied_and_answers_lie_alike() {
    let volume = Array3::<u8>::ones((20, 30, 40));
    for cells in [volume.view(), volume.t()] {
        let making = allocation_counter::measure(|| drop(NdView::classes(cells, Six).unwrap()));
        assert_eq!(making.bytes_total, 0);
        let answer = NdView::classes(cells, Six).unwrap().erode(1.0).unwrap();
        assert_eq!(answer.strides(), cells.strides());
    }
}

#[test]
fn an_error_has_its_place_as_an_index() {
    let cells = array![[1.0, 1.0, f32::NAN], [0.0, 1.0, 1.0]];
    let mask = NdView::mask(&cells, Four).unwrap();
    let image = NdView::classes(&cells, Four).unwrap();
    let markers = Array2::<u8>::zeros((2, 3));
    for (error, message) in [
        (mask.fill(&[[2, 0]]).err(), "[2, 0] is outside the array, whose shape is [2, 3]"),
        (mask.path([0, 0], [1, 0]).err(), "[1, 0] is on a wall"),
        (image.measure().err(), "the value at [0, 2] is NaN"),
        (
            NdView::greys(&cells, Four).unwrap().watershed(&markers).err(),
            "the value at [0, 2] is NaN",
        ),
        (
            mask.fill_from_mask(cells.t()).err(),
            "the view has the shape [2, 3], but the other array has [3, 2]",
        ),
        (image.erode(-1.0).err(), "a radius must be a number of 0 or more"),
        (image.only(&[0.0]).err(), "0 is the background, and cannot be named as a class"),
    ] {
        assert_eq!(error.unwrap().to_string(), message);
    }
}
