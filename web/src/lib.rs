//! What the page asks of Rust. The library reads the input and gives every right answer. The searches
//! here are only for showing: each keeps a trace, and can make a learner's mistakes.

pub mod cow;
mod exports;
pub mod queue;
pub mod room;

use floodline::format;
use serde::{Deserialize, Serialize};

/// The longest input, in bytes.
const MOST_BYTES: usize = 100_000;

/// Which mistakes are switched on.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Mistakes {
    /// There is no visited set.
    pub unmarked: bool,
    /// A cell is marked when it leaves the queue.
    pub late: bool,
    /// A stack stands for the queue.
    pub stack: bool,
    /// No position past K is visited.
    pub short: bool,
}

#[derive(Deserialize)]
struct Question {
    text: String,
    /// Which room to trace, from 0. With none, the text is a pair.
    room: Option<usize>,
    mistakes: Mistakes,
}

/// Why an input has no answer. A line and a column count from 1.
#[derive(Debug, Default, Serialize)]
pub struct Refusal {
    pub message: String,
    help: Option<String>,
    line: Option<u64>,
    column: Option<u64>,
}

impl From<format::Error> for Refusal {
    fn from(error: format::Error) -> Refusal {
        let (line, column, help) = (error.line(), error.column(), error.help().map(String::from));
        Refusal { message: error.to_string(), help, line, column }
    }
}

impl Refusal {
    fn past_limit(limit: String) -> Refusal {
        let help = Some("the floodline program has no such limit".to_string());
        Refusal { message: format!("this page takes {limit}"), help, ..Refusal::default() }
    }
}

/// From a [`Question`] to `{"Ok": answer}` or `{"Err": refusal}`, all in JSON.
fn answer(question: &[u8]) -> serde_json::Result<Vec<u8>> {
    let Question { text, room, mistakes } = serde_json::from_slice(question)?;
    match room {
        _ if text.len() > MOST_BYTES => serde_json::to_vec(&Err::<(), _>(Refusal::past_limit(
            format!("at most {MOST_BYTES} bytes"),
        ))),
        Some(room) => serde_json::to_vec(&room::answer(&text, room, mistakes)),
        None => serde_json::to_vec(&cow::answer(&text, mistakes)),
    }
}
