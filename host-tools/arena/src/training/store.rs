//! CSV files whose first line names their format and its version.

use std::path::Path;
use std::{fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;

/// A row of such a file.
pub(super) trait Row: Serialize + DeserializeOwned {
    /// The first line, and then the names of the columns.
    const HEAD: [&str; 2];
}

/// The first two lines.
pub(super) fn head<R: Row>() -> String {
    R::HEAD.map(|line| format!("{line}\n")).concat()
}

/// The lines of these rows.
pub(super) fn lines<R: Row>(rows: impl IntoIterator<Item = R>) -> io::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    writer.into_inner().map_err(|error| error.into_error())
}

/// The file up to the end of its last whole line, since a kill can cut a line short.
/// A file that does not exist is empty.
pub(super) fn whole_lines<R: Row>(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        bytes => bytes.map_err(|error| Error::in_file(path, error))?,
    };
    let [format, _] = R::HEAD;
    if first_line(&bytes).trim_ascii() != format.as_bytes()
        && !format.as_bytes().starts_with(&bytes)
    {
        let cause =
            format!("it does not start with `{format}`: it is another file, or of another version");
        return Err(Error::in_file(path, cause));
    }
    bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    Ok(bytes)
}

fn first_line(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == b'\n').next().unwrap_or_default()
}

pub(super) fn read<R: Row>(path: &Path) -> Result<Vec<R>, Error> {
    let bytes = whole_lines::<R>(path)?;
    // The first line becomes an empty one, so that errors give the right line numbers.
    let rows = csv::Reader::from_reader(&bytes[first_line(&bytes).len()..])
        .deserialize()
        .collect::<Result<_, _>>();
    rows.map_err(|error| Error::in_file(path, error))
}

/// Replaces the file in one step, so that a kill leaves either the old or the new.
pub(super) fn write<R: Row>(path: &Path, rows: impl IntoIterator<Item = R>) -> Result<(), Error> {
    let draft = path.with_extension("draft");
    let write = || {
        fs::write(&draft, [head::<R>().into_bytes(), lines(rows)?].concat())?;
        fs::rename(&draft, path)
    };
    write().map_err(|error| Error::in_file(path, error))
}
