//! Each shape that an operation on the whole board takes over, beside a near miss that it must not.

use crate::harness::{compared_ir, game};

const ENEMY: &str = "(is Enemy (who at:(between)))";
const FRIEND: &str = "(is Friend (who at:(to)))";
const FULL: &str = "(end (if (is Full) (result Mover Draw)))";
const BLOCKED: &str = "(end (if (no Moves Next) (result Mover Win)))";

/// Both games must play as without the optimiser, and only the first have `operation`.
#[track_caller]
fn only_first_has(operation: &str, [shape, near_miss]: [String; 2]) {
    let operation = format!("({operation}");
    assert!(compared_ir(&shape).contains(&operation), "no {operation} in {shape}");
    assert!(!compared_ir(&near_miss).contains(&operation), "{operation} in {near_miss}");
}

/// Discs on a `board`, with these `rules`.
fn discs(board: &str, rules: &str) -> String {
    game(2, &format!("(board {board}) (piece \"Disc\" Each)"), rules)
}

/// Discs that are added to empty sites, `then` have an effect, and `end` in some way.
fn adding(board: &str, then: &str, end: &str) -> String {
    discs(board, &format!("(play (move Add (to (sites Empty)) {then})) {end}"))
}

/// Two rows of discs that each have these `moves`.
fn armies(side: usize, moves: &str, end: &str) -> String {
    let equipment = format!("(board (square {side})) (piece \"Disc\" Each {moves})");
    let start = "(start {(place \"Disc1\" (sites Bottom)) (place \"Disc2\" (sites Top))})";
    game(2, &equipment, &format!("{start} (play (forEach Piece)) {end}"))
}

#[test]
fn a_custodial_capture_takes_rows_unless_their_order_can_show() {
    let capture = |board, most, guard, effect| {
        let between = format!("(between (max {most}) if:{ENEMY} (apply {effect}))");
        adding(
            board,
            &format!("(then (custodial (from (last To)) {between} (to if:{guard})))"),
            FULL,
        )
    };
    let (removal, noted) =
        ("(remove (between))", "(and (remove (between)) (set Score Mover (between)))");
    for board in ["(square 5)", "(hex 3)", "(rectangle 3 23)"] {
        only_first_has("flanked", [removal, noted].map(|effect| capture(board, 3, FRIEND, effect)));
    }
    // Ludii asks about the site past the edge too, where nobody is an enemy.
    let guards = ["(is Occupied (to))", "(not (is Enemy (who at:(to))))"];
    only_first_has("flanked", guards.map(|guard| capture("(square 5)", 2, guard, removal)));
}

#[test]
fn the_sites_that_flank_a_row_are_found_at_once_on_a_small_regular_board() {
    let flanking = |board, most, guard, effect| {
        let flank = |from| {
            format!(
                "(custodial (from {from}) (between (max {most}) if:{ENEMY} (apply {effect})) (to if:{guard}))"
            )
        };
        let (can_flank, flank) = (flank("(to)"), flank("(last To)"));
        let moves =
            format!("(move Add (to (sites Empty) if:(can Move {can_flank})) (then {flank}))");
        let start = "(start {(place \"Disc1\" {7 13 14}) (place \"Disc2\" {8 12 15 20 21})})";
        discs(board, &format!("{start} (play {moves}) {FULL}"))
    };
    let flip = "(promote (between) (piece \"Disc\") Mover)";
    for (most, guard, effect) in
        [(4, FRIEND, flip), (2, "(is Occupied (to))", flip), (1, FRIEND, "(remove (between))")]
    {
        let boards = ["(square 6)", "(rectangle 11 6)"];
        only_first_has("keep-flanking", boards.map(|board| flanking(board, most, guard, effect)));
    }
}

#[test]
fn a_hop_over_an_exact_number_lands_at_once_unless_passing_has_an_effect() {
    let hop = |effect| {
        let count = "(count Sites in:(difference (sites Around (from)) (sites Empty)))";
        let between = format!("(between (exact {count}) if:(not {ENEMY}) {effect})");
        armies(6, &format!("(move Hop {between} (to if:(is Empty (to))))"), BLOCKED)
    };
    only_first_has("landings", ["", "(apply (remove (between)))"].map(hop));
}

#[test]
fn slides_are_sets_where_the_contents_of_sites_stop_them() {
    let slide = |side, parts: &str| armies(side, &format!("(move Slide {parts})"), BLOCKED);
    let capture = "(to if:(is Enemy (who at:(to))) (apply (remove (to))))";
    let round_the_centre =
        "(between if:(and (is Empty (between)) (not (is In (between) (sites Centre)))))";
    let over_friends =
        format!("Orthogonal (between if:(not {ENEMY})) (to (apply if:(is Empty (to))))");
    let by_count = "(between if:(and (is Empty (between)) (< (count Steps (from) (between)) 3)))";
    for parts in ["", capture, round_the_centre, &over_friends] {
        only_first_has("emit-slides", [slide(5, parts), slide(5, by_count)]);
    }
    only_first_has("emit-slides", [slide(11, capture), slide(12, capture)]);
}

