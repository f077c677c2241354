//! Playing one game, from opening it until the player goes back to the library.

mod animate;
mod aside;
mod choose;
mod cursor;
mod demonstration;
mod help;
mod interlude;
mod keypad;
mod options;
mod pause;
mod puzzles;
mod reasons;
mod record;
mod result;
mod review;
mod secrets;
mod setup;
mod slip;
mod territory;
mod think;
mod twins;
mod wording;

use pocketlud_agents::Shares;
use pocketlud_engine::{Capacity, Engine, Error, Game, ImageError, Move, Piece, Room, Seat, Turn};

use super::{draw_activity, notice};
use crate::Screen;
use crate::graphics::{Area, Text};
use crate::hardware::{Button, Hardware};
use crate::pack::{Entry, Label, Pack, PackError};
use crate::saves::{Notes, Setup};
use crate::scene::Scene;
use crate::session::Session;
use crate::shell::Shell;
use crate::stage::{Camera, Stage};
use aside::Aside;
use reasons::Reason;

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
    Suggest(Move, Reason),
    Hint,
    Undo,
    Pause,
    NewGame,
    Review,
    Aside(Aside),
    /// Offers a new game of the variant with this index in the pack.
    Switch(usize),
    Leave,
    /// Divides the memory again, and goes back to this position through the save.
    Grow(Room),
}

struct Play<'a, H> {
    shell: &'a mut Shell<H>,
    pack: Pack<'a>,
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
    notes: Notes,
    /// In a puzzle, the moves in which to win.
    moves_to_win: Option<u8>,
    /// Whether a new game is offered because the owner is going through the variants.
    is_switching: bool,
    /// The site where each of the first seats last had the cursor.
    last_sites: [Option<u16>; 8],
    /// Of several people in a game with secrets, the one who holds the device.
    holder: Option<Seat>,
}

/// Resumes the saved game of `entry`, or else offers a new one.
pub async fn play<'p>(
    shell: &mut Shell<impl Hardware>,
    pack: Pack<'p>,
    mut entry: Entry<'p>,
    memory: &mut [u32],
    speed: u32,
) {
    let (mut room, mut interrupted, mut is_switching) = (Room::default(), None, false);
    let fault = loop {
        let next = match Play::open(shell, (pack, entry), room, memory, speed) {
            Ok(ref mut play) => play.run(&mut interrupted, is_switching).await,
            Err(fault) => break fault,
        };
        match next {
            Next::Grow(more) => {
                (room, is_switching) = (more, is_switching && interrupted.is_none())
            }
            Next::Switch(index) => {
                (entry, room, is_switching) =
                    (pack.get(index).unwrap_or(entry), Room::default(), true);
            }
            _ => return,
        }
    };
    notice(shell, entry.label().map_or("A damaged game", |label| label.title), &fault).await;
}

impl<'a, H: Hardware> Play<'a, H> {
    // Inlined, its copies of the game would stay on the stack.
    #[inline(never)]
    fn open(
        shell: &'a mut Shell<H>,
        (pack, entry): (Pack<'a>, Entry<'a>),
        room: Room,
        mut memory: &'a mut [u32],
        speed: u32,
    ) -> Result<Self, Fault> {
        let ((label, _, card), image, memory_words) =
            (entry.listing()?, entry.image()?, memory.len());
        let shares = Shares::of(&Game::open(image)?.with_room(room), memory_words);
        let shares = shares.ok_or(Error::MemoryTooSmall)?;
        let game = Game::open(shares.copy_image(image, &mut memory))?.with_room(room);
        // A damaged table costs the computer some strength, and not the owner the game.
        let lender = card.parent.filter(|_| card.borrows).and_then(|parent| pack.find(parent));
        let game =
            game.with_learnt(lender.unwrap_or(entry).learnt().ok().flatten().unwrap_or_default());
        let scene = Scene::read(game.scene()).ok_or(Fault::NoScene)?;
        if !cfg!(feature = "puzzles") && scene.has_numerals() {
            return Err(ImageError::LeftOut("puzzles").into());
        }
        let (mut for_screens, memory) = memory.split_at_mut(shares.screens);
        let (for_engine, scratch) = memory.split_at_mut(shares.engine);
        let mut stage = Stage::new(game, scene, &mut for_screens).ok_or(Error::MemoryTooSmall)?;
        stage.guide = entry.guide();
        let setup = Setup::new(label.name, label.rules_hash, 1, shell.settings().level, 0);
        let session = Session::new(Engine::new(game, for_engine)?, setup, for_screens)?;
        log!("opened {=str}, with {=usize} words to search in", label.name, scratch.len());
        let (is_saved, has_begun, last_sites) = (false, false, [None; 8]);
        Ok(Self {
            shell,
            pack,
            entry,
            label,
            session,
            stage,
            scratch,
            memory_words,
            speed,
            is_saved,
            has_begun,
            notes: Notes::default(),
            moves_to_win: None,
            is_switching: false,
            last_sites,
            holder: None,
        })
    }

