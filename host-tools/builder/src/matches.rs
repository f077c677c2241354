//! A match is drawn and taught as its first game is. This is what differs.

use pocketlud_language::Node;

pub const LEGEND: &str =
    "The top bar counts the points in the match, and in brackets any of the present game.";

/// The games of a match, and none of a single game.
fn games(whole: &Node) -> impl Iterator<Item = &Node> {
    let listed = whole.children().iter().filter(|part| part.head() == Some("games"));
    listed.flat_map(Node::children).flat_map(Node::items).filter_map(|it| it.find("game"))
}

/// Whether all the games have the same tracks.
pub fn has_one_board(whole: &Node) -> bool {
    are_alike(games(whole).filter_map(|game| game.find("board")))
}

fn are_alike<'a>(nodes: impl Iterator<Item = &'a Node>) -> bool {
    Vec::from_iter(nodes.map(Node::to_string)).windows(2).all(|pair| pair[0] == pair[1])
}

/// The goal of `whole`, given that of its first game.
pub fn goal(whole: &Node, of_game: String) -> String {
    if games(whole).next().is_none() {
        return of_game;
    }
    let end = whole.children().iter().find(|part| part.head() == Some("end"));
    let target = end.and_then(|end| match end.find(">=")?.children() {
        [score, points] if score.head() == Some("matchScore") => points.integer(),
        _ => None,
    });
    let of_match = target
        .map_or("The points from several games decide the match.".into(), |points| {
            format!("The match goes on, game after game, until a side has {points} points.")
        });
    let which = if are_alike(games(whole)) { "Each" } else { "The first" };
    format!("{of_match}\n\n{which} game:\n{of_game}")
}
