//! `floodline gen`

use super::generate_cases::JudgeCases;
use crate::save::GridFile;
use crate::terminal::output::Output;
use crate::terminal::progress::during;
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use floodline::generate::Shape;
use std::io::Write;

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
    #[command(flatten)]
    Cases(JudgeCases),
    /// Write a map of a seeded shape
    #[command(after_help = "Example:\n  floodline gen map maze --size 255 --seed 7 --out maze.png")]
    Map(ShapedMap),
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
            What::Cases(cases) => cases.write(),
            What::Map(ShapedMap { shape, size: [width, height], seed, out: file }) => {
                let grid = during("drawing", || shape.grid(*width, *height, *seed))?;
                file.as_ref().map_or_else(|| Ok(write!(out, "{grid}")?), |file| file.save(&grid))
            }
        }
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
