//! `floodline gen`

use crate::cases::{Case, CowCase, PlanArgs, TilesCase};
use crate::output::Output;
use crate::progress::during;
use crate::report::{note, shown};
use crate::save::{GridFile, save};
use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use floodline::generate::Shape;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

/// Write test cases for a judge, or a map
#[derive(clap::Args)]
#[command(after_help = "Examples:
  floodline gen cow --cases 30 --out cow-cases
  floodline gen map spiral --size 21x9")]
pub struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// Write the cases of "check tiles" as .in and .out files
    #[command(after_help = "Example:\n  floodline gen tiles --cases 30 --out tiles-cases")]
    Tiles(Cases),
    /// Write the cases of "check cow" as .in and .out files
    #[command(after_help = "Example:\n  floodline gen cow --cases 30 --out cow-cases")]
    Cow(Cases),
    /// Write a map of a seeded shape
    #[command(after_help = "Example:\n  floodline gen map maze --size 255 --seed 7 --out maze.png")]
    Map(ShapedMap),
}

#[derive(clap::Args)]
struct Cases {
    /// The folder, which is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    plan: PlanArgs,
}

#[derive(clap::Args)]
struct ShapedMap {
    /// The kind of map
    #[arg(value_parser = shape_parser())]
    shape: Shape,
    /// Columns and rows, or one number for a square
    #[arg(long, value_name = "WxH", default_value = "64", value_parser = size)]
    size: [usize; 2],
    /// The same seed gives the same map
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// A .pbm, .png, .npy or .txt file [default: text on standard output]
    #[arg(long, value_name = "FILE", value_parser = GridFile::parser())]
    out: Option<GridFile>,
}

impl Args {
    pub fn run(&self, mut out: &Output) -> Result<()> {
        match &self.what {
            What::Tiles(cases) => cases.write::<TilesCase>(),
            What::Cow(cases) => cases.write::<CowCase>(),
            What::Map(ShapedMap { shape, size: [width, height], seed, out: file }) => {
                let grid = during("drawing", || shape.grid(*width, *height, *seed))?;
                file.as_ref().map_or_else(|| Ok(write!(out, "{grid}")?), |file| file.save(&grid))
            }
        }
    }
}

impl Cases {
    fn write<C: Case>(&self) -> Result<()> {
        let folder = shown(&self.out);
        fs::create_dir_all(&self.out)
            .with_context(|| format!("cannot make the folder {folder}"))?;
        let plan = self.plan.plan::<C>();
        let digits = plan.len().to_string().len();
        for (planned, number) in plan.cases().zip(1u64..) {
            let stem = self.out.join(format!("{number:0digits$}-{}", planned.name));
            for (ending, text) in [("in", planned.case.text()), ("out", planned.case.answer())] {
                save(&stem.with_extension(ending), |file| file.write_all(text.as_bytes()))?;
            }
        }
        note(format!("wrote {} cases to {folder}", plan.len()));
        Ok(())
    }
}

fn shape_parser() -> impl TypedValueParser<Value = Shape> {
    PossibleValuesParser::new(Shape::ALL.iter().map(|shape| shape.name())).try_map(|name| {
        Shape::ALL.iter().copied().find(|shape| shape.name() == name).ok_or("no such shape")
    })
}

fn size(text: &str) -> Result<[usize; 2], &'static str> {
    let (width, height) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    match (width.parse(), height.parse()) {
        (Ok(width), Ok(height)) => Ok([width, height]),
        _ => Err("a size is WxH, such as 640x480, or one number"),
    }
}
