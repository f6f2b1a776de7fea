//! Cases of Red and Black: one or more rooms to a file.

use super::room::{DraftRoom, MAX_SIDE};
use super::{Case, between, halvings};
use crate::explain;
use floodline::Point;
use floodline::format::{self, Mode, TilesReader};
use floodline::generate::Shape;
use oorandom::Rand32;
use std::io::{self, Read, Write};

const CORRIDORS: [Shape; 4] = [Shape::SnakeH, Shape::SnakeV, Shape::Spiral, Shape::Maze];

#[derive(Clone)]
pub struct TilesCase(Vec<DraftRoom>);

/// Every series of rooms that has exactly `tiles` tiles.
fn all_files(tiles: usize) -> Vec<Vec<DraftRoom>> {
    let mut files = if tiles == 0 { vec![Vec::new()] } else { Vec::new() };
    for last in 1..=tiles {
        for earlier in all_files(tiles - last) {
            files.extend(
                DraftRoom::all(last).into_iter().map(|room| [&earlier[..], &[room]].concat()),
            );
        }
    }
    files
}

impl Case for TilesCase {
    /// Every file of up to 3 tiles.
    const ALWAYS: usize = 1 + 9 + 41;
    /// Every file of up to 4.
    const USUAL: usize = Self::ALWAYS + 233;

    fn smallest() -> impl Iterator<Item = TilesCase> {
        (1..=5).flat_map(|tiles| {
            let mut files: Vec<_> = all_files(tiles).into_iter().map(TilesCase).collect();
            files.sort_by_key(TilesCase::size);
            files
        })
    }

    fn edges() -> Vec<(&'static str, Vec<TilesCase>)> {
        const N: usize = MAX_SIDE;
        let each = |name, rooms: Vec<DraftRoom>| {
            (name, rooms.into_iter().map(|room| TilesCase(vec![room])).collect())
        };
        let files =
            |name, files: Vec<Vec<DraftRoom>>| (name, files.into_iter().map(TilesCase).collect());
        let full =
            |x, y, is_open: fn(Point) -> bool| DraftRoom::new(N, N, Point::new(x, y), is_open);
        let random = &mut Rand32::new(0);
        let corridors = CORRIDORS.map(|shape| DraftRoom::shaped(shape, N, N, 1));
        let (large, small, walled) = (
            DraftRoom::open(N, N, 9, 9),
            DraftRoom::open(3, 2, 2, 1),
            full(N - 1, N - 1, |_| false),
        );
        vec![
            each(
                "20-by-20",
                [(0, 0), (N - 1, N - 1), (N - 1, 0), (0, N - 1), (10, 10)]
                    .map(|(x, y)| DraftRoom::open(N, N, x, y))
                    .into(),
            ),
            each("one-row", [0, N - 1, 9].map(|x| DraftRoom::open(N, 1, x, 0)).into()),
            each("one-column", [0, N - 1, 9].map(|y| DraftRoom::open(1, N, 0, y)).into()),
            each(
                "long-corridor",
                corridors
                    .iter()
                    .flat_map(|room| [room.clone(), room.half_turned()])
                    .chain([corridors[2].starting_at(Point::new(10, 10))])
                    .collect(),
            ),
            files(
                "small-room-after-large",
                vec![
                    vec![large.clone(), small.clone()],
                    vec![full(0, 0, |p| p.x + p.y > 1), small.clone()],
                    vec![walled.clone(), small.clone()],
                    vec![
                        large.clone(),
                        DraftRoom::open(N, 1, 0, 0),
                        DraftRoom::open(1, N, 0, 0),
                        DraftRoom::open(1, 1, 0, 0),
                    ],
                ],
            ),
            files(
                "many-rooms",
                vec![
                    (0..30).map(|_| random_room(random)).collect(),
                    vec![large.clone(); 100],
                    (0..1100)
                        .map(|index| DraftRoom::noisy(1 + index % 3, 1 + index % 2, 20, random))
                        .collect(),
                ],
            ),
            files(
                "large-room-after-another",
                vec![
                    vec![small, large.clone()],
                    vec![large.clone(), large.clone()],
                    vec![walled.clone(), large.clone(), walled.clone()],
                    vec![large, corridors[0].clone(), corridors[1].clone()],
                ],
            ),
            each(
                "wide-or-tall",
                vec![
                    DraftRoom::open(N, 2, N - 1, 1),
                    DraftRoom::open(2, N, 1, N - 1),
                    DraftRoom::open(N, N - 1, N - 1, 0),
                    DraftRoom::open(N - 1, N, 0, N - 1),
                ],
            ),
            each(
                "start-walled-in",
                vec![
                    walled,
                    full(9, 9, |p| p.x.abs_diff(9) + p.y.abs_diff(9) != 1),
                    full(0, 0, |p| p.x + p.y != 1),
                ],
            ),
            each(
                "only-diagonals-connect",
                vec![
                    full(9, 9, |p| (p.x + p.y) % 2 == 0),
                    full(1, 0, |p| p.x != p.y),
                    full(0, 0, |p| p.x + p.y != N - 1),
                ],
            ),
            each(
                "wrapping-round-would-connect",
                vec![
                    full(0, 5, |p| p.x != 10),
                    full(N - 1, 5, |p| p.x != 10),
                    full(5, 0, |p| p.y != 10),
                    full(5, N - 1, |p| p.y != 10),
                ],
            ),
            each(
                "loops-and-branches",
                vec![
                    full(0, 0, |p| p.x % 2 == 0 || p.y % 2 == 0),
                    full(0, 0, |p| p.x % (N - 1) == 0 || p.y % (N - 1) == 0),
                    full(0, 0, |p| p.x % 2 == 0 || p.y == N - 1),
                ],
            ),
        ]
    }

