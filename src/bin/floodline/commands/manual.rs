//! `floodline completions` and `floodline man`

use crate::terminal::output::Output;
use clap_mangen::roff::{Roff, roman};
use std::io::{self, Write};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Example:\n  floodline completions bash > floodline.bash")]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(&self, mut program: clap::Command, mut out: &Output) -> io::Result<()> {
        // Into memory first, because the generator panics if its writer fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "floodline", &mut script);
        out.write_all(&script)
    }
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  floodline man > floodline.1")]
pub struct Man {}

impl Man {
    /// One page, with a section for each command.
    pub fn run(&self, program: clap::Command, mut out: &Output) -> io::Result<()> {
        let mut program = program.disable_help_subcommand(true);
        program.build();
        let page = clap_mangen::Man::new(program.clone());
        page.render_title(&mut out)?;
        page.render_name_section(&mut out)?;
        page.render_synopsis_section(&mut out)?;
        let mut sections = Roff::new();
        add_sections(&mut sections, &mut program);
        sections.to_writer(&mut out)
    }
}

fn add_sections(roff: &mut Roff, command: &mut clap::Command) {
    let title = command.get_bin_name().unwrap_or("description").to_uppercase();
    roff.control("SH", [title.as_str()]).control("nf", []);
    for line in command.render_long_help().to_string().lines() {
        roff.text([roman(line)]);
    }
    roff.control("fi", []);
    command.get_subcommands_mut().for_each(|command| add_sections(roff, command));
}
