//! Finds a missing or surplus bracket from the way that the text is indented.
//!
//! Counting shows only which bracket is at fault, not where. So each place is tried, and the repair
//! that leaves the indentation most regular wins. Odd habits elsewhere cost all repairs the same.

use std::ops::Range;

use super::scan;

const TAB_WIDTH: u32 = 4;

/// The marks read in all trials together. In a longer text only some places are tried.
const MAX_EFFORT: usize = 20_000_000;

/// The marks in a text that is worth the search.
const MAX_MARKS: usize = 200_000;

/// The cost of a bracket with no partner, against 1 for a line that is out of place.
const UNPAIRED: usize = 1_000;

/// What the author should do, and at which byte.
#[derive(Clone, Copy)]
pub enum Repair {
    /// Close this opening bracket.
    Close(usize),
    /// Add this opening bracket.
    Open(usize, u8),
    /// Remove this closing bracket.
    Remove(usize),
    /// Change this closing bracket to suit that opening one.
    Replace(usize, usize),
}

/// What layout sees of a text. A bracket is known by its closing character.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Open(u8),
    Close(u8),
    Line { indent: u32, closes: bool },
}

/// A bracket that is open during a trial.
struct Group {
    at: usize,
    closer: u8,
    /// The indentation of its own line, and of the last line directly within it.
    indent: u32,
    inner: Option<u32>,
}

/// The best single repair within `suspect`, if brackets of just one kind are out of balance.
pub fn repair(text: &str, suspect: Range<usize>) -> Option<Repair> {
    let marks: Vec<_> = marks(text, suspect.start).take(MAX_MARKS + 1).collect();
    let count = |wanted| marks.iter().filter(|&&(_, mark)| mark == wanted).count() as isize;
    let balance = |closer| count(Mark::Open(closer)) - count(Mark::Close(closer));
    let (opener, unclosed) = match (balance(b')'), balance(b'}')) {
        _ if marks.len() > MAX_MARKS => return None,
        (0, 0) => return None,
        (round, 0) => (b'(', round > 0),
        (0, curly) => (b'{', curly > 0),
        _ => return None,
    };
    let closer = scan::closer(opener);
    let places = marks.partition_point(|&(at, _)| at < suspect.end);
    let trials = (0..places).step_by(1 + places * marks.len() / MAX_EFFORT).filter_map(|index| {
        let ((at, mark), before, after) = (marks[index], &marks[..=index], &marks[index + 1..]);
        Some(match mark {
            _ if unclosed => {
                let mut trial = Trial::default().read(before);
                let repair = Repair::Close(trial.open.last()?.at);
                trial = trial.read(&[(at, Mark::Close(closer))]);
                (trial.read(after).cost(), repair)
            }
            Mark::Close(found) if found == closer => {
                (Trial::default().read(&marks[..index]).read(after).cost(), Repair::Remove(at))
            }
            Mark::Line { .. } | Mark::Open(_) if opener == b'{' || starts_ludeme(text, at) => {
                let trial = Trial::default().read(before).read(&[(at, Mark::Open(closer))]);
                (trial.read(after).cost(), Repair::Open(at, opener))
            }
            _ => return None,
        })
    });
    // A ludeme's name at the start of a line is a sure sign. Other ties go to the later place.
    let rank = |&(cost, repair): &(usize, Repair)| (cost, !matches!(repair, Repair::Open(_, b'(')));
    trials.reduce(|best, next| std::cmp::min_by_key(next, best, rank)).map(|(_, repair)| repair)
}

/// Whether the word here is in lower case and is no label, as only a ludeme's name is.
fn starts_ludeme(text: &str, at: usize) -> bool {
    text[at..].starts_with(char::is_lowercase) && !text[scan::word_end(text, at)..].starts_with(':')
}

fn marks(text: &str, from: usize) -> impl Iterator<Item = (usize, Mark)> {
    scan::outside_strings(text, from).filter_map(|(at, byte)| match byte {
        b'(' | b'{' => Some((at, Mark::Open(scan::closer(byte)))),
        b')' | b'}' => Some((at, Mark::Close(byte))),
        b'\n' => {
            let line = &text[at + 1..];
            let (margin, rest) = line.split_at(line.find(|c| c != ' ' && c != '\t')?);
            let indent = margin.bytes().map(|byte| if byte == b'\t' { TAB_WIDTH } else { 1 }).sum();
            let mark = Mark::Line { indent, closes: rest.starts_with([')', '}']) };
            (!rest.starts_with('\n')).then_some((at + 1 + margin.len(), mark))
        }
        _ => None,
    })
}

/// One reading of a repaired text.
#[derive(Default)]
struct Trial {
    open: Vec<Group>,
    indent: u32,
    faults: usize,
}

impl Trial {
    fn read(mut self, marks: &[(usize, Mark)]) -> Self {
        for &(at, mark) in marks {
            self.faults += match mark {
                Mark::Open(closer) => {
                    self.open.push(Group { at, closer, indent: self.indent, inner: None });
                    0
                }
                Mark::Close(closer) => {
                    UNPAIRED * usize::from(self.open.pop().is_none_or(|last| last.closer != closer))
                }
                Mark::Line { indent, closes } => {
                    self.indent = indent;
                    usize::from(match self.open.last_mut() {
                        None => indent > 0,
                        Some(group) if closes => indent != group.indent,
                        Some(group) => {
                            let sibling = group.inner.replace(indent);
                            indent <= group.indent || sibling.is_some_and(|other| other != indent)
                        }
                    })
                }
            };
        }
        self
    }

    fn cost(self) -> usize {
        self.faults + UNPAIRED * self.open.len()
    }
}
