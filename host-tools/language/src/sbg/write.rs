//! A game as ludemes, each with the place of the text that it stands for.

use std::collections::BTreeSet;

use super::{Game, Goal};
use crate::expand::parse_generated as nodes;
use crate::node::Form;
use crate::{Node, Result, Span};

/// These letters are drawn as chessmen. Any other is its own name.
const CHESSMEN: [&str; 6] = ["King", "Queen", "Rook", "Bishop", "Knight", "Pawn"];
const INITIALS: &str = "KQRBNP";

/// A comment that starts with one of these and a colon fills that field of the metadata.
const FIELDS: [&str; 4] = ["classification", "variant", "origin", "rules"];

pub fn game(game: &Game) -> Result<Node> {
    let ((name, place), board) = (&game.name, game.size.1);
    let group = |head, items| call(head, vec![node(Form::List, items, board)], board);
    let mut rules = vec![group("start", start(game)?)];
    rules.extend(nodes("(play (forEach Piece))", board)?);
    rules.push(group("end", end(game)?));
    let mut parts = vec![string(name, *place)];
    parts.extend(nodes("(players {(player N) (player S)})", *place)?);
    parts.extend([group("equipment", equipment(game)?), call("rules", rules, board)]);
    Ok(call("game", parts, *place))
}

fn equipment(game: &Game) -> Result<Vec<Node>> {
    let ([width, height], board) = game.size;
    let mut items = nodes(&format!("(board (rectangle {height} {width}))"), board)?;
    let mut still = BTreeSet::from_iter(on_board(game).iter().map(char::to_ascii_uppercase));
    for ((letter, path), place) in &game.pieces {
        still.remove(letter);
        let piece = format!("(piece {:?} Each (move Path {}))", name(*letter), path.ludeme());
        items.extend(nodes(&piece, *place)?);
    }
    for letter in still {
        items.extend(nodes(&format!("(piece {:?} Each)", name(letter)), board)?);
    }
    // The heuristics and the screen look for goals among the regions.
    for (index, ((letter, goal), place)) in game.goals.iter().enumerate() {
        if let Goal::Reach(sites) = goal {
            let (seat, sites) = (seat(*letter), list(sites));
            items.extend(nodes(&format!("(regions \"Goal {index}\" P{seat} {sites})"), *place)?);
        }
    }
    Ok(items)
}

fn start(game: &Game) -> Result<Vec<Node>> {
    let place = |letter| {
        let sites = (0..game.squares.len()).filter(|&site| game.squares[site] == letter);
        format!("(place \"{}{}\" {})", name(letter), seat(letter), list(&Vec::from_iter(sites)))
    };
    nodes(&String::from_iter(on_board(game).into_iter().map(place)), game.size.1)
}

/// In the order in which they count, when one move meets several.
fn end(game: &Game) -> Result<Vec<Node>> {
    let (plies, limit) = game.plies;
    // Only a first player who is blocked from the start ever comes to pass.
    let mut rules = nodes("(if (no Moves Mover) (result Mover Loss))", limit)?;
    let mut goals = Vec::from_iter(&game.goals);
    goals.sort_by_key(|((_, goal), _)| matches!(goal, Goal::Keep(_)));
    for ((letter, goal), place) in goals {
        let (name, seat) = (name(*letter), seat(*letter));
        let (condition, verdict) = match goal {
            Goal::Reach(sites) => {
                (format!("(is Within (id \"{name}{seat}\") in:(sites {}))", list(sites)), "Win")
            }
            Goal::Keep(0) => (format!("(no Pieces P{seat} {name:?})"), "Loss"),
            Goal::Keep(fewest) => {
                (format!("(<= (count Pieces P{seat} {name:?}) {fewest})"), "Loss")
            }
        };
        rules.extend(nodes(&format!("(if {condition} (result P{seat} {verdict}))"), *place)?);
    }
    rules.extend(nodes("(if (no Moves Next) (result Mover Win))", limit)?);
    rules.extend(nodes(&format!("(if (>= (count Moves) {plies}) (result Mover Draw))"), limit)?);
    Ok(rules)
}

pub fn metadata(game: &Game) -> Result<Node> {
    let place = game.name.1;
    let has_goal = |wanted: fn(&Goal) -> bool| game.goals.iter().any(|((_, goal), _)| wanted(goal));
    let is_race = has_goal(|goal| matches!(goal, Goal::Reach(_)))
        && !has_goal(|goal| matches!(goal, Goal::Keep(_)));
    let field = |head: &str| {
        let mut texts = game.comments.iter().filter_map(|comment| comment.split_once(':'));
        let given = texts.find(|(key, _)| key.eq_ignore_ascii_case(head)).map(|(_, text)| text);
        let family = (head == FIELDS[0]).then_some(if is_race { "race" } else { "war" });
        Some(call(head, vec![string(given.or(family)?.trim(), place)], place))
    };
    let fields = node(Form::List, FIELDS.into_iter().filter_map(field).collect(), place);
    let mut parts = vec![call("info", vec![fields], place)];
    parts.extend(nodes("(graphics {(board Style Chess)})", place)?);
    Ok(call("metadata", parts, place))
}

pub fn on_board(game: &Game) -> BTreeSet<char> {
    game.squares.iter().copied().filter(|&square| square != '.').collect()
}

pub fn name(letter: char) -> String {
    let letter = letter.to_ascii_uppercase();
    INITIALS.find(letter).map_or(letter.into(), |index| CHESSMEN[index].into())
}

fn seat(letter: char) -> usize {
    if letter.is_uppercase() { 1 } else { 2 }
}

fn list(sites: &[usize]) -> String {
    format!("{{{}}}", Vec::from_iter(sites.iter().map(usize::to_string)).join(" "))
}

fn string(text: &str, span: Span) -> Node {
    node(Form::String(text.replace('"', "'").into()), Vec::new(), span)
}

fn call(head: &str, children: Vec<Node>, span: Span) -> Node {
    node(Form::Call(head.into()), children, span)
}

fn node(form: Form, children: Vec<Node>, span: Span) -> Node {
    Node { span, label: None, form, children }
}
