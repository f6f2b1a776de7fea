//! The three functions that the script calls. It writes a question to one buffer, and then reads the
//! answer from there.
//!
//! `no_mangle` is unsafe only if two symbols share a name, and nothing else has these.

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[unsafe(no_mangle)]
extern "C" fn floodline_resize(len: usize) {
    BUFFER.with_borrow_mut(|buffer| buffer.resize(len, 0));
}

#[unsafe(no_mangle)]
extern "C" fn floodline_buffer() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

/// Returns the length of the answer.
#[unsafe(no_mangle)]
extern "C" fn floodline_answer() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = crate::answer(buffer).expect("the script asks in the right form");
        buffer.len()
    })
}
