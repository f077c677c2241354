//! Lists the files of this folder that hold what was learnt about the bundled games.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=.");
    let folder = env::var("CARGO_MANIFEST_DIR")?;
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension == "learnt" || extension == "puzzles")
    });
    paths.sort();
    let rows: String = paths.iter().map(|path| format!("include_bytes!({path:?}),\n")).collect();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("learnt.rs"), format!("&[{rows}]"))?)
}
