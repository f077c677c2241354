//! What the name of a piece suggests that it looks like.

use pocketlud_formats::scene::Figure;

use super::latin;

/// Lower-case names. A figure of `Token` is a plain piece.
#[rustfmt::skip]
const FIGURES: [(Figure, &[&str]); 19] = [
    (Figure::Token, &[
        "marker", "disc", "counter", "ball", "stick", "man", "stone", "piece", "token", "checker",
        "thrall", "human", "square", "dot", "hex", "soldier",
    ]),
    (Figure::Seed, &["seed"]),
    (Figure::Ring, &["nought", "ring", "o"]),
    (Figure::Cross, &["cross", "x"]),
    (Figure::Pawn, &["pawn", "sarbaz", "baidaq", "fuhyo", "zu"]),
    (Figure::Rook, &["rook", "castle", "chariot", "rukh", "tower", "ju", "hisha"]),
    (Figure::Knight, &["knight", "horse", "asb", "ma", "keima"]),
    (Figure::Bishop, &["bishop", "kakugyo"]),
    (Figure::Queen, &["queen", "amazon"]),
    (Figure::King, &["king", "shah", "raja", "osho", "jiang"]),
    (Figure::Counsellor, &["ferz", "fers", "counsellor", "advisor", "vizier", "wazir", "shi"]),
    (Figure::Elephant, &["elephant", "alfil", "pil", "xiang"]),
    (Figure::Crown, &["doublecounter", "jarl", "dux", "crowned", "dame"]),
    (Figure::Star, &["counterstar", "discstar", "star", "general", "officer"]),
    (Figure::Cat, &["tiger", "lion", "leopard", "jaguar", "cat", "panther", "puma"]),
    (Figure::Dog, &["dog", "fox", "wolf", "hound", "hyena", "jackal", "coyote"]),
    (Figure::Goat, &["goat", "sheep", "lamb"]),
    (Figure::Hare, &["hare", "rabbit"]),
    (Figure::Bird, &["goose", "hen", "chicken", "duck", "bird", "crow", "vulture"]),
];

/// A name without what follows an underscore, as in `King_noCross`.
pub fn stem(name: &str) -> &str {
    name.split('_').next().unwrap_or(name)
}

pub fn figure(name: &str) -> Option<Figure> {
    let name = stem(name).to_lowercase();
    FIGURES.iter().find(|(_, names)| names.contains(&name.as_str())).map(|&(figure, _)| figure)
}

/// `GoldGeneral` as `Gold general`.
pub fn in_words(name: &str) -> String {
    let mut words = String::new();
    for letter in latin(stem(name)).chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
            words.extend(letter.to_lowercase());
        } else {
            words.push(letter);
        }
    }
    words
}

/// One or two letters for a name, the most telling first. There are several hundred.
pub fn abbreviations(name: &str) -> impl Iterator<Item = [u8; 2]> + use<> {
    let letters: Vec<u8> = latin(name).bytes().filter(u8::is_ascii_alphanumeric).collect();
    let initial = letters.first().map_or(b'A', u8::to_ascii_uppercase);
    let rest = letters.get(1..).unwrap_or_default().to_vec();
    let digits: Vec<u8> = letters.iter().copied().filter(u8::is_ascii_digit).collect();
    let number = match digits[..] {
        [only] => Some([only, 0]),
        [tens, units] => Some([tens, units]),
        _ => None,
    };
    let second_word = rest.iter().copied().find(u8::is_ascii_uppercase);
    let seconds = second_word.into_iter().chain([0]).chain(rest).chain(b'1'..=b'9');
    let any = (b'A'..=b'Z').flat_map(|first| (b'a'..=b'z').map(move |second| [first, second]));
    number.into_iter().chain(seconds.map(move |second| [initial, second])).chain(any)
}
