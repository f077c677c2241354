//! Passing, where any other move would only do harm.

use pocketlud_agents::{Agent, Budget, Level, NoClock};
use pocketlud_engine::{MoveKind, Seat};

use crate::{SEARCHES, bundled, engine, set_up, team};

/// The first seat has the five columns on the left, and the second the rest.
fn halves(eyes: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    (0..81).filter(|site| !eyes.contains(site)).map(|site| (site, 1 + usize::from(site % 9 > 4)))
}

#[test]
fn nobody_fills_one_of_two_eyes() {
    let go = bundled("go-9x9");
    let mut engine = engine(&go);
    set_up(&mut engine, halves(&[10, 66, 24, 61]));
    for (seat, seed) in go.game().seats().flat_map(|seat| [(seat, 1), (seat, 2)]) {
        engine.set_mover(seat).unwrap();
        let level = |level| Agent::at_level(level, &go.game(), vec![0; 1 << 15], seed).unwrap();
        let searches = SEARCHES.map(|kind| team(kind, 2, &engine, seed));
        for mut agent in Level::ALL.map(level).into_iter().chain(searches) {
            let action = agent.think(&mut engine, Budget::Work(200_000), &NoClock).unwrap();
            assert_eq!(go.game().kind(action), MoveKind::Pass, "{seat:?} {}", agent.kind());
        }
    }
}

#[test]
fn the_other_moves_are_still_searched() {
    let go = bundled("go-9x9");
    let mut engine = engine(&go);
    // The second seat has one eye, at 24, and is lost if the first plays there.
    set_up(&mut engine, halves(&[10, 66, 24]));
    engine.set_mover(Seat::FIRST).unwrap();
    for kind in SEARCHES {
        let mut agent = team(kind, 2, &engine, 1);
        let action = agent.think(&mut engine, Budget::Work(2_000_000), &NoClock).unwrap();
        assert!(agent.work() > 0 && ![Some(10), Some(66)].contains(&action.to()), "{kind}");
    }
}
