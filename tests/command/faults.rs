//! Signals, full disks, closed pipes and damaged files, as a running command meets them.
#![cfg(unix)]

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use glyphshade::Picture;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::support::*;

const BATCH: &str = "batch card.toml rows.csv -o 'out/{{#}}.png'";

/// Makes a folder with the template and the rows that `BATCH` names.
fn with_rows(count: usize) -> Folder {
    let card = "canvas = [640, 360]\nbackground = 'linear-gradient(20deg, navy, teal)'\nlayers = [{ text = '{{title}}', style = 'gold' }]";
    Folder::new().with("card.toml", card).with("rows.csv", format!("title\n{}", "Title\n".repeat(count)))
}

/// Returns the names of the files that are not hidden, and asserts that each is a whole picture.
fn pictures(folder: &Folder) -> Vec<String> {
    let names: Vec<_> = folder.list("out").into_iter().filter(|name| !name.starts_with('.')).collect();
    names
        .iter()
        .for_each(|name| assert_eq!(Picture::open(folder.path("out").join(name)).unwrap().width(), 640));
    names
}

#[test]
fn a_killed_batch_leaves_only_whole_files_and_resumes() {
    let folder = with_rows(60);
    let mut child = folder.command(BATCH).spawn().unwrap();
    while folder.list("out").len() < 4 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let done = pictures(&folder).len();
    assert!(said(&folder.ok(&format!("{BATCH} --skip-existing"))).contains(&format!("{done} skipped")));
    assert_eq!(pictures(&folder).len(), 60);
}

/// Sends a signal twice, as `timeout` does.
fn send(signal: i32, child: &Child) {
    let script = format!("kill -{signal} {id}; kill -{signal} {id}", id = child.id());
    Command::new("sh").args(["-c", &script]).status().unwrap();
}

#[test]
fn an_interrupted_batch_reports_its_files_and_leaves_no_hidden_one() {
    for (signal, shard) in [(SIGINT, "1/1"), (SIGTERM, "1/1"), (SIGTERM, "1/2")] {
        let folder = with_rows(100_000);
        let line =
            format!("{BATCH} --jobs 3 --shard {shard} --report report.jsonl --contact-sheet sheet.png");
        let mut child = folder.command(&line).stderr(Stdio::piped()).spawn().unwrap();
        while folder.list("out").len() < 4 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        send(signal, &child);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal), "{}", said(&output));

        let written = pictures(&folder);
        assert_eq!(folder.list("out"), written);
        assert_eq!(folder.list(""), ["card.toml", "out", "report.jsonl", "rows.csv", "sheet.png"]);
        let report = std::fs::read_to_string(folder.path("report.jsonl")).unwrap();
        assert_eq!(report.lines().count(), written.len());
        assert!(written.iter().all(|name| report.contains(&format!("\"out/{name}\""))));
        assert!(said(&output).ends_with("; interrupted\n"), "{}", said(&output));
    }
}

#[test]
fn a_signal_ends_a_command_that_is_stuck_on_its_output() {
    let folder = Folder::new();
    let line = "text a --canvas 900x900 --format pam -o /dev/stdout";
    let mut child = folder.command(line).stdout(Stdio::piped()).spawn().unwrap();
    // The picture is larger than the pipe, whose reader stays open and reads no more.
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 100]).unwrap();
    send(SIGTERM, &child);
    assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM));
}

#[test]
fn a_disk_that_fills_in_mid_file_leaves_nothing_behind() {
    let folder = with_rows(2);
    let script = format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {BATCH}");
    assert_fails(
        &Command::new("sh").args(["-c", &script, BINARY]).current_dir(folder.path("")).output().unwrap(),
        1,
        "cannot write out/1.png: File too large",
    );
    assert!(folder.list("out").is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_device_and_a_folder_that_cannot_be_written_are_named() {
    assert_fails(&Folder::new().run("text a --format png -o /dev/full"), 1, "No space left");
    // Not even root may make a file here.
    assert_fails(&Folder::new().run("text a -o /proc/self/a.png"), 1, "cannot write /proc/self/a.png");
}

#[test]
fn a_closed_pipe_stops_the_batch_with_a_message() {
    let folder = with_rows(500);
    let mut child = folder
        .command("batch card.toml rows.csv -o - --format pam")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert_fails(&child.wait_with_output().unwrap(), 1, "cannot write row 1: Broken pipe");
}

#[test]
#[cfg(target_os = "linux")]
fn a_damaged_system_font_breaks_no_job_that_does_not_use_it() {
    let thai = std::fs::read(repository("tests/fonts/Thai.ttf")).unwrap();
    let folder = Folder::new()
        .with("a-junk.ttf", "junk")
        .with("b-cut.ttf", &thai[..thai.len() - 300])
        .with("c-whole.ttf", &thai);
    let config = format!("<fontconfig><dir>{}</dir></fontconfig>", folder.path("").display());
    let folder = folder.with("fonts.conf", config).with("scene.toml", "layers = [{ text = 'Hi โลก' }]");
    let output = folder
        .command("measure scene.toml")
        .env("FONTCONFIG_FILE", folder.path("fonts.conf"))
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("Noto Sans Thai"), "{}", said(&output));
}
