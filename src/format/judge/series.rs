//! What the two judge formats share: limits, and a first line that counts the cases.

use crate::format::error::{Error, Place, counted};
use crate::format::text::Number;
use std::ops::RangeInclusive;

/// Holds the cases to the number that a first line announced.
#[derive(Default)]
pub(crate) struct CaseCount {
    pub(crate) announced: Option<Number>,
    pub(crate) seen: u64,
}

impl CaseCount {
    /// Counts the case at `place`.
    #[inline]
    pub(crate) fn add(&mut self, place: Place, noun: &str) -> Result<(), Error> {
        self.seen += 1;
        match self.announced {
            Some(count) if self.seen > count.value => {
                Err(mismatch(place, count, noun, "there are more"))
            }
            _ => Ok(()),
        }
    }

    /// Called when there are no more cases.
    pub(crate) fn finish(&self, noun: &str) -> Result<(), Error> {
        match self.announced {
            Some(count) if self.seen != count.value => {
                Err(mismatch(count.place, count, noun, &format!("the input has {}", self.seen)))
            }
            _ => Ok(()),
        }
    }
}

fn mismatch(place: Place, count: Number, noun: &str, found: &str) -> Error {
    let line = count.place.line;
    let count = counted(count.value, noun);
    place
        .error(format!("the count on line {line} says {count}, but {found}"))
        .with_help("a lone first number is taken as a count; make it agree with what follows")
}

pub(crate) fn no_partner(number: Number, form: &str) -> Error {
    let error = number.place.error(format!("the number {} has no partner", number.value));
    error.with_help(format!("numbers come in pairs: \"{form}\""))
}

/// Holds a number to the judge's limits.
pub(crate) fn within(number: Number, limits: RangeInclusive<u64>) -> Result<(), Error> {
    if limits.contains(&number.value) {
        return Ok(());
    }
    let value = number.value;
    let least = limits.start();
    let most = limits.end();
    Err(number.place.error(format!("{value} is outside the judge's limits of {least} to {most}")))
}
