//! A segmentation of three slices, cleaned to the largest piece of each organ.

use floodline::label::{ClassImage, Lattice, VolumeConnectivity, Xyz};

const SLICES: [[[u8; 6]; 3]; 3] = [
    [[5, 5, 5, 0, 0, 5], [5, 5, 5, 7, 0, 0], [5, 5, 5, 0, 0, 0]],
    [[5, 5, 5, 7, 7, 0], [5, 0, 5, 7, 7, 0], [5, 5, 5, 0, 0, 7]],
    [[5, 5, 5, 0, 0, 0], [5, 5, 5, 7, 0, 0], [5, 5, 5, 0, 0, 0]],
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let organs = SLICES.as_flattened().as_flattened();
    let lattice = Lattice::volume(Xyz::new(6, 3, 3), VolumeConnectivity::Six);

    let image = ClassImage::new(lattice, organs)?;
    for region in image.labels()?.regions()? {
        let first = region.first();
        let organ = organs[lattice.index_of(first).ok_or("a first cell is inside")?];
        println!("organ {organ}: {} cells, from {first}", region.area());
    }

    let (mut largest, mut filled) = (vec![0; organs.len()], vec![0; organs.len()]);
    image.keep_largest(1, &mut largest)?;
    ClassImage::new(lattice, &largest)?.fill_holes(&mut filled)?;
    println!("The middle slice, cleaned:");
    filled.chunks(6).skip(3).take(3).for_each(|row| println!("{row:?}"));
    Ok(())
}
