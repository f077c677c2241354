//! Lists the files of `games/`, so that adding a game is adding a file.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=games");
    list("games", &[".lud", ".sbg"], "games.rs")?;
    list("games/definitions", &[".def"], "definitions.rs")
}

fn list(folder: &str, endings: &[&str], output: &str) -> Result<(), Box<dyn Error>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        let name = endings.iter().find_map(|ending| file.strip_suffix(ending));
        let name = name.filter(|name| !name.starts_with('.'));
        names.extend(name.map(|name| (name.to_owned(), file.clone())));
    }
    names.sort();
    let row = |(name, file): &(_, _)| format!("embed!({name:?}, {folder:?}, {file:?}),\n");
    let rows: String = names.iter().map(row).collect();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join(output), format!("&[{rows}]"))?)
}
