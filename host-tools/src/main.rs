//! The `pocketlud` command.

mod batch;
mod commands;
mod events;
mod files;
mod flags;
mod learnt;
mod packing;
mod progress;
mod puzzles;
mod record;
mod site;
mod studies;
mod terminal;

use std::process::ExitCode;
use std::{env, io};

use clap::Parser;
use pocketlud_arena::guard;
use serde_json::json;

/// Traditional board games, and an opponent for each, on a desktop or a pocket microcontroller
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<commands::Command>,
}

const FAILURE: u8 = 1;
const BAD_USAGE: u8 = 2;
/// What Rust gives any program that panics.
const PANIC: u8 = 101;

fn main() -> ExitCode {
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command.unwrap_or_default(),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => return fail(error.to_string().trim_end(), BAD_USAGE),
    };
    match guard(|| command.run()) {
        Ok(Err(error)) if error.is::<clap::Error>() => fail(&error.to_string(), BAD_USAGE),
        Ok(Err(error)) if !is_closed_pipe(&error) => fail(&format!("{error:#}"), FAILURE),
        Ok(_) => ExitCode::SUCCESS,
        Err(panic) => fail(&panic.to_string(), PANIC),
    }
}

fn fail(message: &str, status: u8) -> ExitCode {
    terminal::note(message);
    // Bad usage leaves no parsed flags to ask.
    if env::args_os().take_while(|word| word != "--").any(|word| word == "--json") {
        // With the output closed, the status is all that is left to tell.
        let _ = terminal::print(json!({ "error": message }));
    }
    status.into()
}

/// A reader such as `head` has all that it wants.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
