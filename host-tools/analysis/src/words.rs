//! Wording, and layout for terminals and spreadsheets.

/// `1 move`, `2 moves`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `BlockedEnd` as `blocked end`.
pub(crate) fn spaced(name: &str) -> String {
    let spaced: String =
        name.chars().flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain([c])).collect();
    spaced.trim_start().to_lowercase()
}

/// A name from a description, without the characters that would end a line or steer a terminal.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Rows under their heads, in columns.
pub(crate) fn columns(heads: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let heads = heads.iter().map(|&head| head.to_owned()).collect();
    pocketlud_page::text::columns([heads].into_iter().chain(rows))
}

/// Rows of equal length as CSV, in which no cell is a formula. A negative number stays a number.
pub(crate) fn csv(rows: impl Iterator<Item = Vec<String>>) -> String {
    let inert = |cell: &String| match cell.strip_prefix('-').map(str::parse::<f64>) {
        Some(Ok(number)) if number.is_finite() => cell.clone(),
        _ => pocketlud_page::text::to_cell(cell),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.for_each(|row| {
        writer.write_record(row.iter().map(inert)).expect("the rows are of equal length")
    });
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes every write")).into_owned()
}
