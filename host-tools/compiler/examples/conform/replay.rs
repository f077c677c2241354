//! Following one trial through the engine.

use std::collections::BTreeSet;

use pocketlud_compiler::Equipment;
use pocketlud_engine::{Engine, Error, Move, Room, Turn, WIN};

use crate::recording::{Ply, Trial};
use crate::script::{self, Cell, Line, Step};

/// The steps that may be tried again, after the furthest difference, on other moves of one key.
const MAX_DETOUR: usize = 20_000;
/// How often a replay may then go straight back to an earlier move on a site whose moves differ.
const MAX_LEAPS: usize = 16;

pub struct Replay<'a> {
    pub engine: Engine<'a>,
    pub equipment: &'a Equipment,
    pub work_limit: u64,
    pub trace: bool,
}

pub enum Failure {
    Differs(String),
    OutOfWork,
    /// The trial must be played again with this room, as the host would give it.
    NeedsRoom(Room),
}

/// A way to go on that the trial does not tell from another.
#[derive(Clone, Copy)]
enum Way {
    /// A move with the recorded key.
    Move(Move),
    Outcome(usize),
}

/// A way, and the position and step that it is for.
struct Branch {
    at: usize,
    way: Way,
    words: Vec<u32>,
    history: Vec<u32>,
}

