//! Lists the files of `games/`, so that adding a game is adding a file.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=games");
    list("games", ".lud", "games.rs")?;
    list("games/definitions", ".def", "definitions.rs")
}

fn list(folder: &str, ending: &str, output: &str) -> Result<(), Box<dyn Error>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        let name = file.strip_suffix(ending).filter(|name| !name.starts_with('.'));
        names.extend(name.map(str::to_owned));
    }
    names.sort();
    let row = |name| format!("embed!({name:?}, \"/{folder}/{name}{ending}\"),\n");
    let rows: String = names.iter().map(row).collect();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join(output), format!("&[{rows}]"))?)
}
