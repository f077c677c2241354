//! Finding the name that somebody meant.

use unicode_normalization::UnicodeNormalization;

/// The characters of a name that a message quotes, and that a comparison reads.
const MAX_NAME_CHARS: usize = 80;

/// The candidates that are compared, so that a huge description is still refused quickly.
const MAX_CANDIDATES: usize = 5_000;

/// A name without its case, accents, spaces and punctuation.
pub fn fold(name: &str) -> String {
    name.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The start of a name that may be of any length.
pub fn clip(name: &str) -> &str {
    name.char_indices().nth(MAX_NAME_CHARS).map_or(name, |(at, _)| &name[..at])
}

/// The candidate that a slip of the fingers or the wrong case would turn into `name`.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = clip(name).to_lowercase();
    let slips = (name.len() / 3).min(3);
    candidates
        .into_iter()
        .take(MAX_CANDIDATES)
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= slips)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= slips)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Help that offers the [`nearest`] candidate.
pub fn did_you_mean<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    nearest(name, candidates).map(|meant| format!("did you mean `{meant}`?"))
}

/// A short list for a message: `a`, `b` or `c`.
pub fn one_of<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    const MAX_SHOWN: usize = 12;
    let quote = |name: S| format!("`{}`", clip(name.as_ref()));
    let mut names: Vec<_> = names.into_iter().take(MAX_SHOWN + 1).map(quote).collect();
    if let Some(beyond) = names.get_mut(MAX_SHOWN) {
        *beyond = "others".to_owned();
    }
    match names.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
        None => "nothing".to_owned(),
    }
}
