//! CSV files that survive a kill, and whose first line tells them from any other file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;

/// A row of such a file.
pub(crate) trait Row: Serialize + DeserializeOwned {
    /// The lines before the rows. The last names the columns.
    const HEAD: &[&str];
}

fn head<R: Row>() -> String {
    R::HEAD.iter().map(|line| format!("{line}\n")).collect()
}

fn lines<R: Row>(rows: impl IntoIterator<Item = R>) -> io::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    writer.into_inner().map_err(|error| error.into_error())
}

/// The file up to the end of its last whole line, since a kill can cut a line short.
/// A file that does not exist is empty.
fn whole_lines<R: Row>(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        bytes => bytes.map_err(|error| Error::in_file(path, error))?,
    };
    let format = R::HEAD[0];
    let first_line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    if first_line.trim_ascii() != format.as_bytes() && !format.as_bytes().starts_with(&bytes) {
        let cause =
            format!("it does not start with `{format}`: it is another file, or of another version");
        return Err(Error::in_file(path, cause));
    }
    bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    Ok(bytes)
}

/// The rows of a file, or of several that were joined end to end.
pub(crate) fn read<R: Row>(path: &Path) -> Result<Vec<R>, Error> {
    let bytes = whole_lines::<R>(path)?;
    // A head's lines become empty ones, so that errors give the right line numbers.
    let is_head = |line: &[u8]| R::HEAD.iter().any(|head| head.as_bytes() == line.trim_ascii());
    let lines =
        bytes.split(|&byte| byte == b'\n').map(|line| if is_head(line) { &[] } else { line });
    let bytes = Vec::from_iter(lines).join(&b'\n');
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]);
    reader.deserialize().collect::<Result<_, _>>().map_err(|error| Error::in_file(path, error))
}

/// Replaces the file in one step, so that a kill leaves either the old or the new.
pub(crate) fn write<R: Row>(path: &Path, rows: impl IntoIterator<Item = R>) -> Result<(), Error> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(".draft");
    let write = || {
        fs::write(&draft, [head::<R>().into_bytes(), lines(rows)?].concat())?;
        fs::rename(&draft, path)
    };
    write().map_err(|error| Error::in_file(path, error))
}

/// The end of a file. It is locked, so that no other run writes there or merges it away.
pub(crate) struct Appender<R> {
    path: PathBuf,
    file: File,
    rows: PhantomData<fn(R)>,
}

impl<R: Row> Appender<R> {
    pub(crate) fn open(path: PathBuf) -> Result<Self, Error> {
        let failure = |error| Error::in_file(&path, error);
        if path.exists() && !path.is_file() {
            return Err(Error::in_file(&path, "it is not a plain file"));
        }
        let mut file =
            File::options().create(true).read(true).append(true).open(&path).map_err(failure)?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::in_file(&path, "another run is writing to it"));
        }
        let has_rows = !read::<R>(&path)?.is_empty();
        let keep = if has_rows { whole_lines::<R>(&path)?.len() } else { 0 };
        file.set_len(keep as u64).map_err(failure)?;
        if !has_rows {
            file.write_all(head::<R>().as_bytes()).map_err(failure)?;
        }
        Ok(Self { path, file, rows: PhantomData })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// One write for each line, so that threads do not mix theirs.
    pub(crate) fn append(&self, row: R) -> Result<(), Error> {
        lines([row])
            .and_then(|line| (&self.file).write_all(&line))
            .map_err(|error| Error::in_file(&self.path, error))
    }
}
