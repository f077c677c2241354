//! Times searches in each game of the pack, and logs what they did. It drives no pin, so it runs on
//! any RP2040 board.
//!
//! The positions follow from the rules alone, and each depth is logged, so builds can be compared.

#![no_std]
#![no_main]

use pocketlud_agents::{
    Agent, AgentKind, Budget, Cores, DEVICE_CORES, Error, Job, NoClock, Progress, SLICE, Settings,
    Shares,
};
use pocketlud_engine::{Engine, Game, IMAGE_VERSION, Move, Turn};
use pocketlud_firmware::hardware::FlashLayout;
use pocketlud_firmware::pack::Pack;
use pocketlud_rp2040::{Chip, pack_area, take_memory};

/// Searches start after so many plies.
const STARTS: [u32; 2] = [2, 16];
/// Alpha-beta goes no deeper once a search has so many nodes, or a ply more may have ten times that.
const NODES: u64 = 3_000;
const MAX_DEPTH: u8 = 12;
/// UCT goes on until it has made so many playouts, and done so much work.
const PLAYOUTS: u64 = 16;
const PLAYOUT_WORK: u64 = 200_000;
/// The portfolio, with what was learnt, does so much work.
const PORTFOLIO_WORK: u64 = 400_000;

struct Bench(Chip);

impl Cores for Bench {
    fn run(&mut self, own: &mut dyn FnMut(), others: &mut [Job<'_>]) {
        self.0.second_core.run_both(own, &mut || others.iter_mut().for_each(Job::run));
    }
}

#[rp2040_hal::entry]
fn main() -> ! {
    let (mut bench, memory) = (Bench(Chip::start()), take_memory());
    let pack = Pack::open(pack_area(&FlashLayout::new(16)), IMAGE_VERSION as u16);
    for entry in pack.expect("the pack is sound").entries() {
        let name = entry.label().expect("the label is sound").name;
        let image = entry.image().expect("the image is sound");
        let learnt = entry.learnt().expect("what was learnt is sound").unwrap_or_default();
        if let Err(error) = bench.measure(name, [image, learnt], memory) {
            defmt::error!("{=str}: {}", name, defmt::Display2Format(&error));
        }
    }
    defmt::info!("done");
    loop {
        cortex_m::asm::wfi();
    }
}

impl Bench {
    fn measure(
        &mut self,
        name: &str,
        [image, learnt]: [&[u8]; 2],
        memory: &mut [u32],
    ) -> Result<(), Error> {
        let (open, mut memory) = (|image| Game::open(image).expect("the game opens"), memory);
        let shares = Shares::of(&open(image), memory.len()).expect("the game fits");
        let game = open(shares.copy_image(image, &mut memory)).with_learnt(learnt);
        let (for_engine, arena) = memory[shares.screens..].split_at_mut(shares.engine);
        let engine = &mut Engine::new(game, for_engine)?;
        for start in STARTS {
            if !walk(engine, start)? {
                break;
            }
            let width = engine.moves().len() as u64;
            for workers in [DEVICE_CORES, 1] {
                let mut search = |kind, max_depth| {
                    let settings = Settings { max_depth, workers, ..Settings::new(kind, &game) };
                    self.search((kind, name, start), &settings, engine, arena)
                };
                for depth in 1..=MAX_DEPTH {
                    let nodes = search(AgentKind::AlphaBeta, depth)?;
                    if nodes >= NODES || nodes * width >= 10 * NODES {
                        break;
                    }
                }
                search(AgentKind::Uct, 0)?;
                if workers == DEVICE_CORES {
                    search(AgentKind::Portfolio, u8::MAX)?;
                }
            }
        }
        Ok(())
    }

    /// Logs one search, and gives its nodes.
    fn search(
        &mut self,
        (kind, name, start): (AgentKind, &str, u32),
        settings: &Settings,
        engine: &mut Engine<'_>,
        arena: &mut [u32],
    ) -> Result<u64, Error> {
        let mut agent = Agent::with_settings(settings, engine.game(), arena, 1)?;
        let started = self.0.timer.get_counter();
        agent.start(engine, Budget::Work(u64::MAX))?;
        let wants_more = |agent: &Agent<_>| match kind {
            AgentKind::Uct => agent.nodes() < PLAYOUTS || agent.work() < PLAYOUT_WORK,
            AgentKind::Portfolio => agent.work() < PORTFOLIO_WORK,
            _ => true,
        };
        while agent.advance_on(self, engine, SLICE, &NoClock) == Progress::Thinking
            && wants_more(&agent)
        {}
        defmt::info!(
            "{=str} on {=u8} in {=str} from {=u32} to {=u8}: {=u64} nodes, {=u64} work, {=u64} us",
            kind.name(),
            settings.workers,
            name,
            start,
            settings.max_depth,
            agent.nodes(),
            agent.work(),
            (self.0.timer.get_counter() - started).to_micros()
        );
        Ok(agent.nodes())
    }
}

/// Goes from the start to the first choice after so many `plies`, and says whether the game lasts.
/// The moves are arbitrary, but do not depend on the order in which the engine lists them.
fn walk(engine: &mut Engine<'_>, plies: u32) -> Result<bool, Error> {
    engine.reset()?;
    let mut played = 0;
    loop {
        let salt = scramble(played + 1);
        let site = |site: Option<usize>| site.map_or(0, |site| site as u32 + 1);
        // A pass might let the other side end the game at once.
        let lot = |action: &&Move| {
            (action.to().is_none(), scramble(salt ^ site(action.from()) << 16 ^ site(action.to())))
        };
        match engine.turn()? {
            Turn::Over => return Ok(false),
            Turn::Chance => {
                engine.explore_roll(|die, faces| scramble(salt ^ die as u32) as usize % faces);
            }
            Turn::Seat(_) if played >= plies && engine.moves().len() > 1 => return Ok(true),
            Turn::Seat(_) => {
                engine
                    .play(*engine.moves().iter().min_by_key(lot).ok_or(Error::NothingToChoose)?)?;
                played += 1;
            }
        }
    }
}

fn scramble(value: u32) -> u32 {
    let product = value.wrapping_mul(0x9E37_79B1);
    (product ^ product >> 15).wrapping_mul(0x85EB_CA6B)
}
