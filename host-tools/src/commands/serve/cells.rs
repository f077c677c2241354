//! What is on the sites, as the protocol writes it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use pocketlud_compiler::Equipment;
use pocketlud_engine::format::hidden;
use pocketlud_engine::{Engine, Placed, Viewers};
use serde::Deserialize;
use serde_json::{Value, json};

/// The sites that hold something, by name.
pub type Cells = BTreeMap<String, Contents>;

#[derive(Deserialize)]
#[serde(untagged, expecting = "a cell is [piece name, count, state], or a list of those")]
pub enum Contents {
    Heap(Heap),
    Stack(Vec<Heap>),
}

/// A piece's name, count and state.
#[derive(Deserialize)]
pub struct Heap(Option<String>, u16, u8);

/// The cells as `viewers` see them: without the pieces that are wholly hidden, and with `"?"` for
/// a hidden name, count or state.
pub fn view(engine: &Engine, equipment: &Equipment, viewers: Viewers) -> Value {
    let position = engine.position();
    let cells: Vec<_> = equipment.cells(position).collect();
    let sites = cells.chunk_by(|a, b| a.0 == b.0).filter_map(|levels| {
        let site = levels[0].0;
        let mut heaps = levels.iter().enumerate().filter_map(|(level, (_, placed))| {
            let flags = position.hidden(site, level, viewers);
            let name = placed.piece.map(|piece| &equipment.pieces[piece.number()].name);
            let facts = [
                (hidden::KIND, json!(name)),
                (hidden::COUNT, placed.count.into()),
                (hidden::STATE, placed.state.into()),
            ];
            let facts = facts.map(|(flag, fact)| if flags & flag == 0 { fact } else { "?".into() });
            (flags & hidden::PIECE == 0).then(|| json!(facts))
        });
        let contents = match engine.game().has_stacks() {
            true => Some(Vec::from_iter(heaps)).filter(|seen| !seen.is_empty())?.into(),
            false => heaps.next()?,
        };
        Some((equipment.site_name(site), contents))
    });
    Value::Object(sites.collect())
}

/// Empties the board and the hands, and fills them with `cells`.
pub fn write(engine: &mut Engine, equipment: &Equipment, cells: &Cells) -> Result<()> {
    ensure!(!equipment.has_large_tiles(), "`cells` cannot set up a game with large tiles");
    let occupied: Vec<_> = equipment.cells(engine.position()).map(|(site, _)| site).collect();
    occupied.into_iter().try_for_each(|site| engine.set_contents(site, &[]))?;
    for (name, contents) in cells {
        let site = equipment.find_site(name).with_context(|| format!("there is no site {name}"))?;
        fill(engine, equipment, site, contents).with_context(|| format!("site {name}"))?;
    }
    Ok(())
}

fn fill(engine: &mut Engine, equipment: &Equipment, site: usize, with: &Contents) -> Result<()> {
    let heaps = match with {
        Contents::Heap(heap) => std::slice::from_ref(heap),
        Contents::Stack(levels) => levels,
    };
    ensure!(heaps.len() <= 1 || engine.game().has_stacks(), "this game has no stacks");
    let find_piece = |name: &str| {
        equipment.find_piece(name).with_context(|| {
            let names: Vec<_> = equipment.pieces[1..].iter().map(|kind| &*kind.name).collect();
            format!("there is no piece {name}, only {}", names.join(", "))
        })
    };
    let mut contents = Vec::new();
    for &Heap(ref name, count, state) in heaps.iter().filter(|heap| heap.1 > 0) {
        let piece = name.as_deref().map(find_piece).transpose()?;
        contents.push(Placed { piece, count, state, value: 0 });
    }
    Ok(engine.set_contents(site, &contents)?)
}