impl Replay<'_> {
    /// Follows the first move with the recorded key, and goes back for another when that fails.
    pub fn follow(&mut self, trial: &Trial, script: &[Line]) -> Result<(), Failure> {
        let differs = |at: usize, what: &str| Failure::Differs(describe(trial, &script[at], what));
        self.engine.reset().map_err(|error| differs(0, &error.to_string()))?;
        let (mut untried, mut furthest) = (Vec::new(), None);
        let (mut at, mut detour, mut leaps, mut suspects) = (0, 0, 0, Vec::new());
        while let Some((ply, step)) = script.get(at) {
            if self.engine.work() > self.work_limit {
                return Err(Failure::OutOfWork);
            }
            let turn =
                self.engine.turn().map_err(|error| self.failure(error, trial, &script[at]))?;
            if self.trace {
                self.print(trial, *ply, step, turn);
            }
            if self.engine.outcomes().is_some() {
                let shown = script[at..].iter().find_map(|(_, step)| step.cells());
                let likely = self.likely_outcomes(shown.unwrap_or_default());
                let likely = likely.map_err(|error| self.failure(error, trial, &script[at]))?;
                let mut ways = likely.into_iter().map(Way::Outcome);
                let first = ways.next().expect("a draw has an outcome");
                untried.extend(ways.rev().map(|way| self.branch(at, way)));
                self.take(self.branch(at, first))
                    .map_err(|error| self.failure(error, trial, &script[at]))?;
                continue;
            }
            let problem = self.compare(trial, step, turn).err();
            if let Some(problem) = &problem
                && furthest.as_ref().is_none_or(|(reached, _)| at > *reached)
            {
                (furthest, detour) = (Some((at, problem.clone())), 0);
                suspects = with_earlier_sites(self.differing_origins(step), &trial.plies[..*ply]);
            }
            match (&problem, step) {
                (None, Step::Show(..) | Step::Hide(_) | Step::Rolled(_) | Step::End) => {}
                (None, Step::Roll(values)) => self.roll(values).map_err(|why| differs(at, why))?,
                (None, Step::Play(ply)) => untried.extend(self.branches(at, &ply.played)),
                (Some(_), _) => {}
            }
            if problem.is_some() || matches!(step, Step::Play(_)) {
                let (reached, report) = furthest.as_ref().map_or((0, ""), |(at, why)| (*at, why));
                detour += usize::from(at <= reached);
                // A piece may have turned the wrong way long before its moves show it.
                if problem.is_some() && detour > MAX_DETOUR && leaps < MAX_LEAPS {
                    let is_suspect = |branch: &Branch| matches!(branch.way, Way::Move(action) if suspects.contains(&self.origin(action)));
                    untried
                        .truncate(untried.iter().rposition(is_suspect).map_or(0, |last| last + 1));
                    (detour, leaps) = (0, leaps + 1);
                }
                let branch = untried.pop().filter(|_| problem.is_none() || detour <= MAX_DETOUR);
                let branch: Branch = branch.ok_or_else(|| differs(reached, report))?;
                let is_move = matches!(branch.way, Way::Move(_));
                at = branch.at;
                self.take(branch).map_err(|error| self.failure(error, trial, &script[at]))?;
                at += usize::from(is_move);
            } else {
                at += 1;
            }
        }
        Ok(())
    }

    fn failure(&self, error: Error, trial: &Trial, line: &Line) -> Failure {
        let room =
            if let Error::Full(capacity) = error { self.engine.more_room(capacity) } else { None };
        room.map_or_else(
            || Failure::Differs(describe(trial, line, &error.to_string())),
            Failure::NeedsRoom,
        )
    }

    /// The last is to be tried first.
    fn branches(&self, at: usize, key: &str) -> Vec<Branch> {
        let moves = self.engine.moves().iter().rev().filter(|&&action| self.key(action) == key);
        moves.map(|&action| self.branch(at, Way::Move(action))).collect()
    }

    fn branch(&self, at: usize, way: Way) -> Branch {
        let (words, history) = self.standing();
        Branch { at, way, words, history }
    }

    /// The position's words and history.
    pub fn standing(&self) -> (Vec<u32>, Vec<u32>) {
        (self.engine.position().words().to_vec(), self.engine.history().collect())
    }

    fn take(&mut self, branch: Branch) -> Result<(), Error> {
        self.engine.resume(&branch.words, branch.history)?;
        match branch.way {
            Way::Move(action) => self.engine.explore(action),
            Way::Outcome(outcome) => self.engine.draw(outcome),
        }
    }

    fn roll(&mut self, values: &[i16]) -> Result<(), &'static str> {
        let faces = pocketlud_compiler::faces_showing(self.engine.game(), values);
        faces.and_then(|faces| self.engine.roll(&faces).ok()).ok_or("our dice cannot roll that")
    }

    fn key(&self, action: Move) -> String {
        self.equipment.move_key(self.engine.game(), action)
    }

    fn origin(&self, action: Move) -> String {
        origin_of(&self.key(action))
    }

    /// Where the moves start that only one side has at `step`.
    fn differing_origins(&self, step: &Step) -> Vec<String> {
        let Step::Play(ply) = step else { return Vec::new() };
        let theirs = ply.legal.iter().cloned().collect();
        self.keys().symmetric_difference(&theirs).map(|key| origin_of(key)).collect()
    }

    fn keys(&self) -> BTreeSet<String> {
        self.engine.moves().iter().map(|&action| self.key(action)).collect()
    }

    pub fn cells(&self) -> Vec<Cell<'_>> {
        script::our_cells(self.equipment, self.engine.position(), self.engine.game().has_stacks())
    }

    fn compare(&self, trial: &Trial, step: &Step, turn: Turn) -> Result<(), String> {
        match step {
            Step::Show(cells, scores) => self.compare_cells(cells).and(self.compare_scores(scores)),
            Step::Hide(hidden) => self.compare_views(hidden),
            Step::Roll(_) if turn == Turn::Chance => Ok(()),
            Step::Roll(values) => Err(format!("Ludii rolls {values:?} here, but turn is {turn:?}")),
            Step::Rolled(values) if self.engine.position().dice().eq(values.iter().copied()) => {
                Ok(())
            }
            Step::Rolled(values) => Err(format!("the move cannot roll {values:?}, as Ludii's did")),
            Step::Play(ply) => self.compare_choices(ply, turn),
            Step::End => self.compare_ending(trial, turn),
        }
    }

    fn compare_cells(&self, theirs: &[Cell]) -> Result<(), String> {
        let ours = self.cells();
        if ours == theirs {
            return Ok(());
        }
        let sites: BTreeSet<_> = ours.iter().chain(theirs).map(|cell| cell.site).collect();
        let differences = sites.into_iter().filter_map(|site| {
            let (name, ours, theirs) =
                (self.equipment.site_name(site), on(site, &ours), on(site, theirs));
            (ours != theirs).then(|| format!("site {name} holds {ours}, Ludii has {theirs}"))
        });
        Err(differences.take(3).collect::<Vec<_>>().join("; "))
    }

    fn compare_scores(&self, theirs: &[i32]) -> Result<(), String> {
        let seats = self.engine.game().seats();
        let position = self.engine.position();
        let score = |seat| position.match_score(seat).unwrap_or(position.score(seat));
        let ours: Vec<_> = seats.map(score).collect();
        if ours == theirs || theirs.is_empty() && ours.iter().all(|&score| score == 0) {
            return Ok(());
        }
        Err(format!("scores are {ours:?}, Ludii has {theirs:?}"))
    }

    fn compare_choices(&self, ply: &Ply, turn: Turn) -> Result<(), String> {
        if !matches!(turn, Turn::Seat(seat) if seat.number() == ply.mover) {
            return Err(format!("turn is {turn:?}, Ludii has {}", ply.mover));
        }
        let (ours, theirs) = (self.keys(), ply.legal.iter().cloned().collect::<BTreeSet<_>>());
        let missing: Vec<_> = theirs.difference(&ours).take(8).collect();
        let extra: Vec<_> = ours.difference(&theirs).take(8).collect();
        if missing.is_empty() && extra.is_empty() {
            return Ok(());
        }
        Err(format!("moves missing {missing:?}, extra {extra:?}").replace('"', ""))
    }

    fn compare_ending(&self, trial: &Trial, turn: Turn) -> Result<(), String> {
        let theirs = trial.utilities.as_deref().unwrap_or_default();
        match (trial.end.as_str(), turn == Turn::Over) {
            ("cut", true) => return Err("over, but Ludii plays on".to_owned()),
            ("natural", false) => return Err(format!("not over, but Ludii ends with {theirs:?}")),
            ("natural", true) => {}
            _ => return Ok(()),
        }
        let (position, game) = (self.engine.position(), self.engine.game());
        let utility = |seat| f64::from(position.utility(seat).unwrap_or(0)) / f64::from(WIN);
        let ours: Vec<_> = game.seats().map(utility).collect();
        if ours.len() != theirs.len() || ours.iter().zip(theirs).any(|(a, b)| (a - b).abs() > 1e-3)
        {
            return Err(format!("utilities are {ours:?}, Ludii has {theirs:?}"));
        }
        let by_agent = trial.agent_utilities.as_deref().unwrap_or(theirs);
        let agents: Vec<_> = game.seats().map(|seat| position.agent(seat).number()).collect();
        if !agents.iter().map(|agent| by_agent.get(agent - 1)).eq(theirs.iter().map(Some)) {
            return Err(format!("agents are {agents:?}, but Ludii's agents end with {by_agent:?}"));
        }
        Ok(())
    }

    fn print(&self, trial: &Trial, ply: usize, step: &Step, turn: Turn) {
        match step {
            Step::Show(..) => {
                let cells = self.cells();
                let sites = cells.chunk_by(|a, b| a.site == b.site).map(|cells| {
                    let site = cells[0].site;
                    format!("{}:{}", self.equipment.site_name(site), on(site, cells))
                });
                println!("    cells {}", sites.collect::<Vec<_>>().join(" "));
            }
            Step::Hide(_) => {}
            Step::Roll(values) | Step::Rolled(values) => println!("    roll {values:?}"),
            Step::Play(Ply { played, .. }) => {
                let keys = Vec::from_iter(self.keys()).join(" ");
                println!("seed {}, ply {ply}: {turn:?} plays {played} of {keys}", trial.seed);
            }
            Step::End => println!("    end {:?}", self.engine.position().ending()),
        }
    }
}

