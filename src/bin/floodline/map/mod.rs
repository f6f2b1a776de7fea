//! What the commands on maps share: their flags, the loaded map, points on it, and pictures.

pub mod args;
pub mod picture;
pub mod site;
pub mod spot;
