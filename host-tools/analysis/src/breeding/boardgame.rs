//! Simplified Boardgames, which are changed in their own terms and so stay in their class.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use pocketlud_arena::seed::Random;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::gene::Gene;
use super::mutation::Change;

const WIDTH: usize = 90;
/// No mutation makes a side of the board shorter.
const MIN_SIDE: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Boardgame {
    /// From the bottom up.
    rows: Vec<Vec<char>>,
    /// The alternatives of each piece's rule.
    moves: BTreeMap<char, Vec<String>>,
    plies: usize,
    /// The squares on which a piece wins, and the number of a piece with which its owner loses.
    reach: BTreeMap<char, BTreeSet<(usize, usize)>>,
    keep: BTreeMap<char, usize>,
}

impl Boardgame {
    /// From the ludemes that the notation is read into.
    pub fn of(game: &Gene) -> Option<Self> {
        let [height, width] = numbers(game.named("rectangle").next()?)[..] else { return None };
        let (moves, reach, keep) = Default::default();
        let mut read = Self { rows: vec![vec!['.'; width]; height], moves, plies: 0, reach, keep };
        for place in game.named("place") {
            for site in numbers(place) {
                read.rows[site / width][site % width] = letter(place)?;
            }
        }
        for piece in game.named("piece") {
            let Some(path) = piece.all().find(|gene| gene.name() == "move Path") else { continue };
            let path = path.children.first()?;
            let terms = if path.name() == "either" { items(path) } else { &[path.clone()][..] };
            read.moves.insert(letter(piece)?, terms.iter().map(expression).collect());
        }
        for rule in game.all().filter(|gene| gene.kind == "endRule") {
            let (test, numbers) = (rule.children.first()?, numbers(rule));
            match (test.name(), letter(test)) {
                ("is Within", Some(piece)) => {
                    let squares = numbers.iter().map(|site| (site % width, site / width));
                    read.reach.entry(piece).or_default().extend(squares);
                }
                (_, Some(piece)) => {
                    let is_second = test.all().any(|gene| gene.text() == "P2");
                    let piece = if is_second { piece.to_ascii_lowercase() } else { piece };
                    let fewest = read.keep.entry(piece).or_default();
                    *fewest = numbers.first().map_or(*fewest, |&number| number.max(*fewest));
                }
                (_, None) => read.plies = numbers.first().copied().unwrap_or(read.plies),
            }
        }
        Some(read)
    }

    /// Makes one change, perhaps with a piece of `other`. It is the same for both sides.
    pub fn mutate(&self, other: &Self, random: &mut Random) -> Option<(Self, Change)> {
        let mut child = self.clone();
        let piece = *Vec::from_iter(self.pieces()).choose(random)?;
        let operator = random.random_range(0..10);
        let (words, size) = match operator {
            0 | 1 => child.cross(piece, other, random)?,
            2 | 3 => child.add_move(piece, random),
            4 => child.drop_move(piece, random)?,
            5 => child.set_square(piece, random)?,
            6 => child.resize(random)?,
            7 => child.alter_reach(piece),
            8 => child.alter_keep(piece, random),
            _ => {
                child.plies = 2 * (self.plies * random.random_range(2..=8) / 8).max(1);
                (format!("the limit becomes {} plies", child.plies), 1)
            }
        };
        let left = child.pieces();
        let is_left = |piece: &char| left.contains(&piece.to_ascii_uppercase());
        child.moves.retain(|piece, _| is_left(piece));
        child.reach.retain(|piece, squares| is_left(piece) && !squares.is_empty());
        child.keep.retain(|piece, _| is_left(piece));
        Some((child, Change { words, size, borrows: operator < 2 }))
    }

    fn pieces(&self) -> BTreeSet<char> {
        let letters = self.rows.iter().flatten().filter(|&&square| square != '.');
        letters.map(char::to_ascii_uppercase).collect()
    }

