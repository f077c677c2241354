//! A pack as it fills up.

use std::collections::BTreeSet;

use pocketlud_builder::{PackBytes, PackWriter, Refusal};
use pocketlud_catalog::{Entry, Footprint};
use pocketlud_engine::IMAGE_VERSION;

use crate::{Known, LeftOut, Named, Prepared, Rejection, prepared};

/// A pack under construction, with the games that it has and those that it has turned away.
pub struct Packer {
    /// The games that it has, under the names that they got.
    pub packed: Vec<Entry>,
    /// The games that were offered in vain.
    pub left_out: Vec<LeftOut>,
    /// The most that one game's table may take.
    pub max_table_bytes: usize,
    writer: PackWriter,
    room: usize,
    rules: BTreeSet<(String, u64)>,
}

impl Packer {
    /// An empty pack that may grow to `room` bytes.
    pub fn new(room: usize) -> Self {
        let (packed, left_out, rules) = Default::default();
        let writer = PackWriter::new(IMAGE_VERSION as u16, room);
        // One game leaves most of a small flash to the owner's own.
        Self { packed, left_out, max_table_bytes: room / 8 * 3, writer, room, rules }
    }

    /// The bytes that `games` add to a pack, without what was learnt about them.
    pub fn bytes_of<'a>(games: impl IntoIterator<Item = &'a Entry>) -> Result<usize, Rejection> {
        let mut writer = Self::new(usize::MAX).writer;
        let before = writer.room_left();
        for entry in games {
            check_memory(entry)?;
            entry.add_to(&mut writer)?;
        }
        Ok(before - writer.room_left())
    }

    /// Adds a game unless it is there already. Other rules under the same name get a number.
    pub fn add(&mut self, mut entry: Entry) -> Result<(), Rejection> {
        check_memory(&entry)?;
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
                Err(refusal) => return Err(refusal.into()),
            }
        }
        Ok(())
    }

    /// Adds a game that was not asked for by name, or notes why not.
    pub fn offer(&mut self, game: String, entry: Result<Entry, impl Into<Rejection>>) {
        if let Err(rejection) = entry.map_err(Into::into).and_then(|entry| self.add(entry)) {
            self.left_out.push(LeftOut::new(game, &rejection));
        }
    }

    /// Offers each of `games` in turn.
    pub fn offer_all(&mut self, games: impl IntoIterator<Item = Named<Entry>>) {
        games.into_iter().for_each(|(game, entry)| self.offer(game, entry));
    }

    /// Does `work` while so many `bytes` are kept for later.
    pub fn keeping_free(&mut self, bytes: usize, work: impl FnOnce(&mut Self)) {
        self.writer.set_room(self.room.saturating_sub(bytes));
        work(self);
        self.writer.set_room(self.room);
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
            self.offer(entry.name.clone(), Ok::<_, Rejection>(entry));
        }
    }

    /// Gives the games what is `known` of them, or else a table that is quick to build.
    pub fn prepare(&mut self, known: &dyn Fn(&Entry) -> Known) -> Vec<Prepared> {
        prepared::add_to_pack(
            &mut self.writer,
            [self.room, self.max_table_bytes],
            &self.packed,
            known,
        )
    }

    /// The pack as it stands.
    pub fn bytes(&self) -> PackBytes {
        self.writer.clone().finish()
    }
}

fn check_memory(entry: &Entry) -> Result<(), Rejection> {
    Footprint::of(&entry.compiled).misfit().map_or(Ok(()), |misfit| Err(misfit.into()))
}
