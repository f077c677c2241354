//! The text of a file of results, whose first line tells it from any other file.

use std::io;

use crate::store::cells::{self, Cells, DELIMITERS, Record};

/// A row of such a file.
pub trait Row: Sized {
    /// A line above the columns, which names the format.
    const TITLE: Option<&str>;
    /// The names of the columns.
    const COLUMNS: &[&str];

    /// In the order of the columns.
    fn cells(&self) -> Vec<String>;

    /// Reads a row, or says which cell cannot be right.
    fn read(cells: Cells<'_>) -> Result<Self, String>;

    /// Whether the last cell is less than any that is written, as when a kill has cut it.
    fn is_cut(last_cell: &str) -> bool;
}

pub(super) fn head<R: Row>() -> String {
    let title = R::TITLE.map(|title| format!("{title}\n")).unwrap_or_default();
    format!("{title}{}\n", R::COLUMNS.join(","))
}

pub(super) fn lines<R: Row>(rows: impl IntoIterator<Item = R>) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.write_record(row.cells()))?;
    writer.into_inner().map_err(|error| error.into_error())
}

/// What a file holds.
pub(super) struct Contents<R> {
    pub(super) rows: Vec<R>,
    /// How much of the file our own lines may follow, unless it must first be written again.
    pub(super) appendable_bytes: Option<usize>,
}

impl<R: Row> Contents<R> {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, String> {
        let head = head::<R>();
        if head.as_bytes().starts_with(bytes) {
            return Ok(Self { rows: Vec::new(), appendable_bytes: Some(0) });
        }
        let text = cells::decode(bytes)?;
        let mut records = under_title::<R>(&text).ok_or_else(|| {
            let first = head.lines().next().unwrap_or_default();
            format!("it does not start with `{first}`: it is another file, or of another version")
        })?;

        // Only a file as we write it can have been cut by a kill.
        let is_ours = bytes.starts_with(head.as_bytes());
        let is_ended = bytes.ends_with(b"\n");
        let is_cut = |last: &mut Record| {
            is_ours
                && !is_ended
                && last.cells.get(R::COLUMNS.len() - 1).is_none_or(|c| R::is_cut(c))
        };
        let kept = records.pop_if(is_cut).map(|cut| cut.start).or(is_ended.then_some(bytes.len()));

        let (mut header, mut rows) = (Vec::new(), Vec::new());
        for record in records.iter().filter(|record| !is_title::<R>(record)) {
            if header.is_empty() || is_header::<R>(record) {
                header = columns::<R>(record)?;
            } else {
                rows.push(record.read(&header, R::read)?);
            }
        }
        Ok(Self { rows, appendable_bytes: kept.filter(|_| is_ours && header == R::COLUMNS) })
    }
}

/// The rows, if some delimiter makes the first of them ours.
fn under_title<R: Row>(text: &str) -> Option<Vec<Record>> {
    let read = |delimiter| {
        // Excel is told the delimiter by such a line.
        let is_hint = |record: &Record| record.cells[0].starts_with("sep=");
        let mut records = cells::records(text, delimiter).skip_while(is_hint).peekable();
        let first = records.peek()?;
        let is_ours = if R::TITLE.is_some() { is_title::<R>(first) } else { is_header::<R>(first) };
        is_ours.then(|| Vec::from_iter(records))
    };
    // A title has no delimiter of its own, so the header beneath it decides.
    let readings = DELIMITERS.into_iter().filter_map(read);
    readings.min_by_key(|records| !records.iter().take(2).any(is_header::<R>))
}

/// A spreadsheet splits the title at its comma.
fn is_title<R: Row>(record: &Record) -> bool {
    let is_start = |title: &&str| title.starts_with(&record.cells[0]);
    R::TITLE.filter(is_start).is_some_and(|title| record.cells.join(", ") == title)
}

fn is_header<R: Row>(record: &Record) -> bool {
    let has = |name: &&str| record.cells.iter().any(|cell| cell.eq_ignore_ascii_case(name));
    R::COLUMNS.iter().all(has)
}

fn columns<R: Row>(record: &Record) -> Result<Vec<String>, String> {
    // Another column would be lost when the file is next written.
    if !is_header::<R>(record) || record.cells.len() != R::COLUMNS.len() {
        let (line, names) = (record.line, R::COLUMNS.join(", "));
        return Err(format!("line {line}: the columns must be {names}, and no others"));
    }
    Ok(record.as_header())
}
