//! The judges that `check` and `gen` know. Another judge of pairs is one more row.

use super::pair_judge::{Framing, Pairs};
use super::tiles::Rooms;
use clap::builder::{PossibleValue, TypedValueParser};
use std::ffi::OsStr;

#[derive(Clone)]
pub struct Judge {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    about: &'static str,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    Rooms(Rooms),
    Pairs(Pairs),
}

const COW: Pairs = Pairs {
    framing: Framing::One,
    least: 0,
    most: 100_000,
    may_be_equal: true,
    moves: "+1,-1,x2",
    wants_route: false,
    sample: [5, 17],
};

pub const JUDGES: &[Judge] = &[
    Judge {
        name: "tiles",
        aliases: &["poj1979", "hdu1312", "aoj1130"],
        about: "Red and Black: rooms, closed by \"0 0\"",
        kind: Kind::Rooms(Rooms),
    },
    Judge {
        name: "cow",
        aliases: &["poj3278", "boj1697"],
        about: "Catch That Cow: one pair",
        kind: Kind::Pairs(COW),
    },
    Judge {
        name: "hdu2717",
        aliases: &[],
        about: "HDU 2717: pairs until the input ends",
        kind: Kind::Pairs(Pairs { framing: Framing::UntilTheEnd, ..COW }),
    },
    Judge {
        name: "p1588",
        aliases: &["luogu1588"],
        about: "Luogu P1588: a count, then pairs",
        kind: Kind::Pairs(Pairs { framing: Framing::Counted { most: 10 }, least: 1, ..COW }),
    },
    Judge {
        name: "boj13549",
        aliases: &[],
        about: "Baekjoon 13549: one pair, and doubling is free",
        kind: Kind::Pairs(Pairs { moves: "+1,-1,x2:0", ..COW }),
    },
    Judge {
        name: "boj13913",
        aliases: &[],
        about: "Baekjoon 13913: one pair, answered with a route",
        kind: Kind::Pairs(Pairs { wants_route: true, ..COW }),
    },
    Judge {
        name: "cf520b",
        aliases: &[],
        about: "Codeforces 520B: one pair, by -1 and x2",
        kind: Kind::Pairs(Pairs {
            least: 1,
            most: 10_000,
            may_be_equal: false,
            moves: "-1,x2",
            sample: [4, 6],
            ..COW
        }),
    },
];

impl Judge {
    /// The error lists every name. It suggests none, since a name that is alike is another problem.
    pub fn named(name: &str) -> Result<Judge, String> {
        let is_named = |judge: &&Judge| judge.names().any(|own| own.eq_ignore_ascii_case(name));
        JUDGES.iter().find(is_named).cloned().ok_or_else(|| {
            let line = |judge: &Judge| {
                format!("\n  {:34}{}", Vec::from_iter(judge.names()).join(", "), judge.about)
            };
            format!(
                "no judge has this name. There are:{}",
                String::from_iter(JUDGES.iter().map(line))
            )
        })
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }

    pub fn parser() -> impl TypedValueParser<Value = Judge> {
        Parser
    }

    /// A line for `--help`.
    pub fn description(&self) -> String {
        match self.aliases {
            [] => self.about.to_string(),
            aliases => format!("{} (also {})", self.about, aliases.join(", ")),
        }
    }
}

/// [`Judge::named`], with the names for `--help` and for completions.
#[derive(Clone)]
struct Parser;

impl TypedValueParser for Parser {
    type Value = Judge;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Judge, clap::Error> {
        Judge::named.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let value = |judge: &Judge| PossibleValue::new(judge.name).help(judge.description());
        Some(Box::new(JUDGES.iter().map(value)))
    }
}
