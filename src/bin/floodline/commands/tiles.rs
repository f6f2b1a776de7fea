//! `floodline tiles`

use crate::judge::args::JudgeArgs;
use crate::judge::explain;
use crate::terminal::output::{Output, Streamed, xy};
use crate::terminal::report::{bad_input, helped};
use anyhow::{Context, Result};
use floodline::format::{Room, TilesReader};
use floodline::{Connectivity, Point, naive};
use serde::Serialize;

/// Count the tiles that can be reached in each room (POJ 1979, Red and Black)
#[derive(clap::Args)]
#[command(
    after_help = r##"A room is a line "W H", then H rows of W characters: "." open, "#" a wall, and one "@",
the start. "0 0" ends the input.

Example:
  printf '3 2\n@.#\n.#.\n0 0\n' | floodline tiles --explain"##
)]
pub struct Args {
    /// How to solve them
    #[arg(long, value_name = "NAME", default_value = "bfs")]
    solver: Solver,
    /// Show each room, with "o" on the tiles that are reached
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    common: JudgeArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Solver {
    /// A work list of blocks of bits, for up to 2^34 tiles
    Bfs,
    /// Recursive flood fill, for up to 2^20 tiles
    Naive,
}

#[derive(Serialize)]
struct Json<Rows> {
    case: u64,
    width: usize,
    height: usize,
    from: [usize; 2],
    area: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Rows>,
}

impl Args {
    pub fn run(&self, out: &Output) -> Result<()> {
        let (source, mode) = self.common.open(out)?;
        let name = source.name.clone();
        let mut rooms = TilesReader::new(source, mode);
        let mut case = 0;
        while let Some(room) = rooms.next_room().map_err(|error| bad_input(&name, &error))? {
            case += 1;
            let grid = room.grid();
            let start = room.start();
            let which = || format!("{name}: room {case}");
            if self.solver == Solver::Naive {
                let reached = naive_fill(room).with_context(which)?;
                let area = reached.iter().flatten().map(|&reached| u64::from(reached)).sum();
                self.print(
                    case,
                    room,
                    area,
                    self.explain.then_some(&|point| reached[point.y][point.x]),
                    out,
                )?;
            } else if self.explain {
                let region = grid.fill(start, Connectivity::Four).with_context(which)?;
                self.print(case, room, region.area(), Some(&|point| region.contains(point)), out)?;
            } else {
                let area = grid.count_reached(start, Connectivity::Four).with_context(which)?;
                self.print(case, room, area, None, out)?;
            }
        }
        Ok(())
    }

    /// With `reached`, the room is shown too.
    #[inline(always)]
    fn print(
        &self,
        case: u64,
        room: &Room,
        area: u64,
        reached: Option<&dyn Fn(Point) -> bool>,
        out: &Output,
    ) -> std::io::Result<()> {
        let grid = room.grid();
        let start = room.start();
        if self.common.json {
            let rows = reached.map(|reached| Streamed(explain::marked_rows(grid, start, reached)));
            return out.json(&Json {
                case,
                width: grid.width(),
                height: grid.height(),
                from: xy(start),
                area,
                rows,
            });
        }
        out.answer(Some(area))?;
        reached.map_or(Ok(()), |reached| explain::room(grid, start, reached, out))
    }
}

fn naive_fill(room: &Room) -> Result<Vec<Vec<bool>>> {
    const HELP: &str = "use --solver bfs";
    let grid = room.grid();
    let start = room.start();
    // Refused before the room is unpacked to a byte a tile.
    if grid.width() * grid.height() > naive::MAX_FILL_CELLS {
        return Err(helped(
            format!("the naive solver takes at most {} tiles", naive::MAX_FILL_CELLS),
            HELP,
        ));
    }
    let row = |y| (0..grid.width()).map(|x| grid.is_open(Point::new(x, y))).collect();
    let open: Vec<_> = (0..grid.height()).map(row).collect();
    naive::fill(&open, start.x, start.y, false).map_err(|error| helped(error, HELP))
}
