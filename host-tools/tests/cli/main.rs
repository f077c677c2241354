//! The `pocketlud` command, run as its users run it.

mod analysis;
mod device;
mod gdl;
mod generate;
mod ggp;
mod learn;
mod library;
mod matches;
mod puzzles;
mod records;
mod reports;
mod saves;
mod sbg;
mod serve;
mod sim;
mod solve;
mod stored;
mod usage;

use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

fn pocketlud(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pocketlud"));
    command.args(args).env_remove("POCKETLUD_LUDII");
    command.env("POCKETLUD_LEARNT", concat!(env!("CARGO_TARGET_TMPDIR"), "/nothing-learnt"));
    command
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// What a command that must succeed prints.
fn text(args: &[&str]) -> String {
    let output = pocketlud(args).output().unwrap();
    assert!(output.status.success(), "{args:?}: {}", stderr(&output));
    String::from_utf8(output.stdout).unwrap()
}

/// The same, with `--json`.
fn report(args: &[&str]) -> Value {
    serde_json::from_str(&text(&[args, &["--json"]].concat())).unwrap()
}

/// The message of a command that must fail with `status`, and print no report but its error.
fn failure(args: &[&str], status: i32) -> String {
    let output = pocketlud(args).output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{args:?}: {}", stderr(&output));
    if args.contains(&"--json") {
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(stderr(&output).ends_with(&format!("{}\n", report["error"].as_str().unwrap())));
    } else {
        assert_eq!(output.stdout, b"", "{args:?}");
    }
    stderr(&output)
}

/// A computer of its own, which has learnt nothing yet.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The report, or else the error.
    fn run(&self, line: &str) -> Result<Value, String> {
        let mut command = pocketlud(&Vec::from_iter(line.split(' ').chain(["--json"])));
        command.env("POCKETLUD_LEARNT", self.0.path().join("learnt")).current_dir(self.0.path());
        let output = command.output().unwrap();
        let report = serde_json::from_slice(&output.stdout).unwrap();
        if output.status.success() { Ok(report) } else { Err(stderr(&output)) }
    }
}
