//! What the commands on maps share: their flags, and loading the map.

use crate::map::picture::Picture;
use crate::map::site::Site;
use crate::save::{Content, Guard};
use crate::terminal::progress::during;
use crate::terminal::report::{helped, note, shown};
use crate::terminal::source::Source;
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use clap::builder::{
    NonEmptyStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser,
};
use floodline::Connectivity;
use floodline::format::{self, Caveat, Map, MapFormat, Open, PixelRule, RobotMap};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_display_order = 100)]
pub struct MapArgs {
    /// A text grid of "." and "#", a Moving AI .map, a PBM, a PGM, a PNG, a .npy array or a robot map's .yaml; "-" is standard input
    pub map: PathBuf,
    /// With 8, a diagonal is one step, and may pass between two walls
    #[arg(long, value_name = "4|8", default_value = "4", hide_possible_values = true, value_parser = connectivity())]
    connectivity: Connectivity,
    /// Make a wall of each cell whose centre is at most R from a wall's: in cells, or metres on a .yaml
    #[arg(long, value_name = "R", allow_negative_numbers = true, value_parser = radius)]
    radius: Option<f64>,
    /// Read any text grid, or a matrix of numbers, in which these characters are the walls
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    walls: Option<String>,
    /// Which pixels of an image are open [default: light]
    #[arg(long, value_name = "RULE")]
    open: Option<OpenPixels>,
    /// The least lightness that is light, or alpha that is opaque, from 0 to 255 [default: 128]
    #[arg(long, value_name = "T")]
    threshold: Option<u8>,
    /// Draw the result
    #[arg(long, value_name = "FILE.png")]
    picture: Option<PathBuf>,
    /// Print JSON, one object to a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum OpenPixels {
    Light,
    Dark,
    Nonzero,
    Opaque,
}

impl MapArgs {
    pub fn connectivity(&self) -> Connectivity {
        self.connectivity
    }

    /// Reads the map, once the picture and the command's own `output` are known to be safe.
    pub fn load(&self, output: Option<(&str, &Path, Content)>) -> Result<Site> {
        let robot = is_yaml(&self.map).then(|| self.robot_map()).transpose()?;
        let mut guard = Guard::default();
        guard.reads(
            "the map",
            &self.map,
            if robot.is_some() { Content::Text } else { Content::Map },
        );
        if let Some(robot) = &robot {
            guard.reads("the map's image", &robot.image(&self.map), Content::Picture);
        }
        let picture = self.picture.as_deref().map(|path| ("--picture", path, Content::Picture));
        for (flag, path, content) in output.into_iter().chain(picture) {
            guard.writes(flag, path, content)?;
        }
        let map = match &robot {
            Some(robot) => self.read_image(robot).with_context(|| shown(&self.map))?,
            None => self.read_map()?,
        };
        Ok(Site::new(map, robot.map(|robot| robot.world()), self.radius)?)
    }

    fn robot_map(&self) -> Result<RobotMap> {
        if self.open.is_some() || self.threshold.is_some() || self.walls.is_some() {
            return Err(helped(
                "a robot map's YAML says which cells are free, so --open, --threshold and --walls cannot",
                "change its free_thresh, or give its image as the map",
            ));
        }
        let robot = Source::read(&self.map, |source| format::read_robot_map(source))?;
        robot.caveats().iter().for_each(|caveat| note(format!("{}: {caveat}", shown(&self.map))));
        Ok(robot)
    }

    fn read_image(&self, robot: &RobotMap) -> Result<Map> {
        let image = robot.image(&self.map);
        let map = Source::read(&image, |source| format::read_map(source, robot.rule()))?;
        let name = shown(&image);
        ensure!(map.is_image(), "its image {name} is not a PBM, a PGM or a PNG");
        for caveat in
            map.caveats().iter().filter(|caveat| !matches!(caveat, Caveat::MixedTones { .. }))
        {
            note(format!("{name}: {caveat}"));
        }
        Ok(map)
    }

    fn read_map(&self) -> Result<Map> {
        let rule = PixelRule::default().with_open(match self.open {
            None | Some(OpenPixels::Light) => Open::Light,
            Some(OpenPixels::Dark) => Open::Dark,
            Some(OpenPixels::Nonzero) => Open::Nonzero,
            Some(OpenPixels::Opaque) => Open::Opaque,
        });
        let rule = self.threshold.map_or(rule, |threshold| rule.with_threshold(threshold));
        let (map, name) = Source::read(&self.map, |source| {
            let map = match &self.walls {
                Some(walls) => format::read_map_with_walls(&mut *source, rule, walls),
                None => format::read_map(&mut *source, rule),
            };
            Ok((map?, source.name.clone()))
        })?;
        self.speak_up(&map, &name)?;
        Ok(map)
    }

    /// Says where the map may have been misread, or a flag did nothing.
    fn speak_up(&self, map: &Map, name: &str) -> Result<()> {
        let has_rule = self.open.is_some() || self.threshold.is_some();
        let is_nonzero = self.open == Some(OpenPixels::Nonzero);
        if !has_rule && map.looks_like_label_mask() {
            return Err(helped(
                format!(
                    "{name}: no pixel is light, but some are not 0: this looks like a label mask"
                ),
                "use --open nonzero, or --open light to read it as all walls",
            ));
        }
        match map.format() {
            MapFormat::Image => {}
            MapFormat::Array if is_nonzero && self.threshold.is_none() => {}
            _ if has_rule => {
                note(format!("{name} is not an image, so --open and --threshold have no effect"))
            }
            _ => {}
        }
        if self.walls.is_some() && map.format() != MapFormat::Text {
            note(format!("{name} is not a plain text grid, so --walls has no effect"));
        }
        for caveat in map.caveats() {
            let advice = match caveat {
                Caveat::MixedTones { .. } if has_rule => continue,
                Caveat::MixedTones { .. } => {
                    "; choose with --open nonzero for numbered objects, or with a threshold, such as --threshold 250 for a robot map"
                }
                Caveat::MixedValues if is_nonzero => continue,
                Caveat::MixedValues => "; --open nonzero confirms that",
                _ => "",
            };
            note(format!("{name}: {caveat}{advice}"));
        }
        Ok(())
    }

    pub fn wants_picture(&self) -> bool {
        self.picture.is_some()
    }

    /// Draws and saves the picture, if one was asked for.
    pub fn draw(&self, draw: impl FnOnce() -> Result<Picture>) -> Result<()> {
        self.picture.as_ref().map_or(Ok(()), |path| during("drawing", draw)?.save(path))
    }
}

fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| {
        ending.eq_ignore_ascii_case("yaml") || ending.eq_ignore_ascii_case("yml")
    })
}

fn connectivity() -> impl TypedValueParser<Value = Connectivity> {
    let volumes = ["6", "18", "26"].map(|way| PossibleValue::new(way).hide(true));
    let ways =
        PossibleValuesParser::new(["4", "8"].map(PossibleValue::new).into_iter().chain(volumes));
    ways.try_map(|way| match &*way {
        "4" => Ok(Connectivity::Four),
        "8" => Ok(Connectivity::Eight),
        _ => Err("a map is flat, and takes 4 or 8; a volume is for the Python package or the Rust library"),
    })
}

fn radius(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|radius| (0.0..f64::INFINITY).contains(radius))
        .ok_or("a radius is a number of 0 or more")
}
