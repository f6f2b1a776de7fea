#![no_main]

use floodline::format::{Mode, Room, TilesReader};
use floodline::{Connectivity, Point, naive};
use floodline_fuzz::{assert_fills_alike, assert_placed};

/// The rooms before the first error, and that error.
fn read(data: &[u8], mode: Mode) -> (Vec<Room>, Option<String>) {
    let (mut reader, mut rooms) = (TilesReader::new(data, mode), Vec::new());
    loop {
        match reader.next_room() {
            Ok(Some(room)) => rooms.push(room.clone()),
            Ok(None) => return (rooms, None),
            Err(error) => {
                assert_placed(&error, data);
                return (rooms, Some(error.to_string()));
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let lenient = read(data, Mode::Lenient);
    // The interactive mode never takes the quick reader.
    assert_eq!(read(data, Mode::Interactive).0, lenient.0);
    if let strict @ (_, None) = read(data, Mode::Strict) {
        assert_eq!(strict, lenient);
    }
    for room in lenient.0 {
        let (grid, start) = (room.grid(), room.start());
        assert_fills_alike(grid, start);
        let row = |y| (0..grid.width()).map(|x| grid.is_open(Point::new(x, y))).collect();
        let reached =
            naive::fill(&(0..grid.height()).map(row).collect::<Vec<_>>(), start.x, start.y, false);
        let area = reached.unwrap().concat().into_iter().map(u64::from).sum();
        assert_eq!(grid.count_reached(start, Connectivity::Four), Ok(area));
    }
});
