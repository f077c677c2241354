//! Endgame databases.

use pocketlud_agents::endgame::{Counts, EndgameTable, Pits};
use pocketlud_agents::{Agent, AgentKind, Budget, NoClock};
use pocketlud_catalog::Entry;
use pocketlud_engine::{Engine, Placed, Seat, Turn, WIN};
use pocketlud_learning::Error;

use crate::{altered, bundled, solved};

fn database<'a>(entry: &'a Entry, learnt: &'a [u8]) -> Pits<'a> {
    let Some(EndgameTable::Pits(table)) =
        EndgameTable::of(&entry.compiled.game().with_learnt(learnt))
    else {
        panic!("there is no database")
    };
    table
}

fn counts(pits: [u8; 12]) -> Counts {
    std::array::from_fn(|pit| pits.get(pit).copied().unwrap_or(0))
}

#[test]
fn oware_has_the_values_that_its_rules_give() {
    let entry = bundled("oware");
    let solution = solved(&entry, Some(5)).unwrap();
    assert!(solution.checked > solution.positions / 2, "{}", solution.checked);
    let learnt = solution.learnt.to_bytes();
    let table = database(&entry, &learnt);
    assert_eq!(table.rows.pits.map(|row| row[0]), [1, 12]);
    for (pits, value) in [
        // The mover cannot feed, and keeps the row.
        ([1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], Some(3)),
        // Two seeds chase each other for ever.
        ([1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0], Some(0)),
        // The only move takes two, and then the other cannot feed.
        ([0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0], Some(1)),
        ([0, 0, 0, 0, 0, 6, 0, 0, 0, 0, 0, 0], None),
        ([200; 12], None),
    ] {
        assert_eq!(table.value(&counts(pits)), value, "{pits:?}");
    }
}

#[test]
fn the_hash_is_perfect_and_the_boards_have_their_sizes() {
    let entry = bundled("oware");
    let learnt = solved(&entry, Some(0)).unwrap().learnt.to_bytes();
    let rows = database(&entry, &learnt).rows;
    assert_eq!([11, 13].map(|seeds| rows.positions_below(seeds)), [646_646, 2_704_156]);
    for index in (0..20_000).chain((0..rows.positions_below(16)).step_by(997)) {
        assert_eq!(rows.index(&rows.position(index)), Some(index));
    }
}

#[test]
fn the_shape_decides_which_games_have_one() {
    for name in ["kalah", "mangala"] {
        assert_eq!(solved(&bundled(name), Some(4)).unwrap().positions, 1820, "{name}");
    }
    let lopsided = altered(
        "oware",
        "(is Occupied (from))",
        "(and (is Occupied (from)) (or (!= (from) 3) (> (count at:3) 1)))",
    );
    for entry in [lopsided, bundled("reversi")] {
        assert!(matches!(solved(&entry, Some(3)), Err(Error::NotPits(_))));
    }
}

/// Under the real rules, in which a position that comes back ends the game.
#[test]
fn the_portfolio_wins_the_endings_that_the_database_says_are_won() {
    let entry = bundled("oware");
    let learnt = solved(&entry, Some(6)).unwrap().learnt.to_bytes();
    let (table, game) = (database(&entry, &learnt), entry.compiled.game().with_learnt(&learnt));
    let mut memory = entry.compiled.engine_memory();
    let mut engine = Engine::new(game, &mut memory).unwrap();
    let sixes = (table.rows.positions_below(6)..table.rows.positions_below(7)).step_by(41);
    let won = Vec::from_iter(
        sixes.map(|index| table.rows.position(index)).filter(|pits| table.value(pits) >= Some(4)),
    );
    let mut wins = |kind| {
        let is_won = |pits: &&Counts| {
            engine.reset().unwrap();
            let stores = table.rows.stores.map(|site| (site.into(), &21));
            for (site, &count) in table.rows.sites(0).zip(*pits).chain(stores) {
                let heap =
                    Placed { piece: game.pieces().next(), count: count.into(), state: 0, value: 0 };
                engine.set_contents(site, &[heap][..usize::from(count > 0)]).unwrap();
            }
            let mut agents = [kind, AgentKind::Portfolio]
                .map(|kind| Agent::new(kind, &game, vec![0; 1 << 13], 1).unwrap());
            while let Turn::Seat(seat) = engine.turn().unwrap() {
                let action =
                    agents[seat.index()].think(&mut engine, Budget::Work(30_000), &NoClock);
                engine.play(action.unwrap()).unwrap();
            }
            engine.position().utility(Seat::FIRST) == Some(WIN)
        };
        won.iter().filter(is_won).count()
    };
    let (prepared, unprepared) = (wins(AgentKind::Portfolio), wins(AgentKind::AlphaBeta));
    assert!(
        prepared == won.len() && unprepared < prepared,
        "{prepared} and {unprepared} of {}",
        won.len()
    );
}
