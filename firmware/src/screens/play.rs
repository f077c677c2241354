//! Playing one game, from opening it until the player goes back to the library.

mod animate;
mod choose;
mod cursor;
mod options;
mod pause;
mod record;
mod result;
mod setup;
mod think;
mod variants;
mod wording;

use pocketlud_agents::Profile;
use pocketlud_engine::{Error, Game, ImageError, Move, Turn};

use super::{draw_activity, notice};
use crate::Screen;
use crate::graphics::{Area, Text};
use crate::hardware::{Button, Hardware, MEMORY_WORDS};
use crate::pack::{Entry, Label, PackError};
use crate::saves::Setup;
use crate::scene::Scene;
use crate::shell::Shell;
use crate::stage::Stage;
use crate::table::Table;

/// The most memory that a game takes before search, unless its engine cannot do with less.
const GAME_WORDS: usize = MEMORY_WORDS - Profile::Device.arena_words();

/// Why a game cannot be opened, or cannot go on.
#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Pack(#[from] PackError),
    #[error(transparent)]
    Image(#[from] ImageError),
    #[error(transparent)]
    Rules(#[from] Error),
    #[error(transparent)]
    Search(#[from] pocketlud_agents::Error),
    #[error("this game has no picture that this firmware can draw; rebuild the pack")]
    NoScene,
}

/// What is to be done next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Next {
    /// Whatever the position calls for.
    Turn,
    Play(Move),
    /// Lets the person choose, with this move under the cursor.
    Suggest(Move),
    Hint,
    Undo,
    Pause,
    NewGame,
    Leave,
}

struct Play<'a, H> {
    shell: &'a mut Shell<H>,
    entry: Entry<'a>,
    label: Label<'a>,
    table: Table<'a>,
    stage: Stage<'a>,
    /// The search's arena, and between searches room for lists.
    scratch: &'a mut [u32],
    speed: u32,
    /// Whether the flash holds every move of this game.
    is_saved: bool,
    /// Whether a game was started or resumed.
    has_begun: bool,
    /// The site where each of the first seats last had the cursor.
    last_sites: [Option<u16>; 8],
}

/// Resumes the saved game of `entry`, or else offers a new one.
pub async fn play(
    shell: &mut Shell<impl Hardware>,
    entry: Entry<'_>,
    memory: &mut [u32],
    speed: u32,
) {
    let fault = match Play::open(shell, entry, memory, speed) {
        Ok(ref mut play) => return play.run().await,
        Err(fault) => fault,
    };
    notice(shell, entry.label().map_or("A damaged game", |label| label.title), &fault).await;
}

impl<'a, H: Hardware> Play<'a, H> {
    fn open(
        shell: &'a mut Shell<H>,
        entry: Entry<'a>,
        mut memory: &'a mut [u32],
        speed: u32,
    ) -> Result<Self, Fault> {
        let (label, game) = (entry.label()?, Game::open(entry.image()?)?);
        // A damaged table costs the computer some strength, and not the owner the game.
        let game = game.with_learnt(entry.learnt().ok().flatten().unwrap_or_default());
        let scene = Scene::read(game.scene()).ok_or(Fault::NoScene)?;
        let for_search = memory.len().saturating_sub(GAME_WORDS);
        let stage = Stage::new(game, scene, &mut memory).ok_or(Error::MemoryTooSmall)?;
        let setup = Setup::new(label.name, label.rules_hash, 1, shell.settings().level, 0);
        let table = Table::new(game, setup, &mut memory, for_search)?;
        log!("opened {=str}, with {=usize} words to search in", label.name, memory.len());
        let (scratch, is_saved, has_begun, last_sites) = (memory, false, false, [None; 8]);
        Ok(Self {
            shell,
            entry,
            label,
            table,
            stage,
            scratch,
            speed,
            is_saved,
            has_begun,
            last_sites,
        })
    }

    async fn run(&mut self) {
        let mut next = self.resume().await;
        while next != Next::Leave {
            next = match self.step(next).await {
                Ok(next) => next,
                Err(fault) => {
                    notice(self.shell, "The game cannot go on", &fault).await;
                    if self.has_begun { Next::Pause } else { Next::Leave }
                }
            };
        }
    }

    async fn step(&mut self, next: Next) -> Result<Next, Fault> {
        self.set_stage();
        match next {
            Next::Turn => match self.table.engine.turn()? {
                Turn::Seat(seat) if self.table.is_person(seat) => self.choose(None).await,
                Turn::Seat(_) => self.answer().await,
                Turn::Chance => self.roll().await,
                Turn::Over => Ok(self.show_result().await),
            },
            Next::Play(action) => self.commit(action).await,
            Next::Suggest(action) => self.choose(Some(action)).await,
            Next::Hint => self.hint().await,
            Next::Undo => Ok(self.undo().await),
            Next::Pause => Ok(self.pause().await),
            Next::NewGame => self.new_game().await,
            Next::Leave => Ok(Next::Leave),
        }
    }

    /// Shows the position with the traces of the latest turn, and nothing else.
    fn set_stage(&mut self) {
        let (stage, table) = (&mut self.stage, &self.table);
        let now = table.engine.position().words();
        stage.show(now);
        stage.clear_marks();
        for (ply, before, after) in table.trail.steps(now) {
            stage.mark_move(ply.action, before, after);
        }
        (stage.cursor, stage.other_moves, stage.flight) = (None, None, None);
        (stage.prompt, stage.hint) = (Text::default(), Stage::MENU_HINT);
        (stage.people, stage.shows_dice) = (table.setup.people, table.has_rolled());
    }

    /// Gives way to the menu.
    fn paint(&mut self, area: Area) {
        self.shell.paint_until(Button::X.into(), area, &|canvas| self.stage.draw(canvas));
    }

    /// Answers a press at once, before work that may take longer than a frame.
    fn acknowledge(&mut self, activity: &str) {
        self.shell.paint(Area::FOOTER, &|canvas| draw_activity(canvas, activity));
    }

    fn announce(&mut self, screen: Screen) {
        self.shell.hardware.observe(&self.stage.status(screen));
    }

    /// Scrolls to `site`, and says whether the view moved.
    fn look_at(&mut self, site: Option<usize>) -> bool {
        let place = site.and_then(|site| self.stage.place(site));
        place.is_some_and(|place| self.stage.camera.follow(place.centre))
    }
}
