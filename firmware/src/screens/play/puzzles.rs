//! Puzzles: find the one move that wins.

use pocketlud_agents::learnt;
use pocketlud_engine::Error;
use pocketlud_formats::List;

use super::think::HINT_LEVEL;
use super::{Fault, Next, Play};
use crate::graphics::{Point, Text};
use crate::hardware::Hardware;
use crate::puzzles::{MAX_PUZZLES, Puzzle, TAG};
use crate::screens::menu::{Answer, Menu, Row};
use crate::screens::notice;
use crate::shell::sound;

const GRADES: [&str; 5] = ["easy", "fair", "tricky", "hard", "very hard"];

/// What to do after an attempt.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Then {
    Onwards,
    Again,
    Watch,
    List,
}

impl<'a, H: Hardware> Play<'a, H> {
    fn puzzles(&self) -> impl Iterator<Item = Puzzle<'a>> + use<'a, H> {
        List::new(learnt::part(&self.stage.game, TAG).unwrap_or_default()).take(MAX_PUZZLES)
    }

    pub(super) fn has_puzzles(&self) -> bool {
        self.can_step_aside() && self.puzzles().next().is_some()
    }

    pub(super) async fn pose_puzzles(&mut self) -> Result<(), Fault> {
        let mut index = self.shell.progress(self.entry.key()).solved.trailing_ones() as usize;
        while let Some(chosen) = self.pick_puzzle(index).await {
            index = chosen;
            while let Some(puzzle) = self.puzzles().nth(index) {
                match self.attempt(&puzzle, index).await? {
                    Then::Onwards => index += 1,
                    Then::Again => {}
                    Then::Watch => self.show_solution(&puzzle).await?,
                    Then::List => break,
                }
            }
        }
        Ok(())
    }

    async fn pick_puzzle(&mut self, near: usize) -> Option<usize> {
        let (solved, len) = (self.shell.progress(self.entry.key()).solved, self.puzzles().count());
        let mut menu = Menu::new("Puzzles", len);
        menu.selected = near % len;
        self.set_stage();
        (self.stage.prompt, self.stage.hint) =
            (text!("{} of {len} solved", solved.count_ones()), ("B", "Back"));
        loop {
            menu.fill(|row| {
                let (moves, grade) =
                    self.puzzles().nth(row).map_or((0, 0), |it| (it.moves, it.grade));
                let grade = GRADES.get(usize::from(grade).wrapping_sub(1)).unwrap_or(&"");
                let state = if solved >> row & 1 != 0 { "solved" } else { grade };
                Row::new(format_args!("{}. Win in {moves}, {state}", row + 1))
            });
            match self.ask(&mut menu).await {
                Answer::Chose => return Some(menu.selected),
                Answer::Cancelled => return None,
                _ => {}
            }
        }
    }

    fn set_puzzle(&mut self, puzzle: &Puzzle<'_>) -> Result<(), Error> {
        self.session.setup.people = 0;
        self.session.restart()?;
        puzzle.events.clone().try_for_each(|event| self.session.repeat(event, self.scratch))?;
        let position = self.session.engine.position();
        self.session.setup.people = 1 << position.agent(position.mover()).index();
        self.seat_players();
        Ok(())
    }

    async fn attempt(&mut self, puzzle: &Puzzle<'_>, index: usize) -> Result<Then, Fault> {
        self.acknowledge("Setting up...");
        self.set_puzzle(puzzle)?;
        self.moves_to_win = Some(puzzle.moves);
        let action = loop {
            self.set_stage();
            match self.choose(None).await? {
                Next::Play(action) => break action,
                Next::Turn => {}
                _ => return Ok(Then::List),
            }
        };
        // Two moves may differ only in a way that the screen does not show.
        let solution = self.session.move_of(puzzle.solution, self.scratch)?;
        let [chosen, wanted] =
            [action, solution].map(|it| self.session.peek(it, |_, after| after.key()));
        self.commit(action).await?;
        if chosen != wanted {
            self.shell.sound(sound::REFUSAL);
            let items = [("Try again", Then::Again), ("Show the answer", Then::Watch)];
            return Ok(self
                .ask_what_next(&text!("That does not win in {}", puzzle.moves), items)
                .await);
        }
        self.shell.sound(sound::VICTORY);
        if let Err(error) =
            self.shell.change_progress(self.entry.key(), &|it| it.solved |= 1 << index)
        {
            notice(self.shell, "Not saved", &error).await;
        }
        Ok(self
            .ask_what_next(
                "Solved!",
                [("Next puzzle", Then::Onwards), ("Show how it wins", Then::Watch)],
            )
            .await)
    }

    async fn ask_what_next(&mut self, title: &str, items: [(&str, Then); 2]) -> Then {
        self.set_stage();
        (self.stage.prompt, self.stage.hint) = (Text::default(), ("B", "Puzzles"));
        let last = self.session.trail.latest().and_then(|ply| self.stage.place(ply.action.to()?));
        let mut menu = Menu::new(title, items.len());
        menu.avoid(last.map_or(Point::zero(), |place| place.centre));
        loop {
            menu.fill(|row| Row::new(items[row].0));
            match self.ask(&mut menu).await {
                Answer::Chose => return items[menu.selected].1,
                Answer::Cancelled => return Then::List,
                _ => {}
            }
        }
    }

    async fn show_solution(&mut self, puzzle: &Puzzle<'_>) -> Result<(), Fault> {
        self.set_puzzle(puzzle)?;
        self.session.setup.people = 0;
        self.set_stage();
        let solution = self.session.move_of(puzzle.solution, self.scratch)?;
        self.commit(solution).await?;
        self.play_on(&|_| HINT_LEVEL).await
    }
}
