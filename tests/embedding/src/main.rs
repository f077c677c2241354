//! The engine and an opponent with nothing else: no allocator, no runtime, no HAL.
//!
//! The image is the file that `GAME_IMAGE` names at build time.

#![no_std]
#![no_main]

use core::hint::{black_box, spin_loop};

use pocketlud_agents::{Agent, Error, Level, NoClock, Progress, SLICE};
use pocketlud_engine::{Engine, Game, Turn};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

/// An image is used in place, and must start on a word boundary.
#[repr(C, align(4))]
struct Aligned<T: ?Sized>(T);

static IMAGE: &Aligned<[u8]> = &Aligned(*include_bytes!(env!("GAME_IMAGE")));

/// Lets the computer play every seat, to the end of the game.
fn play(game: Game<'_>, memory: &mut [u32], seed: u64) -> Result<(), Error> {
    let split = memory.split_at_mut_checked(game.engine_words());
    let (for_engine, arena) = split.ok_or(pocketlud_engine::Error::MemoryTooSmall)?;
    let level = Level::ALL[2];
    let mut engine = Engine::new(game, for_engine)?;
    let mut agent = Agent::at_level(level, &game, arena, seed)?;
    let mut dice = Xoshiro128PlusPlus::seed_from_u64(!seed);
    loop {
        match engine.turn()? {
            Turn::Seat(_) => {
                agent.start(&mut engine, level.budget())?;
                while agent.advance(&mut engine, SLICE, &NoClock) == Progress::Thinking {
                    // The rest of the firmware runs here.
                }
                engine.play(agent.best_move())?;
            }
            Turn::Chance => engine.roll_at_random(&mut dice),
            Turn::Over => return Ok(()),
        }
    }
}

/// Stands in for the entry point that a chip's runtime crate gives.
#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    let mut memory = [0; 8 * 1024];
    let game = Game::open(black_box(&IMAGE.0)).expect("the image is for this engine");
    for seed in 0.. {
        black_box(play(game, &mut memory, seed)).expect("the game fits in 32 KB");
    }
    halt()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    halt()
}

fn halt() -> ! {
    loop {
        spin_loop();
    }
}
