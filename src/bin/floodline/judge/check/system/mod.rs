//! What differs between systems. Each has a `Group`, which is a program with all that it starts:
//!
//! | Function | Job |
//! |---|---|
//! | `prepare(stack)` | Readies our own process, once, with what programs inherit from it. |
//! | `start(command)` | Starts a program, whose two outputs must be piped. |
//! | `read(patience, printed)` | Waits that long for output, and tells whether more may come. |
//! | `status()` | How the program itself has ended, if it has. |
//! | `measure()`, `peak()` | Looks at the group's resident bytes; the most that were seen. |
//! | `least_peak()` | A peak up to this may be ours, and not the program's. |
//! | `end(printed)` | Ends every process, waits until they are gone, and reads the rest. |

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::Group;
#[cfg(windows)]
pub use windows::Group;
