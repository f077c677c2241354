//! The experiment of Kowalski and Kisielewicz's talk: the portfolio with a game's `.sbg`, with and
//! without learning, against the portfolio with only the exported GDL.
//!
//!     cargo run --release -p pocketlud-ggp --example talk -- [MATCHES [MOVE_WORK [STUDY_SECONDS]]]

use std::error::Error;

use pocketlud_agents::{AgentKind, Budget, Profile, Settings};
use pocketlud_arena::{EngineMemory, Entrant, GrowingEngine, Pace, Player, Series};
use pocketlud_catalog::joint::{self, Choice};
use pocketlud_catalog::{Catalog, Source, Variant};
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Engine, Game, Move};
use pocketlud_language::RuleSheet;
use pocketlud_learning::{Learnt, Notebook, Study, learn};

const GAMES: [&str; 4] =
    ["regular-chess", "asymmetric-los-alamos", "regular-gardner", "escort-breakthrough"];
const SEED: u64 = 1;
/// Random plies at the start, without which the searches would repeat one match.
const OPENING: usize = 2;

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |index, usual| std::env::args().nth(index).map_or(Ok(usual), |it| it.parse());
    let (matches, work, seconds) = (argument(1, 20)?, argument(2, 3_000_000)?, argument(3, 10)?);
    println!(
        "| Game | With the `.sbg` | Won : drawn : lost | Utility |\n| --- | --- | ---: | ---: |"
    );
    for name in GAMES {
        let catalog = Catalog::default();
        let entry = catalog.load(name, &Variant::default())?;
        let sheet = Source::new("exported.kif", RuleSheet::export(&entry.source)?.text);
        // A player may borrow nothing.
        let gdl = &*Box::leak(Box::new(catalog.build(sheet, &Default::default())?.compiled));
        let (game, width) = (entry.compiled.game(), width(&entry.compiled));
        let seat = move |seed| -> Box<dyn Player> {
            let inner = portfolio(&gdl.game(), work).seat(&gdl.game(), seed).expect("it has room");
            Box::new(Foreigner { gdl, width, inner, moves: Vec::new() })
        };
        eprintln!(
            "{name}: the GDL player uses {}",
            Settings::new(AgentKind::Portfolio, &gdl.game()).kind
        );
        let study = Study::lasting(seconds as f64, SEED);
        let lesson = learn(&entry.compiled, &Notebook::default(), &study, &|_| {})?;
        let learnt = lesson.kept().map(Learnt::to_bytes).unwrap_or_default();
        let method = lesson.kept().map_or("nothing", |_| lesson.trials[lesson.best].method);
        for (label, learnt) in [("no learning", &[][..]), (&format!("learnt {method}"), &learnt)] {
            let own = portfolio(&game.with_learnt(learnt), work);
            let series =
                Series { opening: OPENING, ..Series::new(game, own, Entrant::custom(&seat), SEED) };
            let utilities = series.utilities(matches as usize, || {})?;
            let [won, drawn, lost] =
                [1.0, 0.0, -1.0].map(|result| utilities.iter().filter(|&&it| it == result).count());
            let utility = series.estimate(&utilities);
            println!("| `{name}` | {label} | {won} : {drawn} : {lost} | {utility} |");
        }
    }
    Ok(())
}

fn portfolio<'a>(game: &Game<'a>, work: u64) -> Entrant<'a> {
    let settings = Settings::new(AgentKind::Portfolio, game);
    Entrant::new(settings, Profile::Host, Pace::EachMove(Budget::Work(work))).prepared_as(game)
}

/// The sites of the bottom row.
fn width(compiled: &Compiled) -> usize {
    let sites = compiled.equipment().geometry();
    (0..sites.len()).take_while(|&site| sites.position(site)[1] == sites.position(0)[1]).count()
}

/// Sits at a match of the `.sbg`, but is told only the moves, and follows them in the GDL.
struct Foreigner {
    gdl: &'static Compiled,
    width: usize,
    inner: Box<dyn Player>,
    moves: Vec<String>,
}

impl Foreigner {
    fn key(&self, action: Move) -> String {
        let square = |site| format!("{} {}", site % self.width, site / self.width);
        let ends = action.from().zip(action.to());
        ends.map_or("noop".into(), |(from, to)| format!("(move {} {})", square(from), square(to)))
    }
}

impl Player for Foreigner {
    fn choose(&mut self, referee: &mut Engine<'_>) -> Result<Move, pocketlud_arena::Error> {
        if let [forced] = referee.moves() {
            return Ok(*forced);
        }
        let (game, equipment) = (self.gdl.game(), self.gdl.equipment());
        let mut memory = EngineMemory::default();
        let mut engine = GrowingEngine::new(game, &mut memory)?;
        for (ply, key) in self.moves.iter().enumerate() {
            let mut choices = [key, "noop"].map(|key| Some(Choice::Key(key.into())));
            choices.rotate_left(ply % 2);
            joint::play(&mut engine, equipment, &choices).expect("both have the same moves");
        }
        engine.turn()?;
        let key = equipment.move_key(&game, self.inner.choose(&mut engine)?);
        let chosen = referee.moves().iter().find(|&&action| self.key(action) == key);
        Ok(*chosen.expect("both have the same moves"))
    }

    fn observe(&mut self, action: Move) {
        self.moves.push(self.key(action));
    }
}
