//! The `pocketlud` command.

mod commands;
mod events;
mod files;
mod flags;
mod learnt;
mod packing;
mod progress;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// Traditional board games, and an opponent for each, on a desktop or a pocket microcontroller
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<commands::Command>,
}

fn main() -> ExitCode {
    match Cli::parse().command.unwrap_or_default().run() {
        Err(error) if !is_closed_pipe(&error) => {
            // With standard error closed too, the status is all that is left to tell.
            let _ = writeln!(io::stderr(), "{error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// A reader such as `head` has all that it wants.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
