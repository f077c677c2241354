//! Sites, moves and positions as the cases write them.

use anyhow::{Context, Result, ensure};
use pocketlud_compiler::Equipment;
use pocketlud_engine::{Engine, Piece, Placed};

/// A site, its piece and their number.
pub type Cell = (usize, Option<Piece>, u16);

const CHESSMEN: [(char, &str); 6] =
    [('p', "Pawn"), ('n', "Knight"), ('b', "Bishop"), ('r', "Rook"), ('q', "Queen"), ('k', "King")];

/// A number, or a label such as `a1`.
fn read_site(equipment: &Equipment, word: &str) -> Result<usize> {
    let site = word.parse().ok().or_else(|| equipment.geometry().find(&word.to_uppercase()));
    site.with_context(|| format!("there is no site {word}"))
}

fn read_piece(equipment: &Equipment, name: &str) -> Result<Piece> {
    equipment.find_piece(name).with_context(|| format!("there is no piece {name}"))
}

/// `a1-a2`, `a1` or `pass`, as a key.
pub fn read_move(equipment: &Equipment, word: &str) -> Result<String> {
    if word == "pass" {
        return Ok(word.to_owned());
    }
    let (from, to) = word.split_once('-').unwrap_or((word, word));
    Ok(format!("{}-{}", read_site(equipment, from)?, read_site(equipment, to)?))
}

/// Words such as `Pawn1:a2,b2`, `Disc2*5:13` and `empty:c3`.
pub fn read_pieces(equipment: &Equipment, words: &[&str]) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    for word in words {
        let (heap, sites) = word.split_once(':').context("a piece needs sites")?;
        let (piece, count) = match heap.split_once('*').unwrap_or((heap, "1")) {
            ("empty", _) => (None, 0),
            (name, count) => (Some(read_piece(equipment, name)?), count.parse()?),
        };
        for site in sites.split(',') {
            cells.push((read_site(equipment, site)?, piece, count));
        }
    }
    Ok(cells)
}

/// The seeds of each site in order: the left store, the lower row, the upper row, the right store.
pub fn read_pits(equipment: &Equipment, words: &[&str]) -> Result<Vec<Cell>> {
    ensure!(words.len() == equipment.sites, "there are {} pits", equipment.sites);
    let seed = read_piece(equipment, "Seed")?;
    let cell = |(site, word): (usize, &&str)| {
        let count = word.parse()?;
        Ok((site, (count > 0).then_some(seed), count))
    };
    words.iter().enumerate().map(cell).collect()
}

/// The first field of a FEN.
pub fn read_fen(equipment: &Equipment, rows: &str) -> Result<Vec<Cell>> {
    let (mut cells, mut site) = (Vec::new(), 0);
    for letter in rows.rsplit('/').flat_map(str::chars) {
        if let Some((_, name)) = CHESSMEN.iter().find(|man| man.0.eq_ignore_ascii_case(&letter)) {
            let owner = if letter.is_uppercase() { 1 } else { 2 };
            cells.push((site, Some(read_piece(equipment, &format!("{name}{owner}"))?), 1));
        }
        site += letter.to_digit(10).unwrap_or(1) as usize;
    }
    ensure!(site == equipment.sites, "the rows have {site} squares");
    Ok(cells)
}

pub fn set(engine: &mut Engine, equipment: &Equipment, cells: Vec<Cell>) -> Result<()> {
    engine.reset()?;
    while engine.outcomes().is_some() {
        engine.draw(0)?;
    }
    (0..equipment.sites).try_for_each(|site| engine.set_contents(site, &[]))?;
    for (site, piece, count) in cells.into_iter().filter(|cell| cell.2 > 0) {
        engine.set_contents(site, &[Placed { piece, count, state: 0, value: 0 }])?;
    }
    Ok(())
}

pub fn check(engine: &Engine, cells: Vec<Cell>) -> Result<()> {
    for (site, piece, count) in cells {
        let found = (engine.position().piece(site), engine.position().count(site));
        ensure!(found == (piece, count.into()), "site {site} holds {found:?}");
    }
    Ok(())
}
