//! The folder of a run: the descriptions of its candidates, and the file that it resumes from.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use pocketlud_analysis::Herd;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::flags::warn;
use crate::packing::write_file;

const FILE: &str = "herd.json";
const FORMAT: &str = "pocketlud herd";
const VERSION: u64 = 1;
const AFRESH: &str = "help: name another folder, or start afresh with --force";

/// What a run must share with the one that it resumes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// The name of each parent, and the hash of its rules.
    pub parents: Vec<(String, String)>,
    pub seed: u64,
    pub effort: f32,
    pub games: usize,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u64,
    terms: Terms,
    herd: Herd,
}

pub struct Folder<'a> {
    path: &'a Path,
    stored: Stored,
}

impl<'a> Folder<'a> {
    /// Makes the folder if need be, and reads what an earlier run left, or clears that `afresh`.
    pub fn open(path: &'a Path, terms: Terms, afresh: bool) -> Result<Self> {
        fs::create_dir_all(path)
            .with_context(|| format!("{}: cannot be made a folder", path.display()))?;
        let file = path.join(FILE);
        let herd = match fs::read(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Herd::default()),
            Err(error) => Err(error.into()),
            Ok(bytes) if afresh => Ok(read(&bytes).map(|stored| stored.herd).unwrap_or_default()),
            Ok(bytes) => read(&bytes).and_then(|stored| resume(stored, &terms)),
        };
        let herd = herd.with_context(|| file.display().to_string())?;
        let stored = Stored { format: FORMAT.into(), version: VERSION, terms, herd };
        let mut folder = Self { path, stored };
        folder.save(if afresh { Herd::default() } else { folder.herd().clone() })?;
        Ok(folder)
    }

    pub fn herd(&self) -> &Herd {
        &self.stored.herd
    }

    pub fn path_of(&self, file: &str) -> PathBuf {
        self.path.join(file)
    }

    /// Writes the herd and its candidates, and removes those that no longer are. A file that
    /// holds anything but what was bred is the user's, and is left alone.
    pub fn save(&mut self, herd: Herd) -> Result<()> {
        let (before, now) = (self.stored.herd.candidates(), herd.candidates());
        let holds = |path: &Path, text: &str| fs::read(path).is_ok_and(|it| it == text.as_bytes());
        for game in before.iter().filter(|game| now.iter().all(|it| it.file != game.file)) {
            let path = self.path_of(&game.file);
            if holds(&path, &game.text) {
                fs::remove_file(path).unwrap_or_else(warn);
            }
        }
        for game in &now {
            let (path, is_new) =
                (self.path_of(&game.file), before.iter().all(|it| it.file != game.file));
            if path.symlink_metadata().is_err() {
                write_file(&path, game.text.as_bytes())?;
            } else if is_new && !holds(&path, &game.text) {
                warn(format!("{}: it holds another text, and is left as it is", path.display()));
            }
        }
        self.stored.herd = herd;
        write_file(&self.path.join(FILE), &serde_json::to_vec(&self.stored)?)
    }
}

fn read(bytes: &[u8]) -> Result<Stored> {
    let json: Value = serde_json::from_slice(bytes).unwrap_or_default();
    ensure!(json["format"] == FORMAT, "it is damaged, or was not written by `generate`\n{AFRESH}");
    let version = &json["version"];
    ensure!(*version == VERSION, "it has version {version}, and this pocketlud reads {VERSION}");
    let stored: Stored = serde_json::from_value(json)
        .map_err(|error| anyhow::anyhow!("it is damaged: {error}\n{AFRESH}"))?;
    let is_plain = |file: &str| Path::new(file).file_name().is_some_and(|name| name == file);
    ensure!(stored.herd.files().all(is_plain), "it names a file outside its folder\n{AFRESH}");
    Ok(stored)
}

fn resume(Stored { terms: earlier, herd, .. }: Stored, terms: &Terms) -> Result<Herd> {
    let names = Vec::from_iter(earlier.parents.iter().map(|(name, _)| name.as_str())).join(", ");
    let names = if names.is_empty() { "the bundled games" } else { &names };
    let Terms { seed, effort, games, .. } = earlier;
    ensure!(
        earlier.parents == terms.parents,
        "its run had other parents, or other rules for them: {names}\n{AFRESH}"
    );
    ensure!(
        earlier == *terms,
        "its run had --seed {seed} --effort {effort} --games {games}\n{AFRESH}"
    );
    Ok(herd)
}
