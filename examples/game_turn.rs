//! One turn of a game: open a door, find where the player can go, and move each monster.

use floodline::{Connectivity::Four, Grid, Point, Searcher};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut level: Grid = "......#.........
                           .####.#..####...
                           ......#.....#...
                           ......#.....#..."
        .parse()?;
    let player = Point::new(2, 2);
    let door = Point::new(6, 2);
    let mut monsters = [Point::new(10, 3), Point::new(14, 2)];
    // Kept from turn to turn, so that a search costs only the cells that it touches.
    let mut searcher = Searcher::new();

    level.set(door, true)?;

    let in_range = searcher.fill_within(&level, player, 8, Four)?;
    println!("The player can reach {} cells in 8 steps.", in_range.area());

    // One search serves every monster. Those more than 12 steps away have not noticed.
    let to_player = level.distances_within(&[player], 12, Four)?;
    for monster in &mut monsters {
        match to_player.next_step(*monster) {
            Some(next) => {
                println!("A monster steps from {} to {next}.", std::mem::replace(monster, next))
            }
            None => println!("A monster waits at {monster}."),
        }
    }
    Ok(())
}
