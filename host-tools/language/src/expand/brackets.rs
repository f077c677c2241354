//! Checks that quotes and brackets pair up, and finds the one at fault when they do not.
//!
//! Counting only shows that a bracket is missing somewhere. Indentation shows where: a line that
//! starts no further right than the line of an open bracket was not meant to be inside it.

use super::{Text, scan};
use crate::suggest::clip;
use crate::{Error, Result};

const TYPOGRAPHIC_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '«', '»', '″'];
const TAB_WIDTH: usize = 4;

/// A bracket that is not yet closed.
#[derive(Clone, Copy)]
struct Open {
    at: usize,
    closer: u8,
    /// The indentation of its line.
    indent: usize,
    /// Whether a later line within it starts too far left to belong to it.
    outdented: bool,
}

pub fn check(text: &Text) -> Result<()> {
    let typographic = scan::outside_strings(text, 0).find(|&(at, byte)| {
        !byte.is_ascii()
            && (at == 0 || scan::is_delimiter(text.as_bytes()[at - 1]))
            && text[at..].starts_with(TYPOGRAPHIC_QUOTES)
    });
    match (typographic, pair_up(text)) {
        (Some((at, _)), _) => Err(typographic_quote(text, at)),
        (None, Err(error)) => Err(runaway_string(text).unwrap_or(error)),
        (None, Ok(())) => Ok(()),
    }
}

fn pair_up(text: &Text) -> Result<()> {
    let mut open: Vec<Open> = Vec::new();
    let mut indent = indentation(text, 0);
    // The first signs, within the current outermost form, of a bracket too few and one too many.
    let (mut left_open, mut closed_early) = (None, None);
    for (at, byte) in scan::outside_strings(text, 0) {
        match byte {
            b'"' if scan::string_end(text, at).is_none() => return Err(unclosed_string(text, at)),
            b'(' | b'{' => {
                if open.is_empty() && indent == 0 {
                    (left_open, closed_early) = (None, None);
                }
                let closer = if byte == b'(' { b')' } else { b'}' };
                open.push(Open { at, closer, indent, outdented: false });
            }
            b')' | b'}' => match open.pop() {
                None => return Err(surplus(text, closed_early.unwrap_or(at))),
                Some(last) if last.closer != byte => {
                    return Err(match (left_open, closed_early) {
                        (None, Some(early)) => surplus(text, early),
                        (None, None) if byte == b')' && closes_later(text, at) => surplus(text, at),
                        _ => unclosed(text, left_open.unwrap_or(last)),
                    });
                }
                Some(last) => {
                    if closed_early.is_none() && continues_after(text, at, last) {
                        closed_early = Some(at);
                    }
                }
            },
            b'\n' => {
                let Some(first) = first_of_line(text, at + 1) else { continue };
                indent = indentation(text, at + 1);
                if let Some(last) = open.last_mut() {
                    let closes = matches!(first, b')' | b'}');
                    last.outdented |= indent + usize::from(closes) <= last.indent;
                    left_open = left_open.or(last.outdented.then_some(*last));
                }
            }
            _ => {}
        }
    }
    open.last().map_or(Ok(()), |&last| Err(unclosed(text, left_open.unwrap_or(last))))
}

/// Whether the line after the closing bracket at `at` is indented as if it were still inside.
fn continues_after(text: &str, at: usize, closed: Open) -> bool {
    let next = scan::skip_space(text, at + 1);
    let Some(line) = text[at..next].rfind('\n') else { return false };
    next < text.len() && indentation(text, at + line + 1) > closed.indent
}

/// Whether the list around the `)` at `at` has a closing brace of its own further on.
fn closes_later(text: &str, at: usize) -> bool {
    let mut depth = 1;
    scan::outside_strings(text, at).any(|(_, byte)| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    })
}

fn first_of_line(text: &str, start: usize) -> Option<u8> {
    text[start..].bytes().find(|byte| !b" \t".contains(byte)).filter(|&byte| byte != b'\n')
}

fn indentation(text: &str, line: usize) -> usize {
    let spaces = text[line..].bytes().take_while(|byte| b" \t".contains(byte));
    spaces.map(|byte| if byte == b'\t' { TAB_WIDTH } else { 1 }).sum()
}

/// A string that lost its closing quote ends at the next opening one, right before a word.
fn runaway_string(text: &Text) -> Option<Error> {
    let mut strings = scan::strings(text, 0);
    let runaway = strings.find(|string| text[string.end..].starts_with(char::is_alphanumeric))?;
    Some(unclosed_string(text, runaway.start))
}

fn unclosed_string(text: &Text, at: usize) -> Error {
    let line = text[at..].lines().next().unwrap_or_default();
    match line.find(TYPOGRAPHIC_QUOTES) {
        Some(quote) => typographic_quote(text, at + quote),
        None => Error::invalid(text.span(at..at + line.len()), "this `\"` has no partner")
            .with_help("put a `\"` at each end of the string"),
    }
}

fn typographic_quote(text: &Text, at: usize) -> Error {
    let quote = text[at..].chars().next().unwrap_or_default();
    Error::invalid(
        text.span(at..at + quote.len_utf8()),
        format!("`{quote}` is a typographic quote"),
    )
    .with_help("strings take the straight quote, `\"`")
}

fn unclosed(text: &Text, open: Open) -> Error {
    let head = open.at..scan::word_end(text, open.at + 1);
    let message = format!("`{}` is never closed", clip(&text[head.clone()]));
    let closer = char::from(open.closer);
    Error::invalid(text.span(head), message)
        .with_help(format!("a closing bracket `{closer}` is missing, here or in what this holds"))
}

fn surplus(text: &Text, at: usize) -> Error {
    let message = format!("there is a closing bracket `{}` too many", &text[at..=at]);
    Error::invalid(text.span(at..at + 1), message)
        .with_help("remove it, or add the opening bracket that is missing before it")
}
