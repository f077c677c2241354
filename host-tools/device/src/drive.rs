//! The USB drive that a chip shows while it is in its bootloader.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use crate::{Board, Chip, Uf2};

const INFO_FILE: &str = "INFO_UF2.TXT";
/// So much is flushed at a time, so that progress is the device's and not a cache's.
const CHUNK_BYTES: usize = 128 << 10;
/// The boot ROM restarts 1 s after the last block, and the system takes a while to notice.
const RESTART_POLLS: usize = 50;
const POLL: Duration = Duration::from_millis(100);

/// Why a device was not flashed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DriveError {
    /// No bootloader is mounted.
    #[error("no {} drive is mounted", .0.drive_name())]
    NotFound(Chip),
    /// More than one is.
    #[error("there are several {} drives; choose one with --drive: {}", .0.drive_name(), list(.1))]
    Several(Chip, Vec<PathBuf>),
    /// The given path is not a folder.
    #[error("{} is not a folder", .0.display())]
    NotAFolder(PathBuf),
    /// The given folder is the bootloader of a chip that no board has.
    #[error("{} is the bootloader of another chip than the {}", .0.display(), .1)]
    OtherChip(PathBuf, Chip),
    /// The drive is that of the other boards' chip, which would ignore the file.
    #[error(
        "{} is the bootloader of an {found}, but {board} has an {}\nhelp: for an {found}, use --board {}",
        path.display(), board.chip(), Board::names_with(*found)
    )]
    WrongChip {
        /// Where the drive is mounted.
        path: PathBuf,
        /// The drive's chip.
        found: Chip,
        /// The board that was asked for.
        board: Board,
    },
    /// The copy failed.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file on the drive.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The drive went away before it had the whole file.
    #[error("{} went away during the copy: check the cable, and flash again", .0.display())]
    Unplugged(PathBuf),
}

/// What is known of a copy that met no error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// The bootloader took every block, and then its drive went away, as it does in a restart.
    Restarted,
    /// Its drive stayed. One that was mounted by hand may outlast the restart.
    Unconfirmed,
    /// The folder is not a bootloader's.
    OrdinaryFolder,
}

fn list(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ")
}

/// A folder that takes a UF2.
#[derive(Debug, PartialEq, Eq)]
pub struct Drive {
    folder: PathBuf,
    is_bootloader: bool,
}

impl Drive {
    /// The one bootloader of the chip of `board` that is mounted on this computer.
    pub fn find(board: Board) -> Result<Self, DriveError> {
        Self::among(mount_points(), board)
    }

    /// The one bootloader of the chip of `board` among `folders`.
    pub fn among(
        folders: impl IntoIterator<Item = PathBuf>,
        board: Board,
    ) -> Result<Self, DriveError> {
        let chips: BTreeMap<PathBuf, Chip> = folders
            .into_iter()
            .filter_map(|folder| chip_of(&read_info(&folder)?).map(|chip| (folder, chip)))
            .collect();
        let mut found: Vec<_> =
            chips.keys().filter(|&path| chips[path] == board.chip()).cloned().collect();
        match (found.len(), chips.into_iter().next()) {
            (0, None) => Err(DriveError::NotFound(board.chip())),
            (0, Some((path, found))) => Err(DriveError::WrongChip { path, found, board }),
            (1, _) => Ok(Self { folder: found.remove(0), is_bootloader: true }),
            _ => Err(DriveError::Several(board.chip(), found)),
        }
    }

    /// A folder that the user chose. Any will do but another chip's bootloader.
    pub fn at(folder: &Path, board: Board) -> Result<Self, DriveError> {
        match read_info(folder).as_deref().map(chip_of) {
            Some(None) => Err(DriveError::OtherChip(folder.into(), board.chip())),
            Some(Some(found)) if found != board.chip() => {
                Err(DriveError::WrongChip { path: folder.into(), found, board })
            }
            known if folder.is_dir() => {
                Ok(Self { folder: folder.into(), is_bootloader: known.is_some() })
            }
            _ => Err(DriveError::NotAFolder(folder.into())),
        }
    }

    /// Where it is mounted.
    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// Copies `uf2` to the drive, and tells `progress` each further share that has arrived.
    pub fn write(&self, uf2: &Uf2, progress: impl Fn(f64)) -> Result<Delivery, DriveError> {
        let (path, bytes) = (self.folder.join("pocketlud.uf2"), uf2.to_bytes());
        let is_gone = || self.is_bootloader && read_info(&self.folder).is_none();
        let unplugged = || DriveError::Unplugged(self.folder.clone());
        let failure = |cause| match is_gone() {
            true => unplugged(),
            false => DriveError::Write { path: path.clone(), cause },
        };
        let mut file = File::create(&path).map_err(failure)?;
        for chunk in bytes.chunks(CHUNK_BYTES) {
            if is_gone() {
                return Err(unplugged());
            }
            // The restart comes too late to fail even the last flush.
            file.write_all(chunk).and_then(|()| file.sync_all()).map_err(failure)?;
            progress(chunk.len() as f64 / bytes.len() as f64);
        }
        drop(file);
        if !self.is_bootloader {
            return Ok(Delivery::OrdinaryFolder);
        }
        let goes = (0..RESTART_POLLS).any(|_| {
            thread::sleep(POLL);
            is_gone()
        });
        Ok(if goes { Delivery::Restarted } else { Delivery::Unconfirmed })
    }
}

/// `None` if the folder is no UF2 bootloader at all.
fn read_info(folder: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(folder.join(INFO_FILE)).ok()?).into())
}

fn chip_of(info: &str) -> Option<Chip> {
    Chip::ALL.into_iter().find(|chip| info.contains(chip.drive_name()))
}

fn mount_points() -> Vec<PathBuf> {
    if cfg!(windows) {
        // A: and B: are floppy drives, which are slow to say that they are empty.
        ('C'..='Z').map(|letter| format!("{letter}:\\").into()).collect()
    } else if let Ok(table) = fs::read("/proc/mounts") {
        fat_mounts(&String::from_utf8_lossy(&table))
    } else {
        let volumes = ["/Volumes", "/media"].into_iter().flat_map(fs::read_dir).flatten().flatten();
        volumes.map(|volume| volume.path()).collect()
    }
}

/// The mount points in Linux's `table` that could be a FAT drive. Others are not touched, since a
/// dead network mount would hang. WSL shows the drives of Windows as `9p` or `drvfs`.
fn fat_mounts(table: &str) -> Vec<PathBuf> {
    let mount_point = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [_, path, "vfat" | "msdos" | "fuseblk" | "9p" | "drvfs", ..] => {
            Some(path.replace("\\040", " ").replace("\\011", "\t").replace("\\134", "\\").into())
        }
        _ => None,
    };
    table.lines().filter_map(mount_point).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_fat_mounts_are_looked_at() {
        let table = "/dev/sda1 / ext4 rw 0 0\nnas:/a /mnt/a nfs rw 0 0\n\n\
                     /dev/sdb1 /media/my\\040name/RPI-RP2 vfat rw,nosuid 0 0\n";
        assert_eq!(fat_mounts(table), [PathBuf::from("/media/my name/RPI-RP2")]);
    }
}
