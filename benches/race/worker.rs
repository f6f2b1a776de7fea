//! The Rust side of the race. It answers each line of standard input with `SECONDS ANSWER`.
//! Fields are separated by tabs, and `load MAP X Y` sets the map and the start for what follows.

#[path = "../baselines/mod.rs"]
mod baselines;

use baselines::Padded;
use floodline::Connectivity::{Eight, Four};
use floodline::format::{PixelRule, read_map, read_scenario};
use floodline::{Grid, Point, Simd};
use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::time::Instant;

struct Loaded {
    grid: Grid,
    start: Point,
    /// The forms that other code starts from. They are made outside the timing.
    unpacked: OnceCell<(Padded, Vec<u8>)>,
}

fn main() {
    let mut loaded = None;
    for line in io::stdin().lines() {
        let line = line.unwrap();
        let (seconds, answer) = match line.split('\t').collect::<Vec<_>>()[..] {
            ["load", map, x, y] => {
                let grid =
                    read_map(File::open(map).unwrap(), PixelRule::default()).unwrap().into_grid();
                loaded = Some(Loaded {
                    grid,
                    start: Point::new(x.parse().unwrap(), y.parse().unwrap()),
                    unpacked: OnceCell::new(),
                });
                (0.0, 0)
            }
            ref words => loaded.as_ref().expect("a map is loaded first").run(words),
        };
        println!("{seconds} {answer}");
    }
}

fn time(work: impl FnOnce() -> u64) -> (f64, u64) {
    let started = Instant::now();
    let answer = work();
    (started.elapsed().as_secs_f64(), answer)
}

impl Loaded {
    fn run(&self, words: &[&str]) -> (f64, u64) {
        let Loaded { grid, start, .. } = self;
        match words {
            ["fill"] => time(|| grid.fill(*start, Four).unwrap().area()),
            ["fill-8"] => time(|| grid.fill(*start, Eight).unwrap().area()),
            ["regions"] => time(|| grid.count_regions(Four).unwrap()),
            ["labels"] => time(|| grid.labels(Four).unwrap().count()),
            ["distances"] => time(|| grid.distances(&[*start], Four).unwrap().max()),
            ["portable", words @ ..] => Simd::Portable.scope(|| self.run(words)).unwrap(),
            _ => self.run_unpacked(words),
        }
    }

    fn run_unpacked(&self, words: &[&str]) -> (f64, u64) {
        let (width, height, start) = (self.grid.width(), self.grid.height(), self.start);
        let (padded, bytes) = self.unpacked.get_or_init(|| {
            let padded = Padded::new(&self.grid);
            let bytes = (0..height)
                .flat_map(|y| &padded.cells[padded.index(Point::new(0, y))..][..width])
                .copied()
                .collect();
            (padded, bytes)
        });
        let cells = padded.cells.len();
        match words {
            ["fill-bytes"] => time(|| {
                Grid::from_bytes(width, height, bytes).unwrap().fill(start, Four).unwrap().area()
            }),
            ["queue"] => time(|| padded.distances(start, &mut vec![-1; cells])),
            ["queue-huge-pages"] => time(|| {
                let mut field = memmap2::MmapMut::map_anon(4 * cells).unwrap();
                #[cfg(target_os = "linux")]
                let _ = field.advise(memmap2::Advice::HugePage);
                field.fill(0xFF);
                padded.distances(start, bytemuck::cast_slice_mut(&mut field))
            }),
            ["queue-npy", file] => time(|| {
                let mut field = vec![-1; cells];
                let max = padded.distances(start, &mut field);
                write_npy(
                    (0..height).map(|y| &field[padded.index(Point::new(0, y))..][..width]),
                    width,
                    file,
                )
                .unwrap();
                max
            }),
            ["queue-scenario", file] => time(|| {
                let mut total = 0;
                for trip in read_scenario(File::open(file).unwrap(), &self.grid).unwrap() {
                    let goal = padded.index(trip.to);
                    padded.search(trip.from, |at, distance| {
                        total += if at == goal { distance as u64 } else { 0 };
                        at == goal
                    });
                }
                total
            }),
            _ => panic!("unknown request {words:?}"),
        }
    }
}

fn write_npy<'a>(
    mut rows: impl ExactSizeIterator<Item = &'a [i32]>,
    width: usize,
    file: &str,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 18, File::create(file)?);
    let header =
        format!("{{'descr': '<i4', 'fortran_order': False, 'shape': ({}, {width}), }}", rows.len());
    out.write_all(&[b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes()].concat())?;
    rows.try_for_each(|row| out.write_all(bytemuck::cast_slice(row)))?;
    out.flush()
}
