//! Putting off Ctrl-C and SIGTERM while files are written, so that no hidden partial file is left.
//!
//! The process still ends by the signal that it got, which tells a shell to stop its script too. A second
//! signal does not hurry it, because tools such as `timeout` send theirs twice. A time limit does that job.

use std::ffi::c_int;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// This is how often the thread that keeps the time limit looks for a signal.
const POLL: Duration = Duration::from_millis(100);

/// This is time enough to write one picture's file, and short enough that Ctrl-C stops a slow encoder.
pub const GRACE_FOR_A_FILE: Duration = Duration::from_secs(1);

/// While this is true, a signal ends the process at once.
static ENDS_AT_ONCE: AtomicBool = AtomicBool::new(true);

/// This holds the number of the signal that was put off, or 0 before there is one.
static RECEIVED: AtomicUsize = AtomicUsize::new(0);

/// Runs `work`. If a signal comes meanwhile, the process ends when `work` returns, or after `grace` at most.
pub fn deferred<T>(grace: Duration, work: impl FnOnce() -> T) -> T {
    install_handlers();
    // Nothing is sent. Dropping the sender tells the thread that the work is over.
    let (working, work_ended) = channel::<()>();
    let time_limit = std::thread::Builder::new().spawn(move || {
        let mut deadline = None;
        while work_ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            if is_pending() && Instant::now() >= *deadline.get_or_insert_with(|| Instant::now() + grace) {
                end_by_signal();
            }
        }
    });
    // With no thread to keep the time limit, work that is stuck could not be stopped.
    ENDS_AT_ONCE.store(time_limit.is_err(), Ordering::SeqCst);
    let result = work();
    ENDS_AT_ONCE.store(true, Ordering::SeqCst);
    drop(working);
    if is_pending() {
        end_by_signal();
    }
    result
}

/// Tells whether a signal has been put off, so that long work can stop early.
pub fn is_pending() -> bool {
    RECEIVED.load(Ordering::SeqCst) != 0
}

fn install_handlers() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            // If the system refuses a handler, the signal ends the process at once, as it does by default.
            let _ = flag::register_conditional_default(signal, &ENDS_AT_ONCE)
                .and_then(|_| flag::register_usize(signal, &RECEIVED, signal as usize));
        }
    });
}

fn end_by_signal() -> ! {
    let signal = RECEIVED.load(Ordering::SeqCst) as c_int;
    // A container's first process cannot be ended by its own signal, so it exits with the code that a shell
    // would show.
    if std::process::id() != 1 {
        let _ = low_level::emulate_default_handler(signal);
    }
    std::process::exit(128 + signal)
}
