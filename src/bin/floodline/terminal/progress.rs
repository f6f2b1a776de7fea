//! A line on the terminal while work is long. Elsewhere, and for quick work, nothing.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Work that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);

/// The line is cleared when this is dropped.
pub struct Progress(Option<Shown>);

struct Shown {
    bar: ProgressBar,
    stop: Sender<()>,
    ticker: JoinHandle<()>,
}

impl Progress {
    pub const NONE: Progress = Progress(None);

    /// A bar toward `total`, or a spinner if that is not known.
    pub fn new(doing: &str, total: Option<u64>) -> Progress {
        if !io::stderr().is_terminal() {
            return Progress::NONE;
        }
        let template = if total.is_some() {
            "{msg} [{bar:30}] {percent}% {elapsed}"
        } else {
            "{msg} {spinner} {elapsed}"
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(style.progress_chars("=> "))
            .with_message(doing.to_string());
        let (stop, stopped) = mpsc::channel();
        let ticking = bar.clone();
        let ticker = thread::Builder::new().spawn(move || {
            if stopped.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
                ticking.set_draw_target(ProgressDrawTarget::stderr());
                while stopped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    ticking.tick();
                }
            }
        });
        Progress(ticker.ok().map(|ticker| Shown { bar, stop, ticker }))
    }

    pub fn advance(&self, amount: u64) {
        if let Some(shown) = &self.0 {
            shown.bar.inc(amount);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Shown { bar, stop, ticker }) = self.0.take() {
            drop(stop);
            let _ = ticker.join();
            bar.finish_and_clear();
        }
    }
}

/// Runs `work` behind a spinner.
pub fn during<T>(doing: &str, work: impl FnOnce() -> T) -> T {
    let _spinner = Progress::new(doing, None);
    work()
}