    fn random(random: &mut Rand32) -> TilesCase {
        let rooms = [1, 2, 3, 5, 12][between(random, 0, 4)];
        TilesCase((0..rooms).map(|_| random_room(random)).collect())
    }

    fn read(reader: impl Read) -> Result<Vec<Option<TilesCase>>, format::Error> {
        let (mut reader, mut rooms) = (TilesReader::new(reader, Mode::Lenient), Vec::new());
        while let Some(room) = reader.next_room()? {
            let (grid, start) = (room.grid(), room.start());
            let fits = grid.width().max(grid.height()) <= MAX_SIDE;
            rooms.push(fits.then(|| {
                DraftRoom::new(grid.width(), grid.height(), start, |point| grid.is_open(point))
            }));
        }
        Ok(vec![rooms.into_iter().collect::<Option<_>>().map(TilesCase)])
    }

    fn text(&self) -> String {
        self.0.iter().map(DraftRoom::to_string).collect::<String>() + "0 0\n"
    }

    fn answer(&self) -> String {
        self.0.iter().map(|room| room.solve().1.area().to_string() + "\n").collect()
    }

    fn explain(&self, mut out: impl Write) -> io::Result<()> {
        self.0.iter().try_for_each(|room| {
            let (grid, region) = room.solve();
            writeln!(out, "{}", region.area())?;
            explain::room(&grid, room.start, &|point| region.contains(point), &mut out)
        })
    }

    fn size(&self) -> [usize; 3] {
        let sum = |part: fn(&DraftRoom) -> usize| self.0.iter().map(part).sum();
        [
            sum(|room| room.width * room.height),
            self.0.len(),
            sum(|room| room.count_walls() + usize::from(room.start != Point::new(0, 0))),
        ]
    }

    fn simpler(&self) -> impl Iterator<Item = TilesCase> {
        let (rooms, len) = (&self.0, self.0.len());
        let spliced = move |first: usize, count: usize, new: Option<DraftRoom>| {
            TilesCase([&rooms[..first], new.as_slice(), &rooms[len.min(first + count)..]].concat())
        };
        let fewer = halvings(len.saturating_sub(1)).flat_map(move |count| {
            (0..len).step_by(count).map(move |first| spliced(first, count, None))
        });
        let smaller = rooms.iter().enumerate().flat_map(move |(index, room)| {
            room.simpler().map(move |room| spliced(index, 1, Some(room)))
        });
        fewer.chain(smaller)
    }
}

fn random_room(random: &mut Rand32) -> DraftRoom {
    let (least, most) =
        [(1, 4), (2, 8), (1, MAX_SIDE), (MAX_SIDE - 2, MAX_SIDE)][between(random, 0, 3)];
    let (width, height) = (between(random, least, most), between(random, least, most));
    let noisy =
        DraftRoom::noisy(width, height, [0, 10, 20, 30, 35, 40, 60][between(random, 0, 6)], random);
    match CORRIDORS.get(between(random, 0, 15)) {
        Some(&shape) => DraftRoom::shaped(shape, width, height, random.rand_u32().into())
            .starting_at(noisy.start),
        None => noisy,
    }
}
