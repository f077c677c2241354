//! The `pocketlud` command, run as its users run it.

mod analysis;
mod device;
mod matches;
mod reports;
mod sbg;
mod serve;
mod sim;
mod solve;
mod usage;

use std::process::{Command, Output};

use serde_json::Value;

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

/// The message of a command that must fail with `status`, and print nothing else.
fn failure(args: &[&str], status: i32) -> String {
    let output = pocketlud(args).output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{args:?}: {}", stderr(&output));
    assert_eq!(output.stdout, b"", "{args:?}");
    stderr(&output)
}
