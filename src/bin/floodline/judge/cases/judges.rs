//! The judges that `check` and `gen` know. Another judge of pairs is one more row.

use super::pair_judge::{Framing, Pairs};
use super::tiles::Rooms;
use clap::ValueEnum;
use clap::builder::PossibleValue;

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
        aliases: &["poj1979"],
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
        aliases: &[],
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
    /// A line for `--help`.
    pub fn description(&self) -> String {
        match self.aliases {
            [] => self.about.to_string(),
            aliases => format!("{} (also {})", self.about, aliases.join(", ")),
        }
    }
}

impl ValueEnum for Judge {
    fn value_variants<'a>() -> &'a [Judge] {
        JUDGES
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).aliases(self.aliases).help(self.description()))
    }
}
