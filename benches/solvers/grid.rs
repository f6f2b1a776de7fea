//! Each fast path on grids, beside its oracle. `benches/race` has the peers.

use crate::timed;
use criterion::Criterion;
use floodline::Connectivity::Four;
use floodline::format::{Mode, PixelRule, Room, TilesReader, read_map, write_pbm};
use floodline::generate::Shape;
use floodline::{Grid, Point, Simd, naive};
use std::hint::black_box;

fn cells_of(grid: &Grid) -> Vec<Vec<bool>> {
    (0..grid.height())
        .map(|y| (0..grid.width()).map(|x| grid.is_open(Point::new(x, y))).collect())
        .collect()
}

fn naive_area(open: &[Vec<bool>], start: Point) -> u64 {
    naive::fill(open, start.x, start.y, false)
        .unwrap()
        .iter()
        .flatten()
        .map(|&cell| u64::from(cell))
        .sum()
}

fn read_rooms(text: &str, mut each: impl FnMut(&Room)) {
    let mut reader = TilesReader::new(black_box(text.as_bytes()), Mode::Lenient);
    while let Some(room) = reader.next_room().unwrap() {
        each(room);
    }
}

/// A thousand rooms of 20 x 20, a quarter walls.
pub fn rooms(criterion: &mut Criterion) {
    let (mut random, mut text, mut start_sum) = (oorandom::Rand32::new(1), String::new(), 0);
    for _ in 0..1000 {
        let start = random.rand_range(0..400);
        let tile = |index| {
            if index == start {
                '@'
            } else if random.rand_range(0..4) == 0 {
                '#'
            } else {
                '.'
            }
        };
        let tiles: Vec<char> = (0..400).map(tile).collect();
        text += "20 20\n";
        text.extend(tiles.chunks(20).flat_map(|row| row.iter().chain(&['\n'])));
        start_sum += start as usize;
    }
    let mut rooms = Vec::new();
    read_rooms(&text, |room| rooms.push((room.clone(), cells_of(room.grid()))));
    let by_naive = || rooms.iter().map(|(room, open)| naive_area(open, room.start())).sum::<u64>();

    let group = &mut criterion.benchmark_group("tiles");
    timed(group, "parse", start_sum, || {
        let mut sum = 0;
        read_rooms(&text, |room| sum += room.start().y * 20 + room.start().x);
        sum
    });
    timed(group, "bfs", by_naive(), || {
        rooms.iter().map(|(room, _)| room.grid().count_reached(room.start(), Four).unwrap()).sum()
    });
    timed(group, "naive", by_naive(), by_naive);
}

/// Each shape at 1024 x 1024, the most that the naive fill takes, from its largest region.
pub fn shapes(criterion: &mut Criterion) {
    for shape in Shape::ALL {
        let grid = shape.grid(1024, 1024, 1).unwrap();
        let open = cells_of(&grid);
        let starts = (480..544).map(|x| Point::new(x, 512)).filter(|&start| grid.is_open(start));
        let start = starts.max_by_key(|&start| grid.count_reached(start, Four).unwrap()).unwrap();
        let mut pbm = Vec::new();
        write_pbm(&grid, &mut pbm).unwrap();
        let mut starts = vec![Vec::new(); start.y];
        starts.push((0..=start.x).map(|x| x == start.x).collect());
        let farthest = naive::distances(&open, &starts, false).concat().into_iter().max().unwrap();
        let naive_regions = || naive::labels(&open, false).into_iter().flatten().max().unwrap();
        let area = naive_area(&open, start);

        let group = &mut criterion.benchmark_group(shape.name());
        timed(group, "parse-pbm", true, || {
            *read_map(&pbm[..], PixelRule::default()).unwrap().grid() == grid
        });
        timed(group, "fill", area, || grid.fill(start, Four).unwrap().area());
        timed(group, "fill-portable", Some(area), || {
            Simd::Portable.scope(|| grid.fill(start, Four).unwrap().area())
        });
        timed(group, "fill-naive", area, || naive_area(&open, start));
        timed(group, "regions", naive_regions(), || grid.count_regions(Four).unwrap());
        timed(group, "labels", naive_regions(), || grid.labels(Four).unwrap().count());
        timed(group, "table", naive_regions(), || grid.regions(Four).unwrap().len() as u64);
        timed(group, "regions-naive", naive_regions(), naive_regions);
        timed(group, "distances", farthest.unwrap(), || {
            grid.distances(&[start], Four).unwrap().max()
        });
        timed(group, "distances-portable", farthest, || {
            Simd::Portable.scope(|| grid.distances(&[start], Four).unwrap().max())
        });
    }
}

/// Noise of 256 x 256, since these oracles take quadratic time.
pub fn cleaning(criterion: &mut Criterion) {
    let grid = Shape::Random30.grid(256, 256, 1).unwrap();
    let (open, group) = (cells_of(&grid), &mut criterion.benchmark_group("clean"));
    let right = |cells: Vec<Vec<bool>>| Grid::from_fn(256, 256, |at| cells[at.y][at.x]);
    timed(group, "holes", right(naive::fill_holes(&open, false)), || grid.fill_holes(Four));
    timed(group, "small", right(naive::remove_small(&open, 5, false)), || {
        grid.remove_small(5, Four)
    });
    timed(group, "largest", right(naive::keep_largest(&open, 9, false)), || {
        grid.keep_largest(9, Four)
    });
    timed(group, "erode", right(naive::erode(&open, 1.5)), || grid.erode(1.5));
}
