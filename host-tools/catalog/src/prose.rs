//! Written rules, made fit for a small screen.

use pocketlud_builder::latin;

/// A paragraph ends with the first sentence that takes it past so many letters.
const PARAGRAPH: usize = 110;

/// In the handheld's letters, and without the marks that lay text out in a browser.
pub fn plain(rules: &str) -> String {
    let parted = ["<br>", "<br/>", "<p>", "</p>", "\\n"]
        .iter()
        .fold(latin(rules), |text, mark| text.replace(mark, " "));
    Vec::from_iter(parted.split_whitespace()).join(" ")
}

pub fn in_paragraphs(text: &str) -> String {
    let mut paragraphs = vec![String::new()];
    for sentence in text.split_inclusive(". ") {
        let starts_afresh = sentence.starts_with(|letter: char| !letter.is_lowercase());
        match paragraphs.last_mut() {
            Some(last) if last.len() < PARAGRAPH || !starts_afresh => *last += sentence,
            _ => paragraphs.push(sentence.into()),
        }
    }
    Vec::from_iter(paragraphs.iter().map(|paragraph| paragraph.trim_end())).join("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paragraphs_end_with_sentences_and_not_with_abbreviations() {
        let long = "Go on and on, ".repeat(8);
        let text = plain(&format!("Begin.<br>{long}e.g. here. Then stop."));
        assert_eq!(in_paragraphs(&text), format!("Begin. {long}e.g. here.\n\nThen stop."));
    }
}
