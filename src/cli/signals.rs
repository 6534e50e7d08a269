//! What Ctrl-C, SIGTERM and SIGHUP do. The first stops the work, if there is any; another ends the printing.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Once};
use std::thread;
use std::time::Duration;

use signal_hook::{consts, flag, low_level};

use super::note;

pub const CUT_SHORT: &str = "interrupted while printing; the output is cut short";

#[cfg(unix)]
const STOPPING: [c_int; 3] = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP];
#[cfg(not(unix))]
const STOPPING: [c_int; 2] = [consts::SIGINT, consts::SIGTERM];

/// `timeout` signals a process and then its group. Signals as close as this count as one.
const SAME_SIGNAL: Duration = Duration::from_millis(50);
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// How often an interrupted printing may be seen to go on before it counts as blocked.
const LOOKS_UNTIL_BLOCKED: u32 = 4;

/// A signal has come that did not serve to stop the work.
static PENDING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static PRINTING: AtomicBool = AtomicBool::new(false);

/// Takes the signals over, except those ignored from the start, as under `nohup`.
pub fn catch() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for signal in STOPPING.into_iter().filter(|&signal| !is_ignored(signal)) {
            for raised in [&PENDING, &SIGNALLED] {
                flag::register(signal, Arc::clone(raised)).expect("these signals can be caught");
            }
        }
        // Past `ulimit -f` a write then fails as on a full disk, where this signal would kill.
        #[cfg(unix)]
        flag::register(consts::SIGXFSZ, Arc::default()).expect("this signal can be caught");
        // Without memory for a thread, everything else still works.
        let _ = thread::Builder::new().spawn(end_blocked_printing);
    });
}

/// Whether a signal asks the work to stop. The caller then does, so that signal leaves the printing alone.
pub fn stops_work() -> bool {
    static ONCE: Once = Once::new();
    let signalled = SIGNALLED.load(SeqCst);
    if signalled && !PRINTING.load(SeqCst) {
        ONCE.call_once(|| {
            thread::sleep(SAME_SIGNAL);
            PENDING.store(false, SeqCst);
        });
    }
    signalled
}

/// Whether a signal asks the printing to end.
pub fn is_pending() -> bool {
    PENDING.load(SeqCst)
}

/// Runs `print`. If a signal finds it blocked, the process ends with status 1.
pub fn while_printing<T>(print: impl FnOnce() -> T) -> T {
    catch();
    PRINTING.store(true, SeqCst);
    let result = print();
    PRINTING.store(false, SeqCst);
    result
}

fn end_blocked_printing() {
    let mut looks = 0;
    while looks < LOOKS_UNTIL_BLOCKED {
        thread::sleep(BETWEEN_LOOKS);
        looks = if PRINTING.load(SeqCst) && is_pending() {
            looks + 1
        } else {
            0
        };
    }
    note!("error: {CUT_SHORT}");
    fail_at_once();
}

/// An ordinary exit would flush standard output, and so wait for a reader again.
pub fn fail_at_once() -> ! {
    low_level::exit(1)
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no crate offers this query as a safe function")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only fills in the current one.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}
