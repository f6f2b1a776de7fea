//! Which pixels of an image are open cells.

use crate::grid::{BitRow, Grid, GridError};

/// Which pixels are open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Open {
    /// Those whose lightness is at least the threshold.
    ///
    /// Lightness is 0.299 R + 0.587 G + 0.114 B of the stored values, laid over white by alpha,
    /// scaled to 0..=255 and rounded.
    #[default]
    Light,
    /// Those that are not light.
    Dark,
    /// Those whose palette index, grey sample or any colour sample is not 0. A PBM stores black as 1.
    Nonzero,
    /// Those whose alpha, scaled to 0..=255 and rounded, is at least the threshold.
    Opaque,
}

/// How an image becomes a grid. The default is [`Open::Light`] with a threshold of 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelRule {
    open: Open,
    threshold: u8,
}

impl Default for PixelRule {
    fn default() -> PixelRule {
        PixelRule { open: Open::Light, threshold: 128 }
    }
}

/// A pixel as it is stored.
#[derive(Clone, Copy)]
pub(super) struct Pixel {
    pub(super) rgb: [u16; 3],
    pub(super) alpha: u16,
    /// The value of full light, and of full opacity.
    pub(super) max: u16,
    pub(super) nonzero: bool,
}

impl Pixel {
    pub(super) fn grey(sample: u16, max: u16) -> Pixel {
        Pixel { rgb: [sample; 3], alpha: max, max, nonzero: sample != 0 }
    }
}

// A pixel's class is a set of these.
const OPEN: u8 = 1;
const NONZERO: u8 = 2;
const ROBOT_UNKNOWN: u8 = 4;
const NOT_ROBOT: u8 = 8;
/// A sample that the header does not allow.
pub(super) const INVALID: u8 = 16;

impl PixelRule {
    /// Returns the rule with this choice of open pixels.
    #[must_use]
    pub fn with_open(self, open: Open) -> PixelRule {
        PixelRule { open, ..self }
    }

    /// Returns the rule with this threshold.
    #[must_use]
    pub fn with_threshold(self, threshold: u8) -> PixelRule {
        PixelRule { threshold, ..self }
    }

    /// In whole numbers, so that no machine rounds differently.
    #[inline]
    pub(super) fn classify(self, pixel: Pixel) -> u8 {
        let ([red, green, blue], alpha, max) =
            (pixel.rgb.map(u64::from), u64::from(pixel.alpha), u64::from(pixel.max));
        // `part / whole`, scaled to 255 and rounded half up, is at least `level`.
        let reaches =
            |part: u64, whole: u64, level: u8| 510 * part + whole >= 2 * whole * u64::from(level);
        let light = (299 * red + 587 * green + 114 * blue) * alpha + 1000 * max * (max - alpha);
        let is_light = reaches(light, 1000 * max * max, self.threshold);
        let open = match self.open {
            Open::Light => is_light,
            Open::Dark => !is_light,
            Open::Nonzero => pixel.nonzero,
            Open::Opaque => reaches(alpha, max, self.threshold),
        };
        let robot = match (pixel.rgb, pixel.alpha, pixel.max) {
            ([205, 205, 205], 255, 255) => ROBOT_UNKNOWN,
            ([0, 0, 0] | [254, 254, 254], 255, 255) => 0,
            _ => NOT_ROBOT,
        };
        u8::from(open) * OPEN + u8::from(pixel.nonzero) * NONZERO + robot
    }

    pub(super) fn opens(self, pixel: Pixel) -> bool {
        self.classify(pixel) & OPEN != 0
    }
}

/// An image's cells, and what its pixels suggest.
pub(crate) struct Image {
    pub(crate) grid: Grid,
    pub(crate) label_mask: bool,
    pub(crate) robot_map: bool,
}

/// Turns classes into cells, and remembers which classes there were.
#[derive(Default)]
pub(super) struct PixelPacker {
    seen: u8,
    cells: Vec<u8>,
}

impl PixelPacker {
    /// Appends a cell to `row` for each class.
    #[inline]
    pub(super) fn push(
        &mut self,
        row: &mut BitRow,
        classes: impl Iterator<Item = u8>,
    ) -> Result<(), GridError> {
        self.cells.clear();
        self.cells.extend(classes);
        let mut seen = self.seen;
        for cell in &mut self.cells {
            seen |= *cell;
            *cell &= OPEN;
        }
        self.seen = seen;
        row.push_nonzero(&self.cells)
    }

    pub(super) fn saw_invalid(&self) -> bool {
        self.seen & INVALID != 0
    }

    pub(super) fn into_image(self, grid: Grid) -> Image {
        Image {
            grid,
            label_mask: self.seen & (OPEN | NONZERO) == NONZERO,
            robot_map: self.seen & (ROBOT_UNKNOWN | NOT_ROBOT) == ROBOT_UNKNOWN,
        }
    }
}
