//! A pack as it fills up.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use pocketlud_builder::{PackWriter, Refusal, Source};
use pocketlud_catalog::{Catalog, Entry, Footprint};
use pocketlud_device::Board;
use pocketlud_firmware::pack::Container;
use pocketlud_learning::Learnt;
use rayon::prelude::*;

use super::left_out::LeftOut;
use super::selection::Named;
use crate::{learnt, packing, progress};

type Rebuilt = (String, Result<Entry>);

pub struct Packer {
    pub writer: PackWriter,
    pub packed: Vec<Entry>,
    pub left_out: Vec<LeftOut>,
    pub carried: learnt::Carried,
    board: Board,
    rules: BTreeSet<(String, u64)>,
}

impl Packer {
    pub fn new(board: Board) -> Self {
        let (packed, left_out, carried, rules) = Default::default();
        Self { writer: packing::pack_for(board), packed, left_out, carried, board, rules }
    }

    /// Adds a game unless it is there already. Other rules under the same name get a number.
    pub fn add(&mut self, mut entry: Entry) -> Result<()> {
        if let Some(misfit) = Footprint::of(&entry.compiled).misfit() {
            bail!(misfit);
        }
        let (name, title, rules) =
            (entry.name.clone(), entry.info.title.clone(), entry.rules_hash());
        for number in 2.. {
            if self.rules.contains(&(entry.name.clone(), rules)) {
                break;
            }
            match entry.add_to(&mut self.writer) {
                Ok(()) => {
                    self.rules.insert((entry.name.clone(), rules));
                    self.packed.push(entry);
                    break;
                }
                Err(Refusal::NameTaken(_)) => {
                    (entry.name, entry.info.title) =
                        (format!("{name}-{number}"), format!("{title} ({number})"));
                }
                Err(refusal) => bail!(refusal),
            }
        }
        Ok(())
    }

    /// Adds a game that was not asked for by name, or notes why not.
    fn offer(&mut self, game: String, entry: Result<Entry>) {
        if let Err(error) = entry.and_then(|entry| self.add(entry)) {
            self.left_out.push(LeftOut::new(game, &error));
        }
    }

    pub fn offer_all(&mut self, games: Vec<Named<Entry>>) {
        let bar = progress::bar("games packed", games.len());
        for (game, entry) in bar.wrap_iter(games.into_iter()) {
            self.offer(game, entry.map_err(Into::into));
        }
        bar.finish_and_clear();
    }

    /// Does `work` while so many `bytes` are kept for later.
    pub fn keeping_free(&mut self, bytes: usize, work: impl FnOnce(&mut Self)) {
        let room = self.board.layout().pack.len();
        self.writer.set_room(room.saturating_sub(bytes));
        work(self);
        self.writer.set_room(room);
    }

    /// Offers those whose parent is in the pack.
    pub fn offer_variants(&mut self, variants: Vec<Entry>) {
        for mut entry in variants {
            // Its parent may have got a number.
            let is_parent = |it: &&Entry| {
                it.source.name() == entry.source.name() && it.kinship.parent.is_none()
            };
            let Some(parent) = self.packed.iter().find(is_parent) else { continue };
            entry.name = format!(
                "{}{}",
                parent.name,
                &entry.name[entry.kinship.parent.as_ref().map_or(0, String::len)..]
            );
            (entry.kinship.parent, entry.info.title) =
                (Some(parent.name.clone()), parent.info.title.clone());
            self.offer(entry.name.clone(), Ok(entry));
        }
    }

    /// Builds the games of an earlier pack again, the bundled ones with their corrections.
    pub fn add_pack(&mut self, catalog: &Catalog, path: &Path, output: &Path) -> Result<()> {
        let pack = packing::read_pack(path)?;
        let sources = Source::read_all(&pack).with_context(|| path.display().to_string())?;
        let bar = progress::bar("games compiled again", sources.len());
        let rebuild = |(index, source): (usize, Result<Source, _>)| match source {
            Ok(source) => (source.name.clone(), catalog.rebuild(source).map_err(Into::into)),
            Err(_) => (
                format!("game {} of {}", index + 1, path.display()),
                Err(anyhow!("its source is damaged")),
            ),
        };
        let before = self.left_out.len();
        let rebuilt = sources.into_par_iter().enumerate().map(rebuild);
        let rebuilt: Vec<_> = rebuilt
            .inspect(|(_, entry): &Rebuilt| entry.iter().for_each(|it| _ = it.teaching()))
            .inspect(|_| bar.inc(1))
            .collect();
        bar.finish_and_clear();
        for ((game, entry), old) in rebuilt.into_iter().zip(Container::open(&pack)?.entries()) {
            if let (Ok(entry), Ok(Some(learnt))) = (&entry, old.learnt()) {
                self.carried
                    .entry(entry.rules_hash())
                    .or_default()
                    .update(Learnt::from_bytes(learnt));
            }
            self.offer(game, entry.map(|entry| catalog.corrected(&entry).unwrap_or(entry)));
        }
        if let Some(LeftOut { game, reason, .. }) = self.left_out.get(before)
            && path.canonicalize().ok() == output.canonicalize().ok()
        {
            bail!(
                "{game} cannot be packed again: {reason}\nhelp: write to another file, so that its source is not lost"
            );
        }
        Ok(())
    }
}
