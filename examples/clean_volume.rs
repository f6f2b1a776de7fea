//! A segmentation in an `ndarray::Array3`, cleaned to the largest piece of each organ.

use floodline::NdView;
use floodline::label::VolumeConnectivity::Six;
use ndarray::{Array3, Axis, array};

fn main() -> Result<(), floodline::NdError> {
    let organs: Array3<u8> = array![
        [[5, 5, 5, 0, 0, 5], [5, 5, 5, 7, 0, 0], [5, 5, 5, 0, 0, 0], [0, 0, 0, 0, 0, 0]],
        [[5, 5, 5, 7, 7, 0], [5, 0, 5, 7, 7, 0], [5, 5, 5, 0, 0, 7], [0, 0, 0, 0, 0, 0]],
        [[5, 5, 5, 0, 0, 0], [5, 5, 5, 7, 0, 0], [5, 5, 5, 0, 0, 0], [0, 0, 0, 0, 0, 0]],
    ];
    let image = NdView::classes(&organs, Six)?;
    for region in image.regions()? {
        let first = region.first();
        println!("organ {}: {} cells, from {first:?}", organs[first], region.area());
    }

    let largest = image.keep_largest(1)?;
    let cleaned = NdView::classes(&largest, Six)?.fill_holes()?;
    println!("The middle slice, cleaned:\n{}", cleaned.index_axis(Axis(0), 1));
    Ok(())
}
