//! Reads the notation of signatures and aliases, which [`crate::declaration`] describes.
//!
//! Signatures are read by `const fn`s, so that code can be checked against them as it is compiled.

/// One parameter of a signature, as written.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// What its argument is called in a [`Call`](crate::Call).
    pub name: &'static str,
    /// The `at` of `at:int`.
    pub label: Option<&'static str>,
    /// Whether it may be left out.
    pub optional: bool,
    /// Its alternatives, such as `int|{int}`.
    pub takes: &'static str,
}

impl Parameter {
    /// Reads `[name=label:takes]`, of which only `takes` is needed.
    const fn read(part: &'static str) -> Self {
        let optional = unwrap(part, b'[', b']');
        let (name, part) = prefix(if let Some(inner) = optional { inner } else { part }, b'=');
        let (label, takes) = prefix(part, b':');
        let name = match (name, label) {
            (Some(name), _) | (None, Some(name)) => name,
            (None, None) => first_type(takes),
        };
        Self { name, label, optional: optional.is_some(), takes }
    }
}

/// The parameters of a signature.
///
/// ```
/// use pocketlud_language::Parameters;
///
/// let names = Parameters::of("(is In [sites={int}] among:region {bool})").map(|one| one.name);
/// assert_eq!(names.collect::<Vec<_>>(), ["sites", "among", "bool"]);
/// ```
#[derive(Clone, Debug)]
pub struct Parameters(&'static str);

impl Parameters {
    /// Those that follow the name of `signature`.
    pub const fn of(signature: &'static str) -> Self {
        Self(split_name(signature).1)
    }

    /// [`Iterator::next`], for a `const` context.
    pub const fn take_next(&mut self) -> Option<Parameter> {
        let (part, rest) = split_first(self.0.trim_ascii_start(), b' ');
        self.0 = rest;
        if part.is_empty() { None } else { Some(Parameter::read(part)) }
    }
}

impl Iterator for Parameters {
    type Item = Parameter;

    fn next(&mut self) -> Option<Parameter> {
        self.take_next()
    }
}

/// The head and leading words of a signature.
pub const fn name_of(signature: &'static str) -> &'static str {
    split_name(signature).0
}

/// The name of a signature, and what follows it.
const fn split_name(signature: &'static str) -> (&'static str, &'static str) {
    let inner = if let Some(inner) = unwrap(signature, b'(', b')') { inner } else { signature };
    let (head, mut rest) = split_first(inner, b' ');
    let mut len = head.len();
    loop {
        let (word, after) = split_first(rest, b' ');
        if !is_word(word) || first_type(word).len() < word.len() {
            return inner.split_at(len);
        }
        (len, rest) = (len + 1 + word.len(), after);
    }
}

/// The parts of `a|{b|c}|D`.
pub fn alternatives(mut takes: &'static str) -> impl Iterator<Item = &'static str> {
    std::iter::from_fn(move || {
        let (first, rest) = split_first(takes, b'|');
        takes = rest;
        Some(first).filter(|first| !first.is_empty())
    })
}

/// The alternatives of a list's items, if this is a list.
pub fn list_of(alternative: &'static str) -> Option<&'static str> {
    unwrap(alternative, b'{', b'}')
}

/// Whether a name is a keyword rather than a type.
pub const fn is_word(name: &str) -> bool {
    matches!(name.as_bytes(), [b'A'..=b'Z' | b'0'..=b'9', ..])
}

/// The first name in `takes`, such as the `int` of `{int}|region`.
const fn first_type(takes: &'static str) -> &'static str {
    let (bytes, mut start) = (takes.as_bytes(), 0);
    while start < bytes.len() && bytes[start] == b'{' {
        start += 1;
    }
    let mut end = start;
    while end < bytes.len() && bytes[end].is_ascii_alphanumeric() {
        end += 1;
    }
    takes.split_at(end).0.split_at(start).1
}

const fn unwrap(text: &'static str, open: u8, close: u8) -> Option<&'static str> {
    match text.as_bytes() {
        [first, inner @ .., last] if *first == open && *last == close => {
            Some(text.split_at(1).1.split_at(inner.len()).0.trim_ascii())
        }
        _ => None,
    }
}

/// What comes before `separator` if there is one, and the rest.
const fn prefix(text: &'static str, separator: u8) -> (Option<&'static str>, &'static str) {
    match split_first(text, separator) {
        (_, rest) if rest.is_empty() => (None, text),
        (first, rest) => (Some(first), rest),
    }
}

/// Splits at the first separator that is outside all brackets.
const fn split_first(text: &'static str, separator: u8) -> (&'static str, &'static str) {
    let (bytes, len, mut at, mut depth) = (text.as_bytes(), text.len(), 0, 0);
    while at < len {
        match bytes[at] {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            byte if byte == separator && depth == 0 => {
                return (text.split_at(at).0.trim_ascii(), text.split_at(at + 1).1);
            }
            _ => {}
        }
        at += 1;
    }
    (text.trim_ascii(), "")
}
