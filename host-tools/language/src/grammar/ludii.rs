//! The names that Ludii has, to tell what is not implemented from what is misspelt.

/// Plain keywords, then each ludeme in brackets with its leading words and its labels.
const NAMES: &str = include_str!("ludii_names.txt");

/// Whether Ludii has a ludeme with this head.
pub fn has_ludeme(head: &str) -> bool {
    parts_of(head).is_some()
}

/// Whether Ludii's ludeme takes this leading word, or this label with its colon.
pub fn ludeme_takes(head: &str, part: &str) -> bool {
    parts_of(head).is_some_and(|mut parts| parts.any(|known| known == part))
}

/// Whether Ludii has this keyword anywhere.
pub fn has_word(word: &str) -> bool {
    crate::signature::is_word(word) && words(NAMES).any(|known| known == word)
}

fn parts_of(head: &str) -> Option<impl Iterator<Item = &'static str>> {
    NAMES.split('(').skip(1).find_map(|entry| {
        let mut parts = words(entry);
        (parts.next() == Some(head)).then_some(parts)
    })
}

/// A checkout on Windows may end its lines with CRLF.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || letter == ')')
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_name_is_lost_at_the_end_of_a_line() {
        let windows = super::NAMES.replace('\r', "").replace('\n', "\r\n");
        let names = |text| super::words(text).filter(|word| !word.is_empty());
        assert!(names(&windows).eq(names(&windows.replace('\r', ""))));
    }
}
