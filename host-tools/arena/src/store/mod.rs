//! CSV files of results that survive a kill and a spreadsheet, and that no two runs write at once.

pub(crate) mod cells;
mod format;
mod lock;

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

pub use self::cells::Cells;
use self::format::Contents;
pub use self::format::Row;
use crate::Error;

/// The rows of a file, or of several that were joined end to end. A missing file has none.
pub fn read<R: Row>(path: &Path) -> Result<Vec<R>, Error> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        bytes => bytes.map_err(|error| Error::in_file(path, error))?,
    };
    Ok(Contents::parse(&bytes).map_err(|cause| Error::in_file(path, cause))?.rows)
}

/// A file that no other run writes or merges away, and what it held. Opening changes no byte.
pub struct Locked<R> {
    path: PathBuf,
    file: File,
    contents: Contents<R>,
}

impl<R: Row> Locked<R> {
    /// Opens or creates the file.
    pub fn open(path: PathBuf) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let file =
            lock::open(&path).and_then(|mut file| file.read_to_end(&mut bytes).map(|_| file));
        let file = file.map_err(|error| Error::in_file(&path, error))?;
        let contents = Contents::parse(&bytes).map_err(|cause| Error::in_file(&path, cause))?;
        Ok(Self { path, file, contents })
    }

    /// What it held.
    pub fn rows(&self) -> &[R] {
        &self.contents.rows
    }

    /// Replaces the file in one step, so that a kill leaves either the old or the new.
    pub fn replace(self, rows: impl IntoIterator<Item = R>) -> Result<(), Error> {
        replace(&self.path, self.file, rows)
    }

    /// Deletes the file.
    pub fn remove(self) -> Result<(), Error> {
        lock::release_for(self.file, || fs::remove_file(&self.path))
            .map_err(|error| Error::in_file(&self.path, error))
    }

    /// Drops a line that a kill cut short, and spells the file our way if a spreadsheet saved it.
    pub fn into_appender(self) -> Result<Appender<R>, Error> {
        let Self { path, mut file, contents } = self;
        let Some(kept) = contents.appendable_bytes else {
            replace(&path, file, contents.rows)?;
            return Self::open(path)?.into_appender();
        };
        let head = if kept == 0 { format::head::<R>() } else { String::new() };
        file.set_len(kept as u64)
            .and_then(|()| file.seek(io::SeekFrom::End(0)))
            .and_then(|_| file.write_all(head.as_bytes()))
            .map_err(|error| Error::in_file(&path, error))?;
        Ok(Appender { path, file: Mutex::new(file), rows: PhantomData })
    }
}

fn replace<R: Row>(
    path: &Path,
    file: File,
    rows: impl IntoIterator<Item = R>,
) -> Result<(), Error> {
    let draft = path.with_extension(format!("{}.draft", std::process::id()));
    let write = || {
        let mut new = File::create(&draft)?;
        new.write_all(&[format::head::<R>().into_bytes(), format::lines(rows)?].concat())?;
        new.sync_all()
    };
    write()
        .and_then(|()| lock::release_for(file, || fs::rename(&draft, path)))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
        .map_err(|error| Error::in_file(path, error))
}

/// The end of a [`Locked`] file.
pub struct Appender<R> {
    path: PathBuf,
    file: Mutex<File>,
    rows: PhantomData<fn(R)>,
}

impl<R: Row> Appender<R> {
    /// Adds a row at once.
    pub fn append(&self, row: R) -> Result<(), Error> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        format::lines([row])
            .and_then(|line| file.write_all(&line))
            .map_err(|error| Error::in_file(&self.path, error))
    }

    /// [Replaces](Locked::replace) the file.
    pub fn replace(self, rows: impl IntoIterator<Item = R>) -> Result<(), Error> {
        replace(&self.path, self.file.into_inner().unwrap_or_else(PoisonError::into_inner), rows)
    }
}
