//! `pocketlud-web-bindgen FOLDER MODULE.wasm...`
//!
//! wasm-bindgen's own command would have to be installed, in just the version of the lock file.

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut paths = std::env::args_os().skip(1);
    let folder = paths.next().context("name a folder, and then the modules")?;
    paths.try_for_each(|module| {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(false);
        bindgen.remove_name_section(true).generate(&folder)
    })
}
