//! Compares the board of every game in a Ludii folder with the one in its recorded trial.
//!
//! `cargo run -p pocketlud-geometry --example compare_boards FOLDER`, where the
//! folder holds `lud/`, `def/`, `trials/` and perhaps `variant-trials/`. Fails if any board differs.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use flate2::read::GzDecoder;
use pocketlud_geometry::{ALIASES, Board, Direction, SiteType, Sites, declarations};
use pocketlud_language::{Description, Grammar, Library, Source, Variant};
use serde::Deserialize;
use walkdir::WalkDir;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
struct Trial {
    file: PathBuf,
    #[serde(default)]
    options: Vec<String>,
    ruleset: Option<String>,
    board: Recorded,
}

#[derive(Deserialize)]
struct Recorded {
    r#type: String,
    xy: Vec<[f64; 2]>,
    labels: Vec<String>,
    orthogonal: Vec<Vec<usize>>,
    diagonal: Vec<Vec<usize>>,
    adjacent: Vec<Vec<usize>>,
    #[serde(default)]
    tracks: BTreeMap<String, Vec<i32>>,
}

fn main() -> Result<ExitCode> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: compare_boards FOLDER")?);
    let library = Library::open(&folder)?;
    let grammar = Grammar::new(declarations(), ALIASES);
    let (mut same, mut refused, mut different, mut time) = (0, 0, 0, Duration::ZERO);
    let variants = Some(folder.join("variant-trials")).filter(|variants| variants.is_dir());
    let folders = [folder.join("trials")].into_iter().chain(variants);
    for entry in folders.flat_map(|trials| WalkDir::new(trials).sort_by_file_name()) {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "gz") {
            continue;
        }
        let trial: Trial =
            serde_json::from_reader(BufReader::new(GzDecoder::new(File::open(&path)?)))?;
        let game = folder.join("lud").join(&trial.file);
        let variant = Variant { options: trial.options, ruleset: trial.ruleset };
        match build(&game, &variant, &library, &grammar, &mut time)
            .map(|board| difference(&board, &trial.board))
        {
            Ok(None) => same += 1,
            Ok(Some(part)) => {
                different += 1;
                println!("{}: differs in {part}", path.display());
            }
            Err(reason) => {
                refused += 1;
                println!("{}: refused: {reason}", path.display());
            }
        }
    }
    println!("{same} same, {refused} refused, {different} different; built in {time:.2?}");
    Ok(if different == 0 && same > 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn build(
    game: &Path,
    variant: &Variant,
    library: &Library,
    grammar: &Grammar,
    time: &mut Duration,
) -> Result<Board> {
    let description = Description::expand(&Source::read(game)?, library, variant)?;
    let heads = ["board", "mancalaBoard", "surakartaBoard", "boardless"];
    let node = heads.iter().find_map(|head| description.game().find(head)).ok_or("no board")?;
    let term = grammar.bind(node, "board").map_err(|error| error.message)?;
    let start = Instant::now();
    let board = Board::build(term.call().ok_or("no board")?).map_err(|error| error.message)?;
    *time += start.elapsed();
    Ok(board)
}

/// The first part of the record that the board does not match.
fn difference(board: &Board, recorded: &Recorded) -> Option<&'static str> {
    let sites = board.sites(board.default_type());
    if SiteType::from_word(&recorded.r#type) != Some(board.default_type())
        || sites.len() != recorded.xy.len()
    {
        return Some("sites");
    }
    let related = |relation, lists: &[Vec<usize>]| {
        (0..sites.len())
            .map(|site| sorted(sites.neighbours(site, relation)))
            .eq(lists.iter().cloned().map(sorted))
    };
    let parts = [
        ("positions", same_positions(sites, &recorded.xy)),
        ("labels", (0..sites.len()).map(|site| sites.label(site)).eq(&recorded.labels)),
        ("orthogonal", related(Direction::Orthogonal, &recorded.orthogonal)),
        ("diagonal", related(Direction::Diagonal, &recorded.diagonal)),
        ("adjacent", related(Direction::Adjacent, &recorded.adjacent)),
        ("tracks", named_tracks(board) == recorded.tracks),
    ];
    parts.into_iter().find(|(_, same)| !same).map(|(part, _)| part)
}

/// The sites of each track. A trial tells tracks of one name apart as `Name`, `Name#2` and so on.
fn named_tracks(board: &Board) -> BTreeMap<String, Vec<i32>> {
    let mut tracks = BTreeMap::new();
    for track in board.tracks() {
        let (mut name, mut copy) = (track.name.clone(), 1);
        while tracks.contains_key(&name) {
            copy += 1;
            name = format!("{}#{copy}", track.name);
        }
        tracks.insert(name, track.steps.iter().map(|step| step.site).collect());
    }
    tracks
}

fn same_positions(sites: &Sites, recorded: &[[f64; 2]]) -> bool {
    let same = |(site, xy): (usize, &[f64; 2])| {
        sites.position(site).iter().zip(xy).all(|(ours, theirs)| (ours - theirs).abs() < 0.01)
    };
    recorded.iter().enumerate().all(same)
}

fn sorted(mut sites: Vec<usize>) -> Vec<usize> {
    sites.sort_unstable();
    sites
}
