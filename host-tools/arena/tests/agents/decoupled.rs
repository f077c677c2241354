//! The search for moves that are made at once in GDL.

use pocketlud_agents::{AgentKind, Budget, NoClock};
use pocketlud_catalog::{Catalog, Source};

use crate::{agent, engine};

/// To a seat that could see the other's choice, guessing would be worth 100. Unseen, it is worth 50.
const GUESSING: &str = "
    (role hider) (role seeker) (side left) (side right)
    (<= (legal hider (hide ?side)) (side ?side))
    (<= (legal seeker (guess ?side)) (side ?side))
    (legal seeker settle)
    (<= found (does hider (hide ?side)) (does seeker (guess ?side)))
    (<= (next (ends 0 100)) found)
    (<= (next (ends 20 80)) (does seeker settle))
    (<= (next (ends 100 0)) (does seeker (guess ?side)) (not found))
    (<= terminal (true (ends ?one ?other)))
    (<= (goal hider ?one) (true (ends ?one ?other)))
    (<= (goal seeker ?other) (true (ends ?one ?other)))";

#[test]
fn the_later_seat_neither_sees_the_earlier_choice_nor_counts_on_guessing_it() {
    let source = Source::new("guessing.kif", GUESSING);
    let compiled = Catalog::default().build(source, &Default::default()).unwrap().compiled;
    for seed in 0..8 {
        let thoughts = [0, 1].map(|hidden| {
            let engine = &mut engine(&compiled);
            engine.turn().unwrap();
            engine.play(engine.moves()[hidden]).unwrap();
            let before = engine.position().words().to_vec();
            let mut agent = agent(AgentKind::Portfolio, engine, seed);
            let action = agent.think(engine, Budget::Work(100_000), &NoClock).unwrap();
            assert_eq!(engine.position().words(), before);
            (compiled.game().label(action), agent.value(), agent.work())
        });
        assert_eq!(thoughts[0], thoughts[1]);
        assert_eq!(thoughts[0].0, Some("settle"));
        assert!((100_000..101_000).contains(&thoughts[0].2), "{thoughts:?}");
    }
}
