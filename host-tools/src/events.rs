//! The list of games that `kilothon` and `tables` work through.

use std::path::{Path, PathBuf};

use anyhow::Result;
use pocketlud_arena::kilothon::Event;
use pocketlud_catalog::{Catalog, Entry, Variant};

use crate::flags::LudiiFlag;

/// The bundled games, or those of a file.
#[derive(clap::Args)]
pub struct EventFlags {
    /// A list of games, with the columns name, and optionally file and uct_plies_per_move
    /// [default: the bundled games]
    #[arg(long, value_name = "CSV")]
    games: Option<PathBuf>,
    #[command(flatten)]
    ludii: LudiiFlag,
}

/// The games of a list, to be compiled one at a time.
pub struct Programme {
    /// In the order of the list.
    pub events: Vec<Event>,
    catalog: Catalog,
    folder: PathBuf,
}

impl EventFlags {
    /// Reads the list. Without `--ludii`, a `lud/` beside it is taken for Ludii's.
    pub fn programme(&self) -> Result<Programme> {
        let Some(list) = &self.games else {
            let events = Catalog::bundled().map(Event::named).collect();
            return Ok(Programme { events, catalog: Catalog::default(), folder: PathBuf::new() });
        };
        let events = Event::read_list(list)?;
        let folder = Path::new(".").join(list.parent().unwrap_or(list));
        let is_beside = !self.ludii.is_given() && folder.join("lud").is_dir();
        let catalog =
            if is_beside { Catalog::with_ludii(&folder)? } else { self.ludii.catalog()? };
        Ok(Programme { events, catalog, folder })
    }
}

impl Programme {
    /// Compiles a game. Its file is looked for beside the list, and then among Ludii's.
    pub fn load(&self, event: &Event) -> Result<Entry> {
        let beside =
            event.file.as_ref().map(|file| self.folder.join(file)).filter(|path| path.is_file());
        let beside = beside.as_ref().and_then(|path| path.to_str());
        let game = beside.or(event.file.as_deref()).unwrap_or(&event.name);
        Ok(self.catalog.load(game, &Variant::default())?)
    }
}

/// The first line of an error, for a list of them.
pub fn headline(error: impl std::fmt::Display) -> String {
    format!("{error:#}").lines().next().unwrap_or_default().to_owned()
}
