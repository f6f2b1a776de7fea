//! Peaks, shapes and contacts: what the harness does not ask.

use floodline::Connectivity::{Eight, Four};
use floodline::label::VolumeConnectivity::{Six, TwentySix};
use floodline::label::{ClassImage, Lattice, Mask, Terrain, Value, Xyz};
use floodline::{GridError, NdView};
use ndarray::{Array3, array};
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

fn count_peaks<T: Value>(heights: &[T], prominence: impl Value) -> Result<u64, GridError> {
    let terrain = Terrain::new(Lattice::flat(heights.len(), 1, Four), heights)?;
    Ok(terrain.peaks(prominence, 0.0)?.count())
}

#[test]
fn a_prominence_is_exact_whatever_its_type_and_that_of_the_heights() {
    let ends = [i64::MAX, i64::MIN, i64::MAX - 1];
    assert_eq!([2, 1].map(|less| count_peaks(&ends, u64::MAX - less)), [Ok(2), Ok(1)]);
    // As a float, the first of these would round up to the second.
    let deep = [2e19, 0.0, 2f64.powi(60)];
    assert_eq!([1, 0].map(|less| count_peaks(&deep, (1u64 << 60) - less)), [Ok(2), Ok(1)]);
    let infinite = [f32::INFINITY, f32::NEG_INFINITY, f32::INFINITY, f32::INFINITY];
    assert_eq!(
        [f64::MAX, f64::INFINITY].map(|depth| count_peaks(&infinite, depth)),
        [Ok(2), Ok(1)]
    );
    assert_eq!([0.9, 1.0].map(|depth| count_peaks(&[true, false, true], depth)), [Ok(2), Ok(1)]);
}

#[test]
fn peaks_refuse_bad_numbers() {
    assert_eq!(count_peaks(&[1], -1), Err(GridError::BadProminence));
    assert_eq!(count_peaks(&[1], -0.5), Err(GridError::BadProminence));
    assert_eq!(count_peaks(&[1], f32::NAN), Err(GridError::BadProminence));
    assert!(matches!(count_peaks(&[1.0, f64::NAN], 0), Err(GridError::NanHeight { .. })));
    let terrain = Terrain::new(Lattice::flat(1, 1, Four), &[1]).unwrap();
    assert_eq!(terrain.peaks(0, -1.0), Err(GridError::BadRadius));
}

#[test]
fn an_empty_array_has_no_objects_however_long_its_other_sides() {
    let vast = Lattice::volume(Xyz::new(usize::MAX, usize::MAX, 0), TwentySix);
    for lattice in [vast, Lattice::flat(usize::MAX, 0, Eight)] {
        let image = ClassImage::<u8>::new(lattice, &[]).unwrap();
        assert_eq!(Terrain::new::<u8>(lattice, &[]).unwrap().peaks(1, 2.0).unwrap().count(), 0);
        assert_eq!(image.contacts(), Ok(Vec::new()));
        let shapes = image.shapes().unwrap();
        assert_eq!(shapes.ellipses(), Ok(Vec::new()));
        let none = if lattice == vast { Err(GridError::NotFlat) } else { Ok(Vec::new()) };
        assert_eq!([shapes.perimeters(), shapes.solidities()], [none.clone(), none]);
    }
}

#[test]
fn a_slanted_sheet_has_no_thickness_and_a_large_box_has_its_own() {
    let sheet = Array3::from_shape_fn((90, 70, 200), |(z, y, x)| x == z + y);
    let ellipse_of = |cells: &Array3<bool>| {
        NdView::classes(cells, Six).unwrap().class_shapes().unwrap().ellipses().unwrap()[0]
    };
    assert_eq!(ellipse_of(&sheet).axis_minor_length(), 0.0);
    // Its determinant has over 128 bits.
    let found = ellipse_of(&Array3::from_elem((256, 256, 512), true));
    let right = [256.0, 512.0].map(|side: f64| (20.0 * (side * side - 1.0) / 12.0).sqrt());
    assert!((found.axis_minor_length() / right[0] - 1.0).abs() < 1e-7);
    assert!((found.axis_major_length() / right[1] - 1.0).abs() < 1e-7);
}

#[test]
fn axes_keep_their_digits_at_the_most_uneven_spacings() {
    let cube = Mask::new(Lattice::volume(Xyz::new(3, 3, 3), Six), &[1; 27]).unwrap();
    let axis = (20.0 * 2.0 / 3.0f64).sqrt();
    for middle in [1e-99, 1e-50, 1.0] {
        let shapes = cube.with_spacing(Xyz::new(1.0, middle, 1e-99)).unwrap().shapes().unwrap();
        let ellipse = shapes.ellipses().unwrap()[0];
        assert!((ellipse.axis_major_length() / axis - 1.0).abs() < 1e-7, "{ellipse:?}");
        assert!((ellipse.axis_minor_length() / axis / 1e-99 - 1.0).abs() < 1e-7, "{ellipse:?}");
    }
}

/// Far more pairs meet here than the table of recent ones holds, again and again.
#[test]
fn the_memory_of_contacts_follows_their_rows() {
    let mut random = oorandom::Rand32::new(1);
    let values = Vec::from_iter((0..1_000_000).map(|_| random.rand_range(1..151) as u8));
    let image = ClassImage::new(Lattice::flat(1000, 1000, Four), &values).unwrap();
    let mut rows = 0;
    let used = allocation_counter::measure(|| rows = image.contacts().unwrap().len());
    assert_eq!(rows, 150 * 149 / 2);
    assert!(used.bytes_max < 200 * rows as u64, "{used:?}");
}

#[test]
fn an_orientation_is_from_the_rows_toward_the_columns_in_any_layout() {
    let labels = array![[1, 1, 1, 2], [3, 0, 4, 2], [0, 3, 0, 2]];
    let turned = labels.t().as_standard_layout().into_owned().reversed_axes();
    for labels in [&labels, &turned] {
        let shapes = NdView::classes(labels, Four).unwrap().class_shapes().unwrap();
        let angles = shapes.ellipses().unwrap().into_iter().map(|of| of.orientation().unwrap());
        assert!(angles.eq([FRAC_PI_2, 0.0, FRAC_PI_4, -FRAC_PI_4]));
    }
}

#[test]
fn a_perimeter_needs_square_cells_in_a_plane_and_contacts_no_nan() {
    let cell = Mask::new(Lattice::flat(1, 1, Four), &[1]).unwrap();
    let tall = cell.with_spacing(Xyz::new(1.0, 2.0, 0.0)).unwrap().shapes().unwrap();
    assert_eq!((tall.perimeters(), tall.solidities()), (Err(GridError::NotSquare), Ok(vec![1.0])));
    let cube = Mask::new(Lattice::volume(Xyz::new(1, 1, 1), Six), &[1]).unwrap().shapes().unwrap();
    assert_eq!([cube.perimeters(), cube.solidities()], [const { Err(GridError::NotFlat) }; 2]);
    let image = ClassImage::new(Lattice::flat(2, 1, Four), &[1.0, f32::NAN]).unwrap();
    assert!(matches!(image.contacts(), Err(GridError::NanClass { .. })));
    assert!(matches!(image.contacts_with_means(&[1]), Err(GridError::WrongLength { .. })));
}
