//! The games and named definitions of the user's Ludii.

use std::fmt::Debug;
use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::expand::{Definitions, read_definitions};
use crate::suggest::{fold, one_of};
use crate::{ErrorKind, Report, Source};

/// The folders of `lud/` in which Ludii keeps its tests, stubs and unfinished descriptions.
const WORKSHOP: [&str; 7] =
    ["test", "wip", "wishlist", "WishlistDLP", "reconstruction", "bad", "bad_playout"];

/// Games and definitions, read when first needed. The default library is empty.
#[derive(Debug, Default)]
pub struct Library {
    store: Store,
    added: Vec<Source>,
    own_games: Option<fn(&str) -> Option<Source>>,
    definitions: OnceLock<Result<Definitions, Report>>,
    games: OnceLock<Vec<String>>,
}

#[derive(Debug, Default)]
enum Store {
    #[default]
    Empty,
    Folder(PathBuf),
    Jar(String, Mutex<ZipArchive<Box<dyn Jar>>>),
}

/// The bytes of a jar, in a file or in memory.
pub trait Jar: Read + Seek + Send + Debug {}

impl<T: Read + Seek + Send + Debug> Jar for T {}

impl Library {
    /// Opens a Ludii jar, a checkout, or a folder with `lud/` and `def/`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Report> {
        let path = path.as_ref();
        let name = path.display().to_string();
        if !path.is_dir() {
            let file = File::open(path).map_err(|error| Report::unreadable(&name, error))?;
            return Self::of_jar(&name, BufReader::new(file));
        }
        let roots = [path.to_owned(), path.join("Common/res"), path.join("res")];
        let is_root = |root: &PathBuf| root.join("def").is_dir() || root.join("lud").is_dir();
        Self::of_store(&name, roots.into_iter().find(is_root).map(Store::Folder))
    }

    /// Reads a Ludii jar, which messages call `name`.
    pub fn of_jar(name: &str, jar: impl Jar + 'static) -> Result<Self, Report> {
        let jar = ZipArchive::new(Box::new(jar) as Box<dyn Jar>).ok();
        let store = jar.map(|jar| Store::Jar(name.into(), Mutex::new(jar)));
        let is_ludii = |jar: &Store| ["def", "lud"].iter().any(|kind| !jar.files(kind).is_empty());
        Self::of_store(name, store.filter(is_ludii))
    }

    fn of_store(name: &str, store: Option<Store>) -> Result<Self, Report> {
        let store = store.ok_or_else(|| {
            Report::of_file(ErrorKind::Invalid, name, "this is not a copy of Ludii")
                .with_help("give Ludii's jar, a checkout, or a folder that holds lud/ and def/")
        })?;
        Ok(Self { store, ..Self::default() })
    }

    /// Adds the `(define ...)` forms of a file. They hide earlier ones of the same name.
    pub fn add_definitions(&mut self, source: Source) {
        self.added.push(source);
        self.definitions.take();
    }

    /// Lets a match name the games that `find` gives too. They hide Ludii's.
    pub fn add_subgames(&mut self, find: fn(&str) -> Option<Source>) {
        self.own_games = Some(find);
    }

    pub(crate) fn find_subgame(&self, name: &str) -> Result<Source, Report> {
        self.own_games.and_then(|find| find(name)).map_or_else(|| self.find_game(name), Ok)
    }

    /// The names of the finished games, sorted. Ludii's tests and stubs are only [found](Self::find_game).
    pub fn games(&self) -> Vec<String> {
        let mut names: Vec<_> = self.finished_files().map(|file| stem(file).to_owned()).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Reads a game. Case, accents and punctuation count only where they tell games apart,
    /// and so do leading folders, as in `hunt/Adugo`. A finished game comes before any other file.
    pub fn find_game(&self, name: &str) -> Result<Source, Report> {
        let wanted = name.strip_suffix(".lud").unwrap_or(name);
        let (ending, folded) = (format!("/{wanted}.lud"), fold(wanted));
        let among = |finished: bool| {
            let files = || self.game_files().filter(move |file| is_finished(file) == finished);
            let alike = || files().filter(|file| fold(stem(file)) == folded).collect();
            files().find(|file| file.ends_with(&ending)).map_or_else(alike, |file| vec![file])
        };
        let mut alike =
            Some(among(true)).filter(|files| !files.is_empty()).unwrap_or_else(|| among(false));
        alike.dedup_by_key(|file| stem(file));
        let (message, meant) = match alike[..] {
            [file] => return self.store.read(file),
            [] => ("there is no game of this name", self.games_near(&folded)),
            _ => ("several games have this name", alike.into_iter().map(stem).collect()),
        };
        let report = Report::of_file(ErrorKind::Invalid, name, message);
        Err(match (&self.store, &meant[..]) {
            (Store::Empty, _) => report.with_help("for one of Ludii's games, pass --ludii"),
            (_, []) => report,
            _ => report.with_help(format_args!("did you mean {}?", one_of(meant))),
        })
    }

    /// The file that defines this name.
    pub fn definition(&self, name: &str) -> Option<&Source> {
        Some(&self.definitions().ok()?.get(name)?.source)
    }

    pub(crate) fn definitions(&self) -> Result<&Definitions, Report> {
        let read_all = || {
            // A file's name need not be that of the definition in it, so all are read.
            let stored = self.store.files("def").into_iter().map(|file| self.store.read(&file));
            let mut definitions = Definitions::new();
            for source in stored.chain(self.added.iter().cloned().map(Ok)) {
                read_definitions(&source?, &mut definitions)?;
            }
            Ok(definitions)
        };
        self.definitions.get_or_init(read_all).as_ref().map_err(Report::clone)
    }

    fn game_files(&self) -> impl Iterator<Item = &str> {
        self.games.get_or_init(|| self.store.files("lud")).iter().map(String::as_str)
    }

    fn finished_files(&self) -> impl Iterator<Item = &str> {
        self.game_files().filter(|file| is_finished(file))
    }

    fn games_near(&self, folded: &str) -> Vec<&str> {
        let near = |name| {
            let candidate = fold(name);
            let distance = strsim::osa_distance(folded, &candidate);
            let close = distance <= folded.len() / 3 || candidate.contains(folded);
            close.then_some((distance, name))
        };
        let mut near: Vec<_> = self.finished_files().map(stem).filter_map(near).collect();
        near.sort_unstable();
        near.dedup();
        near.into_iter().take(3).map(|(_, name)| name).collect()
    }
}

