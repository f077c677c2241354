//! The patterns of chains and their liberties.

use pocketlud_agents::learnt::chains::Tactic;
use pocketlud_agents::learnt::patterns::{PATTERNS, Patterns, View};
use pocketlud_agents::{AgentKind, Settings};
use pocketlud_engine::Engine;
use pocketlud_learning::Learnt;

use crate::bundled;

/// Patterns, tactics and a cut-off for go-9x9, for rules with the hash 7.
const SAMPLE: &[u8] = include_bytes!("../samples/tactics-v1.bin");

/// The numbers of the tactics of a move to `site`, after moves to `sites`.
fn tactics(sites: &[usize], site: usize) -> Vec<usize> {
    let (go, bytes) = (bundled("go-9x9"), Learnt::from_file(SAMPLE, 7).unwrap().to_bytes());
    let (game, mut memory) = (go.compiled.game().with_learnt(&bytes), go.compiled.engine_memory());
    let mut engine = Engine::new(game, &mut memory).unwrap();
    let to = |engine: &mut Engine<'_>, site| {
        engine.turn().unwrap();
        *engine.moves().iter().find(|action| action.to() == Some(site)).unwrap()
    };
    for &site in sites {
        let action = to(&mut engine, site);
        engine.play(action).unwrap();
    }
    let (action, mut found) = (to(&mut engine, site), Vec::new());
    let view = View::new(&game, engine.position());
    let steps = Patterns::of(&game).unwrap().steps;
    steps.matches(&view, action, |number| found.extend(number.checked_sub(PATTERNS)));
    found
}

#[test]
fn captures_escapes_and_eyes_are_told_apart() {
    let beside =
        |is_enemy, is_touched| Tactic::Beside { is_enemy, is_touched, liberties: 1, size: 0 };
    let cases: [(&[usize], usize, &[Tactic]); 5] = [
        (&[], 40, &[]),
        (&[1, 0], 9, &[beside(true, true)]),
        (
            &[0, 1],
            9,
            &[beside(false, true), Tactic::Cramped { liberties: 2, size: 1 }, Tactic::Near],
        ),
        (&[80, 1], 0, &[Tactic::Cramped { liberties: 1, size: 0 }]),
        (&[1, 80, 9, 79], 0, &[Tactic::WalledIn(1)]),
    ];
    for (sites, site, expected) in cases {
        let expected = Vec::from_iter(expected.iter().map(|tactic| tactic.number()));
        assert_eq!(tactics(sites, site), expected, "{sites:?} {site}");
    }
}

#[test]
fn the_sample_still_shuns_eyes_and_likes_captures() {
    let (go, bytes) = (bundled("go-9x9"), Learnt::from_file(SAMPLE, 7).unwrap().to_bytes());
    let game = go.compiled.game().with_learnt(&bytes);
    let weight = |tactic: Tactic| Patterns::of(&game).unwrap().tactics[tactic.number()] as i8;
    assert!(weight(Tactic::WalledIn(1)) < 0);
    assert!(weight(Tactic::Beside { is_enemy: true, is_touched: true, liberties: 1, size: 1 }) > 0);
    let settings = Settings::new(AgentKind::Portfolio, &game);
    assert_eq!((settings.kind, settings.playout_plies), (AgentKind::Grave, 40));
}
