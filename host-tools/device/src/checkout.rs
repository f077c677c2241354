//! Builds the firmware from the project's source.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use object::LittleEndian;
use object::elf::{FileHeader32, PT_LOAD};
use object::read::elf::{FileHeader, ProgramHeader};
use pocketlud_formats::FlashLayout;

use crate::Chip;

/// Why the firmware was not built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The source is not here.
    #[error(
        "building the firmware needs pocketlud's source: run this inside a checkout \
         (`pocketlud pack` changes the games without one)"
    )]
    NoCheckout,
    /// A tool of the Rust toolchain did not start.
    #[error("cannot run `{tool}`: {cause}; building the firmware needs Rust")]
    NoToolchain {
        /// `cargo` or `rustc`.
        tool: &'static str,
        /// What the system said.
        cause: io::Error,
    },
    /// Rust cannot build for these targets yet.
    #[error("Rust lacks a target; run `rustup target add {}`", .0.join(" "))]
    NoTarget(Vec<&'static str>),
    /// Cargo failed, and has said why.
    #[error("the firmware did not build")]
    Failed,
    /// What was built is not a program for the chip's flash.
    #[error("cannot read a flash image from {}", .0.display())]
    BadElf(PathBuf),
}

/// A built program.
#[derive(Debug)]
pub struct Program {
    /// The ELF file, which a debug probe needs to decode the logs.
    pub elf: PathBuf,
    /// What goes at the start of flash.
    pub image: Vec<u8>,
}

/// A copy of the project's source.
#[derive(Debug, PartialEq, Eq)]
pub struct Checkout(PathBuf);

impl Checkout {
    /// The checkout that holds the current folder, or else this program.
    pub fn find() -> Result<Self, BuildError> {
        let places = [env::current_dir(), env::current_exe()];
        places.iter().flatten().find_map(|place| Self::around(place)).ok_or(BuildError::NoCheckout)
    }

    /// The checkout that holds `path`.
    pub fn around(path: &Path) -> Option<Self> {
        let manifest = Path::new(Chip::Rp2040.folder()).join("Cargo.toml");
        let root = path.ancestors().find(|root| root.join(&manifest).is_file())?;
        Some(Self(root.into()))
    }

    /// Builds the program of `chip` called `name`, usually a [board's](crate::Board::name). Cargo
    /// reports its progress on standard error.
    pub fn build(&self, chip: Chip, name: &str) -> Result<Program, BuildError> {
        let (folder, target) = (self.0.join(chip.folder()), chip.target());
        self.check_targets(&[target])?;
        // A folder of its own, so that this works while another cargo holds the workspace's lock.
        let output = self.0.join("target/firmware");
        let status = Command::new("cargo")
            .args(["build", "--release", "--target", target, "--bin", name, "--target-dir"])
            .arg(&output)
            .current_dir(&folder)
            // These are meant for the host: `-C target-cpu=native`, for one.
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .status()
            .map_err(|cause| BuildError::NoToolchain { tool: "cargo", cause })?;
        if !status.success() {
            return Err(BuildError::Failed);
        }
        let elf = output.join(target).join("release").join(name);
        match fs::read(&elf).ok().and_then(|file| flash_image(&file)) {
            Some(image) => Ok(Program { elf, image }),
            None => Err(BuildError::BadElf(elf)),
        }
    }

    /// Its top folder.
    pub fn root(&self) -> &Path {
        &self.0
    }

    /// Fails unless Rust can build for all of `targets`.
    pub fn check_targets(&self, targets: &[&'static str]) -> Result<(), BuildError> {
        let mut missing = Vec::new();
        for &target in targets {
            let output = Command::new("rustc")
                .args(["--print", "target-libdir", "--target", target])
                .current_dir(&self.0)
                .output()
                .map_err(|cause| BuildError::NoToolchain { tool: "rustc", cause })?;
            let libraries = String::from_utf8_lossy(&output.stdout);
            missing.extend((!Path::new(libraries.trim()).is_dir()).then_some(target));
        }
        if missing.is_empty() { Ok(()) } else { Err(BuildError::NoTarget(missing)) }
    }
}

/// Lays an ELF file's segments out as they are in flash.
fn flash_image(elf: &[u8]) -> Option<Vec<u8>> {
    let mut image = Vec::new();
    for segment in FileHeader32::parse(elf).ok()?.program_headers(LittleEndian, elf).ok()? {
        let bytes = segment.data(LittleEndian, elf).ok()?;
        if segment.p_type(LittleEndian) == PT_LOAD && !bytes.is_empty() {
            let start = segment.p_paddr(LittleEndian).checked_sub(FlashLayout::BASE)?;
            let start = (start < 16 << 20).then_some(start as usize)?;
            image.resize(image.len().max(start + bytes.len()), 0xFF);
            image[start..][..bytes.len()].copy_from_slice(bytes);
        }
    }
    (!image.is_empty()).then_some(image)
}
