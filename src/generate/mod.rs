//! Seeded maps, for tests and benchmarks.

mod random;
mod shapes;

use random::Random;
pub use shapes::Shape;
