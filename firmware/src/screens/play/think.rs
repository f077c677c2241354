//! The computer's search, for its own move or for a hint.

use pocketlud_agents::{Agent, Budget, Cores, Job, Level, NoClock, Progress, SLICE};
use pocketlud_engine::Move;

use super::{Fault, Next, Play};
use crate::Screen;
use crate::graphics::Area;
use crate::hardware::{Button, Hardware};
use crate::shell::Input;

/// Strong, and still quick.
const HINT_LEVEL: Level = Level::ALL[3];
/// From this level on, a faster machine searches more.
const FULL_LEVEL: Level = Level::ALL[4];
/// A reply that comes at once is hard to tell from one's own move.
const MIN_MS: u64 = 350;
const DOT_MS: u64 = 300;

struct BothCores<'a, H>(&'a mut H);

impl<H: Hardware> Cores for BothCores<'_, H> {
    fn run(&mut self, own: &mut dyn FnMut(), others: &mut [Job<'_>]) {
        self.0.run_both(own, &mut || others.iter_mut().for_each(Job::run));
    }
}

impl<H: Hardware> Play<'_, H> {
    pub(super) async fn answer(&mut self) -> Result<Next, Fault> {
        let level = Level::new(self.session.setup.level).unwrap_or(Level::ALL[0]);
        Ok(self.search(level, "Thinking").await?.map_or(Next::Pause, Next::Play))
    }

    pub(super) async fn hint(&mut self) -> Result<Next, Fault> {
        Ok(self.search(HINT_LEVEL, "Looking").await?.map_or(Next::Pause, Next::Suggest))
    }

    /// Gives nothing if the player asks for the menu.
    ///
    /// Each search starts afresh, so its move depends on nothing but the game so far: not on
    /// undos, power cuts or other games.
    async fn search(&mut self, level: Level, activity: &str) -> Result<Option<Move>, Fault> {
        let budget = match level.budget() {
            Budget::Work(work) if level >= FULL_LEVEL => Budget::Work(work * u64::from(self.speed)),
            budget => budget,
        };
        (self.stage.prompt, self.stage.hint) = (text!("{activity}"), ("A", "Move now"));
        self.announce(Screen::Thinking);
        let Self { shell, session, stage, scratch, .. } = self;
        let ends_search = [Button::A, Button::X].into_iter().collect();
        shell.paint_until(ends_search, Area::SCREEN, &|canvas| stage.draw(canvas));
        while shell.is_pressed(Button::X.into()) {
            if shell.input_within(0).await == Some(Input::Press(Button::X)) {
                return Ok(None);
            }
        }
        let mut agent = Agent::at_level(level, &stage.game, &mut **scratch, session.search_seed())?;
        agent.start(&mut session.engine, budget)?;
        let start = shell.hardware.now_ms();
        let (mut is_done, mut dots) = (false, 0);
        loop {
            let (cores, engine) = (&mut BothCores(&mut shell.hardware), &mut session.engine);
            is_done = is_done || agent.advance_on(cores, engine, SLICE, &NoClock) == Progress::Done;
            let spent = shell.hardware.now_ms() - start;
            let left = if shell.settings().animate { MIN_MS.saturating_sub(spent) } else { 0 };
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
        Ok(Some(agent.best_move()))
    }
}
