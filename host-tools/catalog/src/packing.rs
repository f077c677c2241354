//! Games on their way into a pack, and out of an older one.

use std::path::Path;

use crc::{CRC_64_XZ, Crc};
use pocketlud_builder::{PackGame, PackWriter, Refusal, Source as PackedSource, latin};
use pocketlud_compiler::Settings;
use pocketlud_formats::pack::{About, Label};

use crate::{Catalog, Entry, Error, Footprint, Source, Variant, bundled};

impl Entry {
    /// A hash of the expanded `(game ...)`. Layout, comments, metadata and the compiler's version
    /// do not change it, so they do not cost the owner a saved game.
    pub fn rules_hash(&self) -> u64 {
        let rules = self.compiled.description().game().to_string();
        Crc::<u64>::new(&CRC_64_XZ).checksum(rules.as_bytes())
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
        };
        let (family, starter) = (info.family, info.starter);
        let [title, variant, origin, rules] =
            &[&info.title, &info.variant, &info.origin, &info.rules].map(|text| latin(text));
        pack.add(PackGame {
            label: Label { name, title, family, starter, rules_hash: self.rules_hash() },
            is_slow: Footprint::of(&self.compiled).is_slow(),
            about: About { variant, origin, rules },
            image: self.compiled.image(),
            learnt: self.compiled.game().learnt(),
            source,
        })
    }
}

impl Catalog {
    /// Builds a game again from what a pack of any version keeps of it.
    pub fn rebuild(&self, packed: PackedSource) -> Result<Entry, Error> {
        let mut entry = self.build(Source::new(packed.file, packed.text), &Settings::default())?;
        (entry.name, entry.info.title, entry.info.variant) =
            (packed.name, packed.title, packed.variant);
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
