//! Pixels for a map of any size: a small one is scaled up, and a huge one down.

use crate::save::save;
use anyhow::{Result, anyhow};
use floodline::Point;
use std::io::Write;
use std::ops::Range;
use std::path::Path;

pub type Rgb = [u8; 3];
pub const WHITE: Rgb = [255; 3];

/// A small map grows by a whole factor toward this many pixels.
const COMFORTABLE: usize = 900;
/// A huge map shrinks to at most this many.
const LARGEST: usize = 2048;
/// A very thin map is stretched to this many, so that it can be seen.
const THINNEST: usize = 16;
/// A pixel is the mean of at most this many cells each way.
const SAMPLES: usize = 4;

/// How the cells along one side lie on its pixels.
#[derive(Clone, Copy)]
struct Axis {
    cells: usize,
    pixels: usize,
}

impl Axis {
    fn new(cells: usize, longer_side: usize) -> Axis {
        let pixels =
            (cells * (COMFORTABLE / longer_side).max(1)).div_ceil(longer_side.div_ceil(LARGEST));
        Axis { cells, pixels: pixels.max(THINNEST) }
    }

    /// Cells that stand for a pixel. Where it has many, `luck` picks among them, because an even
    /// spacing could land on a regular map's walls every time.
    fn samples(self, pixel: usize, luck: usize) -> impl Iterator<Item = usize> {
        let first = pixel * self.cells / self.pixels;
        let span = ((pixel + 1) * self.cells / self.pixels - first).max(1);
        let count = span.min(SAMPLES);
        (0..count).map(move |index| first + (index * span + (luck >> (4 * index)) % span) / count)
    }

    fn centre(self, cell: usize) -> f64 {
        (cell as f64 + 0.5) * self.cell_size()
    }

    fn cell_size(self) -> f64 {
        self.pixels as f64 / self.cells as f64
    }
}

pub struct Canvas {
    across: Axis,
    down: Axis,
    /// Rows of pixels: the map's, and any that are added below it.
    pub(super) rows: Vec<Vec<Rgb>>,
}

/// A row of `width` pixels.
pub(super) fn row_of(width: usize, pixel: impl FnMut(usize) -> Rgb) -> Result<Vec<Rgb>> {
    let mut row = Vec::new();
    row.try_reserve_exact(width)
        .map_err(|_| anyhow!("out of memory: the system refused the picture's pixels"))?;
    row.extend((0..width).map(pixel));
    Ok(row)
}

impl Canvas {
    pub(super) fn paint(
        width: usize,
        height: usize,
        colour: impl Fn(Point) -> Rgb,
    ) -> Result<Canvas> {
        let across = Axis::new(width, width.max(height));
        let down = Axis::new(height, width.max(height));
        let mut random = oorandom::Rand32::new(0);
        let mut pixel = |column, row| {
            let mut sum = [0; 3];
            let mut count = 0;
            for y in down.samples(row, random.rand_u32() as usize) {
                for x in across.samples(column, random.rand_u32() as usize) {
                    sum.iter_mut()
                        .zip(colour(Point::new(x, y)))
                        .for_each(|(sum, part)| *sum += u32::from(part));
                    count += 1;
                }
            }
            sum.map(|sum| (sum / count) as u8)
        };
        let rows = (0..down.pixels)
            .map(|row| row_of(across.pixels, |column| pixel(column, row)))
            .collect::<Result<_>>()?;
        Ok(Canvas { across, down, rows })
    }

    /// A dot in a white ring, large enough to find at any scale.
    pub(super) fn marker(&mut self, point: Point, colour: Rgb) {
        let radius = (0.3 * self.cell_size()).max(self.least_stroke() * 4.0);
        let ring = radius * 1.3;
        let [x, y] = self.centre(point);
        // In the corner of a huge map, most of it would be off the picture.
        let inside = |at: f64, axis: Axis| {
            let margin = ring.min(axis.pixels as f64 / 2.0);
            at.clamp(margin, axis.pixels as f64 - margin)
        };
        let centre = [inside(x, self.across), inside(y, self.down)];
        self.disc(centre, ring, WHITE);
        self.disc(centre, radius, colour);
    }

    /// Joins the centres of neighbouring cells.
    pub(super) fn line(&mut self, points: &[Point], colour: Rgb) {
        let radius = (0.2 * self.cell_size()).max(self.least_stroke());
        for pair in points.windows(2) {
            let [x, y] = self.centre(pair[0]);
            let [to_x, to_y] = self.centre(pair[1]);
            let dabs = (to_x - x).hypot(to_y - y).ceil();
            for share in (0..dabs as usize).map(|dab| dab as f64 / dabs) {
                self.disc([x + (to_x - x) * share, y + (to_y - y) * share], radius, colour);
            }
        }
    }

    fn least_stroke(&self) -> f64 {
        self.across.pixels.max(self.down.pixels) as f64 / 500.0
    }

    fn cell_size(&self) -> f64 {
        self.across.cell_size().min(self.down.cell_size())
    }

    fn centre(&self, point: Point) -> [f64; 2] {
        [self.across.centre(point.x), self.down.centre(point.y)]
    }

    fn disc(&mut self, [x, y]: [f64; 2], radius: f64, colour: Rgb) {
        let near = |centre: f64, axis: Axis| -> Range<usize> {
            (centre - radius) as usize..axis.pixels.min((centre + radius) as usize + 1)
        };
        for row in near(y, self.down) {
            for column in near(x, self.across) {
                if (column as f64 + 0.5 - x).powi(2) + (row as f64 + 0.5 - y).powi(2)
                    <= radius * radius
                {
                    self.rows[row][column] = colour;
                }
            }
        }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        save(path, |file| {
            let mut encoder =
                png::Encoder::new(file, self.rows[0].len() as u32, self.rows.len() as u32);
            encoder.set_color(png::ColorType::Rgb);
            let mut writer = encoder.write_header()?;
            let mut stream = writer.stream_writer_with_size(1 << 16)?;
            self.rows.iter().try_for_each(|row| stream.write_all(row.as_flattened()))?;
            stream.finish()?;
            Ok(writer.finish()?)
        })
    }
}