    fn cross(&mut self, piece: char, other: &Self, random: &mut Random) -> Option<(String, usize)> {
        let (theirs, terms) = *Vec::from_iter(&other.moves).choose(random)?;
        let (ours, adds) = (self.moves.entry(piece).or_default(), random.random());
        let dropped = if adds { 0 } else { std::mem::take(ours).len() };
        extend(ours, terms.iter().cloned());
        let also = if adds { " also" } else { "" };
        Some((format!("{piece}{also} moves as {theirs}"), dropped + terms.len()))
    }

    /// A leap, a ride or a jump over a piece, to the left and to the right.
    fn add_move(&mut self, piece: char, random: &mut Random) -> (String, usize) {
        let (dx, dy) = (random.random_range(0..=2), random.random_range(-2..=2));
        let dy = if dx == 0 && dy == 0 { 1 } else { dy };
        let onto = if random.random() { 'e' } else { 'p' };
        let way = random.random_range(0..5);
        let term = |dx: i32| match way {
            0 => format!("({dx},{dy},e)^*({dx},{dy},{onto})"),
            1 => format!("(({dx},{dy},w) + ({dx},{dy},p))({dx},{dy},{onto})"),
            _ => format!("({dx},{dy},{onto})"),
        };
        let terms = Vec::from_iter(BTreeSet::from([term(dx), term(-dx)]));
        extend(self.moves.entry(piece).or_default(), terms.iter().cloned());
        (format!("{piece} gains {}", terms.join(" + ")), terms.len())
    }

    fn drop_move(&mut self, piece: char, random: &mut Random) -> Option<(String, usize)> {
        let terms = self.moves.get_mut(&piece)?;
        let unsigned = |term: &String| term.replace("(-", "(");
        let chosen = unsigned(terms.choose(random)?);
        let dropped = Vec::from_iter(terms.extract_if(.., |term| unsigned(term) == chosen));
        let words = format!("{piece} loses {}", dropped.join(" + "));
        (!terms.is_empty()).then_some((words, dropped.len()))
    }

    fn set_square(&mut self, piece: char, random: &mut Random) -> Option<(String, usize)> {
        let (width, height) = (self.rows[0].len(), self.rows.len());
        let (x, y) = (random.random_range(..width), random.random_range(..(height / 2).max(1)));
        let piece = if self.rows[y][x] == piece { '.' } else { piece };
        self.rows[height - 1 - y][x] = piece.to_ascii_lowercase();
        self.rows[y][x] = piece;
        let what = if piece == '.' { "nothing".to_owned() } else { piece.to_string() };
        (height > 1).then(|| (format!("{x} {y} and the square opposite start with {what}"), 2))
    }

    /// Doubles or takes out a column, or the middle row.
    fn resize(&mut self, random: &mut Random) -> Option<(String, usize)> {
        let (is_column, grows): (bool, bool) = (random.random(), random.random());
        let side = if is_column { self.rows[0].len() } else { self.rows.len() };
        let at = if is_column { random.random_range(..side) } else { side / 2 };
        if !grows && side <= MIN_SIDE {
            return None;
        }
        let new_side = if grows { side + 1 } else { side - 1 };
        let source = |line: usize| match grows {
            true => line - usize::from(line > at),
            false => line + usize::from(line >= at),
        };
        let source = |x, y| if is_column { (source(x), y) } else { (x, source(y)) };
        let (width, height) =
            if is_column { (new_side, self.rows.len()) } else { (self.rows[0].len(), new_side) };
        let square = |(x, y): (usize, usize)| self.rows[y][x];
        let row = |y| Vec::from_iter((0..width).map(|x| square(source(x, y))));
        self.rows = (0..height).map(row).collect();
        for goal in self.reach.values_mut() {
            let all = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
            *goal = all.filter(|&(x, y)| goal.contains(&source(x, y))).collect();
        }
        let line = if is_column { "column" } else { "row" };
        let words = format!("{line} {at} is {}", if grows { "doubled" } else { "taken out" });
        Some((words, if is_column { height } else { width }))
    }

