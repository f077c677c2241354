//! Reads the sections of a file, and checks them against each other.

use super::path::Path;
use super::{Cursor, Game, Goal, Located, moves};
use crate::{Error, Result};

const MAX_SIDE: i32 = 100;

pub fn game(mut cursor: Cursor) -> Result<Game> {
    let name = name(&mut cursor)?;
    cursor.expect("<BOARD>", "after the name")?;
    let start = cursor.start()?;
    let (width, _) = cursor.number("the board's width", 1..=MAX_SIDE)?;
    let (height, _) = cursor.number("the board's height", 1..=MAX_SIDE)?;
    let size = ([width, height], cursor.since(start));
    let squares = squares(&mut cursor, size)?;
    cursor.expect("<PIECES>", "after the board")?;
    let mut warnings = Vec::new();
    let pieces = pieces(&mut cursor, &mut warnings)?;
    let plies = cursor.number("the turn limit", 1..=1_000_000_000)?;
    cursor.expect("&", "after the turn limit")?;
    let (goals, comments) = (Vec::new(), Vec::new());
    let mut game = Game { name, size, squares, pieces, plies, goals, comments, warnings };
    while cursor.peek()?.is_some() {
        let goal = goal(&mut cursor, &mut game)?;
        game.goals.extend(goal);
    }
    if game.squares.iter().all(|&square| square == '.') {
        return Err(Error::invalid(size.1, "the board has no pieces"));
    }
    Ok(Game { comments: cursor.comments, ..game })
}

fn name(cursor: &mut Cursor) -> Result<Located<String>> {
    let start = cursor.start()?;
    if !cursor.take("<<")? {
        return Err(cursor.lacks("the game's name, as in `<<Breakthrough>>`"));
    }
    match cursor.until(">>").map(str::trim) {
        None => Err(Error::invalid(cursor.since(start), "this `<<` has no `>>` on its line")),
        Some("") => Err(Error::invalid(cursor.since(start), "the name is empty")),
        Some(name) => Ok((name.to_owned(), cursor.since(start))),
    }
}

fn squares(cursor: &mut Cursor, ([width, height], size): Located<[i32; 2]>) -> Result<Vec<char>> {
    let mut rows = Vec::new();
    while cursor.sees("|")? {
        let (start, mut row) = (cursor.start()?, Vec::new());
        cursor.take("|")?;
        while !cursor.take("|")? {
            let is_square = |c: &char| *c == '.' || c.is_ascii_alphabetic();
            row.push(cursor.character("`.`, a letter or the `|` that ends the row", is_square)?.0);
        }
        if row.len() != width as usize {
            let message = format!("the board is {width} wide, but this row is {}", row.len());
            return Err(Error::invalid(cursor.since(start), message));
        }
        rows.push(row);
    }
    if rows.len() < height as usize && !cursor.sees("<")? {
        return Err(cursor.lacks("the `|` that starts a row"));
    }
    if rows.len() != height as usize {
        let message = format!("the board is {height} high, but its rows number {}", rows.len());
        return Err(Error::invalid(size, message));
    }
    Ok(rows.into_iter().rev().flatten().collect())
}

fn pieces(cursor: &mut Cursor, warnings: &mut Vec<Error>) -> Result<Vec<Located<(char, Path)>>> {
    let mut pieces: Vec<Located<(char, Path)>> = Vec::new();
    while !cursor.take("<GOALS>")? {
        let start = cursor.start()?;
        let (letter, place) =
            cursor.character("a piece's letter or `<GOALS>`", char::is_ascii_alphabetic)?;
        if letter.is_lowercase() {
            let help = format!("write `{}`, whose rule serves both sides", letter.to_uppercase());
            return Err(Error::invalid(place, "a rule needs an upper-case letter").with_help(help));
        }

        let path = moves::sum(cursor, 0)?;
        cursor.expect("&", &format!("to end the rule of `{letter}`"))?;
        if pieces.iter().any(|((known, _), _)| *known == letter) {
            let message = format!("`{letter}` has a rule already, so this one is left out");
            warnings.push(Error::invalid(place, message).with_help("join its moves with `+`"));
        } else {
            pieces.push(((letter, path), cursor.since(start)));
        }
    }
    Ok(pieces)
}

fn goal(cursor: &mut Cursor, game: &mut Game) -> Result<Option<Located<(char, Goal)>>> {
    let start = cursor.start()?;
    let (sign, _) = cursor.character("`@` or `#` to start a goal", |&c| c == '@' || c == '#')?;
    let (letter, place) = cursor.character("a piece's letter", char::is_ascii_alphabetic)?;

    let (goal, is_met) = if sign == '@' {
        let mut sites = Vec::from_iter(site(cursor, game)?);
        while cursor.take(",")? {
            sites.extend(site(cursor, game)?);
        }
        sites.sort_unstable();
        sites.dedup();
        let is_met = sites.iter().any(|&site| game.squares[site] == letter);
        (Goal::Reach(sites), is_met)
    } else {
        let (fewest, _) = cursor.number("a number of pieces", 0..=i32::MAX)?;
        let count = game.squares.iter().filter(|&&square| square == letter).count();
        (Goal::Keep(fewest), count <= fewest as usize)
    };
    cursor.expect("&", "to end the goal")?;
    if !game.squares.iter().any(|known| known.eq_ignore_ascii_case(&letter)) {
        let message =
            format!("there is no piece `{letter}` on the board, so this goal is left out");
        game.warnings.push(Error::invalid(place, message));
        return Ok(None);
    }
    if is_met {
        let help = match goal {
            Goal::Reach(_) => "(0,0) is the bottom left, and upper case is the first player",
            Goal::Keep(_) => "its owner loses with that many of the piece, or fewer",
        };
        let message = "this goal ends the game before the first move";
        return Err(Error::invalid(cursor.since(start), message).with_help(help));
    }
    let has_sites = !matches!(&goal, Goal::Reach(sites) if sites.is_empty());
    Ok(has_sites.then(|| ((letter, goal), cursor.since(start))))
}

fn site(cursor: &mut Cursor, game: &mut Game) -> Result<Option<usize>> {
    let (start, [width, height]) = (cursor.start()?, game.size.0);
    let (x, _) = cursor.number("a square's x", 0..=i32::MAX)?;
    let (y, _) = cursor.number("a square's y", 0..=i32::MAX)?;
    if x >= width || y >= height {
        let help = format!("the squares run from `0 0` to `{} {}`", width - 1, height - 1);
        let message = "this square is off the board, so it is left out";
        game.warnings.push(Error::invalid(cursor.since(start), message).with_help(help));
        return Ok(None);
    }
    Ok(Some((y * width + x) as usize))
}
