//! The USB drive that an RP2040 shows while it is in its bootloader.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Uf2;

const INFO_FILE: &str = "INFO_UF2.TXT";
const BOARD_ID: &str = "RPI-RP2";

/// Why nothing was written to a device.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DriveError {
    /// No bootloader is mounted.
    #[error("no {BOARD_ID} drive is mounted")]
    NotFound,
    /// More than one is.
    #[error("there are several {BOARD_ID} drives; choose one with --drive: {}", list(.0))]
    Several(Vec<PathBuf>),
    /// The given path is not a folder.
    #[error("{} is not a folder", .0.display())]
    NotAFolder(PathBuf),
    /// The given folder is the bootloader of some other chip.
    #[error("{} is the bootloader of another chip than the RP2040", .0.display())]
    OtherChip(PathBuf),
    /// The copy failed.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file on the drive.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

fn list(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ")
}

/// A folder that takes a UF2.
#[derive(Debug, PartialEq, Eq)]
pub struct Drive(PathBuf);

impl Drive {
    /// The one bootloader that is mounted on this computer.
    pub fn find() -> Result<Self, DriveError> {
        Self::among(mount_points())
    }

    /// The one bootloader among `folders`.
    pub fn among(folders: impl IntoIterator<Item = PathBuf>) -> Result<Self, DriveError> {
        let mut found: Vec<_> =
            folders.into_iter().filter(|folder| is_rp2040(folder) == Some(true)).collect();
        found.sort();
        found.dedup();
        match found.len() {
            0 => Err(DriveError::NotFound),
            1 => Ok(Self(found.remove(0))),
            _ => Err(DriveError::Several(found)),
        }
    }

    /// A folder that the user chose. Any will do but another chip's bootloader.
    pub fn at(folder: &Path) -> Result<Self, DriveError> {
        match is_rp2040(folder) {
            Some(false) => Err(DriveError::OtherChip(folder.into())),
            _ if folder.is_dir() => Ok(Self(folder.into())),
            _ => Err(DriveError::NotAFolder(folder.into())),
        }
    }

    /// Where it is mounted.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Copies `uf2` to the drive. A real device restarts as the last block arrives.
    pub fn write(&self, uf2: &Uf2) -> Result<(), DriveError> {
        let path = self.0.join("pocketlud.uf2");
        let copy = || {
            let mut file = File::create(&path)?;
            file.write_all(&uf2.to_bytes())?;
            // The restart takes the drive away under the flush, which some systems call an error.
            file.sync_all().or_else(|error| if self.vanishes() { Ok(()) } else { Err(error) })
        };
        copy().map_err(|cause| DriveError::Write { path, cause })
    }

    fn vanishes(&self) -> bool {
        std::thread::sleep(std::time::Duration::from_secs(2));
        is_rp2040(&self.0).is_none()
    }
}

/// `None` if the folder is no UF2 bootloader at all.
fn is_rp2040(folder: &Path) -> Option<bool> {
    let info = fs::read(folder.join(INFO_FILE)).ok()?;
    Some(String::from_utf8_lossy(&info).contains(BOARD_ID))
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
