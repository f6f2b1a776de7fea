//! Cases of Catch That Cow: one pair to a file.

use super::{Case, between, halvings};
use crate::explain;
use floodline::format::{self, CowReader, Mode};
use floodline::line::{self, Rule};
use oorandom::Rand32;
use std::io::{self, Read, Write};

const MAX: usize = 100_000;

#[derive(Clone, Copy)]
pub struct CowCase(usize, usize);

impl Case for CowCase {
    /// Every pair up to 10.
    const ALWAYS: usize = 11 * 11;
    /// Every pair up to 20.
    const USUAL: usize = 21 * 21;

    fn smallest() -> impl Iterator<Item = CowCase> {
        let with_larger = |large| {
            (0..large)
                .flat_map(move |small| [CowCase(small, large), CowCase(large, small)])
                .chain([CowCase(large, large)])
        };
        (0..=50).flat_map(with_larger)
    }

    fn edges() -> Vec<(&'static str, Vec<CowCase>)> {
        let group = |name, pairs: &[(usize, usize)]| {
            (name, pairs.iter().map(|&(n, k)| CowCase(n, k)).collect())
        };
        vec![
            group(
                "k-at-the-limit",
                &[
                    (0, MAX),
                    (1, MAX),
                    (MAX - 1, MAX),
                    (MAX / 2, MAX),
                    (3125, MAX),
                    (0, MAX - 1),
                    (1, MAX - 1),
                ],
            ),
            group(
                "n-above-k",
                &[
                    (MAX, 0),
                    (MAX, 1),
                    (MAX - 1, 0),
                    (MAX / 2, MAX / 4),
                    (65536, 0),
                    (1001, 0),
                    (300, 7),
                ],
            ),
            group(
                "n-at-the-limit",
                &[(MAX, MAX), (MAX, MAX - 1), (MAX - 1, MAX - 1), (MAX, MAX / 2)],
            ),
            group(
                "route-passes-k",
                &[
                    (MAX / 2, MAX - 1),
                    (3125, MAX - 1),
                    (1, 65535),
                    (0, 32767),
                    (3, 98303),
                    (16, 31),
                    (1, 1023),
                ],
            ),
            group(
                "doubling-passes-the-limit",
                &[
                    (50_001, MAX),
                    (50_001, MAX - 1),
                    (65536, MAX),
                    (MAX - 2, MAX),
                    (99_000, 99_999),
                    (25_001, MAX),
                    (60_000, 99_998),
                ],
            ),
            group(
                "longest-answers",
                &[
                    (75_000, MAX),
                    (74_999, MAX),
                    (75_001, MAX - 1),
                    (37_500, MAX),
                    (37_499, MAX - 1),
                    (18_750, MAX),
                    (15_964, 89_498),
                ],
            ),
            group(
                "steps-down-before-doubling",
                &[(1100, 65536), (40_000, 65536), (9000, 65537), (600, 1024), (70, 2047)],
            ),
            group(
                "steps-up-before-doubling",
                &[(900, 65536), (28_000, 65536), (7000, 65535), (450, 1024)],
            ),
            group(
                "alternating-bits",
                &[(0, 87_381), (1, 43_690), (0, 87_383), (2, 93_622), (0, 56_173), (1, 78_643)],
            ),
            group(
                "powers-of-two",
                &[(0, 65536), (1, 65537), (32768, 65536), (32767, 65535), (255, 256), (0, 4096)],
            ),
        ]
    }

    /// Uniform pairs nearly all have dull answers, so most are drawn in other ways.
    fn random(random: &mut Rand32) -> CowCase {
        let of_any_magnitude =
            |random: &mut Rand32| between(random, 0, MAX) >> between(random, 0, 12);
        let k = if between(random, 0, 2) == 0 {
            between(random, 0, MAX)
        } else {
            of_any_magnitude(random)
        };
        match between(random, 0, 7) {
            0 => CowCase(between(random, 0, MAX), between(random, 0, MAX)),
            1 => CowCase(between(random, 0, k), k),
            2 => CowCase(between(random, 0, 10), k),
            3 => CowCase(of_any_magnitude(random), MAX - between(random, 0, 40)),
            4 => CowCase(between(random, 0, 60), between(random, 0, 200)),
            5 => CowCase(of_any_magnitude(random), k),
            // N lies near a half of a half of K, or midway between two, where the choice is close.
            _ => {
                let near = (k * between(random, 2, 3)) >> between(random, 2, 9);
                CowCase((near + between(random, 0, 6)).saturating_sub(3), k)
            }
        }
    }

    fn read(reader: impl Read) -> Result<Vec<Option<CowCase>>, format::Error> {
        let (mut reader, mut cases) = (CowReader::new(reader, Mode::Lenient), Vec::new());
        while let Some(pair) = reader.next_pair()? {
            cases.push(
                (pair.from.max(pair.to) <= MAX as u64)
                    .then_some(CowCase(pair.from as usize, pair.to as usize)),
            );
        }
        Ok(cases)
    }

    fn text(&self) -> String {
        format!("{} {}\n", self.0, self.1)
    }

    fn answer(&self) -> String {
        format!("{}\n", line::min_steps(self.0 as u64, self.1 as u64))
    }

    fn explain(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(self.answer().as_bytes())?;
        let route =
            Rule::default().route(self.0 as u64, self.1 as u64).map_err(io::Error::other)?;
        route.map_or(Ok(()), |route| explain::route(&route, out))
    }

    fn size(&self) -> [usize; 3] {
        [self.0.max(self.1), self.0 + self.1, self.0]
    }

    fn simpler(&self) -> impl Iterator<Item = CowCase> {
        let CowCase(n, k) = *self;
        let bold = [
            CowCase(0, k),
            CowCase(n, 0),
            CowCase(n / 2, k / 2),
            CowCase(n.div_ceil(2), k.div_ceil(2)),
            CowCase(n, k / 2),
            CowCase(n, k.div_ceil(2)),
        ];
        let cuts =
            halvings(n.max(k)).flat_map(|cut| [(cut, cut), (cut, 2 * cut), (0, cut), (cut, 0)]);
        bold.into_iter().chain(cuts.filter_map(move |(from_n, from_k)| {
            Some(CowCase(n.checked_sub(from_n)?, k.checked_sub(from_k)?))
        }))
    }
}
