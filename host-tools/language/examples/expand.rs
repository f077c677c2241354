//! Prints descriptions with their options, definitions and ranges written out.
//!
//! `cargo run -p pocketlud-language --example expand -- [FILE...]` uses the Ludii that
//! `POCKETLUD_LUDII` names. With no file it expands every game there.

use std::process::ExitCode;

use pocketlud_language::{Description, Library, Report, Source, Variant};

fn main() -> Result<ExitCode, Report> {
    let library =
        std::env::var_os("POCKETLUD_LUDII").map(Library::open).transpose()?.unwrap_or_default();
    let mut sources: Vec<_> = std::env::args_os().skip(1).map(Source::read).collect();
    if sources.is_empty() {
        sources = library.games().iter().map(|name| library.find_game(name)).collect();
    }
    let mut status = ExitCode::SUCCESS;
    for source in sources {
        match source.and_then(|source| Description::expand(&source, &library, &Variant::default()))
        {
            Ok(description) => println!("{}", description.game()),
            Err(report) => {
                eprintln!("{report}");
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}
