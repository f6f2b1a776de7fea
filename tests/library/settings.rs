//! No setting is ignored: one that bears on a call's answer changes it, or is refused by name.
//!
//! That a changed answer is right, the harness shows. This walks every call of `NdView`, which asks
//! those of the views on slices, with every setting.

use floodline::Connectivity::Four;
use floodline::label::Element;
use floodline::{NdClasses, NdColours, NdError, NdGreys, NdMask, NdView};
use ndarray::{Array2, Axis};
use std::fmt::Debug;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Setting {
    None,
    Wrap,
    Spacing,
    Border,
    Workers,
}
use Setting::{Border, Spacing, Workers, Wrap};

/// The settings that change an answer, and those that are refused.
type Bearing = (&'static [Setting], &'static [Setting]);
const WRAPS: Bearing = (&[Wrap], &[]);
const CANNOT_WRAP: Bearing = (&[], &[Wrap]);
const MEASURES: Bearing = (&[Spacing, Border], &[Wrap]);
const GROWS: Bearing = (&[Spacing], &[Wrap]);
const HAS_NO_NEIGHBOURS: Bearing = (&[], &[]);

/// Regions meet across the left and right edges, and so do the walls of a hole.
const PICTURE: &str = "\
    ............
    11..2222..11
    11..2222..11
    11..2222..11
    ............
    33333......3
    .3333......3
    33333.333..3
    ............";

fn picture() -> Array2<u8> {
    let cells = PICTURE.split_whitespace().flat_map(str::bytes);
    let values = cells.map(|cell| cell.saturating_sub(b'0')).collect();
    Array2::from_shape_vec((9, 12), values).unwrap()
}

