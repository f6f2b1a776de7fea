//! Cases of Red and Black: one or more rooms to a file.

use super::room::{DraftRoom, MAX_SIDE};
use super::{NEAR, Problem, between};
use floodline::Point;
use floodline::format::{self, Mode, TilesReader};
use floodline::generate::Shape;
use oorandom::Rand32;
use std::io::Read;

const CORRIDORS: [Shape; 4] = [Shape::SnakeH, Shape::SnakeV, Shape::Spiral, Shape::Maze];

/// The statement's sample, with `/` for the end of a line.
const SAMPLE: &str = "\
    6 9/....#./.....#/....../....../....../....../....../#@...#/.#..#./\
    11 9/.#........./.#.#######./.#.#.....#./.#.#.###.#./.#.#..@#.#./.#.#####.#./.#.......#./.#########./.........../\
    11 6/..#..#..#../..#..#..#../..#..#..###/..#..#..#@./..#..#..#../..#..#..#../\
    7 7/..#.#../..#.#../###.###/...@.../###.###/..#.#../..#.#../\
    0 0/";

#[derive(Clone)]
pub struct Rooms;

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

impl Problem for Rooms {
    type Part = DraftRoom;
    const PART: &str = "room";

    fn sample(&self) -> Vec<DraftRoom> {
        let rooms = self.read(SAMPLE.replace('/', "\n").as_bytes()).expect("the sample is sound");
        rooms.into_iter().flatten().collect()
    }

    fn smallest(&self) -> impl Iterator<Item = Vec<DraftRoom>> {
        (1..=5).flat_map(|tiles| {
            let mut files = all_files(tiles);
            files.sort_by_key(|file| self.size(file));
            files
        })
    }

    /// Every file of up to 3 tiles, and of up to 4.
    fn always_and_usual(&self) -> [usize; 2] {
        [3, 4].map(|most| (1..=most).map(|tiles| all_files(tiles).len()).sum())
    }

    fn follows_all_smaller(&self, _: &[DraftRoom]) -> bool {
        true
    }

    fn edges(&self) -> Vec<(&'static str, Vec<Vec<DraftRoom>>)> {
        const N: usize = MAX_SIDE;
        let each = |name, rooms: Vec<DraftRoom>| {
            (name, rooms.into_iter().map(|room| vec![room]).collect())
        };
        let full =
            |x, y, is_open: fn(Point) -> bool| DraftRoom::new(N, N, Point::new(x, y), is_open);
        let random = &mut Rand32::new(0);
        let corridors = CORRIDORS.map(|shape| DraftRoom::shaped(shape, N, N, 1));
        let large = DraftRoom::open(N, N, 9, 9);
        let small = DraftRoom::open(3, 2, 2, 1);
        let walled = full(N - 1, N - 1, |_| false);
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
            (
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
            (
                "many-rooms",
                vec![
                    (0..30).map(|_| random_room(random)).collect(),
                    vec![large.clone(); 100],
                    (0..1100)
                        .map(|index| DraftRoom::noisy(1 + index % 3, 1 + index % 2, 20, random))
                        .collect(),
                ],
            ),
            (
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

    fn random(&self, random: &mut Rand32) -> Vec<DraftRoom> {
        let rooms = [1, 2, 3, 5, 12][between(random, 0, 4)];
        (0..rooms).map(|_| random_room(random)).collect()
    }

    fn read(&self, reader: impl Read) -> Result<Vec<Option<DraftRoom>>, format::Error> {
        let mut reader = TilesReader::new(reader, Mode::Lenient);
        let mut rooms = Vec::new();
        while let Some(room) = reader.next_room()? {
            let grid = room.grid();
            let start = room.start();
            let fits = grid.width().max(grid.height()) <= MAX_SIDE;
            rooms.push(fits.then(|| {
                DraftRoom::new(grid.width(), grid.height(), start, |point| grid.is_open(point))
            }));
        }
        Ok(rooms)
    }

    fn limits(&self) -> String {
        format!("rooms are at most {MAX_SIDE} x {MAX_SIDE}")
    }

    fn most_parts(&self) -> usize {
        usize::MAX
    }

    fn text(&self, case: &[DraftRoom]) -> String {
        case.iter().map(DraftRoom::to_string).collect::<String>() + "0 0\n"
    }

    fn answer(&self, room: &DraftRoom) -> String {
        format!("{}\n", room.solve().1.area())
    }

    fn cause_of(&self, room: &DraftRoom, printed: i64) -> Option<String> {
        let open = room.width * room.height - room.count_walls();
        (printed > open as i64).then(|| format!("A tile is counted twice, or one that is not open is counted: the room has only {open} open."))
    }

    /// Two tiles are enough to go back and forth for ever.
    fn needs_marks(&self, room: &DraftRoom) -> bool {
        let reached = room.solve().1.area();
        reached > 1 && (reached < NEAR || room.count_walls() == 0)
    }

    fn size(&self, case: &[DraftRoom]) -> [usize; 4] {
        let sum = |part: fn(&DraftRoom) -> usize| case.iter().map(part).sum();
        let marks = sum(|room| room.count_walls() + usize::from(room.start != Point::new(0, 0)));
        [sum(|room| room.width * room.height), case.len(), marks, 0]
    }

    fn simpler_parts(&self, room: &DraftRoom) -> impl Iterator<Item = DraftRoom> {
        room.simpler()
    }
}

fn random_room(random: &mut Rand32) -> DraftRoom {
    let (least, most) =
        [(1, 4), (2, 8), (1, MAX_SIDE), (MAX_SIDE - 2, MAX_SIDE)][between(random, 0, 3)];
    let width = between(random, least, most);
    let height = between(random, least, most);
    let noisy =
        DraftRoom::noisy(width, height, [0, 10, 20, 30, 35, 40, 60][between(random, 0, 6)], random);
    match CORRIDORS.get(between(random, 0, 15)) {
        Some(&shape) => DraftRoom::shaped(shape, width, height, random.rand_u32().into())
            .starting_at(noisy.start),
        None => noisy,
    }
}
