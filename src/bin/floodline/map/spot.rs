//! A cell, as the user names it.

use crate::map::site::Site;
use crate::terminal::report::helped;
use anyhow::{Result, anyhow};
use floodline::Point;
use floodline::format::Position;
use std::str::FromStr;

const FORM: &str = "a point is X,Y in whole numbers, such as 3,0; on a robot map's YAML it is in metres, and with --walls it may be a letter of the grid";
const AXES: &str = "X is the column and Y the row, from 0,0 at the upper left";
const METRES: &str = "on a robot map, X,Y is in metres, in the map's frame";

#[derive(Clone, Copy)]
pub enum Spot {
    /// `X,Y`, in cells or in metres. Only the map tells which, and whether it lies outside.
    At(f64, f64),
    Letter(char),
}

impl FromStr for Spot {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Spot, Self::Err> {
        let number =
            |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let at = |(x, y)| Some(Spot::At(number(x)?, number(y)?));
        text.split_once(',').and_then(at).or(text.parse().ok().map(Spot::Letter)).ok_or(FORM)
    }
}

impl Spot {
    /// The open cell that this names. `role` is what the user meant it for.
    pub fn on(self, site: &Site, role: &str) -> Result<Point> {
        let map = &site.map;
        let point = self.cell(site, role)?;
        if site.grid().is_open(point) {
            return Ok(point);
        }
        let name = match (self, site.world) {
            (Spot::At(x, y), Some(_)) => format!("the {role} {x},{y} (cell {point})"),
            _ => format!("the {role} {point}"),
        };
        if map.grid().is_open(point) {
            let cause = format!("{name} is open, but so near a wall that the radius closes it");
            return Err(helped(cause, "move it away from the wall, or give a smaller --radius"));
        }
        let help = if site.world.is_some() {
            format!("only free cells are open; {METRES}")
        } else if map.water().is_some_and(|water| water.is_open(point)) {
            "it is water, which only the trips of a --scenario travel on".to_string()
        } else if map.is_image() {
            format!("{AXES}; --open chooses which pixels are open")
        } else {
            AXES.to_string()
        };
        Err(helped(format!("{name} is on a wall"), help))
    }

    fn cell(self, site: &Site, role: &str) -> Result<Point> {
        let width = site.grid().width();
        let height = site.grid().height();
        match (self, site.world) {
            (Spot::Letter(letter), _) => site
                .map
                .find_letter(letter)
                .map_err(|error| helped(format!("the {role} {error}"), FORM)),
            (Spot::At(x, y), Some(world)) => world
                .cell(site.grid(), Position { x, y })
                .map_err(|error| helped(format!("the {role} {error}"), METRES)),
            (Spot::At(x, y), None) if x.fract() != 0.0 || y.fract() != 0.0 => {
                Err(helped(format!("the {role} {x},{y} is not a cell"), FORM))
            }
            (Spot::At(x, y), None)
                if (0.0..width as f64).contains(&x) && (0.0..height as f64).contains(&y) =>
            {
                Ok(Point::new(x as usize, y as usize))
            }
            (Spot::At(x, y), None) => Err(helped(
                format!(
                    "the {role} {x},{y} is outside the map, which is {width} x {height} (width x height)"
                ),
                AXES,
            )),
        }
    }
}

/// The start that was given, or else the map's own.
pub fn start(given: Option<Spot>, site: &Site) -> Result<Point> {
    let own = site.map.start().map(|Point { x, y }| Spot::At(x as f64, y as f64));
    let missing = || match site.world {
        Some(_) => helped("no start: give --from X,Y", METRES),
        None => anyhow!("no start: give --from X,Y, or put just one '@' in a text grid"),
    };
    given.or(own).ok_or_else(missing)?.on(site, "start")
}
