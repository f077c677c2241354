//! One loaded game, and the positions that the client may still name.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use pocketlud_arena::{EngineMemory, GrowingEngine, Snapshot, Thinkers};
use pocketlud_catalog::Entry;
use pocketlud_catalog::joint::{self, Choice};
use pocketlud_compiler::{Equipment, faces_showing};
use pocketlud_engine::{Concept, Engine, Error, Room, Seat, Turn, Viewers, WIN};
use serde_json::{Value, json};

use super::cells::{self, Cells};
use super::request::Request;
use super::think::Think;

pub struct Positions {
    entry: Entry,
    memory: EngineMemory,
    /// Enough for every position that is kept.
    room: Room,
    positions: HashMap<u64, Snapshot>,
    next_id: u64,
    thinkers: Thinkers,
}

impl Positions {
    pub fn new(entry: Entry, next_id: u64) -> Self {
        let (memory, room, positions, thinkers) = Default::default();
        Self { entry, memory, room, positions, next_id, thinkers }
    }

    pub fn next_id(&self) -> u64 {
        self.next_id
    }

    pub fn start(&mut self, cells: Option<&Cells>, turn: Option<usize>) -> Result<Value> {
        let players = self.entry.compiled.game().players();
        let mut reply = self.derive(None, |engine, equipment| {
            let sets_up = cells.is_some() || turn.is_some();
            ensure!(!sets_up || !engine.game().is_logic(), "a GDL game takes no `cells` or `turn`");
            // What is set up replaces a random start, so any outcomes will do.
            while sets_up && engine.outcomes().is_some() {
                engine.draw(0)?;
            }
            if let Some(cells) = cells {
                cells::write(engine, equipment, cells)?;
            }
            if let Some(turn) = turn {
                let is_joint = engine.game().concepts().contains(Concept::Simultaneous);
                ensure!(!is_joint, "all seats move at once in this game, so it takes no `turn`");
                let seat = Seat::new(turn).filter(|_| turn <= players);
                engine
                    .set_mover(seat.with_context(|| format!("`turn` is from 1 to {players}"))?)?;
            }
            Ok(())
        })?;
        reply["players"] = players.into();
        if let Some(vocabulary) = &self.entry.compiled.equipment().vocabulary {
            reply["roles"] = vocabulary.roles.clone().into();
        }
        reply["sites"] = self.entry.compiled.equipment().board_sites().into();
        Ok(reply)
    }

    /// Serves a request that asks one thing of a position.
    pub fn answer(&mut self, from: u64, request: &Request) -> Result<Value> {
        match *request {
            Request { play: Some(index), .. } => self.play(from, index),
            Request { joint: Some(ref choices), .. } => self.play_joint(from, choices),
            Request { roll: Some(ref faces), .. } => self.roll(from, faces),
            Request { outcome: Some(index), .. } => self.draw(from, index),
            Request { view: Some(seat), .. } => self.view(from, seat),
            _ => self.think(from, request.think.as_ref().context("nothing is asked")?),
        }
    }

    fn play(&mut self, from: u64, index: usize) -> Result<Value> {
        self.derive(Some(from), |engine, _| {
            let turn = engine.turn()?;
            ensure!(turn != Turn::Over, "the game is over in position {from}");
            ensure!(engine.outcomes().is_none(), "position {from} waits for an `outcome`");
            ensure!(turn != Turn::Chance, "position {from} waits for a roll");
            ensure!(!joint::is_due(engine), "position {from} waits for a `joint` move");
            let (moves, last) = (engine.moves(), engine.moves().len() - 1);
            let action = moves.get(index).with_context(|| format!("`play` is from 0 to {last}"))?;
            // Only a move of a real game goes into the journal, but it lists the moves again.
            let play = if engine.game().has_secrets() { Engine::play } else { Engine::explore };
            let action = *action;
            Ok(play(engine, action)?)
        })
    }

    fn play_joint(&mut self, from: u64, choices: &[Option<Choice>]) -> Result<Value> {
        self.derive(Some(from), |engine, equipment| {
            engine.turn()?;
            ensure!(joint::is_due(engine), "no joint move is due in position {from}");
            // Only the engine's own error tells that it needs more room.
            joint::play(engine, equipment, choices).map_err(|error| match error {
                joint::Error::Engine(error) => error.into(),
                error => error.into(),
            })
        })
    }

    fn roll(&mut self, from: u64, values: &[i16]) -> Result<Value> {
        self.derive(Some(from), |engine, _| {
            ensure!(engine.outcomes().is_none(), "position {from} waits for an `outcome`");
            ensure!(engine.turn()? == Turn::Chance, "no roll is due in position {from}");
            let faces = faces_showing(engine.game(), values);
            Ok(engine.roll(&faces.context("`roll` takes one face of each of the `dice`")?)?)
        })
    }

    fn draw(&mut self, from: u64, index: usize) -> Result<Value> {
        self.derive(Some(from), |engine, _| {
            let outcomes =
                engine.outcomes().with_context(|| format!("no draw is due in position {from}"))?;
            ensure!(index < outcomes, "`outcome` is from 0 to {}", outcomes - 1);
            Ok(engine.draw(index)?)
        })
    }

