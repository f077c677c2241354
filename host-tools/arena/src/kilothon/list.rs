//! Reading a list of games, as people and spreadsheets write it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::Event;
use crate::Error;
use crate::store::cells::{self, Cells, DELIMITERS, Record};

impl Event {
    /// Reads a CSV file whose columns include those of the fields, in any case and any order.
    ///
    /// Empty rows and any above the header are skipped. A name that comes again is numbered.
    pub fn read_list(path: &Path) -> Result<Vec<Self>, Error> {
        let bytes = fs::read(path).map_err(|error| Error::in_file(path, error))?;
        cells::decode(&bytes)
            .and_then(|text| parse(&text))
            .map_err(|cause| Error::in_file(path, cause))
    }
}

fn parse(text: &str) -> Result<Vec<Event>, String> {
    let table = DELIMITERS.into_iter().find_map(|delimiter| under_header(text, delimiter));
    let (header, rows) = table.ok_or("it has no column called `name`")?;
    let (mut events, mut counts) = (Vec::new(), BTreeMap::<String, usize>::new());
    for row in rows.iter().filter(|row| row.as_header() != header) {
        let mut event = row.read(&header, event)?;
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
fn under_header(text: &str, delimiter: u8) -> Option<(Vec<String>, Vec<Record>)> {
    let mut rows = cells::records(text, delimiter);
    let mut headers = rows.by_ref().map(|row| row.as_header());
    let header = headers.find(|header| header.iter().any(|column| column == "name"))?;
    Some((header, rows.collect()))
}

fn event(cells: Cells<'_>) -> Result<Event, String> {
    let plies = "uct_plies_per_move";
    Ok(Event {
        name: cells.name("name")?,
        file: cells.has("file").then(|| cells.text("file")),
        uct_plies_per_move: cells.has(plies).then(|| cells.count(plies, 1)).transpose()?,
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
            ("name,file\n,hex.lud\n", "line 2: name is empty"),
            ("name,uct_plies_per_move\nhex,1.500\n", "line 2: uct_plies_per_move is `1.500`"),
            ("name,uct_plies_per_move\r\n\r\nhex,1.000\r\n", "line 3: uct_plies_per_move"),
            ("name,uct_plies_per_move\nhex,0\n", "from 1"),
            ("name,uct_plies_per_move\nhex,1,500\n", "more cells"),
        ] {
            assert!(parse(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
