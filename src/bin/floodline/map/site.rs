//! A map as a body finds it.
//!
//! A *site* is a loaded map, with its metres and the room left to a body. A *spot* is a cell as the
//! user names it.

use crate::terminal::progress::during;
use floodline::format::{Map, World};
use floodline::{Grid, GridError};
use std::borrow::Cow;

pub struct Site {
    pub map: Map,
    /// A robot map has one, and its points are then in metres.
    pub world: Option<World>,
    /// The body's radius in cells, and the cells that are left to it.
    body: Option<(f64, Grid)>,
}

impl Site {
    /// With a `world`, `radius` is in metres.
    pub fn new(map: Map, world: Option<World>, radius: Option<f64>) -> Result<Site, GridError> {
        let radius = radius.map(|radius| world.map_or(radius, |world| world.to_cells(radius)));
        let erode = |radius| Ok((radius, during("eroding", || map.grid().erode(radius))?));
        Ok(Site { body: radius.map(erode).transpose()?, map, world })
    }

    /// The cells that the body can stand on.
    pub fn grid(&self) -> &Grid {
        self.body.as_ref().map_or(self.map.grid(), |(_, grid)| grid)
    }

    /// The same for the water of a Moving AI map.
    pub fn water(&self) -> Result<Option<Cow<'_, Grid>>, GridError> {
        match (self.map.water(), &self.body) {
            (Some(water), Some((radius, _))) => Ok(Some(Cow::Owned(water.erode(*radius)?))),
            (water, _) => Ok(water.map(Cow::Borrowed)),
        }
    }
}
