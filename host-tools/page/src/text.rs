//! Text from a description, written so that a terminal or a spreadsheet only shows it.

use std::fmt::Write;
use std::io::Write as _;

use tabwriter::TabWriter;

/// Whether a terminal would obey the character or reorder its neighbours for it, or XML bars it.
fn steers(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Writes `\u001b` and the like for each character that `is_wanted` at the head of the rest.
fn spell_out(text: &str, is_wanted: impl Fn(char, &str) -> bool) -> String {
    let mut spelt = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        if is_wanted(letter, &text[at..]) {
            let _ = write!(spelt, "\\u{:04x}", u32::from(letter));
        } else {
            spelt.push(letter);
        }
    }
    spelt
}

/// The character that a cell spells out at the head of `text`.
fn spelt_out(text: &str) -> Option<char> {
    let code = u32::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok()?;
    char::from_u32(code).filter(|&letter| steers(letter) || letter == '\\')
}

/// Lines for a terminal. The spelling is JSON's, so a line of JSON keeps its meaning.
pub fn printable(text: &str) -> String {
    spell_out(text, |letter, _| steers(letter) && letter != '\n' && letter != '\t')
}

/// Rows in aligned columns, for a terminal.
pub fn columns<Row>(rows: impl IntoIterator<Item = Row>) -> String
where
    Row: IntoIterator<Item: AsRef<str>>,
{
    let one_line = |cell: Row::Item| spell_out(cell.as_ref(), |letter, _| steers(letter));
    let line = |row: Row| Vec::from_iter(row.into_iter().map(one_line)).join("\t");
    align(&String::from_iter(rows.into_iter().map(|row| line(row) + "\n")))
}

fn align(tabbed: &str) -> String {
    let mut writer = TabWriter::new(Vec::new());
    writer.write_all(tabbed.as_bytes()).expect("memory takes every write");
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes every write")).into_owned()
}

/// Apostrophes are passed over, so that one of the text's own is told from the one that is added.
fn is_formula(text: &str) -> bool {
    let is_lead = |letter: char| letter == '\'' || letter.is_whitespace();
    text.trim_start_matches(is_lead).starts_with(['=', '+', '-', '@'])
}

/// A cell of a CSV file: one line, with a `'` before what a spreadsheet would run as a formula.
pub fn to_cell(text: &str) -> String {
    let line = spell_out(text, |letter, rest| steers(letter) || spelt_out(rest).is_some());
    if is_formula(&line) { format!("'{line}") } else { line }
}

/// The text that [`to_cell`] was given.
pub fn from_cell(cell: &str) -> String {
    let mut rest = cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell);
    let mut text = String::with_capacity(rest.len());
    while let Some(first) = rest.chars().next() {
        let (letter, bytes) = spelt_out(rest).map_or((first, first.len_utf8()), |spelt| (spelt, 6));
        text.push(letter);
        rest = &rest[bytes..];
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_gets_lines_and_nothing_to_obey() {
        let text = "a\x1b[2J\r\u{9b}\u{7f}\u{202e}\tÉ\nb";
        assert_eq!(printable(text), "a\\u001b[2J\\u000d\\u009b\\u007f\\u202e\tÉ\nb");
    }

    #[test]
    fn columns_line_up_whatever_their_cells_hold() {
        assert_eq!(columns([["象棋", "1"], ["a\tb", "2"]]), "象棋      1\na\\u0009b  2\n");
    }

    #[test]
    fn a_cell_is_no_formula_and_gives_its_text_back() {
        for (text, cell) in [
            ("Nine Men's Morris", "Nine Men's Morris"),
            ("'Tis", "'Tis"),
            ("=1+1", "'=1+1"),
            (" @SUM(A1)", "' @SUM(A1)"),
            ("'-1", "''-1"),
            ("\t+1\n", "\\u0009+1\\u000a"),
            (r"C:\users\u0041", r"C:\users\u0041"),
            (r"\u001b", r"\u005cu001b"),
        ] {
            assert_eq!((to_cell(text), from_cell(cell)), (cell.into(), text.into()));
        }
    }
}
