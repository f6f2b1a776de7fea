//! The flags that `tiles` and `cow` share.

use crate::terminal::output::Output;
use crate::terminal::source::Source;
use floodline::format::Mode;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct JudgeArgs {
    /// The cases; "-" is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print JSON, one object to a case
    #[arg(long)]
    pub json: bool,
    /// Accept only the judge's exact format and limits
    #[arg(long)]
    strict: bool,
}

impl JudgeArgs {
    /// Opens the cases, which will be answered to `out`, and says how to read them.
    pub fn open<'a>(&self, out: &'a Output) -> anyhow::Result<(Source<'a>, Mode)> {
        let source = Source::of_cases(&self.file, out)?;
        let lenient = if source.is_terminal { Mode::Interactive } else { Mode::Lenient };
        Ok((source, if self.strict { Mode::Strict } else { lenient }))
    }
}
