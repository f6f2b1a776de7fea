//! The classes that a call is to work on.

use crate::base::{GridError, Value};
use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

/// It is made once for many images, and a class is looked up in constant time. It serves the Python package.
#[derive(Clone, Debug)]
pub struct ClassSet(Arc<HashSet<u64, BuildHasherDefault<KeyHasher>>>);

impl ClassSet {
    /// None of `classes` may be zero.
    pub fn new<T: Value>(classes: &[T]) -> Result<ClassSet, GridError> {
        if classes.contains(&T::default()) {
            return Err(GridError::BackgroundClass);
        }
        let mut keys = HashSet::default();
        let bytes = classes.len().saturating_mul(size_of::<u64>());
        keys.try_reserve(classes.len()).map_err(|_| GridError::OutOfMemory { bytes })?;
        keys.extend(classes.iter().map(|class| class.key()));
        Ok(ClassSet(Arc::new(keys)))
    }

    #[inline]
    pub(crate) fn contains<T: Value>(&self, class: T) -> bool {
        self.0.contains(&class.key())
    }
}

/// One multiplication. The standard hasher would take most of the time of reading an image.
#[derive(Default)]
struct KeyHasher(u64);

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
