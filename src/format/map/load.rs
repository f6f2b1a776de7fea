//! A map by its file's name: one file, or a robot map's YAML and then its image.

use super::{Map, MapOptions, RobotMap, World};
use crate::format::{Caveat, Error};
use std::io::Read;
use std::path::Path;

/// Reads an open file for [`MapOptions::load`], and returns the notes on it.
pub type ReadFile<'a> = &'a mut dyn FnMut(&mut dyn Read) -> Result<Vec<String>, Error>;

impl MapOptions {
    /// Reads the map of this name. If that is a robot map's YAML, it reads the image too, and returns
    /// where the map lies. For each file, `open` is to open it, call its second argument, and show
    /// the notes.
    ///
    /// ```no_run
    /// let (map, world) = floodline::format::MapOptions::default().load("room.yaml".as_ref(), |path, read| {
    ///     read(&mut std::fs::File::open(path)?)?.iter().for_each(|note| eprintln!("{note}"));
    ///     Ok::<_, Box<dyn std::error::Error>>(())
    /// })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Those of `open`.
    ///
    /// # Panics
    /// If `open` succeeds though the file was not read.
    pub fn load<E>(
        &self,
        path: &Path,
        mut open: impl FnMut(&Path, ReadFile<'_>) -> Result<(), E>,
    ) -> Result<(Map, Option<World>), E> {
        let mut robot = None;
        let mut map = None;
        let texts = |caveats: &[Caveat]| caveats.iter().map(Caveat::to_string).collect();
        if RobotMap::is_named(path) {
            open(path, &mut |file| Ok(texts(robot.insert(self.read_robot_map(file)?).caveats())))?;
        }
        match &robot {
            Some(robot) => open(&robot.image(path), &mut |file| {
                Ok(texts(map.insert(robot.read_image(file)?).caveats()))
            }),
            None => open(path, &mut |file| {
                let (read, notes) = self.read(file)?;
                map = Some(read);
                Ok(notes)
            }),
        }?;
        Ok((map.expect("`open` has had the file read"), robot.map(|robot| robot.world())))
    }
}
