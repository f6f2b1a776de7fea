//! A segmentation in an `ndarray::Array3`, cleaned to the largest piece of each organ.

use floodline::label::{ClassImage, Lattice, VolumeConnectivity::Six, Xyz};
use ndarray::{Array3, Axis, array};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let organs: Array3<u8> = array![
        [[5, 5, 5, 0, 0, 5], [5, 5, 5, 7, 0, 0], [5, 5, 5, 0, 0, 0], [0, 0, 0, 0, 0, 0]],
        [[5, 5, 5, 7, 7, 0], [5, 0, 5, 7, 7, 0], [5, 5, 5, 0, 0, 7], [0, 0, 0, 0, 0, 0]],
        [[5, 5, 5, 0, 0, 0], [5, 5, 5, 7, 0, 0], [5, 5, 5, 0, 0, 0], [0, 0, 0, 0, 0, 0]],
    ];
    // This copies only an array that is not in C order, such as a transposed one.
    let cells = organs.as_standard_layout();
    let lattice = Lattice::from_shape_3d(organs.dim(), Six);
    let image = ClassImage::new(lattice, cells.as_slice().ok_or("it is in C order")?)?;

    for region in image.regions()? {
        let Xyz { x, y, z } = region.first();
        println!("organ {}: {} cells, from {:?}", organs[[z, y, x]], region.area(), [z, y, x]);
    }

    let (mut largest, mut filled) = (vec![0; lattice.cell_count()], vec![0; lattice.cell_count()]);
    image.keep_largest(1, &mut largest)?;
    ClassImage::new(lattice, &largest)?.fill_holes(&mut filled)?;
    let cleaned =
        Array3::from_shape_vec(organs.dim(), filled).map_err(|error| error.to_string())?;
    println!("The middle slice, cleaned:\n{}", cleaned.index_axis(Axis(0), 1));
    Ok(())
}
