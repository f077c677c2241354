//! The rules for `terminal` and `goal`, and the counters that they read.

use std::collections::BTreeMap;

use super::{Game, Sheet, piece, role, square};
use crate::sbg::Goal;

/// GDL has no arithmetic, so the plies are counted in these places, each a thousand of the last.
const PLACES: [&str; 4] = ["step", "thousands", "millions", "billions"];
const BASE: i32 = 1000;

const TALLIES: &str = "
(<= (taken ?piece) (lands ?x ?y) (true (cell ?x ?y ?piece)))
(<= (next (spare ?piece ?m)) (true (spare ?piece ?n)) (taken ?piece) (one_less ?n ?m))
(<= (next (spare ?piece ?n)) (true (spare ?piece ?n)) (not (taken ?piece)))
(<= (base (spare ?piece 0)) (counted ?piece))
(<= (base (spare ?piece ?n)) (counted ?piece) (one_less ?n ?m))
(<= (depleted ?role) (true (spare ?piece 0)) (owner ?piece ?role))";

const BLOCKED: &str = "
(<= (next underway) (leaves ?x ?y))
(<= (next forfeited) (true (control white)) (does white noop))
(<= (blocked ?role) (true underway) (true (control ?role)) (not can_move))
(<= (blocked white) (true forfeited))";

const RESULTS: &str = "
(<= decided (wins ?role))
(<= terminal decided)
(<= terminal out_of_time)
(<= (goal ?role 100) (wins ?role))
(<= (goal ?role 50) (role ?role) (not decided))
(<= (goal ?role 0) (opponent ?role ?other) (wins ?other))";

/// One move can meet only one `@` goal and one `#` goal, since none held before it.
pub fn write(game: &Game, sheet: &mut Sheet) {
    let (has_arrivals, has_tallies) = (arrivals(game, sheet), tallies(game, sheet));
    sheet.section("A player with no move loses. At the start, white first passes.", BLOCKED);
    limit(game.plies.0, sheet);
    sheet.section("Results", RESULTS);
    if has_arrivals {
        sheet.line("(<= (wins ?role) (arrived ?role))");
    }
    if has_tallies {
        let unless = if has_arrivals { " (not (arrived ?other))" } else { "" };
        sheet.line(format!("(<= (wins ?role) (opponent ?role ?other) (depleted ?other){unless})"));
    }
    let unless = if has_tallies { " (not (depleted ?role))" } else { "" };
    sheet.line(format!("(<= (wins ?role) (opponent ?role ?other) (blocked ?other){unless})"));
}

/// Writes the `@` goals, and says whether there are any.
fn arrivals(game: &Game, sheet: &mut Sheet) -> bool {
    let mut rules = String::new();
    for ((letter, goal), _) in &game.goals {
        let Goal::Reach(sites) = goal else { continue };
        let (role, piece) = (role(*letter), piece(*letter));
        for square in sites.iter().map(|&site| square(game, site)) {
            rules += &format!("\n(<= (arrived {role}) (true (cell {square} {piece})))");
        }
    }
    if !rules.is_empty() {
        sheet.section("The squares that win", &rules);
    }
    !rules.is_empty()
}

/// Writes the `#` goals, and says whether there are any.
fn tallies(game: &Game, sheet: &mut Sheet) -> bool {
    let mut spares = BTreeMap::new();
    for ((letter, goal), _) in &game.goals {
        let Goal::Keep(fewest) = goal else { continue };
        let spare = game.squares.iter().filter(|&own| own == letter).count() - *fewest as usize;
        let least = spares.entry(piece(*letter)).or_insert(spare);
        *least = spare.min(*least);
    }
    let Some(&most) = spares.values().max() else { return false };
    sheet.section("How many of a piece must yet be taken for its owner to lose", TALLIES);
    for (piece, spare) in spares {
        sheet.line(format!("(counted {piece}) (init (spare {piece} {spare}))"));
    }
    sheet.facts((0..most).map(|less| format!("(one_less {} {less})", less + 1)));
    true
}

fn limit(plies: i32, sheet: &mut Sheet) {
    sheet.section(&format!("A draw after {plies} plies"), "");
    let (places, mut reached) = (&PLACES[..=plies.ilog(BASE) as usize], String::new());
    for (index, place) in places.iter().enumerate() {
        let full = places[..index].iter().map(|lower| format!("(true ({lower} {}))", BASE - 1));
        let carry = String::from_iter(full.clone().map(|full| format!(" {full}")));
        sheet.line(format!("(init ({place} 0))\n(base ({place} 0))"));
        sheet.line(format!("(<= (base ({place} ?n)) (succ ?m ?n))"));
        sheet.line(format!("(<= (next ({place} ?n)) (true ({place} ?m)) (succ ?m ?n){carry})"));
        for full in full {
            sheet.line(format!("(<= (next ({place} ?n)) (true ({place} ?n)) (not {full}))"));
        }
        reached += &format!(" (true ({place} {}))", plies / BASE.pow(index as u32) % BASE);
    }
    sheet.line(format!("(<= out_of_time{reached})"));
    sheet.facts((0..plies.min(BASE)).map(|ply| format!("(succ {ply} {})", (ply + 1) % BASE)));
}