impl Store {
    /// The paths `KIND/**/*.KIND`, sorted.
    fn files(&self, kind: &str) -> Vec<String> {
        let mut files: Vec<String> = match self {
            Self::Empty => Vec::new(),
            Self::Folder(root) => WalkDir::new(root.join(kind))
                .follow_links(true)
                .into_iter()
                .filter_map(|entry| {
                    let path = entry.ok()?.into_path();
                    let path = path.strip_prefix(root).ok()?.to_str()?;
                    Some(path.replace(std::path::MAIN_SEPARATOR, "/"))
                })
                .collect(),
            Self::Jar(_, jar) => {
                let jar = jar.lock().unwrap_or_else(PoisonError::into_inner);
                jar.file_names().flatten().map(String::from).collect()
            }
        };
        let (folder, extension) = (format!("{kind}/"), format!(".{kind}"));
        files.retain(|file| {
            file.starts_with(&folder) && file.ends_with(&extension) && !file.contains("/.")
        });
        files.sort();
        files
    }

    fn read(&self, file: &str) -> Result<Source, Report> {
        match self {
            Self::Empty => Source::read(file),
            Self::Folder(root) => Source::read(root.join(file)),
            Self::Jar(path, jar) => {
                let name = format!("{path}/{file}");
                let mut jar = jar.lock().unwrap_or_else(PoisonError::into_inner);
                let entry = jar.by_name(file).map_err(|error| Report::unreadable(&name, error))?;
                Source::from_reader(&name, entry)
            }
        }
    }
}

fn is_finished(file: &str) -> bool {
    !file.split('/').nth(1).is_some_and(|folder| WORKSHOP.contains(&folder))
}

fn stem(file: &str) -> &str {
    file.rsplit('/').next().unwrap_or(file).trim_end_matches(".lud")
}
