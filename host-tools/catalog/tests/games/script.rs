//! Runs the cases of one game. `docs/games.md` describes their language.

use std::fmt::Debug;

use anyhow::{Context, Result, bail, ensure};
use pocketlud_catalog::{Entry, PerftUnit, perft};
use pocketlud_compiler::{Equipment, faces_showing};
use pocketlud_engine::{Engine, Seat, Turn, WIN};

use crate::board;

/// Gives a message for each case that fails. Perft counts above `max_nodes` are left out.
pub fn run(entry: &Entry, text: &str, max_nodes: u64) -> Vec<String> {
    let game = &entry.name;
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let lines: Vec<_> = lines.collect();
    assert!(!lines.is_empty(), "{game} has no cases");
    let failures = lines.chunk_by(|_, next| next.starts_with(' ')).filter_map(|case| {
        let error = run_case(entry, &case[1..], max_nodes).err()?;
        Some(format!("{game}: {}\n    {error:#}", case[0]))
    });
    failures.collect()
}

fn run_case(entry: &Entry, lines: &[&str], max_nodes: u64) -> Result<()> {
    ensure!(!lines.is_empty(), "the case is empty");
    let mut memory = entry.compiled.engine_memory();
    let engine = Engine::new(entry.compiled.game(), &mut memory)?;
    let mut case = Case { engine, equipment: entry.compiled.equipment(), max_nodes };
    for line in lines {
        let words: Vec<_> = line.split_whitespace().filter(|&word| word != "|").collect();
        case.obey(words[0], &words[1..]).with_context(|| line.trim().to_owned())?;
    }
    Ok(())
}

struct Case<'a> {
    engine: Engine<'a>,
    equipment: &'a Equipment,
    max_nodes: u64,
}

impl Case<'_> {
    fn obey(&mut self, command: &str, words: &[&str]) -> Result<()> {
        let (engine, equipment) = (&mut self.engine, self.equipment);
        match command {
            "board" => board::set(engine, equipment, board::read_pieces(equipment, words)?),
            "fen" => board::set(engine, equipment, board::read_fen(equipment, words[0])?),
            "pits" => board::set(engine, equipment, board::read_pits(equipment, words)?),
            "turn" => Ok(engine.set_mover(Seat::new(words[0].parse()?).context("no seat")?)?),
            "play" => words.iter().try_for_each(|word| play(engine, equipment, word)),
            "repeat" => {
                (0..words[0].parse()?).try_for_each(|_: u32| self.obey("play", &words[1..]))
            }
            "roll" => {
                let faces =
                    faces_showing(engine.game(), &numbers(words)?).context("no such roll")?;
                Ok(engine.roll(&faces)?)
            }
            "draw" => numbers(words)?.into_iter().try_for_each(|outcome| Ok(engine.draw(outcome)?)),
            "holds" => board::check(engine, board::read_pieces(equipment, words)?),
            "seeds" => board::check(engine, board::read_pits(equipment, words)?),
            _ => self.check(command, words),
        }
    }

    fn check(&mut self, command: &str, words: &[&str]) -> Result<()> {
        let (turn, keys) = (self.engine.turn()?, keys(&self.engine, self.equipment));
        let (position, seats) = (self.engine.position(), self.engine.game().seats());
        match command {
            "moves" => {
                let wanted = words.iter().map(|word| board::read_move(self.equipment, word));
                same(sorted(keys), sorted(wanted.collect::<Result<_>>()?))
            }
            "offers" | "refuses" => words.iter().try_for_each(|word| {
                let is_legal = keys.contains(&board::read_move(self.equipment, word)?);
                ensure!(matches!(turn, Turn::Seat(_)), "the turn is {turn:?}");
                ensure!(is_legal == (command == "offers"), "{word}: the moves are {keys:?}");
                Ok(())
            }),
            "mover" => {
                let mover = (turn != Turn::Over).then(|| position.mover().number());
                same(mover, Some(words[0].parse()?))
            }
            "result" => {
                ensure!(turn == Turn::Over, "the game goes on");
                let utilities = seats.filter_map(|seat| position.utility(seat));
                same(utilities.map(|utility| utility / WIN).collect(), numbers(words)?)
            }
            "scores" => same(seats.map(|seat| position.score(seat)).collect(), numbers(words)?),
            "turns" => self.perft(PerftUnit::Turns, &numbers(words)?),
            "plies" => self.perft(PerftUnit::Plies, &numbers(words)?),
            _ => bail!("there is no such command"),
        }
    }

    fn perft(&mut self, unit: PerftUnit, counts: &[u64]) -> Result<()> {
        let affordable = counts.iter().take_while(|&&count| count <= self.max_nodes);
        for (depth, &count) in (1..).zip(affordable) {
            same((depth, perft(&mut self.engine, depth, unit)?), (depth, count))?;
        }
        Ok(())
    }
}

fn keys(engine: &Engine, equipment: &Equipment) -> Vec<String> {
    engine.moves().iter().map(|&action| equipment.move_key(engine.game(), action)).collect()
}

/// `a1-a2#2` is the second move with that key.
pub fn play(engine: &mut Engine, equipment: &Equipment, word: &str) -> Result<()> {
    let (name, ordinal) = word.split_once('#').unwrap_or((word, "1"));
    let wanted = board::read_move(equipment, name)?;
    let (turn, keys) = (engine.turn()?, keys(engine, equipment));
    let mut alike = engine.moves().iter().zip(&keys).filter(|(_, key)| **key == wanted);
    let found = alike.nth(ordinal.parse::<usize>()? - 1);
    let (&action, _) = found.with_context(|| format!("{word}: {turn:?} has {keys:?}"))?;
    Ok(engine.play(action)?)
}

fn numbers<T: std::str::FromStr>(words: &[&str]) -> Result<Vec<T>> {
    words.iter().map(|word| word.parse().ok().context("this is not a number")).collect()
}

fn sorted(mut keys: Vec<String>) -> Vec<String> {
    keys.sort();
    keys
}

fn same<T: Debug + PartialEq>(found: T, wanted: T) -> Result<()> {
    ensure!(found == wanted, "found {found:?}, wanted {wanted:?}");
    Ok(())
}
