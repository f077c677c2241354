//! Reads the notation of signatures and aliases, which [`crate::declaration`] describes.

/// One parameter, as written.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub label: Option<&'static str>,
    pub optional: bool,
    /// Its alternatives, such as `int|{int}`.
    pub takes: &'static str,
}

/// The head and leading words of a signature.
pub fn name_of(signature: &'static str) -> &'static str {
    let inner = unwrap(signature, '(', ')').unwrap_or(signature);
    let is_leading = |part: &&str| is_word(part) && part.chars().all(char::is_alphanumeric);
    let mut parts = inner.split(' ');
    let head = parts.next().map_or(0, str::len);
    &inner[..head + parts.take_while(is_leading).map(|word| word.len() + 1).sum::<usize>()]
}

/// The parameters that follow a signature's name.
pub fn parameters(signature: &'static str) -> impl Iterator<Item = Parameter> {
    let inner = unwrap(signature, '(', ')').unwrap_or(signature);
    split(&inner[name_of(signature).len()..], char::is_whitespace).map(|part| {
        let optional = unwrap(part, '[', ']');
        let part = optional.unwrap_or(part);
        let prefix = |text: &'static str, separator| {
            text.split_once(separator).map_or((None, text), |(prefix, rest)| (Some(prefix), rest))
        };
        let (name, part) = prefix(part, '=');
        let (label, takes) = prefix(part, ':');
        let first_type = takes.split(['{', '}', '|']).find(|name| !name.is_empty());
        let name = name.or(label).or(first_type).unwrap_or(takes);
        Parameter { name, label, optional: optional.is_some(), takes }
    })
}

/// The parts of `a|{b|c}|D`.
pub fn alternatives(takes: &'static str) -> impl Iterator<Item = &'static str> {
    split(takes, |c| c == '|')
}

/// The alternatives of a list's items, if this is a list.
pub fn list_of(alternative: &'static str) -> Option<&'static str> {
    unwrap(alternative, '{', '}')
}

/// Whether a name is a keyword rather than a type.
pub fn is_word(name: &str) -> bool {
    name.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit())
}

fn unwrap(text: &'static str, open: char, close: char) -> Option<&'static str> {
    text.trim().strip_prefix(open)?.strip_suffix(close).map(str::trim)
}

/// Splits at the separators that are outside all brackets.
fn split(text: &'static str, separates: fn(char) -> bool) -> impl Iterator<Item = &'static str> {
    let mut depth = 0;
    let outer_separator = move |c| {
        depth += i32::from(matches!(c, '[' | '{')) - i32::from(matches!(c, ']' | '}'));
        depth == 0 && separates(c)
    };
    text.split(outer_separator).map(str::trim).filter(|part| !part.is_empty())
}
