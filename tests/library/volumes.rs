//! Volumes and class images, on cases that are written out.

use floodline::label::{ClassImage, Lattice, Mask, Terrain, VolumeConnectivity, Xyz};
use floodline::naive::classes as naive;
use floodline::{Connectivity, GridError};

#[test]
fn the_oracle_joins_by_faces_then_edges_then_corners() {
    let image = vec![vec![vec![1, 0, 0], vec![0, 0, 0]], vec![vec![0, 0, 1], vec![0, 1, 2]]];
    let labels = |way| naive::labels(&image, way).concat().concat();
    assert_eq!(labels(6), [1, 0, 0, 0, 0, 0, 0, 0, 2, 0, 3, 4]);
    assert_eq!(labels(18), [1, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 3]);
    assert_eq!(labels(26), [1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 2]);
}

#[test]
fn a_watershed_takes_both_zeros_as_equal_and_refuses_a_nan_inside_its_mask() {
    let lattice = Lattice::flat(4, 1, Connectivity::Four);
    let mut basins = [7; 4];
    let terrain = Terrain::new(lattice, &[0.0, f32::INFINITY, -0.0, f32::NAN]).unwrap();
    let refused = terrain.watershed(&[1, 0, 2, 0], &mut basins).unwrap_err();
    assert_eq!(refused.to_string(), "the height at 3,0,0 is NaN");
    let terrain = terrain.inside(&[1, 1, 1, 0]).unwrap();
    assert_eq!(terrain.watershed(&[1, 0, 2, 3], &mut basins).map(|()| basins), Ok([1, 1, 2, 0]));
    let short = [
        terrain.watershed(&[0; 3], &mut basins),
        terrain.watershed(&[0; 4], &mut [0; 3]),
        terrain.inside(&[0; 3]).map(drop),
        Terrain::new(lattice, &[0; 3]).map(drop),
    ];
    assert!(
        short.iter().all(|result| matches!(result, Err(GridError::WrongLength { bytes: 3, .. })))
    );
}

#[test]
fn a_region_across_a_seam_is_measured_unrolled_unless_it_goes_right_round() {
    let values = [[1, 1, 0, 0, 1], [0; 5], [1; 5]].concat();
    let mask = Mask::new(Lattice::flat(5, 3, Connectivity::Four), &values).unwrap();
    let table = mask.with_wrap(Xyz::new(true, false, false)).regions().unwrap();
    let along =
        table.map(|of| (of.first().x, of.bounds().start.x..of.bounds().end.x, of.centroid().x));
    assert_eq!(Vec::from_iter(along), [(0, 4..7, 0.0), (0, 0..5, 2.0)]);
}

#[test]
fn a_hole_takes_a_class_only_if_it_touches_no_other() {
    let ring = [5, 5, 7, 5, 0, 5, 5, 5, 5];
    let centre = |lattice| {
        let mut out = [9; 9];
        ClassImage::new(lattice, &ring).unwrap().fill_holes(&mut out).unwrap();
        out[4]
    };
    assert_eq!(centre(Lattice::flat(3, 3, Connectivity::Four)), 5);
    assert_eq!(centre(Lattice::flat(3, 3, Connectivity::Eight)), 0);
    assert_eq!(centre(Lattice::volume(Xyz::new(3, 3, 1), VolumeConnectivity::Six)), 0);
}

/// Each slab may see one class around its piece of the hole, and yet the hole touch two.
#[test]
fn a_hole_through_several_slabs_takes_a_class_only_if_all_agree() {
    for (change, workers) in (0..=8).flat_map(|row| (2..=8).map(move |count| (row, count))) {
        let row = |y| {
            let class = if y < change { 5 } else { 7 };
            [class, if y == 0 || y == 7 { class } else { 0 }, class]
        };
        let values = Vec::from_iter((0..8).flat_map(row));
        let image = ClassImage::new(Lattice::flat(3, 8, Connectivity::Four), &values).unwrap();
        let image = image.with_workers(usize::try_into(workers).unwrap());
        let mut filled = [9; 24];
        floodline::with_low_thresholds(|| image.fill_holes(&mut filled)).unwrap();
        let rows = values.chunks(3).map(<[u64]>::to_vec).collect();
        assert_eq!(filled[..], naive::fill_holes(&vec![rows], u64::MAX, 4).concat().concat());
    }
}

#[test]
fn bad_slices_starts_and_classes_are_refused_with_their_cause() {
    let lattice = Lattice::volume(Xyz::new(2, 1, 2), VolumeConnectivity::Six);
    let huge = Lattice::volume(Xyz::new(usize::MAX, usize::MAX, 2), VolumeConnectivity::Six);
    let values = [1u8, 0, 2, 2];
    let mask = Mask::new(lattice, &values).unwrap();
    let image = ClassImage::new(lattice, &values).unwrap();
    let short: [Result<(), GridError>; 12] = [
        Mask::new(lattice, &[1; 3]).map(drop),
        ClassImage::new(huge, &[1; 3]).map(drop),
        mask.labels().unwrap().copy_to_slice(&mut [0; 3]),
        mask.labels().unwrap().intensities(&[0; 3]).map(drop),
        mask.fill(&[Xyz::default()]).unwrap().copy_to_slice(&mut [0; 3]),
        mask.fill(&[Xyz::default()]).unwrap().paint(1, &mut [0; 3]),
        mask.fill_from_mask(&[0; 3]).map(drop),
        mask.fill_holes(&mut [0; 3]),
        mask.remove_small(1, &mut [0; 3]),
        mask.keep_largest(1, &mut [0; 3]),
        image.fill_holes(&mut [0; 3]),
        image.remove_small(1, &mut [0; 3]),
    ];
    assert!(
        short.iter().all(|result| matches!(result, Err(GridError::WrongLength { bytes: 3, .. })))
    );
    let from = |x, y| mask.fill(&[Xyz::default(), Xyz::new(x, y, 0)]).unwrap_err().to_string();
    assert_eq!(from(1, 0), "1,0,0 is on a wall");
    assert_eq!(from(0, 1), "0,1,0 is outside the array, whose size is 2,1,2");
    assert_eq!(mask.fill(&[]), Err(GridError::NoStart));
    assert_eq!(image.only(&[2, 0]).unwrap_err(), GridError::BackgroundClass);

    let stripes = Vec::from_iter((0..512).map(|x| x % 2 == 0));
    let labels = Mask::new(Lattice::flat(1, 512, Connectivity::Four), &stripes).unwrap().labels();
    let refused = labels.unwrap().copy_to_slice(&mut [0u8; 512]);
    assert!(matches!(refused, Err(GridError::DoesNotFit { value: 256, max: 255, .. })));
}

