//! Which pixels of an image are open cells.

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

/// What becomes of a pixel that is not fully opaque.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Alpha {
    /// Its lightness is what it shows over white.
    #[default]
    OverWhite,
    /// Its lightness is that of its colour alone.
    Ignored,
    /// It is a wall, whatever its colour.
    Wall,
}

/// How an image becomes a grid. The default is [`Open::Light`] with a threshold of 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelRule {
    open: Open,
    threshold: u8,
    alpha: Alpha,
    /// Whether lightness is cut to a whole number, and not rounded to the nearest.
    rounds_down: bool,
    /// Whether the image as a whole may overrule it. See [`MapOptions::read`](crate::format::MapOptions::read).
    pub(super) adapts: bool,
}

impl Default for PixelRule {
    fn default() -> PixelRule {
        let (open, alpha, rounds_down, adapts) = Default::default();
        PixelRule { open, threshold: 128, alpha, rounds_down, adapts }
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

/// All that matters about a pixel: from the top, the bit [`OPEN`], its lightness, and flags.
///
/// So among tones the least and the greatest are the darkest wall and the lightest open pixel,
/// and taken as signed they are the darkest open pixel and the lightest wall.
pub(super) type Tone = u32;

pub(super) const OPEN: Tone = 1 << 31;
/// The tone's step from one whole lightness to the next. The fraction tells 16-bit greys apart.
pub(super) const LEVEL: Tone = 1 << 22;
/// The tone's least step of lightness. The flags lie below it.
pub(super) const FINEST: Tone = 1 << 8;
pub(super) const NONZERO: Tone = 1;
pub(super) const ROBOT_UNKNOWN: Tone = 2;
pub(super) const NOT_ROBOT: Tone = 4;
/// A sample that the header does not allow.
pub(super) const INVALID: Tone = 8;
/// Its alpha is under half, or else at least half.
pub(super) const CLEAR: Tone = 16;
pub(super) const OPAQUE: Tone = 32;
pub(super) const ROBOT_FREE: Tone = 64;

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

    /// Returns the rule with this treatment of pixels that are not fully opaque.
    #[must_use]
    pub fn with_alpha(self, alpha: Alpha) -> PixelRule {
        PixelRule { alpha, ..self }
    }

    #[cfg(feature = "robot")]
    pub(in crate::format) fn rounding_down(self) -> PixelRule {
        PixelRule { rounds_down: true, ..self }
    }

    pub(in crate::format) fn adapting(self) -> PixelRule {
        PixelRule { adapts: true, ..self }
    }

    /// In whole numbers, so that no machine rounds differently.
    #[inline(always)]
    pub(super) fn tone(self, pixel: Pixel) -> Tone {
        let [red, green, blue] = pixel.rgb.map(u64::from);
        let alpha = u64::from(pixel.alpha);
        let max = u64::from(pixel.max);
        // `part / whole`, scaled to 255. At 16 bits, the product only just fits.
        let scaled = |part: u64, whole: u64| {
            (part * u64::from(255 * LEVEL / FINEST) / whole) as Tone * FINEST
        };
        let half = if self.rounds_down { 0 } else { LEVEL / 2 };
        let reaches = |value: Tone| value + half >= Tone::from(self.threshold) * LEVEL;
        let cover = if self.alpha == Alpha::Ignored { max } else { alpha };
        let light = (299 * red + 587 * green + 114 * blue) * cover + 1000 * max * (max - cover);
        let lightness = scaled(light, 1000 * max * max);
        let open = match self.open {
            Open::Light => reaches(lightness),
            Open::Dark => !reaches(lightness),
            Open::Nonzero => pixel.nonzero,
            Open::Opaque => reaches(scaled(alpha, max)),
        };
        let open = open & (self.alpha != Alpha::Wall || alpha == max);
        let robot = match (pixel.rgb, pixel.alpha, pixel.max) {
            ([205, 205, 205], 255, 255) => ROBOT_UNKNOWN,
            ([254, 254, 254] | [255, 255, 255], 255, 255) => ROBOT_FREE,
            ([0, 0, 0], 255, 255) => 0,
            _ => NOT_ROBOT,
        };
        let flags = robot + if 2 * alpha >= max { OPAQUE } else { CLEAR };
        Tone::from(open) * OPEN + lightness + Tone::from(pixel.nonzero) * NONZERO + flags
    }

    pub(super) fn opens(self, pixel: Pixel) -> bool {
        self.tone(pixel) & OPEN != 0
    }
}
