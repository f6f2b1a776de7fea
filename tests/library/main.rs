//! Tests of the library through its public API.

mod any_grids;
#[cfg(feature = "npy")]
mod arrays;
mod bulk;
mod corridors;
mod costs;
mod distances;
mod field_cases;
mod floods;
mod grid;
mod images;
mod judge_files;
mod layouts;
mod line;
mod matrices;
mod ndview;
mod objects;
mod octile;
mod oracles;
mod outside_data;
mod questions;
mod regions;
mod saved;
mod searches;
mod settings;
mod strategies;
#[path = "../support/mod.rs"]
mod support;
mod text_maps;
mod tour;
mod traits;
mod volumes;
mod wrong_solvers;
