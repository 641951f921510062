//! `render --watch`: drawing again whenever a file that the scene reads changes.
//!
//! Events only wake the loop, and the files' sizes and times decide. Folders are watched in place of files, since
//! many editors save by renaming a new file over the old one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant, SystemTime};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::console::{Failure, say};
use crate::hints::describe;

/// The loop waits this long after an event, so that an editor can finish the steps of one save.
const SETTLE: Duration = Duration::from_millis(20);

/// The files are also checked this often, because network folders give no events, and nor do folders that are
/// yet to be made.
const POLL: Duration = Duration::from_millis(500);

/// A scene that fails does not tell which files it wanted, so it is tried again even if nothing has changed.
/// The tries start this many times their own duration apart, which keeps the processor mostly idle.
const RETRY_SPACING: u32 = 10;

/// A file's size in bytes and the time of its last change, if the file exists.
type Version = Option<(u64, Option<SystemTime>)>;

fn version(file: &Path) -> Version {
    file.metadata().ok().map(|found| (found.len(), found.modified().ok()))
}

struct WatchedFiles {
    /// This holds each file's version when it was last looked at.
    versions: BTreeMap<PathBuf, Version>,
    /// These folders have been given to the watcher.
    folders: BTreeSet<PathBuf>,
    watcher: RecommendedWatcher,
    events: Receiver<()>,
}

impl WatchedFiles {
    fn new() -> Result<Self, Failure> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reading a file is an event too.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = sender.send(());
            }
        });
        let watcher = watcher.map_err(|cause| format!("cannot watch for changes: {cause}"))?;
        Ok(Self { versions: BTreeMap::new(), folders: BTreeSet::new(), watcher, events })
    }

    /// Starts to watch the files. A file that is known already keeps the version that it had before it was
    /// read, so that a change during drawing is not missed.
    fn add(&mut self, files: &[PathBuf]) {
        for file in files {
            self.versions.entry(file.clone()).or_insert_with(|| version(file));
            // A link can be replaced, and so can its target.
            for path in [std::path::absolute(file), file.canonicalize()].into_iter().flatten() {
                let Some(folder) = path.parent().filter(|folder| !self.folders.contains(*folder)) else {
                    continue;
                };
                if self.watcher.watch(folder, RecursiveMode::NonRecursive).is_ok() {
                    self.folders.insert(folder.into());
                }
            }
        }
    }

    /// Waits for an event or the next poll, and tells whether a file has changed.
    fn wait(&mut self) -> bool {
        if self.events.recv_timeout(POLL).is_ok() {
            std::thread::sleep(SETTLE);
            self.events.try_iter().for_each(drop);
        }
        let mut changed = false;
        for (file, known) in &mut self.versions {
            let now = version(file);
            changed |= std::mem::replace(known, now) != now;
        }
        changed
    }
}

/// Runs until the process is stopped. `named` are the files on the command line, and `draw` returns the other
/// files that it read.
pub fn run(
    named: &[PathBuf],
    output: &Path,
    mut draw: impl FnMut() -> Result<Vec<PathBuf>, Failure>,
) -> Result<(), Failure> {
    let mut files = WatchedFiles::new()?;
    // This holds the last failure's message until something changes, so that a retry does not repeat it.
    let mut reported = None;
    files.add(named);
    loop {
        let start = Instant::now();
        match draw() {
            Ok(read) => {
                files.versions.retain(|file, _| named.contains(file) || read.contains(file));
                files.add(&read);
                reported = None;
                say(format!(
                    "drew {} in {} ms; watching for changes",
                    output.display(),
                    start.elapsed().as_millis()
                ));
            }
            Err(failure) if reported == Some(failure.to_string()) => {}
            Err(failure) => {
                say(format!("error: {}", describe(&failure)));
                reported = Some(failure.to_string());
            }
        }
        let retry = start + start.elapsed() * RETRY_SPACING;
        loop {
            if files.wait() {
                reported = None;
                break;
            }
            if reported.is_some() && Instant::now() >= retry {
                break;
            }
        }
    }
}
