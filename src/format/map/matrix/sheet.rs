//! Turns the cells of a matrix into a map.

use super::number::{is_number, number};
use crate::format::Caveat;
use crate::format::error::{Error, Place, counted};
use crate::format::map::letters::Letters;
use crate::format::map::{Map, MapFormat};
use crate::format::variety::Variety;
use crate::grid::{Grid, Point};

/// The values that are walls.
pub(super) struct Walls {
    values: Vec<f64>,
    /// Those that should get a note if no cell has them.
    unmet: Vec<f64>,
    /// What the user gave, if that names no value.
    idle: Option<String>,
}

impl Walls {
    /// Numbers, with commas between. An error is put at the matrix's `place`.
    pub(super) fn of_numbers(walls: &str, place: Place) -> Result<Walls, Error> {
        let value = |wall: &str| number(wall.trim()).filter(|value| !value.is_nan());
        let Some(values) = walls.split(',').map(value).collect::<Option<Vec<f64>>>() else {
            let cause = format!("this is a matrix, so a wall is a number, and {walls:?} is none");
            return Err(place.error(cause).with_help("name one, such as 0"));
        };
        Ok(Walls { unmet: values.clone(), values, idle: None })
    }

    /// For rows of bare digits each digit is a wall, unless a sign shows that numbers are meant.
    pub(super) fn of_digits(walls: &str, place: Place) -> Result<Walls, Error> {
        if walls.contains(['+', '-']) && walls.split(',').all(is_number) {
            return Walls::of_numbers(walls, place);
        }
        let values = Vec::from_iter(walls.matches(char::is_numeric).filter_map(number));
        let idle = values.is_empty().then(|| walls.into());
        Ok(Walls { values, unmet: Vec::new(), idle })
    }
}

/// A map that is drawn cell by cell, and row by row.
pub(super) struct Sheet {
    grid: Grid,
    walls: Walls,
    letters: Letters,
    variety: Variety,
    next: Point,
}

impl Sheet {
    pub(super) fn new(width: usize, height: usize, walls: Walls) -> Result<Sheet, Error> {
        Ok(Sheet {
            grid: Place::START.blame(Grid::new(width, height))?,
            walls,
            letters: Letters::default(),
            variety: Variety::default(),
            next: Point::new(0, 0),
        })
    }

    /// `field` is how the value is spelled.
    pub(super) fn add(&mut self, field: &str, value: f64) -> Result<(), Error> {
        if self.next.x < self.grid.width() {
            self.grid.set(self.next, !self.walls.values.contains(&value))?;
        }
        if let Ok(digit) = field.parse() {
            self.letters.add(digit, self.next);
        }
        self.variety.see([value.to_bits()]);
        self.walls.unmet.retain(|&wall| wall != value);
        self.next.x += 1;
        Ok(())
    }

    /// Each of the row's cells is a `noun`. An error has no place yet.
    pub(super) fn end_row(&mut self, noun: &str) -> Result<(), Error> {
        let width = self.grid.width();
        if self.next.x != width {
            let found = counted(self.next.x, noun);
            let cause = format!("this row of the matrix has {found}, but the first has {width}");
            return Err(Error::new(cause));
        }
        self.next = Point::new(0, self.next.y + 1);
        Ok(())
    }

    pub(super) fn into_map(self, mut caveats: Vec<Caveat>) -> Map {
        let Sheet { grid, walls, letters, variety, .. } = self;
        let unmet = walls.unmet.iter().map(f64::to_string).chain(walls.idle);
        caveats.extend(unmet.map(|wall| Caveat::NoSuchWall { wall }));
        Map { letters, caveats, is_mask: variety.is_mask(), ..Map::new(grid, MapFormat::Text) }
    }
}