    /// Plays until the player leaves or switches, or until the game needs more room.
    ///
    /// What was `interrupted` for want of room is done once the game is back where it stood.
    async fn run(&mut self, interrupted: &mut Option<(Next, Camera)>, is_switching: bool) -> Next {
        self.is_switching = is_switching;
        let mut next = self.resume().await;
        if next == Next::Turn && is_switching {
            next = Next::NewGame;
        } else if next == Next::Turn
            && let Some(earlier) = interrupted.take()
        {
            (next, self.stage.camera) = earlier;
        }
        loop {
            let after = match next {
                Next::Leave | Next::Grow(_) | Next::Switch(_) => return next,
                _ => match self.step(next).await {
                    Ok(after) => after,
                    Err(fault) => self.recover(fault).await,
                },
            };
            if let Next::Grow(_) = after {
                self.acknowledge("Making room...");
                let again =
                    if matches!(next, Next::Undo | Next::Review) { Next::Turn } else { next };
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
        self.choose_viewers();
        self.set_stage();
        match next {
            Next::Turn if self.is_over() => self.show_result().await,
            Next::Turn => match self.session.engine.turn()? {
                Turn::Seat(_) if self.is_between_games() => self.interlude().await,
                Turn::Seat(seat) if self.session.is_person(seat) => self.choose(None).await,
                Turn::Seat(_) => self.answer().await,
                Turn::Chance => self.roll().await,
                Turn::Over => self.show_result().await,
            },
            Next::Play(action) => self.commit(action).await,
            Next::Suggest(action, reason) => self.choose(Some((action, reason))).await,
            Next::Hint => self.hint().await,
            Next::Undo => Ok(self.undo().await),
            Next::Pause => self.pause().await,
            Next::NewGame => self.new_game().await,
            Next::Review => self.review().await,
            Next::Aside(aside) => Ok(self.step_aside(aside).await),
            Next::Leave | Next::Grow(_) | Next::Switch(_) => Ok(next),
        }
    }

    fn is_over(&self) -> bool {
        self.notes.resigned.is_some() || self.session.engine.position().ending().is_some()
    }

    /// Shows the position with the traces of the latest turn, and nothing else.
    fn set_stage(&mut self) {
        let checked = self.checked_king();
        let (stage, session) = (&mut self.stage, &self.session);
        let now = session.engine.position().words();
        stage.scene.is_round = !self.shell.style().has_shapes;
        stage.show(now);
        stage.checked = checked;
        stage.clear_marks();
        for (ply, before, after) in session.trail.steps(now) {
            stage.mark_move(stage.as_seen(ply, before, after), before, after);
        }
        (stage.cursor, stage.other_moves, stage.flight) = (None, None, None);
        (stage.prompt, stage.hint) = (Text::default(), Stage::MENU_HINT);
        (stage.people, stage.throws) = (session.setup.people, session.throws());
        self.mark_territory();
    }

    /// The site of the mover's king, if that is in check.
    fn checked_king(&mut self) -> Option<usize> {
        let (engine, cast) = (&mut self.session.engine, &self.stage.guide.cast);
        let (game, position) = (engine.game(), engine.position());
        let mut kings = cast.clone().filter(|role| role.is_royal).filter_map(|role| {
            Piece::new(role.piece.into()).filter(|&king| game.owner(king) == Some(position.mover()))
        });
        // Whether it is attacked may be a secret.
        let king = kings.next().filter(|_| position.ending().is_none() && !game.has_secrets())?;
        let site =
            position.owned(position.mover()).find(|&site| position.piece(site) == Some(king));
        site.filter(|_| engine.is_in_check())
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

    /// Scrolls to where the latest move was seen to end.
    fn look_at_latest(&mut self) {
        let latest = self.session.trail.steps(self.session.engine.position().words()).last();
        let seen = latest.map(|(ply, before, after)| self.stage.as_seen(ply, before, after));
        self.look_at(seen.and_then(Move::to));
    }

    /// Scrolls to `site`, and says whether the view moved.
    fn look_at(&mut self, site: Option<usize>) -> bool {
        let place = site.and_then(|site| self.stage.place(site));
        place.is_some_and(|place| self.stage.camera.follow(place.centre))
    }
}