/// Kings, rooks and knights, where no move may leave the king so `attacked`.
fn kings(side: usize, attacked: &str, then: &str) -> String {
    let to = "(to if:(not (is Friend (who at:(to)))) (apply (remove (to))))";
    let equipment = format!(
        "(board (square {side})) (piece \"King\" Each (move Step {to}))
        (piece \"Knight\" Each (move Leap {{{{F F R F}} {{F F L F}}}} {to} {then}))
        (piece \"Rook\" Each (move Slide Orthogonal (to if:(is Enemy (who at:(to))) (apply (remove (to))))))"
    );
    let last = side * side - 1;
    let start = format!(
        "(start {{(place \"King1\" 0) (place \"Rook1\" {{1 2}}) (place \"Knight1\" 3)
        (place \"King2\" {last}) (place \"Rook2\" {{{} {}}}) (place \"Knight2\" {})}})",
        last - 1,
        last - 2,
        last - 3,
    );
    game(
        2,
        &equipment,
        &format!("{start} (play (do (forEach Piece) ifAfterwards:(not {attacked}))) {BLOCKED}"),
    )
}

/// Whether the mover's king sees a site that meets a condition along a row, or is a leap from a knight.
fn sees(condition: &str) -> String {
    format!(
        "(not (all Sites (sites {{(where \"King\" Mover)}}) if:(not (or
            (not (all Sites (sites LineOfSight Piece at:(site) Orthogonal) if:(not {condition})))
            (can Move (leap (from (site)) {{{{F F R F}} {{F F L F}}}}
                (to if:(= (what at:(to)) (id \"Knight\" Next)))))))))"
    )
}

#[test]
fn a_king_is_known_to_be_exposed_without_playing_the_move() {
    let rook = "(= (what at:(site)) (id \"Rook\" Next))";
    let central_rook = format!("(and {rook} (is In (site) (sites Inner)))");
    for side in [5, 9] {
        only_first_has(
            "exposed",
            [rook, &central_rook].map(|condition| kings(side, &sees(condition), "")),
        );
    }
    // A move that does more than that is still played on a copy.
    let shot = "(then (remove (sites Centre)))";
    let forks = |then| compared_ir(&kings(5, &sees(rook), then)).matches("(fork").count();
    assert_eq!([forks(""), forks(shot)], [0, 1]);
}

#[test]
fn a_threat_passes_over_the_pieces_that_cannot_cover_the_distance() {
    let threatened = |moves| kings(5, &format!("(is Threatened (id \"King\" Mover) {moves})"), "");
    let from_anywhere = "(forEach Piece (move (from) (to (sites Centre))))";
    only_first_has("keep-aimed", ["", from_anywhere].map(threatened));
}

#[test]
fn a_group_is_followed_only_as_far_as_its_first_liberty() {
    let enclosing = |board, spared| {
        let between = format!("(between if:{ENEMY} (apply (remove (between))))");
        adding(board, &format!("(then (enclose Orthogonal {between} numException:{spared}))"), FULL)
    };
    let breathing = |board, least| {
        let moves = format!(
            "(do (move Add (to (sites Empty))) ifAfterwards:(>= (count Liberties Orthogonal) {least}))"
        );
        discs(board, &format!("(play {moves}) {BLOCKED}"))
    };
    for board in ["(square 4)", "(rectangle 2 33)"] {
        only_first_has("reaches", [0, 1].map(|spared| enclosing(board, spared)));
        only_first_has("reaches", [1, 2].map(|least| breathing(board, least)));
    }
    let ring = adding("(hex 4)", "", "(end (if (is Loop) (result Mover Win)))");
    assert!(compared_ir(&ring).contains("(reaches"));
}

#[test]
fn counting_groups_stops_only_where_the_count_is_just_compared() {
    let groups = "(count Groups if:(= (who at:(to)) Mover))";
    let ir = |condition: String| {
        compared_ir(&armies(
            5,
            "(move Step (to if:(is Empty (to))))",
            &format!("(end (if {condition} (result Mover Win)))"),
        ))
    };
    assert!(ir(format!("(= {groups} 4)")).contains("(break"));
    assert!(!ir(format!("(= (% {groups} 5) 4)")).contains("(break"));
}

#[test]
fn a_check_goes_on_to_play_its_move_where_that_is_costly_to_do_twice() {
    let go = |meta, then: &str| {
        let moves = format!(
            "(do (move Add (to (sites Empty)) {then}) ifAfterwards:(> (count Liberties Orthogonal) 0))"
        );
        discs("(square 3)", &format!("{meta} (play {moves}) {BLOCKED}"))
    };
    let capture =
        format!("(then (enclose Orthogonal (between if:{ENEMY} (apply (remove (between))))))");
    only_first_has("accept", [go("", &capture), go("", "")]);
    only_first_has(
        "accept",
        [go("(meta (no Repeat))", &capture), go("", "(then (addScore Mover 1))")],
    );
}

#[test]
fn a_board_is_hashed_by_its_owners_only_where_each_has_one_kind_of_piece() {
    let stepping = |owner| {
        let step = "(move Step (to if:(is Empty (to))))";
        let equipment =
            format!("(board (square 2)) (piece \"Disc\" Each {step}) (piece \"Dot\" {owner})");
        let start = "(start {(place \"Disc1\" 0) (place \"Disc2\" 3)})";
        game(2, &equipment, &format!("(meta (no Repeat)) {start} (play (forEach Piece)) {BLOCKED}"))
    };
    only_first_has("hash owners", ["Neutral", "P1"].map(stepping));
}

#[test]
fn the_next_moves_are_kept_unless_the_rest_of_the_ply_changes_them() {
    let step = |condition| format!("(move Step (to if:(and (is Empty (to)) {condition})))");
    let conditions = ["(!= (to) 7)", "(!= (% (to) 3) (% (count Turns) 3))"];
    only_first_has("foresee", conditions.map(|condition| armies(4, &step(condition), BLOCKED)));

    // A change of phase is rare, so they are kept, and forgotten when it comes.
    let phase =
        |name, sites, change| format!("(phase \"{name}\" (play (move Add (to {sites}))) {change})");
    let first = phase(
        "Rim",
        "(intersection (sites Empty) (sites Outer))",
        "(nextPhase (>= (count Pieces All) 3) \"All\")",
    );
    let phases = format!("phases:{{{first} {}}} {BLOCKED}", phase("All", "(sites Empty)", ""));
    assert!(compared_ir(&discs("(square 4)", &phases)).contains("(forget-foreseen"));
}

#[test]
fn neighbours_are_counted_for_a_whole_set_unless_the_count_differs_by_site() {
    let adding_beside = |board, condition: &str| {
        let own = "(count Sites in:(sites Around (to) Own))";
        discs(
            board,
            &format!("(play (move Add (to (sites Empty) if:({condition} {own})))) {BLOCKED}"),
        )
    };
    for board in ["(hex 3)", "(square 9)"] {
        for condition in ["> 2", "!= 1"] {
            only_first_has(
                "keep-near",
                [condition, ">= (row of:(to))"].map(|condition| adding_beside(board, condition)),
            );
        }
    }
}

#[test]
fn edges_beside_cells_are_sets_too() {
    let drawing = |condition| {
        let edge = format!(
            "(move Add (to Edge (sites Empty Edge) {condition}) (then (add (to Cell (sites Centre Cell)))))"
        );
        discs("(square 3)", &format!("(play {edge}) {BLOCKED}"))
    };
    assert!(compared_ir(&drawing("")).contains("(keep-offset"));
    only_first_has("emit-offset", ["", "if:(!= (% (+ (to) (count Turns)) 5) 0)"].map(drawing));
}

#[test]
fn counts_and_remembered_values_narrow_a_whole_set() {
    let choosing = |condition| {
        let select = format!("(move Select (from (sites Board) if:{condition})
            (then (and (remember Value (last To)) (set Count at:(% (+ (last To) 1) 9) (count Turns)))))");
        game(2, "(board (square 3)) (piece \"Seed\" Shared)", &format!("(play {select}) {BLOCKED}"))
    };
    only_first_has(
        "keep-compared",
        ["(< (count at:(from)) 3)", "(< (count at:(from)) (from))"].map(choosing),
    );
    let is_new = |site| format!("(not (is In {site} (values Remembered)))");
    let [own, mirrored] = ["(from)", "(- 8 (from))"].map(is_new);
    only_first_has("include-items", [&own[..], &mirrored].map(choosing));
}

#[test]
fn an_exact_line_is_looked_for_only_where_there_is_a_row() {
    for (board, operation) in [("(square 5)", "covers-any"), ("(rectangle 4 17)", "longest-line")] {
        let line = |options| {
            adding(board, "", &format!("(end (if (is Line 3 {options}) (result Mover Win)))"))
        };
        only_first_has(operation, ["exact:True", "contiguous:False"].map(line));
    }
}

#[test]
fn what_is_known_of_a_value_ends_where_it_may_change() {
    let effects = [
        "(and (set Var \"a\" (+ (var \"a\") (last To))) (set Score Mover (+ (var \"a\") (last To))))",
        "(do (set Var \"a\" (last To)) next:(set Score Mover (+ (var \"a\") (count Pieces Mover))))",
        "(forEach Site (sites Around (last To)) (if (is Occupied (site))
            (and (remove (site)) (addScore Mover (count Pieces Next)))))",
        "(if (can Move (do (move Remove (last To)) ifAfterwards:(= (count Pieces Mover) 2)))
            (set Score Mover (count Pieces Mover)) (set Score Next (count Pieces Mover)))",
        "(while (< (score Mover) (count Pieces Mover)) (addScore Mover 1))",
    ];
    for effect in effects {
        compared_ir(&adding("(square 4)", &format!("(then {effect})"), FULL));
    }
}
