//! The labeller. It reads an array as runs of cells, joins those that touch, and answers from them.

mod axes;
mod bits;
mod bundles;
mod by_value;
mod choose;
mod contacts;
mod count;
mod forest;
mod intensity;
mod label_image;
mod link;
mod measures;
mod repaint;
mod run_labels;
pub mod seam;
mod slabs;
mod spread;
mod strings;
mod strips;
mod table;

pub use intensity::Intensity;
pub use label_image::LabelImage;
pub use measures::Measures;

use axes::Axes;
pub(crate) use choose::Choice;
pub(crate) use slabs::Labeller;
