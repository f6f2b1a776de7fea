//! Puts off the signals that end the program, while there is something to clean up.

use signal_hook::consts::signal;
use signal_hook::{flag, low_level};
use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};

#[cfg(unix)]
const ENDING: &[c_int] =
    &[signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT, signal::SIGXFSZ];
#[cfg(windows)]
const ENDING: &[c_int] = &[signal::SIGINT];

/// While this lives, a signal is only noted. It takes effect when this is dropped.
/// There must not be two at once.
pub struct Held(&'static Flags);

#[derive(Default)]
struct Flags {
    takes_effect: Arc<AtomicBool>,
    /// The last signal, or 0.
    arrived: Arc<AtomicUsize>,
}

impl Held {
    pub fn new() -> io::Result<Held> {
        static FLAGS: OnceLock<Flags> = OnceLock::new();
        let is_first = FLAGS.get().is_none();
        let held = Held(FLAGS.get_or_init(Flags::default));
        held.0.takes_effect.store(false, SeqCst);
        for &signal in ENDING.iter().filter(|_| is_first) {
            #[cfg(unix)]
            if is_ignored(signal) {
                continue;
            }
            flag::register_usize(signal, Arc::clone(&held.0.arrived), signal as usize)?;
            flag::register_conditional_default(signal, Arc::clone(&held.0.takes_effect))?;
        }
        Ok(held)
    }

    pub fn has_arrived(&self) -> bool {
        self.0.arrived.load(SeqCst) != 0
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.0.takes_effect.store(true, SeqCst);
        if let signal @ 1.. = self.0.arrived.load(SeqCst) {
            // It fails only for a signal that it does not know.
            let _ = low_level::emulate_default_handler(signal as c_int);
        }
    }
}

/// A signal that we were started to ignore, as under `nohup`, stays ignored.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no crate reads a signal's action without setting it")]
fn is_ignored(signal: c_int) -> bool {
    use nix::libc;
    // SAFETY: all zeros is a `sigaction`, and with no new action the call only writes that.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// Where an allocation cannot report that it was refused, as inside another crate, Rust says so
/// and aborts. On Unix, this makes that an ordinary exit.
pub fn exit_on_abort(status: u8) {
    let always = Arc::new(AtomicBool::new(true));
    let _ = flag::register_conditional_shutdown(signal::SIGABRT, status.into(), always);
}
