//! What each result looks like.

mod canvas;
mod legend;

use crate::map::site::Site;
use anyhow::Result;
pub use canvas::Canvas;
use canvas::Rgb;
use floodline::{Distances, Grid, Labels, Point, Region};

const WALL: Rgb = [38, 42, 51];
/// Open, but too near a wall for the radius.
const MARGIN: Rgb = [135, 138, 148];
const OPEN: Rgb = [235, 235, 230];
const REACHED: Rgb = [86, 160, 240];
const PATH: Rgb = [20, 110, 245];
const START: Rgb = [20, 170, 80];
const GOAL: Rgb = [230, 50, 50];
const ADDED: Rgb = [60, 170, 240];
const REMOVED: Rgb = [235, 110, 40];
/// From near to far. None is as dark as a wall, or as pale as a cell that is not reached.
const HEAT: [Rgb; 5] =
    [[250, 235, 70], [250, 160, 55], [225, 85, 100], [165, 55, 165], [85, 65, 200]];

/// The map, with open cells in `colour` where it gives one.
fn map(site: &Site, colour: impl Fn(Point) -> Option<Rgb>) -> Result<Canvas> {
    let grid = site.grid();
    Canvas::paint(grid.width(), grid.height(), |point| {
        if grid.is_open(point) { colour(point).unwrap_or(OPEN) } else { closed(site, point) }
    })
}

fn closed(site: &Site, point: Point) -> Rgb {
    if site.map.grid().is_open(point) { MARGIN } else { WALL }
}

pub fn region(site: &Site, region: &Region, start: Point) -> Result<Canvas> {
    let mut picture = map(site, |point| region.contains(point).then_some(REACHED))?;
    picture.marker(start, START);
    Ok(picture)
}

pub fn regions(site: &Site, labels: &Labels) -> Result<Canvas> {
    map(site, |point| Some(label_colour(labels.get(point))))
}

pub fn changes(site: &Site, after: &Grid) -> Result<Canvas> {
    let before = site.grid();
    Canvas::paint(before.width(), before.height(), |point| {
        match (before.is_open(point), after.is_open(point)) {
            (false, false) => closed(site, point),
            (false, true) => ADDED,
            (true, false) => REMOVED,
            (true, true) => OPEN,
        }
    })
}

/// `path` is not empty.
pub fn path(site: &Site, path: &[Point]) -> Result<Canvas> {
    let mut picture = map(site, |_| None)?;
    picture.line(path, PATH);
    picture.marker(path[0], START);
    picture.marker(path[path.len() - 1], GOAL);
    Ok(picture)
}

/// Shows why: all that the start reaches, and the goal outside it.
pub fn no_path(site: &Site, reached: &Region, from: Point, to: Point) -> Result<Canvas> {
    let mut picture = region(site, reached, from)?;
    picture.marker(to, GOAL);
    Ok(picture)
}

pub fn heat_map(site: &Site, distances: &Distances, starts: &[Point]) -> Result<Canvas> {
    let max = distances.max().max(1) as f64;
    let mut picture =
        map(site, |point| distances.get(point).map(|distance| ramp(&HEAT, distance as f64 / max)))?;
    starts.iter().for_each(|&start| picture.marker(start, START));
    legend::add(&mut picture, distances.max(), |share| ramp(&HEAT, share))?;
    Ok(picture)
}

/// Steps round the colour wheel by the golden ratio, so that near labels get far hues.
fn label_colour(label: u64) -> Rgb {
    const WHEEL: [Rgb; 7] = [
        [240, 90, 90],
        [240, 215, 70],
        [90, 205, 100],
        [70, 210, 220],
        [100, 120, 245],
        [220, 100, 225],
        [240, 90, 90],
    ];
    let hue = ramp(&WHEEL, (label as f64 * 0.618_033_988_749_895).fract());
    ramp(&[hue, [255; 3]], (label % 3) as f64 * 0.2)
}

/// The colour at `share`, from 0 to 1, of the way through `stops`.
fn ramp(stops: &[Rgb], share: f64) -> Rgb {
    let position = share * (stops.len() - 1) as f64;
    let index = (position as usize).min(stops.len() - 2);
    let mix = |from: u8, to: u8| {
        f64::from(from) + (f64::from(to) - f64::from(from)) * (position - index as f64)
    };
    std::array::from_fn(|channel| {
        mix(stops[index][channel], stops[index + 1][channel]).round() as u8
    })
}