    fn alter_reach(&mut self, piece: char) -> (String, usize) {
        let (lower, width) = (piece.to_ascii_lowercase(), self.rows[0].len());
        if self.reach.remove(&piece).or(self.reach.remove(&lower)).is_some() {
            return (format!("{piece} no longer wins by reaching a square"), 2);
        }
        let row = |y| (0..width).map(|x| (x, y)).collect();
        self.reach.extend([(piece, row(self.rows.len() - 1)), (lower, row(0))]);
        (format!("{piece} wins on the far row"), 2)
    }

    fn alter_keep(&mut self, piece: char, random: &mut Random) -> (String, usize) {
        let lower = piece.to_ascii_lowercase();
        let count = self.rows.iter().flatten().filter(|&&square| square == piece).count();
        let fewest = random.random_range(..count.max(1));
        self.keep.remove(&lower);
        if self.keep.remove(&piece) == Some(fewest) {
            return (format!("nobody loses for want of {piece}"), 2);
        }
        self.keep.extend([(piece, fewest), (lower, fewest)]);
        (format!("a player with at most {fewest} of {piece} loses"), 2)
    }
}

/// All of the file but its name.
impl fmt::Display for Boardgame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "<BOARD> {} {}", self.rows[0].len(), self.rows.len())?;
        self.rows.iter().rev().try_for_each(|row| writeln!(f, "|{}|", String::from_iter(row)))?;
        writeln!(f, "\n<PIECES>")?;
        for (piece, terms) in &self.moves {
            let mut line = format!("{piece} {}", terms[0]);
            for term in &terms[1..] {
                if line.len() + term.len() > WIDTH {
                    writeln!(f, "{}", std::mem::replace(&mut line, " ".to_owned()))?;
                }
                line += &format!(" + {term}");
            }
            writeln!(f, "{line} &")?;
        }
        writeln!(f, "\n<GOALS> {} &", self.plies)?;
        for (piece, squares) in &self.reach {
            let squares = Vec::from_iter(squares.iter().map(|(x, y)| format!("{x} {y}")));
            writeln!(f, "@{piece} {} &", squares.join(", "))?;
        }
        self.keep.iter().try_for_each(|(piece, fewest)| writeln!(f, "#{piece} {fewest} &"))
    }
}

fn extend(terms: &mut Vec<String>, more: impl Iterator<Item = String>) {
    for term in more {
        if !terms.contains(&term) {
            terms.push(term);
        }
    }
}

fn numbers(gene: &Gene) -> Vec<usize> {
    gene.all().filter_map(|gene| gene.text().parse().ok()).collect()
}

/// The letter of the first piece that a gene names.
fn letter(gene: &Gene) -> Option<char> {
    let name = gene.all().find(|gene| gene.kind == "string")?.text().trim_matches('"');
    let letter = if name.starts_with("Knight") { 'N' } else { name.chars().next()? };
    Some(if name.ends_with('2') { letter.to_ascii_lowercase() } else { letter })
}

fn items(path: &Gene) -> &[Gene] {
    path.children.first().map_or(&[], |list| &list.children)
}

/// A path as a regular expression.
fn expression(path: &Gene) -> String {
    let atom = |path: &Gene| match path.name() {
        "chain" | "onwards" | "times" => format!("({})", expression(path)),
        _ => expression(path),
    };
    let parts = || items(path).iter().map(expression);
    match (path.name(), &path.children[..]) {
        ("either", _) => format!("({})", Vec::from_iter(parts()).join(" + ")),
        ("onwards", [inner]) => format!("{}^*", atom(inner)),
        ("times", [power, inner]) => format!("{}^{power}", atom(inner)),
        ("onto Empty", [dx, dy]) => format!("({dx},{dy},e)"),
        ("onto Enemy", [dx, dy]) => format!("({dx},{dy},p)"),
        ("onto Friend", [dx, dy]) => format!("({dx},{dy},w)"),
        _ => parts().collect(),
    }
}
