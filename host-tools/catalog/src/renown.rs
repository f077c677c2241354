//! How well known the games of a library are, by what their descriptions say of each other.

use pocketlud_language::Node;

use crate::Entry;

/// What it counts for that an encyclopaedia has the game, beside being named by one other game.
const ENCYCLOPAEDIA: usize = 2;
/// Other names and rule sets show that a game has spread, but a well-studied one can have dozens.
const MAX_SPREAD: usize = 3;

/// A number for each game, which is greater for one that more people know.
///
/// A game counts once for each other game that names it in its title or its prose, since the
/// familiar explains the unfamiliar. It counts too for citing Wikipedia, and for its other names
/// and rule sets.
pub fn renown(games: &[&Entry]) -> Vec<usize> {
    let prose = Vec::from_iter(games.iter().map(|game| {
        let texts = texts(game, "description").chain([&*game.info.title, &*game.info.rules]);
        words(&Vec::from_iter(texts).join(" "))
    }));
    let of_game = |(index, game): (usize, &&Entry)| {
        let title = words(&game.info.title);
        // A single letter is as likely to be a word or a column as a game.
        let is_telling = title.trim().chars().count() > 1;
        let names_it =
            |&(other, prose): &(usize, &String)| other != index && prose.contains(&title);
        let mentions = prose.iter().enumerate().filter(|_| is_telling).filter(names_it).count();
        let is_in_encyclopaedia =
            texts(game, "source").any(|source| source.contains("wikipedia.org"));
        let spread = texts(game, "aliases").count() + game.compiled.description().rulesets().len();
        mentions + ENCYCLOPAEDIA * usize::from(is_in_encyclopaedia) + spread.min(MAX_SPREAD)
    };
    games.iter().enumerate().map(of_game).collect()
}

/// The strings of each item of the game's `(info ...)` with this head.
fn texts<'a>(game: &'a Entry, head: &'a str) -> impl Iterator<Item = &'a str> {
    let info = game.compiled.description().metadata().and_then(|metadata| metadata.find("info"));
    let items = info.into_iter().flat_map(Node::children).flat_map(Node::items);
    let named = items.filter_map(move |item| item.find(head));
    named.flat_map(Node::children).flat_map(Node::items).filter_map(Node::string)
}

/// Each word with a space on either side, so that a title is found only as whole words.
fn words(text: &str) -> String {
    let words =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", Vec::from_iter(words).join(" "))
}
