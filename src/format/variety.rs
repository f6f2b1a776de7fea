//! Tells a mask, which has two values at most, from a map that a mask could not stand for.

/// The first three different values of a map.
#[derive(Default)]
pub(super) struct Variety {
    values: [u64; 3],
    count: usize,
}

impl Variety {
    /// Values that are equal must have the same bits.
    #[inline]
    pub(super) fn see(&mut self, values: impl IntoIterator<Item = u64>) {
        let mut values = values.into_iter();
        while self.is_mask() {
            let is_first = self.count == 0;
            let [first, second, _] = self.values;
            let is_new = |&value: &u64| is_first | ((value != first) & (value != second));
            let Some(value) = values.find(is_new) else { return };
            self.values[self.count..].fill(value);
            self.count += 1;
        }
    }

    pub(super) fn is_mask(&self) -> bool {
        self.count <= 2
    }

    /// Whether there are several values besides 0.
    #[cfg(feature = "npy")]
    pub(super) fn is_mixed(&self) -> bool {
        self.values[..self.count].iter().filter(|&&value| value != 0).count() > 1
    }
}
