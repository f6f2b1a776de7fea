//! Where the letters of a text grid stand.

use crate::format::Error;
use crate::grid::Point;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub(super) struct Letters {
    /// Each letter's first place, and its second.
    places: BTreeMap<char, (Point, Option<Point>)>,
    /// A bit for each ASCII letter that has both. Nearly every cell is one of them.
    repeated: u128,
}

impl Letters {
    #[inline]
    pub(super) fn add(&mut self, letter: char, point: Point) {
        let bit = 1u128.unbounded_shl(letter.into());
        if self.repeated & bit == 0 {
            let (first, second) = self.places.entry(letter).or_insert((point, None));
            if *first != point {
                second.get_or_insert(point);
                self.repeated |= bit;
            }
        }
    }

    /// How many different ones there are.
    pub(super) fn count(&self) -> usize {
        self.places.len()
    }

    pub(super) fn find(&self, letter: char) -> Result<Point, Error> {
        match self.places.get(&letter) {
            Some(&(point, None)) => Ok(point),
            Some((first, Some(second))) => Err(Error::new(format!(
                "{letter:?} stands more than once in the grid: at {first} and at {second}"
            ))),
            None => Err(Error::new(format!("{letter:?} stands nowhere in the grid"))),
        }
    }
}
