//! Checks that quotes and brackets pair up.

use super::layout::{self, Repair};
use super::{Text, scan};
use crate::suggest::clip;
use crate::{Error, Result};

const TYPOGRAPHIC_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '«', '»', '″'];

pub fn check(text: &Text) -> Result<()> {
    let typographic = scan::outside_strings(text, 0).find(|&(at, byte)| {
        !byte.is_ascii()
            && (at == 0 || scan::is_delimiter(text.as_bytes()[at - 1]))
            && text[at..].starts_with(TYPOGRAPHIC_QUOTES)
    });
    let fault = typographic.map(|(at, _)| typographic_quote(text, at)).or_else(|| unpaired(text));
    // After a lost quote, strings and the rest change places, and any other fault is its echo.
    match (fault, runaway_string(text)) {
        (Some(fault), Some(runaway)) if typographic.is_some_and(|(at, _)| at < runaway) => {
            Err(fault)
        }
        (Some(_), Some(runaway)) => Err(unclosed_string(text, runaway)),
        (fault, _) => fault.map_or(Ok(()), Err),
    }
}

/// Looks in an expanded game, which has no prose, for lost quotes that happen to cancel out.
pub fn check_strings(game: &Text) -> Result<()> {
    let mut strings = scan::strings(game, 0);
    let runaway = strings.find(|string| {
        game[..string.start].ends_with(char::is_alphanumeric)
            || game[string.end..].starts_with(char::is_alphanumeric)
                && game[string.clone()].contains('\n')
    });
    runaway.map_or(Ok(()), |string| Err(unclosed_string(game, string.start)))
}

fn unpaired(text: &Text) -> Option<Error> {
    let (mut open, mut form) = (Vec::<u32>::new(), 0);
    for (at, byte) in scan::outside_strings(text, 0) {
        match byte {
            b'"' if scan::string_end(text, at).is_none() => return Some(unclosed_string(text, at)),
            b'(' | b'{' => {
                if open.is_empty() && text[..at].ends_with('\n') {
                    form = at;
                }
                open.push(at as u32);
            }
            b')' | b'}' => {
                let last = open.pop().map(|last| last as usize);
                if last.is_none_or(|last| scan::closer(text.as_bytes()[last]) != byte) {
                    let plain =
                        || last.map_or(Repair::Remove(at), |last| Repair::Replace(at, last));
                    return Some(explain(
                        text,
                        layout::repair(text, form..at + 1).unwrap_or_else(plain),
                    ));
                }
            }
            _ => {}
        }
    }
    let plain = Repair::Close(open.pop()? as usize);
    Some(explain(text, layout::repair(text, form..text.len()).unwrap_or(plain)))
}

fn explain(text: &Text, repair: Repair) -> Error {
    let opening = |at| at..scan::word_end(text, at + 1);
    let closer = |at: usize| char::from(scan::closer(text.as_bytes()[at]));
    let (range, message, help) = match repair {
        Repair::Close(at) => (
            opening(at),
            format!("`{}` is never closed", clip(&text[opening(at)])),
            format!("a closing bracket `{}` is missing, here or in what this holds", closer(at)),
        ),
        Repair::Open(at, bracket) => (
            at..at + 1,
            format!("an opening bracket `{}` is missing on this line", char::from(bracket)),
            "add it, or remove the closing bracket that has no partner".to_owned(),
        ),
        Repair::Remove(at) => (
            at..at + 1,
            format!("there is a closing bracket `{}` too many", &text[at..=at]),
            "remove it, or add the opening bracket that is missing before it".to_owned(),
        ),
        Repair::Replace(at, open) => (
            at..at + 1,
            format!(
                "the bracket `{}` cannot close `{}`",
                &text[at..=at],
                clip(&text[opening(open)])
            ),
            format!("did you mean `{}`?", closer(open)),
        ),
    };
    Error::invalid(text.span(range), message).with_help(help)
}

/// A string that lost its closing quote ends at the next opening one, right before a word.
fn runaway_string(text: &str) -> Option<usize> {
    let mut strings = scan::strings(text, 0);
    Some(strings.find(|string| text[string.end..].starts_with(char::is_alphanumeric))?.start)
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
