//! Learning games so that no work is lost: a study leaves drafts, and the next goes on from them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use pocketlud_catalog::Entry;
use pocketlud_learning::{Learnt, Lesson, Notebook, Progress, Study, learn};

use crate::flags::warn;
use crate::learnt::{self, Carried};
use crate::progress;

/// Where a study finds what is known, and leaves what wins.
#[derive(Clone, Copy)]
pub enum Archive<'a> {
    /// With all that this computer keeps, and what earlier packs held.
    Usual(&'a Carried),
    /// In a folder, whose files are replaced.
    Afresh(&'a Path),
    /// In a folder, whose files are improved.
    Resumed(&'a Path),
}

impl Archive<'_> {
    /// Learns one game and keeps what wins. Gives the file, if anything did.
    pub fn study(
        self,
        entry: &Entry,
        study: &Study,
        done: Progress,
    ) -> Result<(Lesson, Option<PathBuf>)> {
        let path = match self {
            Self::Usual(_) => learnt::path(entry)?,
            Self::Afresh(folder) | Self::Resumed(folder) => {
                folder.join(format!("{}.learnt", entry.name))
            }
        };
        let draft_path = path.with_extension("draft");
        let read = |path| learnt::read_file(entry, entry.rules_hash(), path);
        let (known, draft) = match self {
            Self::Usual(carried) => (learnt::read_with(entry, carried)?, read(&draft_path)?),
            Self::Afresh(_) => Default::default(),
            Self::Resumed(_) => (read(&path)?, read(&draft_path)?),
        };
        let save = |draft: Learnt| learnt::write(entry, &draft, &draft_path).unwrap_or_else(warn);
        let notebook = Notebook { known: &known, draft: &draft, save: &save };
        let lesson = learn(&entry.compiled, &notebook, study, done)?;
        match (lesson.kept(), self) {
            (Some(won), Self::Usual(_)) => _ = learnt::keep(entry, won.clone())?,
            (Some(won), _) => learnt::write(entry, won, &path)?,
            (None, Self::Afresh(_)) => remove(&path)?,
            (None, _) => {}
        }
        let is_kept = lesson.kept().is_some();
        // The next study does better to go on from a network that has won.
        if lesson.kept().unwrap_or(&known).has_network() {
            remove(&draft_path)?;
        }
        Ok((lesson, is_kept.then_some(path)))
    }
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("{}: cannot be removed", path.display())),
    }
}

/// Spends `study` for each of `games`, but more where it gains more. Gives the names of those in
/// which anything won. A game that cannot be learnt gets a warning.
pub fn share_out(games: &[Entry], carried: &Carried, study: &Study) -> Vec<String> {
    let mut improved = Vec::new();
    let mut round = |studies: Vec<Option<Study>>| {
        let jobs = Vec::from_iter(games.iter().zip(studies));
        let lessons = progress::over_games(&jobs, |(entry, study), done| {
            study.map(|study| Archive::Usual(carried).study(entry, &study, done)).transpose()
        });
        let gain = |(entry, lesson): (&Entry, Result<_>)| {
            let report = |error: &_| warn(format!("{} was not learnt: {error:#}", entry.name));
            let (lesson, file): (Lesson, Option<_>) = lesson.inspect_err(report).ok()??;
            improved.extend(file.map(|_| entry.name.clone()));
            Some(lesson.score)
        };
        Vec::from_iter(games.iter().zip(lessons).map(gain))
    };
    let gains = round(vec![Some(study.first_round()); games.len()]);
    round(study.second_rounds(&gains));
    games.iter().map(|entry| entry.name.clone()).filter(|name| improved.contains(name)).collect()
}
