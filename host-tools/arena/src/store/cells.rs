//! The cells of a CSV file, as people and spreadsheets save it.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use csv::{ReaderBuilder, Trim};
use pocketlud_page::text::from_cell;

/// What may stand between cells. The one that gives the expected header is the file's.
pub(crate) const DELIMITERS: [u8; 4] = *b",;\t|";

const BYTE_ORDER_MARK: char = '\u{feff}';

/// UTF-8, or what a byte-order mark says. A kill may have cut the last character.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    let is_whole = |rest: &str| !rest.contains(char::REPLACEMENT_CHARACTER);
    if has_errors && !text.strip_suffix(char::REPLACEMENT_CHARACTER).is_some_and(is_whole) {
        return Err("it is not UTF-8: save it as that".into());
    }
    Ok(text)
}

/// A row that is not empty, without the empty cells at its end.
pub(crate) struct Record {
    pub(crate) cells: Vec<String>,
    /// Counted from 1.
    pub(crate) line: usize,
    /// The byte at which it starts.
    pub(crate) start: usize,
    delimiter: u8,
}

/// The rows of `text`.
pub(crate) fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    let (mut line, mut counted) = (1, 0);
    // Neither can text in memory fail to be read, nor a flexible row be of the wrong length.
    reader.from_reader(text.as_bytes()).into_records().flatten().filter_map(move |row| {
        // The reader's own place is before any empty lines, and before the LF of a CRLF.
        let rest = text.get(row.position()?.byte() as usize..)?;
        let start = text.len() - rest.trim_start_matches(['\r', '\n']).len();
        line += text[counted..start].replace("\r\n", "\n").matches(['\r', '\n']).count();
        counted = start;
        let width = Vec::from_iter(&row).iter().rposition(|cell| !cell.is_empty())? + 1;
        // Files that were joined bring their marks along.
        let cells = row.iter().take(width).map(|cell| cell.trim_start_matches(BYTE_ORDER_MARK));
        Some(Record { cells: cells.map(str::to_owned).collect(), line, start, delimiter })
    })
}

impl Record {
    /// Its cells as the names of columns: `UCT plies per move` is `uct_plies_per_move`.
    pub(crate) fn as_header(&self) -> Vec<String> {
        self.cells.iter().map(|cell| cell.to_lowercase().replace([' ', '-'], "_")).collect()
    }

    /// Reads it by the columns of `header`. An error gets the line.
    pub(crate) fn read<T>(
        &self,
        header: &[String],
        read: impl FnOnce(Cells<'_>) -> Result<T, String>,
    ) -> Result<T, String> {
        let row = if self.cells.len() > header.len() {
            Err("it has more cells than the header: put quotes round a cell with a comma".into())
        } else {
            read(Cells { header, record: self })
        };
        row.map_err(|cause| format!("line {}: {cause}", self.line))
    }
}

/// The cells of a row, by the names of their columns.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    header: &'a [String],
    record: &'a Record,
}

impl Cells<'_> {
    fn get(&self, column: &str) -> &str {
        let place = self.header.iter().position(|name| name == column);
        place.and_then(|place| self.record.cells.get(place)).map_or("", String::as_str)
    }

    /// Whether the cell holds anything.
    pub fn has(&self, column: &str) -> bool {
        !self.get(column).is_empty()
    }

    /// Why the cell will not do.
    pub fn refusal(&self, column: &str, wanted: &str) -> String {
        match self.get(column) {
            "" => format!("{column} is empty: give {wanted}"),
            cell => format!("{column} is `{cell}`: give {wanted}"),
        }
    }

    /// Any text, or none.
    pub fn text(&self, column: &str) -> String {
        from_cell(self.get(column))
    }

    /// Text that is not empty.
    pub fn name(&self, column: &str) -> Result<String, String> {
        self.has(column).then(|| self.text(column)).ok_or_else(|| self.refusal(column, "a name"))
    }

    /// A whole number from `least`. Three zeros after a point or a comma might be thousands.
    pub fn count(&self, column: &str, least: u64) -> Result<u64, String> {
        let cell = self.get(column);
        let digits = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros));
        let count = digits.unwrap_or(cell).parse().ok().filter(|&count| count >= least);
        let wanted = || format!("a whole number from {least}, in plain digits");
        count.ok_or_else(|| self.refusal(column, &wanted()))
    }

    /// A number in `range`, with a decimal point or a decimal comma.
    pub fn number(&self, column: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
        let cell = self.get(column).replace('−', "-");
        let read = |text: String| text.parse().ok().filter(|number| range.contains(number));
        let (least, most) = (range.start(), range.end());
        let number = read(cell.replace(',', "."))
            .ok_or_else(|| self.refusal(column, &format!("a number from {least} to {most}")))?;
        // A spreadsheet that writes decimal commas seldom puts commas between cells too.
        let may_be_thousands = self.record.delimiter == b','
            && cell.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3)
            && read(cell.replace(',', "")).is_some_and(|whole| whole >= 1000.0);
        if may_be_thousands {
            return Err(self.refusal(column, "it with a decimal point, or in plain digits"));
        }
        Ok(number)
    }
}
