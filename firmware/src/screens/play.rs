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

use pocketlud_agents::Shares;
use pocketlud_engine::{Capacity, Engine, Error, Game, ImageError, Move, Room, Turn};

use super::{draw_activity, notice};
use crate::Screen;
use crate::graphics::{Area, Text};
use crate::hardware::{Button, Hardware};
use crate::pack::{Entry, Label, PackError};
use crate::saves::Setup;
use crate::scene::Scene;
use crate::session::Session;
use crate::shell::Shell;
use crate::stage::{Camera, Stage};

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

impl Fault {
    fn shortage(self) -> Option<Capacity> {
        match self {
            Self::Rules(Error::Full(capacity))
            | Self::Search(pocketlud_agents::Error::Engine(Error::Full(capacity))) => {
                Some(capacity)
            }
            _ => None,
        }
    }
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
    /// Divides the memory again, and goes back to this position through the save.
    Grow(Room),
}

struct Play<'a, H> {
    shell: &'a mut Shell<H>,
    entry: Entry<'a>,
    label: Label<'a>,
    session: Session<'a>,
    stage: Stage<'a>,
    /// The search's arena, and between searches room for lists.
    scratch: &'a mut [u32],
    /// The size of all the memory, of which `scratch` is the end.
    memory_words: usize,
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
    let (mut room, mut interrupted) = (Room::default(), None);
    let fault = loop {
        match Play::open(shell, entry, room, memory, speed) {
            Ok(ref mut play) => match play.run(&mut interrupted).await {
                Some(more) => room = more,
                None => return,
            },
            Err(fault) => break fault,
        }
    };
    notice(shell, entry.label().map_or("A damaged game", |label| label.title), &fault).await;
}

impl<'a, H: Hardware> Play<'a, H> {
    fn open(
        shell: &'a mut Shell<H>,
        entry: Entry<'a>,
        room: Room,
        mut memory: &'a mut [u32],
        speed: u32,
    ) -> Result<Self, Fault> {
        let (label, image, memory_words) = (entry.label()?, entry.image()?, memory.len());
        let shares = Shares::of(&Game::open(image)?.with_room(room), memory_words);
        let shares = shares.ok_or(Error::MemoryTooSmall)?;
        let game = Game::open(shares.copy_image(image, &mut memory))?.with_room(room);
        // A damaged table costs the computer some strength, and not the owner the game.
        let game = game.with_learnt(entry.learnt().ok().flatten().unwrap_or_default());
        let scene = Scene::read(game.scene()).ok_or(Fault::NoScene)?;
        let (mut for_screens, memory) = memory.split_at_mut(shares.screens);
        let (for_engine, scratch) = memory.split_at_mut(shares.engine);
        let stage = Stage::new(game, scene, &mut for_screens).ok_or(Error::MemoryTooSmall)?;
        let setup = Setup::new(label.name, label.rules_hash, 1, shell.settings().level, 0);
        let session = Session::new(Engine::new(game, for_engine)?, setup, for_screens)?;
        log!("opened {=str}, with {=usize} words to search in", label.name, scratch.len());
        let (is_saved, has_begun, last_sites) = (false, false, [None; 8]);
        Ok(Self {
            shell,
            entry,
            label,
            session,
            stage,
            scratch,
            memory_words,
            speed,
            is_saved,
            has_begun,
            last_sites,
        })
    }

    /// Plays until the player leaves, or until the game needs the room that this gives.
    ///
    /// What was `interrupted` for want of room is done once the game is back where it stood.
    async fn run(&mut self, interrupted: &mut Option<(Next, Camera)>) -> Option<Room> {
        let mut next = self.resume().await;
        if next == Next::Turn
            && let Some(earlier) = interrupted.take()
        {
            (next, self.stage.camera) = earlier;
        }
        loop {
            let after = match next {
                Next::Leave => return None,
                Next::Grow(room) => return Some(room),
                _ => match self.step(next).await {
                    Ok(after) => after,
                    Err(fault) => self.recover(fault).await,
                },
            };
            if let Next::Grow(_) = after {
                self.acknowledge("Making room...");
                let again = if next == Next::Undo { Next::Turn } else { next };
                *interrupted = Some((again, self.stage.camera));
            }
            next = after;
        }
    }

    async fn recover(&mut self, fault: Fault) -> Next {
        if let Some(room) = self.more_room(fault.shortage()) {
            return Next::Grow(room);
        }
        notice(self.shell, "The game cannot go on", &fault).await;
        if self.has_begun { Next::Pause } else { Next::Leave }
    }

    /// Room that the search can spare. Only a saved game can be brought back to use it.
    fn more_room(&self, shortage: Option<Capacity>) -> Option<Room> {
        Shares::more_room(
            &self.session.engine,
            shortage.filter(|_| self.is_saved)?,
            self.memory_words,
        )
    }

    async fn step(&mut self, next: Next) -> Result<Next, Fault> {
        if next == Next::Turn
            && let Some(room) = self.more_room(self.session.engine.running_short())
        {
            return Ok(Next::Grow(room));
        }
        self.set_stage();
        match next {
            Next::Turn => match self.session.engine.turn()? {
                Turn::Seat(seat) if self.session.is_person(seat) => self.choose(None).await,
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
            Next::Leave | Next::Grow(_) => Ok(next),
        }
    }

    /// Shows the position with the traces of the latest turn, and nothing else.
    fn set_stage(&mut self) {
        let (stage, session) = (&mut self.stage, &self.session);
        let now = session.engine.position().words();
        stage.show(now);
        stage.clear_marks();
        for (ply, before, after) in session.trail.steps(now) {
            stage.mark_move(ply.action, before, after);
        }
        (stage.cursor, stage.other_moves, stage.flight) = (None, None, None);
        (stage.prompt, stage.hint) = (Text::default(), Stage::MENU_HINT);
        (stage.people, stage.shows_dice) = (session.setup.people, session.has_rolled());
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
