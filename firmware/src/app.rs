//! The entry point that boards and the simulator call.

use core::convert::Infallible;
use core::pin::pin;
use core::task::{Context, Waker};

use pocketlud_engine::IMAGE_VERSION;

use crate::hardware::{Button, Hardware};
use crate::pack::{Entry, Pack};
use crate::screens::{self, Library};
use crate::shell::Shell;

/// The handheld application.
pub struct App<'a, H> {
    hardware: H,
    pack: &'a [u8],
    memory: &'a mut [u32],
    first_game: Option<&'a str>,
    speed: u32,
}

impl<'a, H: Hardware> App<'a, H> {
    /// `pack` starts on a 4-byte boundary and may run on past the pack's end. Games and search
    /// live in `memory`, whose contents do not matter.
    pub fn new(hardware: H, pack: &'a [u8], memory: &'a mut [u32]) -> Self {
        Self { hardware, pack, memory, first_game: None, speed: 1 }
    }

    /// Starts in the game of this name, instead of the one that was played last.
    pub fn starting_in(self, name: &'a str) -> Self {
        Self { first_game: Some(name), ..self }
    }

    /// Lets level 5 and those above it search `times` as much, on a machine faster than an RP2040.
    pub fn with_speed(self, times: u32) -> Self {
        Self { speed: times.max(1), ..self }
    }

    /// Runs for ever, and sleeps whenever there is nothing to do.
    pub fn run(self) -> ! {
        let mut task = pin!(self.task());
        loop {
            let _pending = task.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        }
    }

    /// The same as [`run`](Self::run), a short slice for each poll. It never wakes its waker: poll
    /// it again at once, or when the [`sleep`](Hardware::sleep) that it asked for is over.
    pub async fn task(self) -> Infallible {
        let Self { hardware, pack, memory, first_game, speed } = self;
        log!("started with {=usize} words of memory", memory.len());
        let mut shell = Shell::new(hardware);
        let shell = &mut shell;
        if shell.held().contains(Button::Y) {
            screens::self_test(shell).await;
        }
        let pack = loop {
            match Pack::open(pack, IMAGE_VERSION as u16) {
                Ok(pack) if !pack.is_empty() => break pack,
                Ok(_) => screens::notice(shell, "No games", &"the pack is empty").await,
                Err(error) => screens::notice(shell, "No games", &error).await,
            }
            screens::self_test(shell).await;
        };
        let mut next = match first_game {
            Some(name) => pack.find(crate::pack::GameKey::of(name)),
            None => latest_game(shell, pack).await,
        };
        let mut library = Library::new(pack);
        loop {
            if let Some(entry) = next {
                screens::play(shell, pack, entry, memory, speed).await;
            }
            next = Some(library.browse(shell, memory).await);
        }
    }
}

/// The game that was on the board when the power went.
async fn latest_game<'a>(shell: &mut Shell<impl Hardware>, pack: Pack<'a>) -> Option<Entry<'a>> {
    let key = shell.recent().first().copied().filter(|&key| shell.has_save(key))?;
    if shell.hardware.keeps_crashing() {
        let advice = "your last game stopped the handheld twice, so it was not opened again";
        screens::notice(shell, "Restarted", &advice).await;
        return None;
    }
    let entry = pack.find(key);
    if entry.is_none() {
        let name = shell.save(|saves, flash| saves.resume(flash, key)).ok()?.name;
        screens::notice(shell, &name, &"this game is no longer in the pack. Its save is kept")
            .await;
    }
    entry
}