fn with<K>(view: NdView<'_, u8, 2, K>, setting: Setting) -> NdView<'_, u8, 2, K> {
    match setting {
        Setting::None => view,
        Wrap => view.with_wrap([false, true]),
        Spacing => view.with_spacing([0.3, 3.0]).unwrap(),
        Border => view.with_border(),
        Workers => view.with_workers(3.try_into().unwrap()),
    }
}

#[track_caller]
fn walk<K: Clone, A: PartialEq + Debug>(
    view: &NdView<'_, u8, 2, K>,
    (changes, refuses): Bearing,
    call: impl Fn(NdView<'_, u8, 2, K>) -> Result<A, NdError>,
) {
    let plain = call(with(view.clone(), Setting::None)).unwrap();
    for setting in [Wrap, Spacing, Border, Workers] {
        match call(with(view.clone(), setting)) {
            Ok(answer) => {
                assert!(!refuses.contains(&setting), "{setting:?} is not refused");
                assert_eq!(answer != plain, changes.contains(&setting), "{setting:?}");
            }
            Err(error) => {
                let name = format!("with_{setting:?}").to_lowercase();
                assert!(refuses.contains(&setting) && error.to_string().contains(&name), "{error}");
            }
        }
    }
}

#[test]
fn every_call_honours_or_refuses_each_setting_that_bears_on_it() {
    let cells = picture();
    let ball = Element::Ball(1.0);
    let start = [1, 0];

    let mask: &NdMask<u8, 2> = &NdView::mask(&cells, Four).unwrap();
    walk(mask, WRAPS, |mask| mask.labels());
    walk(mask, WRAPS, |mask| mask.regions());
    walk(mask, WRAPS, |mask| mask.intensities(&cells));
    walk(mask, WRAPS, |mask| mask.deviations(&cells));
    walk(mask, GROWS, |mask| Ok(mask.shapes()?.ellipses()));
    walk(mask, WRAPS, |mask| mask.fill_holes());
    walk(mask, WRAPS, |mask| mask.fill_holes_up_to(1));
    walk(mask, WRAPS, |mask| mask.clear_border());
    walk(mask, WRAPS, |mask| mask.remove_small(7));
    walk(mask, WRAPS, |mask| mask.keep_largest(1));
    walk(mask, CANNOT_WRAP, |mask| mask.fill(&[start]));
    walk(mask, CANNOT_WRAP, |mask| mask.fill_from_mask(&cells));
    walk(mask, CANNOT_WRAP, |mask| mask.fill_within(&[start], 1));
    walk(mask, CANNOT_WRAP, |mask| mask.distances(&[start]));
    walk(mask, CANNOT_WRAP, |mask| mask.distances_within(&[start], 1));
    walk(mask, CANNOT_WRAP, |mask| mask.distances_from_mask(&cells));
    walk(mask, CANNOT_WRAP, |mask| mask.path(start, [2, 1]));
    walk(mask, MEASURES, |mask| mask.distance_transform::<f32>());
    walk(mask, MEASURES, |mask| mask.erode(ball));
    walk(mask, MEASURES, |mask| mask.opening(ball));
    walk(mask, MEASURES, |mask| mask.closing(ball));
    walk(mask, GROWS, |mask| mask.dilate(ball));
    walk(mask, GROWS, |mask| mask.costs(&cells)?.path(start, [2, 1]));
    walk(mask, GROWS, |mask| Ok(mask.uniform_costs(1.0)?.field(&[start])?.totals().to_owned()));

    let image: &NdClasses<u8, 2> = &NdView::classes(&cells, Four).unwrap();
    walk(image, WRAPS, |image| image.labels());
    walk(image, WRAPS, |image| image.regions());
    walk(image, WRAPS, |image| image.intensities(&cells));
    walk(image, WRAPS, |image| image.fill_holes());
    walk(image, WRAPS, |image| image.fill_holes_up_to(1));
    walk(image, WRAPS, |image| image.clear_border());
    walk(image, WRAPS, |image| image.remove_small(7));
    walk(image, WRAPS, |image| image.keep_largest(1));
    walk(image, HAS_NO_NEIGHBOURS, |image| image.relabel());
    walk(image, HAS_NO_NEIGHBOURS, |image| image.class_intensities(&cells));
    walk(image, HAS_NO_NEIGHBOURS, |image| image.class_deviations(&cells));
    walk(image, CANNOT_WRAP, |image| image.measure());
    walk(image, CANNOT_WRAP, |image| image.contacts());
    walk(image, CANNOT_WRAP, |image| image.contacts_with_means(&cells));
    walk(image, GROWS, |image| Ok(image.class_shapes()?.ellipses()));
    walk(image, MEASURES, |image| image.distance_transform::<f32>());
    walk(image, MEASURES, |image| image.erode(1.0));
    walk(image, MEASURES, |image| image.opening(1.0));
    walk(image, GROWS, |image| image.dilate(1.0));

    let greys: &NdGreys<u8, 2> = &NdView::greys(&cells, Four).unwrap();
    walk(greys, CANNOT_WRAP, |greys| greys.flood(start, 0));
    walk(greys, CANNOT_WRAP, |greys| greys.watershed(&cells));
    walk(greys, CANNOT_WRAP, |greys| greys.watershed_inside(&cells, &cells));
    walk(greys, GROWS, |greys| greys.peaks(0, 2.0));
    walk(greys, GROWS, |greys| greys.peaks_inside(0, 2.0, &cells.mapv(|_| 1)));
    let colours: NdColours<u8> = NdView::colours(cells.view().insert_axis(Axis(2)), Four).unwrap();
    walk(&colours, CANNOT_WRAP, |colours| colours.flood(start, 0));
}

#[test]
fn the_labels_of_classes_are_not_unrolled_and_a_2d_array_has_no_z_to_wrap() {
    use floodline::label::{ClassImage, Lattice, Xyz};
    let image = ClassImage::new(Lattice::flat(3, 1, Four), &[5, 0, 5]).unwrap();
    let labels = image.clone().with_wrap(Xyz::new(true, false, false)).relabel().unwrap();
    assert!(labels.unrolled_regions().unwrap_err().to_string().contains("with_wrap"));
    assert_eq!(image.clone().with_wrap(Xyz::new(false, false, true)).measure(), image.measure());
}
