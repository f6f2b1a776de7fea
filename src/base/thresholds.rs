//! Lets tests on small inputs reach the code that only large ones would.

use std::cell::Cell;

thread_local! {
    static ARE_LOW: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` with this thread's thresholds so low that a small array has slabs, strips, tiles, wide labels
/// and envelopes. No answer changes. It is for the tests, and no part of the library's interface.
#[doc(hidden)]
pub fn with_low_thresholds<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            ARE_LOW.set(self.0);
        }
    }
    let _restore = Restore(ARE_LOW.replace(true));
    work()
}

/// It is to be read on the caller's thread, and not by a worker.
#[inline]
pub(crate) fn threshold<T>(usual: T, in_tests: T) -> T {
    if ARE_LOW.get() { in_tests } else { usual }
}
