//! Zeroed arrays whose allocation can fail without ending the process.
//!
//! A large array is mapped straight from the operating system, so pages that are never touched
//! cost nothing. On Linux it asks for huge pages: one fault then brings 2 MiB in place of 4 KiB,
//! and faults are otherwise most of the cost of a fast fill.

use super::GridError;
use bytemuck::Pod;
use memmap2::MmapMut;
use std::ops::{Deref, DerefMut, Range};

const HUGE_PAGE: usize = 2 << 20;

pub(crate) enum Zeroed<T> {
    Heap(Vec<T>),
    Mapped(MmapMut, Range<usize>),
}

impl<T: Pod> Zeroed<T> {
    pub(crate) fn new(len: usize) -> Result<Self, GridError> {
        let bytes = len.saturating_mul(size_of::<T>());
        if bytes < HUGE_PAGE {
            return zeros(len).map(Zeroed::Heap);
        }
        // Two spare pages let the array start on a huge page's edge, and end inside a whole one.
        let map = MmapMut::map_anon(bytes.saturating_add(2 * HUGE_PAGE))
            .map_err(|_| GridError::OutOfMemory { bytes })?;
        let start = map.as_ptr().align_offset(HUGE_PAGE);
        // Only advice: where it is refused, small pages serve.
        #[cfg(target_os = "linux")]
        {
            // A small remainder is cheaper in small pages.
            let huge = (bytes + HUGE_PAGE * 7 / 8) / HUGE_PAGE * HUGE_PAGE;
            let _ = map.advise_range(memmap2::Advice::HugePage, start, huge);
        }
        Ok(Zeroed::Mapped(map, start..start + bytes))
    }

    /// Becomes `len` zeros, unless it is that long already.
    pub(crate) fn renew_if_shorter(&mut self, len: usize) -> Result<(), GridError> {
        if self.len() < len {
            // The old array is given back first.
            *self = Zeroed::default();
            *self = Zeroed::new(len)?;
        }
        Ok(())
    }
}

/// Makes room for `more` items, as `Vec::reserve` does.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), GridError> {
    items.try_reserve(more).map_err(|_| GridError::OutOfMemory {
        bytes: more.saturating_add(items.len()).saturating_mul(size_of::<T>()),
    })
}

/// `len` zeros, all touched at once. A plain vector is quicker to index than a [`Zeroed`].
pub(crate) fn zeros<T: Pod>(len: usize) -> Result<Vec<T>, GridError> {
    filled(len, T::zeroed())
}

pub(crate) fn filled<T: Clone>(len: usize, item: T) -> Result<Vec<T>, GridError> {
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    items.resize(len, item);
    Ok(items)
}

/// A new vector of so many `blank` items, which `write` has then set.
pub(crate) fn written<T: Clone>(
    len: u64,
    blank: T,
    write: impl FnOnce(&mut [T]) -> Result<(), GridError>,
) -> Result<Vec<T>, GridError> {
    let mut items = filled(len.try_into().unwrap_or(usize::MAX), blank)?;
    write(&mut items).map(|()| items)
}

/// As `collect` does.
pub(crate) fn collected<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, GridError> {
    let mut items = items.into_iter();
    let mut all = Vec::new();
    reserve(&mut all, items.size_hint().0)?;
    items.try_for_each(|item| push(&mut all, item)).map(|()| all)
}

/// Appends `item`, as `Vec::push` does.
#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), GridError> {
    reserve(items, 1).map(|()| items.push(item))
}

impl<T> Default for Zeroed<T> {
    fn default() -> Self {
        Zeroed::Heap(Vec::new())
    }
}

impl<T: Pod> Deref for Zeroed<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Zeroed::Heap(items) => items,
            Zeroed::Mapped(map, range) => bytemuck::cast_slice(&map[range.clone()]),
        }
    }
}

impl<T: Pod> DerefMut for Zeroed<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Zeroed::Heap(items) => items,
            Zeroed::Mapped(map, range) => bytemuck::cast_slice_mut(&mut map[range.clone()]),
        }
    }
}

impl<T: Pod> Clone for Zeroed<T> {
    fn clone(&self) -> Self {
        Zeroed::Heap(self.to_vec())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refused_memory_is_an_error() {
        let refusal = Some(GridError::OutOfMemory { bytes: usize::MAX });
        assert_eq!(reserve(&mut vec![0u8], usize::MAX).err(), refusal);
        assert_eq!(Zeroed::<u8>::new(usize::MAX).err(), refusal);
    }
}
