//! A cell, as the user names it.

use crate::report::helped;
use anyhow::{Result, anyhow};
use floodline::Point;
use floodline::format::Map;
use std::str::FromStr;

const FORM: &str =
    "a point is X,Y in whole numbers, such as 3,0; with --walls, it may be a letter of the grid";
const AXES: &str = "X is the column and Y the row, from 0,0 at the upper left";

#[derive(Clone, Copy)]
pub enum Spot {
    /// `X,Y`. It may be negative, so that the error can give the map's size.
    At(i128, i128),
    Letter(char),
}

impl FromStr for Spot {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Spot, Self::Err> {
        let at =
            |(x, y): (&str, &str)| Some(Spot::At(x.trim().parse().ok()?, y.trim().parse().ok()?));
        text.split_once(',').and_then(at).or(text.parse().ok().map(Spot::Letter)).ok_or(FORM)
    }
}

impl Spot {
    /// The open cell that this names. `role` is what the user meant it for.
    pub fn on(self, map: &Map, role: &str) -> Result<Point> {
        let (width, height) = (map.grid().width(), map.grid().height());
        let point = match self {
            Spot::Letter(letter) => map
                .find_letter(letter)
                .map_err(|error| helped(format!("the {role} {error}"), FORM))?,
            Spot::At(x, y)
                if (0..width as i128).contains(&x) && (0..height as i128).contains(&y) =>
            {
                Point::new(x as usize, y as usize)
            }
            Spot::At(x, y) => {
                let cause = format!(
                    "the {role} {x},{y} is outside the map, which is {width} x {height} (width x height)"
                );
                return Err(helped(cause, AXES));
            }
        };
        if map.grid().is_open(point) {
            return Ok(point);
        }
        let help = if map.water().is_some_and(|water| water.is_open(point)) {
            "it is water, which only the trips of a --scenario travel on".to_string()
        } else if map.is_image() {
            format!("{AXES}; --open chooses which pixels are open")
        } else {
            AXES.to_string()
        };
        Err(helped(format!("the {role} {point} is on a wall"), help))
    }
}

/// The start that was given, or else the map's own.
pub fn start(given: Option<Spot>, map: &Map) -> Result<Point> {
    match given {
        Some(given) => given.on(map, "start"),
        None => map.start().ok_or_else(|| {
            anyhow!("no start: give --from X,Y, or put just one '@' in a text grid")
        }),
    }
}
