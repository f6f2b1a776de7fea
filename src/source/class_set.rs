//! The classes that a call is to work on.

use crate::base::{GridError, Value, threshold};
use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

/// It is made once for many images, and a class is looked up in constant time. It serves the Python package.
#[derive(Clone, Debug)]
pub struct ClassSet(pub(super) Arc<Keys>);

/// Among so many keys a search has no branch, and is quicker than a table.
const FEW: usize = 64;

#[derive(Debug)]
pub(super) enum Keys {
    Sorted(Vec<u64>),
    Hashed(HashSet<u64, BuildHasherDefault<KeyHasher>>),
}

impl ClassSet {
    /// None of `classes` may be zero.
    pub fn new<T: Value>(classes: &[T]) -> Result<ClassSet, GridError> {
        if classes.contains(&T::default()) {
            return Err(GridError::BackgroundClass);
        }
        let keys = classes.iter().map(|class| class.key());
        if classes.len() <= threshold(FEW, 1) {
            let mut sorted = Vec::from_iter(keys);
            sorted.sort_unstable();
            return Ok(ClassSet(Arc::new(Keys::Sorted(sorted))));
        }
        let mut hashed = HashSet::default();
        let bytes = classes.len().saturating_mul(size_of::<u64>());
        hashed.try_reserve(classes.len()).map_err(|_| GridError::OutOfMemory { bytes })?;
        hashed.extend(keys);
        Ok(ClassSet(Arc::new(Keys::Hashed(hashed))))
    }

    #[inline]
    pub(crate) fn contains<T: Value>(&self, class: T) -> bool {
        match &*self.0 {
            Keys::Sorted(keys) => keys.binary_search(&class.key()).is_ok(),
            Keys::Hashed(keys) => keys.contains(&class.key()),
        }
    }
}

/// One multiplication. The standard hasher would take most of the time of reading an image.
#[derive(Default)]
pub(super) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    #[inline]
    fn write_u64(&mut self, key: u64) {
        let product = u128::from(self.0 ^ key) * 0x9E37_79B9_7F4A_7C15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
