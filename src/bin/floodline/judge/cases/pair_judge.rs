//! What a judge of pairs allows and asks.

/// N and K.
pub type Pair = [usize; 2];

#[derive(Clone)]
pub struct Pairs {
    pub framing: Framing,
    /// The limits of both numbers.
    pub least: usize,
    pub most: usize,
    pub may_be_equal: bool,
    /// As `--moves` takes them. They must join every pair that is allowed.
    pub moves: &'static str,
    /// Whether the positions of a cheapest route follow the cost.
    pub wants_route: bool,
    pub sample: Pair,
}

/// How many pairs a file has, and how it tells.
#[derive(Clone, Copy)]
pub enum Framing {
    One,
    UntilTheEnd,
    /// A first line counts the pairs.
    Counted {
        most: usize,
    },
}

impl Pairs {
    pub(super) fn allows(&self, &[n, k]: &Pair) -> bool {
        n.min(k) >= self.least && n.max(k) <= self.most && (n != k || self.may_be_equal)
    }

    /// The most pairs in a file.
    pub(super) fn most_pairs(&self) -> usize {
        match self.framing {
            Framing::One => 1,
            Framing::UntilTheEnd => usize::MAX,
            Framing::Counted { most } => most,
        }
    }
}
