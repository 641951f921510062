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

/// Lets an editor finish the steps of one save.
const SETTLE: Duration = Duration::from_millis(20);

/// Network folders give no events, nor do folders that are yet to be made.
const POLL: Duration = Duration::from_millis(500);

/// A file's size and time, if it is there.
type Version = Option<(u64, Option<SystemTime>)>;

fn version(file: &Path) -> Version {
    file.metadata().ok().map(|found| (found.len(), found.modified().ok()))
}

struct Files {
    versions: BTreeMap<PathBuf, Version>,
    folders: BTreeSet<PathBuf>,
    watcher: RecommendedWatcher,
    events: Receiver<()>,
}

impl Files {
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

    /// A file that is known already keeps the version that it had before it was read.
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

/// Runs until the process is stopped. `draw` gives the files that it read, beside those that are `named`.
pub fn run(
    named: &[PathBuf],
    output: &Path,
    mut draw: impl FnMut() -> Result<Vec<PathBuf>, Failure>,
) -> Result<(), Failure> {
    let (mut files, mut reported) = (Files::new()?, None);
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
                say(format!("error: {}", crate::hints::describe(&failure)));
                reported = Some(failure.to_string());
            }
        }
        // A scene that fails does not tell which files it wanted, so it is tried again, in a tenth of the time.
        let retry = start + start.elapsed() * 10;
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
