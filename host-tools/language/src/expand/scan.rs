//! Finding strings, comments and brackets in text that is not yet parsed.

use std::ops::Range;

/// The end of the string whose opening quote is at `start`, past its closing quote.
pub fn string_end(text: &str, start: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    (start + 1..bytes.len())
        .find(|&at| bytes[at] == b'"' && bytes[at - 1] != b'\\')
        .map(|at| at + 1)
}

/// The bytes from `from` on, and their places. Of a string only the opening quote is given.
pub fn outside_strings(text: &str, from: usize) -> impl Iterator<Item = (usize, u8)> {
    let mut next = from;
    std::iter::from_fn(move || {
        let (at, byte) = (next, *text.as_bytes().get(next)?);
        next = if byte == b'"' { string_end(text, at).unwrap_or(text.len()) } else { at + 1 };
        Some((at, byte))
    })
}

/// The first place of an ASCII character that is not within a string.
pub fn find(text: &str, from: usize, wanted: u8) -> Option<usize> {
    outside_strings(text, from).find(|&(_, byte)| byte == wanted).map(|(at, _)| at)
}

/// The strings from `from` on, with their quotes.
pub fn strings(text: &str, mut from: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = find(text, from, b'"')?;
        from = string_end(text, start)?;
        Some(start..from)
    })
}

/// What is between the quotes or brackets at the ends of a range.
pub fn inside(range: &Range<usize>) -> Range<usize> {
    range.start + 1..range.end - 1
}

/// The bracket that closes `(` or `{`.
pub fn closer(open: u8) -> u8 {
    if open == b'{' { b'}' } else { b')' }
}

/// The end of the group that opens with the `(` or `{` at `start`, past its closing bracket.
pub fn group_end(text: &str, start: usize) -> Option<usize> {
    let open = text.as_bytes()[start];
    let mut depth = 0;
    outside_strings(text, start).find_map(|(at, byte)| {
        depth += i32::from(byte == open) - i32::from(byte == closer(open));
        (depth == 0).then_some(at + 1)
    })
}

/// Whether a byte ends a word.
pub fn is_delimiter(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b"(){}\":".contains(&byte)
}

/// The end of the word that starts at `start`.
pub fn word_end(text: &str, start: usize) -> usize {
    text[start..].bytes().position(is_delimiter).map_or(text.len(), |length| start + length)
}

/// The first place from `from` on that is not white space.
pub fn skip_space(text: &str, from: usize) -> usize {
    text.len() - text[from..].trim_ascii_start().len()
}

/// The outermost forms `(HEAD ...)` with one of these heads. An unclosed one ends with the text.
pub fn forms<'a>(text: &'a str, heads: &'a [&str]) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut from = 0;
    std::iter::from_fn(move || {
        let (start, _) = outside_strings(text, from).find(|&(at, byte)| {
            byte == b'(' && {
                let head = skip_space(text, at + 1);
                heads.contains(&&text[head..word_end(text, head)])
            }
        })?;
        from = group_end(text, start).unwrap_or(text.len());
        Some(start..from)
    })
}

/// Turns comments and unusual or invisible spaces into plain spaces. Every byte keeps its place.
pub fn blank_comments(text: &str) -> String {
    let mut blanked = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) =
        rest.bytes().position(|byte| !matches!(byte, b'\n' | b' '..=b'~') || b"\"/".contains(&byte))
    {
        blanked.push_str(&rest[..at]);
        rest = &rest[at..];
        let (length, blank) = match rest.chars().next().unwrap_or_default() {
            '"' => (string_end(rest, 0).unwrap_or(rest.len()), false),
            '/' if rest.starts_with("//") => (rest.find('\n').unwrap_or(rest.len()), true),
            '\t' => (1, false),
            c => {
                (c.len_utf8(), c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{1a}'))
            }
        };
        if blank {
            blanked.extend(std::iter::repeat_n(' ', length));
        } else {
            blanked.push_str(&rest[..length]);
        }
        rest = &rest[length..];
    }
    blanked + rest
}
