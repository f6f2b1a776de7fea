//! Every question, held to its oracle at every vector level, on views in both orders and on grids.
//!
//! A row of [`QUESTIONS`] is asked by the property tests, the enumerations and the fuzzer.

pub mod cleaning;
pub mod costs;
pub mod distances;
pub mod objects;
pub mod regions;
pub mod searches;

use crate::support::case::Case;

/// What a question is asked of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Subject {
    /// A mask, as a view and as a `Grid`. It may lie on other ground.
    Grid,
    /// A view of a mask.
    Mask,
    /// A view whose values matter.
    Values,
}

#[derive(Clone, Copy)]
pub struct Question {
    pub name: &'static str,
    pub subject: Subject,
    /// Whether its oracle takes every pair of cells, and so only a small array.
    pub is_slow: bool,
    pub check: fn(&Case),
}

const fn quick(name: &'static str, subject: Subject, check: fn(&Case)) -> Question {
    Question { name, subject, is_slow: false, check }
}

const fn slow(name: &'static str, subject: Subject, check: fn(&Case)) -> Question {
    Question { name, subject, is_slow: true, check }
}

pub const QUESTIONS: &[Question] = &[
    quick("labels and their table", Subject::Grid, regions::of_mask),
    quick("cleaning", Subject::Grid, cleaning::of_mask),
    quick("fills from seeds", Subject::Grid, searches::fills),
    slow("fills, steps and paths on a grid", Subject::Grid, searches::on_grid),
    slow("erosion and dilation", Subject::Grid, distances::erosion_and_dilation),
    slow("opening and closing", Subject::Mask, distances::opening_and_closing),
    slow("the transform", Subject::Mask, distances::transform),
    quick("steps", Subject::Mask, searches::steps),
    quick("paths", Subject::Mask, searches::paths),
    slow("least costs", Subject::Mask, costs::fields_and_ways),
    slow("shapes", Subject::Mask, objects::shapes_of_regions),
    quick("masks of other types", Subject::Values, regions::of_typed_mask),
    quick("labels and tables of classes", Subject::Values, regions::of_classes),
    quick("cleaning of classes", Subject::Values, cleaning::of_classes),
    slow("the transform and morphology of classes", Subject::Values, distances::of_classes),
    quick("floods", Subject::Values, searches::floods),
    quick("the watershed", Subject::Values, searches::watershed),
    slow("peaks", Subject::Values, objects::peaks),
    slow("shapes of classes", Subject::Values, objects::shapes_of_classes),
    quick("contacts", Subject::Values, objects::contacts),
];
