//! Reads `(define "Name" ...)` forms, and fills in their parameters.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::{Budget, Text, brackets, scan};
use crate::{Error, Report, Result, Source};

/// A name and the text that it stands for.
#[derive(Debug)]
pub struct Define {
    pub name: String,
    pub body: Text,
}

/// A definition of a library, with its file.
#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    pub source: Source,
    pub(super) body: Arc<Text>,
}

/// A library's definitions by name.
pub type Definitions = HashMap<String, Definition>;

/// Adds the definitions of a file.
pub fn read_definitions(
    source: &Source,
    into: &mut Definitions,
) -> std::result::Result<(), Report> {
    let text = Text::original(scan::blank_comments(source.text()));
    let report = |error| Report::new(error, source, None);
    for form in scan::forms(&text, &["define"]) {
        let form = text.slice(form);
        let Define { name, body } = read(&form).map_err(report)?;
        into.insert(
            name.clone(),
            Definition { name, source: source.clone(), body: Arc::new(body) },
        );
    }
    Ok(())
}

/// Takes the definitions out of a text.
pub fn extract(text: &Text) -> Result<(Text, Vec<Define>)> {
    let forms: Vec<_> = scan::forms(text, &["define"]).collect();
    let defines =
        forms.iter().map(|form| read(&text.slice(form.clone()))).collect::<Result<_>>()?;
    Ok((text.without(forms), defines))
}

fn read(form: &Text) -> Result<Define> {
    if scan::group_end(form, 0).is_none() {
        brackets::check(form)?;
    }
    let after_head = scan::skip_space(form, scan::word_end(form, scan::skip_space(form, 1)));
    let name = scan::strings(form, after_head).next();
    let name = name.filter(|name| name.start == after_head && name.end < form.len());
    let name = name.ok_or_else(|| {
        Error::invalid(form.span(0..form.len()), "this definition has no name")
            .with_help("write it as (define \"Name\" ...)")
    })?;
    let start = scan::skip_space(form, name.end);
    let body = form[start..].strip_suffix(')').unwrap_or_default().trim_ascii_end();
    Ok(Define {
        name: form[scan::inside(&name)].to_owned(),
        body: form.slice(start..start + body.len()),
    })
}

/// The body with arguments in place of `#1` to `#9`. One that is missing or `~` leaves nothing.
pub fn substitute(body: &Text, arguments: &Text, budget: &mut Budget) -> Result<Text> {
    let markers = || {
        body.match_indices('#').filter_map(|(at, _)| {
            let digit =
                body.as_bytes().get(at + 1).filter(|digit| (b'1'..=b'9').contains(digit))?;
            Some((at, usize::from(digit - b'1')))
        })
    };
    // Parameters count up from 1 with no gap, which leaves a colour such as "#808080" alone.
    let count =
        markers().fold(0_u16, |seen, (_, index)| seen | 1 << index).trailing_ones() as usize;
    let given: Vec<_> = split(arguments).take(count).collect();
    let (mut out, mut copied) = (Text::default(), 0);
    for (at, index) in markers().filter(|&(_, index)| index < count) {
        budget.copy(&mut out, body, copied..at)?;
        if let Some(argument) = given.get(index).filter(|&range| &arguments[range.clone()] != "~") {
            budget.copy(&mut out, arguments, argument.clone())?;
        }
        copied = at + 2;
    }
    budget.copy(&mut out, body, copied..body.len())?;
    Ok(out)
}

/// The arguments of a call. A label is one with what follows it, unless a space parts them.
fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = scan::skip_space(text, end);
        end = match text.as_bytes().get(start)? {
            b'(' | b'{' => scan::group_end(text, start),
            b'"' => scan::string_end(text, start),
            _ => scan::outside_strings(text, start)
                .find_map(|(at, byte)| match byte {
                    b'(' | b'{' if text.as_bytes()[at - 1] == b':' => {
                        Some(scan::group_end(text, at))
                    }
                    _ => (byte.is_ascii_whitespace() || b"({".contains(&byte)).then_some(Some(at)),
                })
                .flatten(),
        }
        .unwrap_or(text.len());
        Some(start..end)
    })
}
