//! The computer's search, for its own move or for a hint.

use pocketlud_agents::solver::table::Puzzle;
use pocketlud_agents::{Agent, Budget, Cores, Job, Level, NoClock, Progress, SLICE};
use pocketlud_engine::Move;

use super::{Fault, Next, Play};
use crate::Screen;
use crate::graphics::Area;
use crate::hardware::{Button, Hardware};
use crate::screens::notice;
use crate::session::Session;
use crate::shell::Input;
use crate::stage::Hint;

/// Strong, and still quick.
pub const HINT_LEVEL: Level = Level::ALL[3];
/// A search of a puzzle ends once it has a solution, so it may be given longer.
const PUZZLE_LEVEL: Level = Level::new(6).unwrap();
/// From this level on, a faster machine searches more.
const FULL_LEVEL: Level = Level::ALL[4];
/// A reply that comes at once is hard to tell from one's own move.
const MIN_MS: u64 = 350;
const DOT_MS: u64 = 300;
const MOVE_NOW: Hint = ("A", "Move now");
/// What the footer offers while the handheld goes through a game by itself.
pub const STOP: Hint = ("X", "Stop");

struct BothCores<'a, H>(&'a mut H);

impl<H: Hardware> Cores for BothCores<'_, H> {
    fn run(&mut self, own: &mut dyn FnMut(), others: &mut [Job<'_>]) {
        self.0.run_both(own, &mut || others.iter_mut().for_each(Job::run));
    }
}

/// The move that a search chose, and the utility that it expects.
pub type Found = (Move, Option<i32>);

/// How to search.
#[derive(Clone, Copy)]
pub struct Effort {
    level: Level,
    budget: Budget,
    /// The least time to take while moves are animated.
    min_ms: u64,
}

impl Effort {
    /// Quick enough to go through a whole game.
    pub const GLANCE: Self = Self { level: HINT_LEVEL, budget: Level::ALL[2].budget(), min_ms: 0 };

    pub const fn at(level: Level) -> Self {
        Self { level, budget: level.budget(), min_ms: MIN_MS }
    }
}

impl<H: Hardware> Play<'_, H> {
    pub(super) async fn answer(&mut self) -> Result<Next, Fault> {
        let level = Level::new(self.session.setup.level).unwrap_or(Level::ALL[0]);
        let activity = if self.stage.checked.is_some() { "Check! Thinking" } else { "Thinking" };
        let found = self.search(Effort::at(level), activity, MOVE_NOW).await?;
        Ok(found.map_or(Next::Pause, |(action, _)| Next::Play(action)))
    }

    pub(super) async fn hint(&mut self) -> Result<Next, Fault> {
        let is_puzzle = cfg!(feature = "puzzles") && Puzzle::of(&self.stage.game).is_some();
        let level = if is_puzzle { PUZZLE_LEVEL } else { HINT_LEVEL };
        let found = self.search(Effort::at(level), "Looking", MOVE_NOW).await?;
        let setback = match found.filter(|_| is_puzzle) {
            Some((_, Some(..0))) => {
                Some(("No solution is left", "Undo some moves, or start again."))
            }
            Some((_, None)) if self.stage.is_deduction() => {
                Some(("No hint", "No solution was found in time."))
            }
            _ => None,
        };
        if let Some((title, text)) = setback {
            notice(self.shell, title, &text).await;
            return Ok(Next::Turn);
        }
        Ok(found.map_or(Next::Pause, |(action, value)| {
            Next::Suggest(action, self.reason_for(action, value))
        }))
    }

    /// Gives nothing if the player presses X.
    ///
    /// Each search starts afresh, so its move depends on nothing but the game so far: not on
    /// undos, power cuts or other games.
    pub(super) async fn search(
        &mut self,
        Effort { level, budget, min_ms }: Effort,
        activity: &str,
        hint: Hint,
    ) -> Result<Option<Found>, Fault> {
        let budget = match budget {
            Budget::Work(work) if level >= FULL_LEVEL => Budget::Work(work * u64::from(self.speed)),
            budget => budget,
        };
        (self.stage.prompt, self.stage.hint) = (text!("{activity}"), hint);
        self.announce(Screen::Thinking);
        let Self { shell, session, stage, scratch, .. } = self;
        let ends_search = [Button::A, Button::X].into_iter().collect();
        shell.paint_until(ends_search, Area::SCREEN, &|canvas| stage.draw(canvas));
        while shell.is_pressed(Button::X.into()) {
            if shell.input_within(0).await == Some(Input::Press(Button::X)) {
                return Ok(None);
            }
        }
        let mut agent = None;
        let agent = start_agent(&mut agent, level, budget, session, scratch)?;
        let start = shell.hardware.now_ms();
        let (mut is_done, mut dots) = (false, 0);
        loop {
            is_done = is_done || advance(agent, &mut shell.hardware, session) == Progress::Done;
            let spent = shell.hardware.now_ms() - start;
            let left = if shell.settings().animate { min_ms.saturating_sub(spent) } else { 0 };
            match shell.input_within(if is_done { left as u32 } else { 0 }).await {
                Some(Input::Press(Button::X)) => return Ok(None),
                Some(Input::Press(Button::A) | Input::Click(_)) => break,
                None if is_done => break,
                _ => {}
            }
            let due = (spent / DOT_MS % 4) as usize;
            if core::mem::replace(&mut dots, due) != due {
                stage.prompt = text!("{activity}{}", &"..."[..dots]);
                shell.paint(Area::FOOTER, &|canvas| stage.draw(canvas));
            }
        }
        Ok(Some((agent.best_move(), agent.value())))
    }
}

/// Not inlined, so that the copies of a new agent do not stay on the stack while the search paints.
#[inline(never)]
fn start_agent<'p, 'm>(
    place: &'p mut Option<Agent<&'m mut [u32]>>,
    level: Level,
    budget: Budget,
    session: &mut Session<'_>,
    arena: &'m mut [u32],
) -> Result<&'p mut Agent<&'m mut [u32]>, Fault> {
    let agent = Agent::at_level(level, session.engine.game(), arena, session.search_seed())?;
    let agent = place.insert(agent);
    agent.start(&mut session.engine, budget)?;
    Ok(agent)
}

/// A slice of search. Not inlined, for the same reason.
#[inline(never)]
fn advance(
    agent: &mut Agent<&mut [u32]>,
    hardware: &mut impl Hardware,
    session: &mut Session<'_>,
) -> Progress {
    agent.advance_on(&mut BothCores(hardware), &mut session.engine, SLICE, &NoClock)
}
