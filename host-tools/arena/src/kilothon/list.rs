//! Reading a list of games, as people and spreadsheets write it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use csv::{ReaderBuilder, StringRecord, Trim};

use super::Event;
use crate::Error;

const DELIMITERS: [u8; 4] = *b",;\t|";

impl Event {
    /// Reads a CSV file whose columns include those of the fields, in any case and any order.
    ///
    /// Empty rows and any above the header are skipped. A name that comes again is numbered.
    pub fn read_list(path: &Path) -> Result<Vec<Self>, Error> {
        let bytes = fs::read(path).map_err(|error| Error::in_file(path, error))?;
        let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
        if has_errors {
            return Err(Error::in_file(path, "it is not UTF-8: save it as that"));
        }
        parse(&text).map_err(|cause| Error::in_file(path, cause))
    }
}

fn parse(text: &str) -> Result<Vec<Event>, String> {
    let table = DELIMITERS.into_iter().find_map(|delimiter| table(text, delimiter));
    let (header, rows) = table.ok_or("it has no column called `name`")?;
    let (mut events, mut counts) = (Vec::new(), BTreeMap::<String, usize>::new());
    for row in rows.iter().filter(|row| row.iter().any(|cell| !cell.is_empty())) {
        let line = row.position().map_or(0, csv::Position::line);
        let mut event = event(&header, row).map_err(|cause| format!("line {line}: {cause}"))?;
        let count = counts.entry(event.name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            event.file.get_or_insert_with(|| event.name.clone());
            event.name = format!("{} #{count}", event.name);
        }
        events.push(event);
    }
    if events.is_empty() { Err("it lists no games".to_owned()) } else { Ok(events) }
}

/// The header and the rows beneath it, if this delimiter gives a header.
fn table(text: &str, delimiter: u8) -> Option<(Vec<String>, Vec<StringRecord>)> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    // Neither can text in memory fail to be read, nor a flexible row be of the wrong length.
    let mut rows = reader.from_reader(text.as_bytes()).into_records().flatten();
    let column = |cell: &str| cell.to_lowercase().replace([' ', '-'], "_");
    let mut headers = rows.by_ref().map(|row| Vec::from_iter(row.iter().map(column)));
    let header = headers.find(|header| header.iter().any(|column| column == "name"))?;
    Some((header, rows.collect()))
}

fn event(header: &[String], row: &StringRecord) -> Result<Event, String> {
    if row.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
        return Err(
            "it has more cells than the header: put quotes round a name with a comma".into()
        );
    }
    let cell = |name: &str| {
        let cell = row.get(header.iter().position(|column| column == name)?)?;
        (!cell.is_empty()).then_some(cell)
    };
    let plies = |cell: &str| {
        let plies = cell.strip_suffix(".0").unwrap_or(cell).parse().ok().filter(|&plies| plies > 0);
        plies
            .ok_or(format!("uct_plies_per_move is `{cell}`: give a number above 0 in plain digits"))
    };
    Ok(Event {
        name: cell("name").ok_or("the game has no name")?.to_owned(),
        file: cell("file").map(str::to_owned),
        uct_plies_per_move: cell("uct_plies_per_move").map(plies).transpose()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_reads_the_same_however_it_was_saved() {
        let hex = Event { uct_plies_per_move: Some(500), ..Event::named("hex") };
        for text in [
            "name,uct_plies_per_move\nhex,500\ny\n",
            "\u{feff}UCT plies per move;Name\r\n500.0;hex\r\n;y\r\n;\r\n",
            "My games\n\nname\tsites\tuct_plies_per_move\t\n hex \t121\t500\t\ny\t66\t\t",
        ] {
            assert_eq!(parse(text).unwrap(), [hex.clone(), Event::named("y")], "{text}");
        }
    }

    #[test]
    fn a_repeated_name_is_numbered_and_still_found() {
        let again = Event { file: Some("hex".into()), ..Event::named("hex #2") };
        assert_eq!(parse("name\nhex\nhex\n").unwrap(), [Event::named("hex"), again]);
    }

    #[test]
    fn a_doubtful_list_is_refused_with_the_cause() {
        for (text, cause) in [
            ("game\nhex\n", "no column called `name`"),
            ("name\n", "no games"),
            ("name,file\n,hex.lud\n", "line 2: the game has no name"),
            ("name,uct_plies_per_move\nhex,1.500\n", "line 2: uct_plies_per_move is `1.500`"),
            ("name,uct_plies_per_move\nhex,0\n", "above 0"),
            ("name,uct_plies_per_move\nhex,1,500\n", "more cells"),
        ] {
            assert!(parse(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
