//! The labeller. It reads an array as runs of cells, joins those that touch, and answers from them.

mod axes;
mod bits;
mod bundles;
mod by_label;
mod by_value;
mod choose;
mod contacts;
mod count;
mod forest;
mod gather;
mod intensity;
mod label_image;
mod labeller;
mod link;
mod measures;
mod meetings;
mod paint;
mod repaint;
mod run_labels;
pub mod seam;
mod shapes;
mod slab;
mod strings;
mod strips;
mod table;

pub use contacts::Contact;
pub use intensity::Intensity;
pub use label_image::LabelImage;
pub use measures::Measures;
pub use shapes::{Ellipse, Shapes};

use axes::Axes;
pub(crate) use choose::Choice;
pub(crate) use contacts::contacts;
pub(crate) use labeller::Labeller;
