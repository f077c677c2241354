//! Games on their way into a pack, and out of an older one.

use std::path::Path;

use crc::{CRC_64_XZ, Crc};
use pocketlud_arena::guard;
use pocketlud_builder::{PackGame, PackWriter, Refusal, Source as PackedSource, Teaching, latin};
use pocketlud_compiler::Settings;
use pocketlud_formats::pack::{About, Card, GameKey, Label};

use crate::{Catalog, Entry, Error, Footprint, Kinship, Source, Variant, bundled, origin, prose};

impl Entry {
    /// A hash of the expanded rules. Layout, comments, metadata and the compiler's version
    /// do not change it, so they do not cost the owner a saved game.
    pub fn rules_hash(&self) -> u64 {
        Crc::<u64>::new(&CRC_64_XZ).checksum(self.compiled.rules().as_bytes())
    }

    /// The same, with its [teaching](Self::teaching) worked out now, on the caller's core.
    pub fn taught(self) -> Self {
        self.teaching();
        self
    }

    /// What the handheld teaches of it. The first call plays a few games.
    pub fn teaching(&self) -> &Teaching {
        let teach = || {
            Teaching::of(&self.compiled, &latin(&self.info.goal), &prose::plain(&self.info.rules))
        };
        // A game that cannot be taught can still be played.
        self.teaching.get_or_init(|| guard(teach).unwrap_or_default())
    }

    /// Adds the game to a pack, with all that is needed to [rebuild](Catalog::rebuild) it.
    pub fn add_to(&self, pack: &mut PackWriter) -> Result<(), Refusal> {
        let (Self { name, info, .. }, description) = (self, self.compiled.description());
        // Only the file's own name: its folders are nobody else's business.
        let file = self.source.name().rsplit(['/', '\\']).next().unwrap_or_default();
        let source = &PackedSource {
            name: name.clone(),
            title: info.title.clone(),
            variant: info.variant.clone(),
            file: file.into(),
            text: description.self_contained(),
            wording: info.wording.clone(),
            parent: self.kinship.parent.clone(),
            choice: self.kinship.choice.clone(),
            borrows: self.kinship.borrows,
        };
        let (family, starter) = (info.family, info.starter);
        let [title, origin, choice] =
            &[&info.title, &info.origin, &source.choice].map(|text| latin(text));
        let variant = &Vec::from_iter(info.wording.lines().map(latin)).join("\n");
        let (rules, game) =
            (&prose::in_paragraphs(&prose::plain(&info.rules)), self.compiled.game());
        let (place, region) = origin::place(origin).unzip();
        let card = Card {
            version: Card::VERSION,
            players: game.players() as u8,
            turns: self.teaching().turns,
            place: place.unwrap_or_default(),
            region,
            concepts: game.concepts(),
            sites: game.board_sites() as u16,
            parent: source.parent.as_deref().map(GameKey::of),
            variant: choice,
            borrows: source.borrows,
        };
        pack.add(PackGame {
            label: Label { name, title, family, starter, rules_hash: self.rules_hash() },
            is_slow: Footprint::of(&self.compiled).is_slow(),
            card,
            about: About { variant, origin, rules },
            guide: &self.teaching().guide,
            image: self.compiled.image(),
            learnt: self.compiled.game().learnt(),
            source,
        })
    }
}

impl Catalog {
    /// Builds a game again from what a pack of any version keeps of it.
    pub fn rebuild(&self, packed: PackedSource) -> Result<Entry, Error> {
        let mut entry =
            self.build(Source::new(&packed.file, &packed.text), &Settings::default())?;
        let PackedSource { name, title, variant, wording, parent, choice, borrows, .. } = packed;
        let older = || variant.replace("; ", "\n").replace('/', ": ");
        entry.info.wording = Some(wording).filter(|it| !it.is_empty()).unwrap_or_else(older);
        (entry.name, entry.info.title, entry.info.variant) = (name, title, variant);
        entry.kinship = Kinship { parent, choice, borrows };
        Ok(entry)
    }

    /// Today's bundled game, under the name of `entry`, if it corrects the rules of that.
    pub fn corrected(&self, entry: &Entry) -> Option<Entry> {
        let stem = Path::new(entry.source.name()).file_stem()?.to_str()?;
        let source = bundled::source(stem)?;
        let info = self.describe(&source, &Variant::default()).ok()?;
        info.corrects.contains(&entry.rules_hash()).then_some(())?;
        let mut corrected = self.build(source, &Settings::default()).ok()?;
        (corrected.name, corrected.info.title) = (entry.name.clone(), entry.info.title.clone());
        Some(corrected)
    }
}
