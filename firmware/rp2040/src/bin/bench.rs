//! Times two searches on each game of the pack, and logs what they did. It drives no pin, so it
//! runs on any RP2040 board.

#![no_std]
#![no_main]

use pocketlud_agents::{Agent, AgentKind, Budget, Error, NoClock, Profile};
use pocketlud_engine::{Engine, Game, IMAGE_VERSION, Turn};
use pocketlud_firmware::hardware::FlashLayout;
use pocketlud_firmware::pack::Pack;
use pocketlud_rp2040::{Chip, pack_area, take_memory};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;
use rp2040_hal::Timer;

const BUDGET: Budget = Profile::Device.budget(100);
/// Searches start after these percentages of a typical random game.
const STAGES: [usize; 2] = [0, 30];

#[derive(Default)]
struct Effort {
    nodes: u64,
    work: u64,
    microseconds: u64,
}

#[rp2040_hal::entry]
fn main() -> ! {
    let (timer, memory) = (Chip::start().timer, take_memory());
    let pack = Pack::open(pack_area(&FlashLayout::new(16)), IMAGE_VERSION as u16);
    for entry in pack.expect("the pack is sound").entries() {
        let name = entry.label().expect("the label is sound").name;
        let game = Game::open(entry.image().expect("the image is sound")).expect("the game opens");
        for kind in [AgentKind::AlphaBeta, AgentKind::Uct] {
            match measure(game, kind, memory, timer) {
                Ok(Effort { nodes, work, microseconds }) => defmt::info!(
                    "{=str} in {=str}: {=u64} nodes, {=u64} work, {=u64} us",
                    kind.name(),
                    name,
                    nodes,
                    work,
                    microseconds
                ),
                Err(error) => defmt::error!("{=str}: {}", name, defmt::Display2Format(&error)),
            }
        }
    }
    defmt::info!("done");
    loop {
        cortex_m::asm::wfi();
    }
}

fn measure(
    game: Game<'_>,
    kind: AgentKind,
    memory: &mut [u32],
    timer: Timer,
) -> Result<Effort, Error> {
    let (arena, for_engine) = memory.split_at_mut(Profile::Device.arena_words());
    let mut engine = Engine::new(game, for_engine)?;
    let mut agent = Agent::new(kind, &game, arena, 1)?;
    let random = &mut Xoshiro128PlusPlus::seed_from_u64(1);
    let mut effort = Effort::default();
    for stage in STAGES {
        engine.playout(random, game.typical_plies() * stage / 100)?;
        if !reach_a_choice(&mut engine, random)? {
            break;
        }
        let start = timer.get_counter();
        agent.think(&mut engine, BUDGET, &NoClock)?;
        effort.microseconds += (timer.get_counter() - start).to_micros();
        effort.nodes += agent.nodes();
        effort.work += agent.work();
    }
    Ok(effort)
}

/// Plays on past rolls and forced moves. Says whether the game is still on.
fn reach_a_choice(engine: &mut Engine<'_>, random: &mut Xoshiro128PlusPlus) -> Result<bool, Error> {
    loop {
        match engine.turn()? {
            Turn::Over => return Ok(false),
            Turn::Chance => engine.roll_at_random(random),
            Turn::Seat(_) if engine.moves().len() > 1 => return Ok(true),
            Turn::Seat(_) => engine.play(engine.moves()[0])?,
        }
    }
}
