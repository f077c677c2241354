//! Solving a game for one.

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use pocketlud_agents::{Agent, AgentKind, Budget, Profile};
use pocketlud_catalog::Entry;
use pocketlud_compiler::Equipment;
use pocketlud_engine::{Engine, Position, Seat, Turn, WIN};
use pocketlud_page::text::columns;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;
use serde_json::json;

use crate::flags::ReportFlags;

pub fn run(entry: &Entry, seconds: u32, report: &ReportFlags) -> Result<()> {
    let (name, game, equipment) = (&entry.name, entry.compiled.game(), entry.compiled.equipment());
    let arena = vec![0; Profile::Host.arena_words()];
    let mut agent = Agent::new(AgentKind::Solver, &game, arena, report.seed)?;
    ensure!(
        agent.kind() == AgentKind::Solver,
        "{name}: it cannot be solved: it has chance after its start, secrets or a rule on repetition"
    );
    let mut memory = entry.compiled.engine_memory();
    let mut engine = Engine::new(game, &mut memory)?;
    engine.draw_at_random(&mut Xoshiro128PlusPlus::seed_from_u64(report.seed))?;
    let (started, budget) = (Instant::now(), Budget::Millis(seconds.saturating_mul(1000)));
    let (mut moves, mut keys) = (Vec::new(), std::collections::HashSet::new());
    // Forced moves are not searched, so they may go round in a circle.
    while matches!(engine.turn()?, Turn::Seat(_)) && keys.insert(engine.position().key()) {
        let is_forced = engine.moves().len() == 1;
        let action = agent.think(&mut engine, budget, &|| started.elapsed().as_millis() as u32)?;
        match agent.value() {
            None if !is_forced => {
                bail!("{name}: no solution was found in {seconds} s; `--seconds` gives it longer")
            }
            Some(..WIN) => break,
            _ => engine.play(action)?,
        }
        let written = action.to().and_then(|site| value_at(equipment, engine.position(), site));
        let key = equipment.move_key(&game, action);
        moves.push(written.map_or(key.clone(), |value| format!("{key}={value}")));
    }
    if engine.position().utility(Seat::FIRST) != Some(WIN) {
        let json = json!({"game": name, "result": -1});
        return report
            .print(&json, columns([["solved".to_owned(), "it has no solution".to_owned()]]));
    }
    let mut rows = vec![["solved".to_owned(), format!("a win in {} plies", moves.len())]];
    match grid(equipment, engine.position()) {
        Some(lines) => rows.extend(lines.into_iter().map(|line| [String::new(), line])),
        None => rows.push(["moves".to_owned(), moves.join(" ")]),
    }
    report.print(
        &json!({"game": name, "result": 1, "plies": moves.len(), "moves": moves}),
        columns(rows),
    )
}

fn value_at<'a>(equipment: &'a Equipment, position: Position<'_>, site: usize) -> Option<&'a str> {
    let piece = equipment.puzzle.as_ref().and(position.piece(site))?;
    Some(&equipment.pieces[piece.number()].name)
}

/// A deduction puzzle's values, from the top row down, if its sites fill a rectangle.
fn grid(equipment: &Equipment, position: Position<'_>) -> Option<Vec<String>> {
    let (sites, width) =
        (equipment.geometry(), equipment.puzzle.as_ref()?.values.end().to_string().len());
    let cell =
        |&site: &usize| format!("{:>width$}", value_at(equipment, position, site).unwrap_or("."));
    let lines = sites.rows().iter().rev().map(|row| Vec::from_iter(row.iter().map(cell)).join(" "));
    (sites.rows().len() * sites.columns().len() == sites.len()).then(|| lines.collect())
}