    fn think(&mut self, from: u64, request: &Think) -> Result<Value> {
        let game = self.entry.compiled.game();
        let mut engine = GrowingEngine::with_room(game, self.room, &mut self.memory)?;
        resume(&mut engine, &self.positions, from)?;
        let turn = engine.turn()?;
        if joint::is_due(&engine) {
            let number =
                request.seat.context("all seats move at once here, so `think` needs a `seat`")?;
            let is_asked = |seat: &Seat| seat.number() == number;
            match joint::movers(&engine, self.entry.compiled.equipment()).into_iter().find(is_asked)
            {
                Some(seat) => engine.retry(|engine| joint::turn_to(engine, seat))?,
                None if game.is_logic() && game.seats().any(|seat| is_asked(&seat)) => {
                    return Ok(json!({ "play": 0, "value": 0.0, "nodes": 0, "ms": 0.0 }));
                }
                None => bail!("seat {number} has no move"),
            }
        } else if let (Turn::Seat(mover), Some(seat)) = (turn, request.seat) {
            ensure!(mover.number() == seat, "seat {seat} has no move in position {from}");
        }
        self.room = engine.room();
        Ok(json!(request.ask(&mut self.thinkers, &mut engine)?))
    }

    fn view(&mut self, from: u64, seat: usize) -> Result<Value> {
        let (game, equipment) = (self.entry.compiled.game(), self.entry.compiled.equipment());
        let seat = game.seats().find(|known| known.number() == seat);
        let seat = seat.with_context(|| format!("`view` is from 1 to {}", game.players()))?;
        let mut engine = GrowingEngine::with_room(game, self.room, &mut self.memory)?;
        resume(&mut engine, &self.positions, from)?;
        Ok(json!({ "cells": cells::view(&engine, equipment, Viewers::only(seat)) }))
    }

    pub fn forget(&mut self, ids: &[u64]) {
        ids.iter().for_each(|id| drop(self.positions.remove(id)));
    }

    /// Keeps and describes what `change` makes of a position, or of the start.
    fn derive(
        &mut self,
        from: Option<u64>,
        change: impl Fn(&mut Engine, &Equipment) -> Result<()>,
    ) -> Result<Value> {
        let compiled = &self.entry.compiled;
        let mut engine = GrowingEngine::with_room(compiled.game(), self.room, &mut self.memory)?;
        let mut reply = loop {
            if let Some(id) = from {
                resume(&mut engine, &self.positions, id)?;
            }
            let changed = change(&mut engine, compiled.equipment());
            match changed.and_then(|()| describe(&mut engine, compiled.equipment())) {
                Ok(reply) => break reply,
                Err(error) => match error.downcast_ref() {
                    Some(&Error::Full(capacity)) if engine.grow(capacity)? => engine.reset()?,
                    _ => return Err(error),
                },
            }
        };
        self.room = engine.room();
        reply["id"] = self.next_id.into();
        self.positions.insert(self.next_id, Snapshot::of(&engine));
        self.next_id += 1;
        Ok(reply)
    }
}

fn resume(engine: &mut GrowingEngine, positions: &HashMap<u64, Snapshot>, id: u64) -> Result<()> {
    let kept = positions.get(&id).with_context(|| format!("no position has id {id}"))?;
    Ok(engine.retry(|engine| kept.resume(engine))?)
}

fn describe(engine: &mut Engine, equipment: &Equipment) -> Result<Value> {
    let turn = engine.turn()?;
    let legal = joint::is_due(engine).then(|| joint::legal(engine, equipment)).transpose()?;
    let (game, position) = (engine.game(), engine.position());
    let mut reply = match turn {
        Turn::Seat(_) if legal.is_some() => json!({ "turn": "all", "legal": legal }),
        Turn::Seat(seat) => {
            json!({ "turn": seat.number(), "moves": joint::keys(engine, equipment) })
        }
        Turn::Chance => match engine.outcomes() {
            Some(outcomes) => json!({ "turn": "chance", "outcomes": vec![1; outcomes] }),
            None => json!({ "turn": "chance", "dice": Vec::from_iter(game.dice()) }),
        },
        Turn::Over => {
            let utility = |seat| f64::from(position.utility(seat).unwrap_or(0)) / f64::from(WIN);
            json!({ "turn": "over", "utilities": Vec::from_iter(game.seats().map(utility)) })
        }
    };
    reply["cells"] = cells::view(engine, equipment, Viewers::NONE);
    let score = |seat| position.match_score(seat).unwrap_or(position.score(seat));
    if let Some(vocabulary) = &equipment.vocabulary {
        reply["facts"] =
            vocabulary.true_facts(position).map(|fact| &*vocabulary.facts[fact]).collect();
        if turn == Turn::Over {
            reply["goals"] = game.seats().map(score).collect();
        }
    } else if game.seats().any(|seat| score(seat) != 0) {
        reply["scores"] = game.seats().map(score).collect();
    }
    if game.seats().any(|seat| position.agent(seat) != seat) {
        reply["agents"] = game.seats().map(|seat| position.agent(seat).number()).collect();
    }
    Ok(reply)
}