/// `sites`, and those from which the `plies` brought pieces there.
fn with_earlier_sites(mut sites: Vec<String>, plies: &[Ply]) -> Vec<String> {
    for (from, to) in plies.iter().rev().filter_map(|ply| ply.played.split_once('-')) {
        if from != to && sites.iter().any(|site| site == to) {
            sites.push(from.to_owned());
        }
    }
    sites
}

fn origin_of(key: &str) -> String {
    key.split('-').next().unwrap_or(key).to_owned()
}

fn on(site: usize, cells: &[Cell]) -> String {
    let text: String = cells.iter().filter(|cell| cell.site == site).map(Cell::to_string).collect();
    if text.is_empty() { "nothing".to_owned() } else { text }
}

fn describe(trial: &Trial, (played, step): &Line, problem: &str) -> String {
    let place = match (played, step) {
        (0, Step::Show(..) | Step::Hide(_)) => "start".to_owned(),
        (1.., Step::Show(..) | Step::Hide(_) | Step::Rolled(_) | Step::End) => {
            format!("after ply {}", played - 1)
        }
        _ => format!("before ply {played}"),
    };
    let recent = trial.plies[played.saturating_sub(4)..*played].iter().map(|ply| {
        let dice = ply.dice.as_ref().map(|dice| format!("{dice:?}").replace(' ', ""));
        format!("P{}:{}{}", ply.mover, dice.unwrap_or_default(), ply.played)
    });
    format!("seed {}, {place} ({}): {problem}", trial.seed, recent.collect::<Vec<_>>().join(" "))
}
