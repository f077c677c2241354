//! One writer for a file, and any number of readers: a shard reads what the others have written.

use std::fs::File;
use std::io;
use std::path::Path;

/// Opens or creates the file for this run alone.
///
/// Not for appending, since Windows does not let such a handle shorten the file.
pub(super) fn open(path: &Path) -> io::Result<File> {
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    let taken = || io::Error::other("another run or program is writing to it");
    open_alone(options, path)?.ok_or_else(taken)
}

/// A lock would keep readers out too, so the handle is shared with readers alone.
#[cfg(windows)]
fn open_alone(mut options: std::fs::OpenOptions, path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match options.share_mode(FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        file => file.map(Some),
    }
}

/// A file system that has no locks is still written to.
#[cfg(unix)]
fn open_alone(options: std::fs::OpenOptions, path: &Path) -> io::Result<Option<File>> {
    use std::os::unix::fs::MetadataExt;

    let file = options.open(path)?;
    let is_taken = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    // The run before may have replaced the file between our opening and its letting go.
    let is_replaced = file.metadata()?.ino() != path.metadata()?.ino();
    Ok((!is_taken && !is_replaced).then_some(file))
}

/// A browser has no files.
#[cfg(target_family = "wasm")]
fn open_alone(_: std::fs::OpenOptions, _: &Path) -> io::Result<Option<File>> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Lets go of a file that `change` renames over or removes.
///
/// Windows refuses both while the file is open. For that reason, `change` fails there if another
/// run takes the file first.
pub(super) fn release_for(file: File, change: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let _held = cfg!(unix).then_some(file);
    change()
}
