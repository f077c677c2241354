//! All that is written for a terminal passes through here, so that no description can steer it.

use std::fmt::Display;
use std::io::{self, Write};

use pocketlud_page::text::printable;

/// Writes lines to standard output. Unlike `println!`, it survives a closed pipe.
pub fn print(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(text.to_string().trim_end()))
}

/// Writes lines to standard error. A note that nobody reads is no reason to stop.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}
