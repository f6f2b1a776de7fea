//! Fits a report on one screen. Its sentences stay whole, and its sections share the lines that are left.

use crate::terminal::report::escaped;
use std::io::{self, Write};

const LINES: usize = 45;
/// The most rows of a judge's room.
const ROOM: usize = 20;
/// The most characters of a section's line.
const WIDTH: usize = 200;

#[derive(Default)]
pub struct Screen {
    sentences: Vec<String>,
    sections: Vec<Section>,
}

struct Section {
    title: &'static str,
    lines: Vec<String>,
    /// Whether its last lines matter most.
    keeps_end: bool,
}

impl Screen {
    pub fn say(&mut self, text: impl AsRef<str>) {
        self.sentences.extend(text.as_ref().lines().map(String::from));
    }

    /// `body` may be anyone's text.
    pub fn show(&mut self, title: &'static str, body: &str) {
        self.add(title, body, false);
    }

    pub fn show_end(&mut self, title: &'static str, body: &str) {
        self.add(title, body, true);
    }

    fn add(&mut self, title: &'static str, body: &str, keeps_end: bool) {
        let shown = |line: &str| {
            let cut = if line.chars().count() > WIDTH { " ..." } else { "" };
            escaped(&line.chars().take(WIDTH).collect::<String>()) + cut
        };
        let body = if body.is_empty() { "(nothing)" } else { body };
        self.sections.push(Section { title, lines: body.lines().map(shown).collect(), keeps_end });
    }

    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        self.sentences.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        // Each gets two lines. Then the first, which is the input, gets enough for a room, and the rest are
        // dealt out one by one.
        let mut shares =
            Vec::from_iter(self.sections.iter().map(|section| section.lines.len().min(2)));
        let mut left = LINES
            .saturating_sub(self.sentences.len() + 2 * shares.len() + shares.iter().sum::<usize>());
        let turns =
            [0; ROOM].into_iter().chain((0..shares.len()).cycle().take(LINES * shares.len()));
        for turn in turns {
            if left > 0
                && self.sections.get(turn).is_some_and(|section| shares[turn] < section.lines.len())
            {
                shares[turn] += 1;
                left -= 1;
            }
        }
        for (Section { title, lines, keeps_end }, share) in self.sections.iter().zip(shares) {
            let cut = lines.len() - share + 1;
            let shown = match (share == lines.len(), keeps_end) {
                (true, _) => lines.join("\n"),
                (_, false) => format!("{}\n(and more lines)", lines[..share - 1].join("\n")),
                (_, true) => format!("(earlier lines)\n{}", lines[cut..].join("\n")),
            };
            writeln!(out, "\n{title}:\n{shown}")?;
        }
        Ok(())
    }
}
