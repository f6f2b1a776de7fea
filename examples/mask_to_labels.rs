//! An `image::GrayImage` to an image of labels, and one region back to a mask.

use floodline::label::{Lattice, Mask};
use floodline::{Connectivity::Eight, Point};
use image::{GrayImage, ImageBuffer, Luma};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let image = GrayImage::from_fn(9, 3, |x, y| Luma([if (x + y) % 4 == 0 { 255 } else { 0 }]));
    let (width, height) = image.dimensions();
    let mask = Mask::new(Lattice::flat(width as usize, height as usize, Eight), image.as_raw())?;

    let labels = mask.labels()?;
    let numbers = ImageBuffer::<Luma<u16>, _>::from_raw(width, height, labels.to_vec()?);
    println!("{} regions:", labels.count());
    for row in numbers.ok_or("it has a number for each pixel")?.rows() {
        println!("{:?}", Vec::from_iter(row.map(|pixel| pixel[0])));
    }

    let mut alone = GrayImage::new(width, height);
    mask.fill(&[Point::from((4, 0)).into()])?.paint(255, &mut alone)?;
    println!("The region at 4,0 alone:");
    alone.chunks(width as usize).for_each(|row| println!("{row:3?}"));
    Ok(())
}
