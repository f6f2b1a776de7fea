//! A mask of bytes to a label for each pixel, and one region back to a mask.

use floodline::{Connectivity::Eight, Grid};

const WIDTH: usize = 6;
const MASK: [[u8; WIDTH]; 3] =
    [[255, 0, 0, 255, 255, 0], [255, 0, 0, 0, 255, 255], [0, 0, 255, 0, 0, 255]];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let grid = Grid::from_bytes(WIDTH, MASK.len(), MASK.as_flattened())?;

    let labels = grid.labels(Eight)?;
    let mut pixels = vec![0u16; labels.width() * labels.height()];
    labels.copy_to_slice(&mut pixels)?;
    println!("{} regions:", labels.count());
    pixels.chunks(WIDTH).for_each(|row| println!("{row:?}"));

    let inside = grid.open_cells().find(|&cell| labels.get(cell) == 2).ok_or("no second region")?;
    let mut mask = vec![0u8; pixels.len()];
    grid.fill(inside, Eight)?.copy_to_slice(&mut mask)?;
    println!("Region 2 alone:");
    mask.chunks(WIDTH).for_each(|row| println!("{row:?}"));
    Ok(())
}
