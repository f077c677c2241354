//! `pocketlud serve`: one JSON request a line, and one reply a line. See `docs/serve.md`.

mod cells;
mod positions;
mod request;
mod think;

use std::io::{self, BufRead, Write};

use anyhow::{Context, Result, bail};
use pocketlud_arena::guard;
use pocketlud_catalog::Catalog;
use serde_json::{Value, json};

use crate::flags::LudiiFlag;
use positions::Positions;
use request::Request;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    ludii: LudiiFlag,
}

pub fn run(args: &Args) -> Result<()> {
    let mut server = Server { catalog: args.ludii.catalog()?, positions: None };
    let mut output = io::stdout().lock();
    for line in io::stdin().lock().split(b'\n') {
        let line = line?;
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        if !line.is_empty() {
            let reply =
                server.answer(line).unwrap_or_else(|e| json!({ "error": format!("{e:#}") }));
            output.write_all(format!("{reply}\n").as_bytes())?;
            output.flush()?;
        }
    }
    Ok(())
}

struct Server {
    catalog: Catalog,
    positions: Option<Positions>,
}

impl Server {
    fn answer(&mut self, line: &[u8]) -> Result<Value> {
        let request: Request = serde_json::from_slice(line).context("this is not a request")?;
        let reply = guard(|| self.serve(&request)).map_err(Into::into).flatten();
        if let Some(positions) = &mut self.positions {
            positions.forget(&request.forget);
        }
        reply
    }

    fn serve(&mut self, request: &Request) -> Result<Value> {
        let Request { load, from, play, roll, outcome, think, view, joint, .. } = request;
        let verbs = [
            play.is_some(),
            roll.is_some(),
            outcome.is_some(),
            think.is_some(),
            view.is_some(),
            joint.is_some(),
        ];
        match (load, *from, verbs.into_iter().filter(|&is_given| is_given).count()) {
            (Some(game), None, 0) => self.load(game, request),
            _ if request.sets_up() => {
                bail!("options, ruleset, cells and turn go with `load` alone")
            }
            (None, Some(from), 1) => self.positions()?.answer(from, request),
            (None, None, 0) if !request.forget.is_empty() => Ok(json!({})),
            _ => bail!(
                "a request has `load`, or `from` with one of `play`, `joint`, `roll`, `outcome`, `view` and `think`"
            ),
        }
    }

    /// A load that fails leaves the earlier game as it was.
    fn load(&mut self, game: &str, request: &Request) -> Result<Value> {
        let entry = crate::learnt::recall(self.catalog.load(game, &request.variant())?)?;
        // Ids are never used twice, so a stale one cannot name a position of the new game.
        let mut positions =
            Positions::new(entry, self.positions.as_ref().map_or(0, Positions::next_id));
        let reply = positions.start(request.cells.as_ref(), request.turn)?;
        self.positions = Some(positions);
        Ok(reply)
    }

    fn positions(&mut self) -> Result<&mut Positions> {
        self.positions.as_mut().context("no game is loaded")
    }
}
