//! The solver, in deduction puzzles and in planning ones.

use pocketlud_agents::{AgentKind, Budget, Level, NoClock, Progress};
use pocketlud_catalog::{Catalog, Variant};
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Engine, MoveKind, Seat, Turn, WIN};

use crate::{agent, bundled, described, engine, set_up};

const AMPLE: u64 = 4_000_000;

/// The plies in which one portfolio wins with so much work for each, if it does within 200.
fn plies_to_win(engine: &mut Engine<'_>, work: u64, seed: u64) -> Option<usize> {
    let mut agent = agent(AgentKind::Portfolio, engine, seed);
    let plies = (0..200).find(|_| {
        let is_over = engine.turn() == Ok(Turn::Over);
        if !is_over {
            let action = agent.think(engine, Budget::Work(work), &NoClock).unwrap();
            engine.play(action).unwrap();
        }
        is_over
    });
    plies.filter(|_| engine.position().utility(Seat::FIRST) == Some(WIN))
}

fn verdict(engine: &mut Engine<'_>) -> Option<i32> {
    let mut agent = agent(AgentKind::Portfolio, engine, 1);
    agent.think(engine, Budget::Work(AMPLE), &NoClock).unwrap();
    agent.value()
}

fn deduction(equipment: &str, constraints: &str) -> Compiled {
    let rules =
        format!("(play (satisfy {{{constraints}}})) (end (if (is Solved) (result P1 Win)))");
    described(1, equipment, &rules)
}

fn queens(size: usize) -> Compiled {
    deduction(
        &format!("(board (square {size}) (values Cell (range 0 1))) (regions AllDirections)"),
        &format!("(is Count (sites Board) {size}) (all Different except:0)"),
    )
}

fn hardest_sudoku() -> Compiled {
    let variant = Variant { options: vec!["Puzzle/Expert".into()], ruleset: None };
    Catalog::default().load("sudoku", &variant).unwrap().compiled
}

#[test]
fn each_kind_of_constraint_is_solved_without_a_wrong_entry() {
    let magic = deduction(
        "(board (square 3) (values Cell (range 1 9))) (regions {Rows Columns Diagonals})",
        "(all Different (sites Board)) (is Sum 15)",
    );
    let rising = deduction(
        "(board (rectangle 1 4) (values Cell (range 2 5))) (hints {(hint {0 2}) (hint {2 1}) (hint {1 3})})",
        "(forAll Hint (< (from) (to)))",
    );
    let binary = deduction(
        "(board (square 6) (values Cell (range 1 2))) (regions {Rows Columns})",
        "(not (is Line 3 Orthogonal)) (is Unique) (is Sum 9)",
    );
    // Without the last constraint, a ring round each end would do too.
    let ring = deduction(
        "(board (rectangle 2 6) (values Edge (range 0 1)) use:Edge)",
        "(is Sum Edge (sites Incident Edge of:Vertex at:0) 2) (is Sum Edge (sites Incident Edge of:Vertex at:5) 2)
         (forAll Vertex (or (is Count Edge (sites Incident Edge of:Vertex at:(from)) 0)
                            (is Count Edge (sites Incident Edge of:Vertex at:(from)) 2)))
         (< (count Groups Edge) 2)",
    );
    for (compiled, plies) in [(magic, 9), (rising, 4), (binary, 36), (ring, 12), (queens(6), 6)] {
        for seed in 0..4 {
            assert_eq!(plies_to_win(&mut engine(&compiled), AMPLE, seed), Some(plies));
        }
    }
}

#[test]
fn a_search_that_outlasts_its_budget_goes_on_at_the_next_move() {
    let compiled = hardest_sudoku();
    let blanks = 81 - engine(&compiled).position().occupied_count();
    assert_eq!(plies_to_win(&mut engine(&compiled), AMPLE, 1), Some(blanks));
    assert!(plies_to_win(&mut engine(&compiled), 1_000, 1).unwrap() > blanks);
}

#[test]
fn entries_are_kept_if_any_solution_has_them_and_otherwise_erased() {
    let compiled = queens(4);
    for (site, kind) in [(1, MoveKind::Place), (2, MoveKind::Place), (0, MoveKind::Remove)] {
        let engine = &mut engine(&compiled);
        set_up(engine, [(site, 2)]);
        let action = crate::choice(AgentKind::Portfolio, engine, AMPLE, 1);
        assert_eq!(engine.game().kind(action), kind, "a queen on {site}");
    }
}

#[test]
fn a_puzzle_without_a_solution_is_proved_to_have_none() {
    assert_eq!(verdict(&mut engine(&queens(3))), Some(-WIN));
    let pegs = bundled("peg-solitaire");
    let engine = &mut engine(&pegs);
    set_up(engine, [(0, 1), (1, 1), (15, 1), (16, 1), (32, 1)]);
    assert_eq!(verdict(engine), Some(-WIN));
}

#[test]
fn peg_solitaire_is_solved_within_the_budget_of_a_level() {
    let (compiled, Budget::Work(work)) = (bundled("peg-solitaire"), Level::ALL[4].budget()) else {
        panic!("a level's budget is work");
    };
    for seed in 0..2 {
        assert_eq!(plies_to_win(&mut engine(&compiled), work / 2, seed), Some(31));
    }
}

#[test]
fn a_small_puzzle_gets_its_shortest_plan() {
    let rules = "(start (place \"Disc\" 0))
        (play (move Step (from (sites Occupied by:P1)) Orthogonal (to if:(is Empty (to)))))
        (end (if (is Occupied 24) (result P1 Win)))";
    assert_eq!(
        plies_to_win(&mut engine(&described(1, "(board (square 5))", rules)), AMPLE, 1),
        Some(8)
    );
}

#[test]
fn a_game_for_one_with_dice_is_left_to_the_other_searches() {
    let rules = "(play (do (roll) next:(move Add (to (sites Empty))))) (end (if (is Full) (result P1 Win)))";
    let compiled = described(1, "(board (square 2)) (dice num:1)", rules);
    assert_ne!(agent(AgentKind::Solver, &engine(&compiled), 1).kind(), AgentKind::Solver);
}

#[test]
fn slices_change_neither_the_move_nor_the_work() {
    for compiled in [hardest_sudoku(), bundled("peg-solitaire")] {
        let [fine, coarse] = [97, 50_000].map(|slice| {
            let engine = &mut engine(&compiled);
            let mut agent = agent(AgentKind::Solver, engine, 3);
            agent.start(engine, Budget::Work(200_000)).unwrap();
            while agent.advance(engine, slice, &NoClock) == Progress::Thinking {}
            (agent.best_move(), agent.work())
        });
        assert_eq!(fine, coarse);
    }
}
