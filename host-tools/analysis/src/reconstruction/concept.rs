//! The concepts that `(recon ...)` may ask for, under Ludii's names.

use pocketlud_language::Node;

use super::layout::Layout;
use crate::kinship::descendants;

const RELATIVE: &str = "Forward Backward Rightward Leftward Forwards Backwards Rightwards Leftwards \
    FL FLL FLLL FR FRR FRRR BL BLL BLLL BR BRR BRRR SameDirection OppositeDirection";
const CAPTURES: [&str; 7] =
    ["Replacement", "Hop", "Custodial", "Intervene", "Enclose", "Surround", "Sow"];

/// Whether a game has a concept, if its ludemes tell.
pub(super) fn in_ludemes(name: &str, game: &Node) -> Option<bool> {
    let any = |test: &dyn Fn(&Node) -> bool| descendants(game).any(test);
    let has = |head: &str| game.find(head).is_some();
    let has_kind = |head: &str, kind: &str| any(&|node| is(node, head, kind));
    let has_word = |word: &str| any(&|node| node.word() == Some(word));
    let in_end = |test: &dyn Fn(&Node) -> bool| {
        any(&|node| node.head() == Some("end") && descendants(node).any(test))
    };
    let board = ["board", "mancalaBoard", "surakartaBoard"].iter().find_map(|it| game.find(it));
    let played_on = board.and_then(|board| match board.head() {
        Some("board") => board.labelled("use").map_or(Some("Cell"), Node::word),
        _ => Some("Vertex"),
    });
    let shape = board.and_then(|board| board.children().first());
    let sides = shape.and_then(sides);
    Some(match name {
        "Sow" | "Track" | "Hand" | "Dice" | "Roll" => has(&name.to_lowercase()),
        "DiceD2" | "DiceD4" | "DiceD6" => any(&|node| {
            let faces = node.labelled("d").map_or(Some(6), Node::integer);
            node.head() == Some("dice") && faces == name["DiceD".len()..].parse().ok()
        }),
        "Phase" => descendants(game).filter(|node| is_phase(node)).count() > 1,
        "Cell" | "Vertex" | "Edge" => played_on == Some(name),
        "SquareShape" => sides.is_some_and(|[rows, columns]| rows == columns),
        "RectangleShape" => sides.is_some_and(|[rows, columns]| rows != columns),
        "RegularShape" => {
            sides.is_some() || matches!(shape.and_then(Node::head), Some("hex" | "tri" | "regular"))
        }
        "SquareTiling" => {
            shape.is_some_and(|it| it.find("square").or(it.find("rectangle")).is_some())
        }
        "Step" | "Hop" | "Slide" | "Leap" => has_kind("move", name) || has(&name.to_lowercase()),
        "AddDecision" | "StepDecision" | "HopDecision" | "SlideDecision" | "LeapDecision"
        | "RemoveDecision" | "PassDecision" => has_kind("move", name.trim_end_matches("Decision")),
        "PromotionDecision" => has_kind("move", "Promote"),
        "PromotionEffect" => has("promote"),
        "Capture" => {
            CAPTURES.iter().any(|kind| in_ludemes(&format!("{kind}Capture"), game) == Some(true))
        }
        "ReplacementCapture" => any(&|node| node.head() == Some("to") && takes(node)),
        "HopCapture" => any(&|node| {
            (is(node, "move", "Hop") || node.head() == Some("hop"))
                && node.find("between").is_some_and(takes)
        }),
        "CustodialCapture" | "InterveneCapture" | "EncloseCapture" | "SurroundCapture"
        | "SowCapture" => {
            let head = name.trim_end_matches("Capture").to_lowercase();
            any(&|node| node.head() == Some(&head) && takes(node))
        }
        "PlayersWithDirections" => {
            game.find("players").is_some_and(|it| it.find("player").is_some())
        }
        "PieceDirection" => {
            let faces = |it: &Node| matches!(it.word(), Some("N" | "E" | "S" | "W"));
            any(&|it| {
                matches!(it.head(), Some("piece" | "player")) && it.children().iter().any(faces)
            })
        }
        "AdjacentDirection" => has_word("Adjacent") || has_word("All") || any(&has_no_direction),
        "OrthogonalDirection" | "DiagonalDirection" => has_word(name.trim_end_matches("Direction")),
        "RelativeDirections" => {
            any(&|node| node.word().is_some_and(|word| RELATIVE.split(' ').any(|it| it == word)))
        }
        "Line" => has_kind("is", "Line"),
        "LineEnd" => in_end(&|node| is(node, "is", "Line")),
        "PieceCount" => has_kind("count", "Pieces"),
        "Scoring" => has("byScore") || has("addScore") || has_kind("set", "Score"),
        "Checkmate" => in_end(&|node| is(node, "is", "Threatened")),
        "TerritoryEnd" => has_kind("size", "Territory") && has("byScore"),
        "NoOwnPiecesWin" => in_end(&is_escape),
        "EliminatePiecesEnd" => in_end(&|rule| {
            let counts = |it: &Node| is(it, "no", "Pieces") || is(it, "count", "Pieces");
            rule.head() == Some("if") && !is_escape(rule) && descendants(rule).any(counts)
        }),
        _ => return None,
    })
}