#[test]
fn a_shape_is_in_the_order_of_an_index_and_a_pair_is_not() {
    let mut volume = ndarray::Array3::<u8>::zeros((2, 3, 4));
    volume[[1, 2, 0]] = 1;
    let lattice = Lattice::from_shape_3d(volume.dim(), VolumeConnectivity::Six);
    let mut regions = Mask::new(lattice, volume.as_slice().unwrap()).unwrap().regions().unwrap();
    assert_eq!((regions.next().unwrap().first(), lattice.cell_count()), (Xyz::new(0, 2, 1), 24));
    assert_eq!(
        Lattice::from_shape_2d([2, 3], Connectivity::Eight),
        Lattice::flat(3, 2, Connectivity::Eight)
    );
    assert_eq!(Xyz::from(floodline::Point::from((3, 2))), Xyz::new(3, 2, 0));
}

#[test]
fn labels_are_equal_when_their_cells_are() {
    let labels = |lattice, values: [u8; 4]| Mask::new(lattice, &values).unwrap().labels().unwrap();
    let [square, row] = [[2, 2], [4, 1]].map(|[x, y]| Lattice::flat(x, y, Connectivity::Four));
    let first = labels(square, [1, 1, 0, 0]);
    assert_eq!(first, labels(square.in_fortran_order(), [1, 0, 1, 0]));
    assert!(first != labels(square, [1, 1, 0, 1]) && first != labels(row, [1, 1, 0, 0]));
    assert_eq!(first.get(Xyz::new(0, 0, 1)), 0);
}

#[test]
fn each_nan_is_a_class_of_its_own_across_slabs_and_wrapped_edges() {
    let image = ClassImage::new(Lattice::flat(3, 4, Connectivity::Eight), &[f32::NAN; 12]).unwrap();
    let image = image.with_workers(4.try_into().unwrap());
    let labels =
        floodline::with_low_thresholds(|| image.with_wrap(Xyz::new(true, true, false)).labels());
    assert_eq!(labels.unwrap().count(), 12);
}

#[test]
fn labels_and_measures_print_their_figures() {
    let mask = Mask::new(Lattice::flat(4, 1, Connectivity::Four), &[1, 0, 1, 1]).unwrap();
    let labels = mask.labels().unwrap();
    assert!(format!("{labels:?}").contains("count: 2"));
    assert!(format!("{:?}", labels.regions().unwrap()[1]).contains("area: 2"));
}

#[test]
fn a_nan_spoils_the_intensity_of_its_own_region_alone() {
    let image = [1.0, f32::NAN, 2.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, 4.0];
    let mask =
        Mask::new(Lattice::flat(8, 1, Connectivity::Four), &[1, 1, 1, 0, 1, 1, 0, 1]).unwrap();
    let found = mask.labels().unwrap().intensities(&image).unwrap();
    let found =
        Vec::from_iter(found.iter().map(|of| format!("{} {} {}", of.mean(), of.min(), of.max())));
    assert_eq!(found, ["NaN NaN NaN", "NaN -inf inf", "4 4 4"]);
}

#[test]
fn labels_are_sparse_if_most_stretches_have_no_cell() {
    for connectivity in [VolumeConnectivity::Six, VolumeConnectivity::TwentySix] {
        let is_sparse = |layers: usize| {
            let values =
                Vec::from_iter((0..1_000_000).map(|cell| cell < layers * 10_000 && cell % 9 == 0));
            let mask = Mask::new(Lattice::volume(Xyz::new(100, 100, 100), connectivity), &values);
            mask.unwrap().labels().unwrap().is_sparse()
        };
        assert_eq!([0, 25, 75, 100].map(is_sparse), [true, true, false, false]);
    }
}

#[test]
fn a_nan_among_classes_that_are_put_in_order_is_refused_with_its_place() {
    let lattice = Lattice::flat(2, 2, Connectivity::Four);
    let values = [1.0, f32::NAN, f32::NAN, 2.0];
    for lattice in [lattice, lattice.in_fortran_order()] {
        let image = ClassImage::new(lattice, &values).unwrap();
        for error in [image.relabel().unwrap_err(), image.measure().unwrap_err()] {
            assert!(matches!(error, GridError::NanClass { cell, .. } if cell == Xyz::new(1, 0, 0)));
        }
        assert_eq!(image.only(&[2.0]).unwrap().relabel().unwrap().to_vec(), Ok(vec![0, 0, 0, 1]));
    }
}
