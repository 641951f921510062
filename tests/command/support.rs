//! Running the command in a folder of its own.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use glyphshade::Picture;

pub const BINARY: &str = env!("CARGO_BIN_EXE_glyphshade");

/// Returns the path of a file in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A temporary folder, which is the command's working folder.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Makes a folder that holds copies of these folders of the repository.
    pub fn holding(folders: &[&str]) -> Self {
        fn copy(from: &Path, to: &Path) {
            std::fs::create_dir_all(to).unwrap();
            for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
                let to = to.join(entry.file_name());
                if entry.path().is_dir() {
                    copy(&entry.path(), &to)
                } else {
                    std::fs::copy(entry.path(), to).unwrap();
                }
            }
        }
        let folder = Self::new();
        folders.iter().for_each(|name| copy(&repository(name), &folder.path(name)));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Adds a file, or replaces it.
    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Prepares a call of the command. `line` holds the arguments, quoted as for a shell.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.current_dir(self.0.path()).args(shlex::split(line).unwrap());
        command
    }

    pub fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// Runs the command, and asserts that it succeeds.
    #[track_caller]
    pub fn ok(&self, line: &str) -> Output {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", said(&output));
        output
    }

    /// Runs the command with `-o -`, and decodes the picture that it prints.
    pub fn picture(&self, line: &str) -> Picture {
        Picture::decode(&self.ok(&format!("{line} -o -")).stdout).unwrap()
    }

    /// Returns the sorted names in a folder, hidden ones too. A folder that does not exist has none.
    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(name)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// Returns what the command wrote to standard error.
pub fn said(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

/// Asserts that the command ended with this exit code, and that its message contains `words`.
#[track_caller]
pub fn assert_fails(output: &Output, code: i32, words: &str) {
    assert!(
        output.status.code() == Some(code) && said(output).contains(words),
        "{:?}: {}",
        output.status,
        said(output)
    );
}