/// How much of a concept a game has, if its equipment or its start tells.
pub(super) fn in_layout(name: &str, layout: &Layout) -> Option<f64> {
    let equipment = layout.equipment();
    let (kinds, players) = (equipment.pieces.get(1..)?, equipment.players);
    let is_owned = |owner| (1..=players).contains(&owner);
    let owned = layout.count(|pile| is_owned(equipment.pieces[pile.kind].owner));
    let owned_kinds = kinds.iter().filter(|kind| is_owned(kind.owner) && !kind.is_die).count();
    let count = match name {
        "NumStartComponents" => layout.count(|_| true),
        "NumStartComponentsBoard" => layout.count(|pile| layout.is_on_board(pile.site)),
        "NumStartComponentsHand" => layout.count(|pile| !layout.is_on_board(pile.site)),
        "NumStartComponentsPerPlayer" => return Some(owned as f64 / players as f64),
        "NumComponentsType" => kinds.len(),
        "NumComponentsTypePerPlayer" => return Some(owned_kinds as f64 / players as f64),
        "NumPlayers" => players,
        "NumDice" => equipment.dice.len(),
        "NumRows" => equipment.geometry().rows().len(),
        "NumColumns" => equipment.geometry().columns().len(),
        "NumPlayableSitesOnBoard" => equipment.board_sites(),
        "NumPlayableSites" => {
            equipment.board_sites() + equipment.hands.iter().map(|hand| hand.size).sum::<usize>()
        }
        "Stack" | "StackState" => layout.compiled.game().has_stacks().into(),
        _ => return None,
    };
    Some(count as f64)
}

/// Whether [`in_layout`] or [`in_ludemes`] knows this name.
pub(super) fn is_known(name: &str, game: &Node) -> bool {
    const COUNTED: &str = "StartComponents StartComponentsBoard StartComponentsHand \
        StartComponentsPerPlayer ComponentsType ComponentsTypePerPlayer Players Dice Rows Columns \
        PlayableSitesOnBoard PlayableSites";
    matches!(name, "Stack" | "StackState")
        || COUNTED.split(' ').any(|it| name.strip_prefix("Num") == Some(it))
        || in_ludemes(name, game).is_some()
}

fn is(node: &Node, head: &str, kind: &str) -> bool {
    node.head() == Some(head) && node.children().first().and_then(Node::word) == Some(kind)
}

fn is_phase(node: &Node) -> bool {
    node.head() == Some("phase") && node.find("play").is_some()
}

fn takes(node: &Node) -> bool {
    node.find("remove").or(node.find("fromTo")).is_some()
}

fn sides(shape: &Node) -> Option<[i32; 2]> {
    let mut numbers = shape.children().iter().filter_map(Node::integer);
    let rows = numbers.next().filter(|_| matches!(shape.head(), Some("square" | "rectangle")))?;
    Some([rows, numbers.next().unwrap_or(rows)])
}

/// A move that names no direction goes to the adjacent sites.
fn has_no_direction(node: &Node) -> bool {
    let is_direction = |it: &Node| it.word().is_some() || it.head() == Some("directions");
    ["Step", "Hop", "Slide"].iter().any(|kind| is(node, "move", kind))
        && !node.children()[1..].iter().any(is_direction)
}

/// An end rule by which whoever has no piece left wins.
fn is_escape(rule: &Node) -> bool {
    let [condition, .., result] = rule.children() else { return false };
    let [winner, verdict] = result.children() else { return false };
    let is_gone = |it: &Node| {
        is(it, "no", "Pieces") && it.children().iter().any(|role| role.word() == winner.word())
    };
    verdict.word() == Some("Win") && descendants(condition).any(is_gone)
}
