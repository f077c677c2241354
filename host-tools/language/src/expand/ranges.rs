//! The ranges `1..5` and `"A1".."C3"`.

use crate::node::Form;
use crate::{Error, Result, Span, limits};

/// The numbers of `first..last`, which counts up or down. As in Ludii, both ends always appear,
/// even when they are equal, and a minus sign belongs to the first number alone.
pub fn numbers(first: &str, last: &str, span: Span) -> Result<Vec<Form>> {
    let (Ok(first), Ok(last @ 0..)) = (first.parse::<i32>(), last.parse::<i32>()) else {
        return Err(Error::invalid(span, "a range needs a whole number at each end")
            .with_help("write it as `1..5`, with no spaces"));
    };
    let from = first.saturating_abs();
    let steps = check_size(from.abs_diff(last).into(), span)?;
    let between = (1..steps as i32).map(|step| from + step * (last - from).signum());
    Ok([first].into_iter().chain(between).chain([last]).map(Form::Integer).collect())
}

/// The coordinates in the rectangle between two corners, column by column.
pub fn sites(first: &str, last: &str, span: Span) -> Result<Vec<Form>> {
    let (Some((left, bottom)), Some((right, top))) = (coordinate(first), coordinate(last)) else {
        return Err(Error::invalid(
            span,
            "a range of sites needs a letter and a number at each end",
        )
        .with_help("write it as \"A1\"..\"C3\""));
    };
    check_size((left..=right).count() as u64 * u64::from(top.saturating_sub(bottom)), span)?;
    let column =
        |letter| (bottom..=top).map(move |row| Form::String(format!("{letter}{row}").into()));
    Ok((left..=right).flat_map(column).collect())
}

fn coordinate(text: &str) -> Option<(char, u32)> {
    let letter = text.chars().next().filter(char::is_ascii_alphabetic)?;
    Some((letter.to_ascii_uppercase(), text[1..].parse().ok()?))
}

fn check_size(steps: u64, span: Span) -> Result<u64> {
    if steps > limits::MAX_RANGE.into() {
        let message = format!("this range is longer than the limit of {}", limits::MAX_RANGE);
        return Err(Error::too_large(span, message));
    }
    Ok(steps)
}
