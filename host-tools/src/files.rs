//! The files that reports write, none of which replaces another unasked.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use crate::packing::{output, write_file};

/// The page that a command writes on request.
#[derive(Args)]
pub struct FileFlags {
    /// Write a report with plots, as one page that needs no other file
    #[arg(long, value_name = "FILE.html", value_parser = output(&["html", "htm"]))]
    html: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

impl FileFlags {
    /// Fails now, before the long work, if the page or one of `others` could not be written.
    pub fn check<'a>(&'a self, others: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        for path in self.html.iter().chain(others) {
            let has_folder = Path::new(".").join(path).parent().is_some_and(Path::is_dir);
            ensure!(has_folder, "{}: there is no such folder to write it in", path.display());
            self.check_free(path)?;
        }
        Ok(())
    }

    /// Fails if something is there that may not be replaced.
    pub fn check_free(&self, path: &Path) -> Result<()> {
        ensure_free(path, self.force)
    }

    /// Writes a file, if a path is given.
    pub fn write(&self, path: Option<&PathBuf>, text: impl FnOnce() -> String) -> Result<()> {
        let Some(path) = path else { return Ok(()) };
        self.check_free(path)?;
        write_file(path, text().as_bytes())
    }

    /// Writes the page, if it is wanted.
    pub fn write_html(&self, html: impl FnOnce() -> String) -> Result<()> {
        self.write(self.html.as_ref(), html)
    }
}

/// Fails if something is at `path`, unless the user asked to `force` the writing.
pub fn ensure_free(path: &Path, force: bool) -> Result<()> {
    let is_free = force || path.symlink_metadata().is_err();
    ensure!(is_free, "{}: it exists already\nhelp: --force replaces it", path.display());
    Ok(())
}
