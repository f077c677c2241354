//! The tokens, between which white space and comments may stand.

use std::ops::RangeInclusive;

use super::Located;
use crate::suggest::clip;
use crate::{Error, Result, Span};

pub struct Cursor<'a> {
    text: &'a str,
    /// Where reading goes on.
    at: usize,
    /// The end of the last token.
    end: usize,
    pub comments: Vec<String>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, end: 0, comments: Vec::new() }
    }

    /// The first character of the next token.
    pub fn peek(&mut self) -> Result<Option<char>> {
        loop {
            let rest = self.rest().trim_start();
            self.at = self.text.len() - rest.len();
            let (comment, after) = if let Some(line) = rest.strip_prefix("//") {
                line.split_once('\n').unwrap_or((line, ""))
            } else if let Some(block) = rest.strip_prefix("/*") {
                let unclosed = || Error::invalid(self.ahead(2), "this comment has no `*/`");
                block.split_once("*/").ok_or_else(unclosed)?
            } else {
                return Ok(rest.chars().next());
            };
            self.comments.push(comment.trim().to_owned());
            self.at = self.text.len() - after.len();
        }
    }

    /// Where the next token starts.
    pub fn start(&mut self) -> Result<usize> {
        self.peek().map(|_| self.at)
    }

    /// From `start` to the end of the last token.
    pub fn since(&self, start: usize) -> Span {
        span(start, self.end)
    }

    /// Whether `token` is next, in either case.
    pub fn sees(&mut self, token: &str) -> Result<bool> {
        self.peek()?;
        Ok(self.rest().get(..token.len()).is_some_and(|next| next.eq_ignore_ascii_case(token)))
    }

    /// Reads `token` if it is next.
    pub fn take(&mut self, token: &str) -> Result<bool> {
        let is_next = self.sees(token)?;
        if is_next {
            self.advance(token.len());
        }
        Ok(is_next)
    }

    /// Reads `token`, which is there for this `purpose`.
    pub fn expect(&mut self, token: &str, purpose: &str) -> Result<()> {
        if self.take(token)? { Ok(()) } else { Err(self.lacks(&format!("`{token}` {purpose}"))) }
    }

    /// Reads one character that is `wanted`.
    pub fn character(&mut self, what: &str, wanted: fn(&char) -> bool) -> Result<Located<char>> {
        let next = self.peek()?.filter(wanted).ok_or_else(|| self.lacks(what))?;
        let place = self.ahead(next.len_utf8());
        self.advance(next.len_utf8());
        Ok((next, place))
    }

    /// Reads a whole number. One that is past the end of `range` is past a limit of ours.
    pub fn number(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<Located<i32>> {
        let start = self.start()?;
        let unsigned = self.rest().strip_prefix(['-', '+']).unwrap_or(self.rest());
        let after = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
        if after.len() == unsigned.len() {
            return Err(self.lacks(what));
        }
        self.advance(self.rest().len() - after.len());
        let (digits, place) = (&self.text[start..self.end], self.since(start));
        match digits.parse() {
            Ok(number) if range.contains(&number) => Ok((number, place)),
            Ok(number) if number < *range.start() => {
                Err(Error::invalid(place, format!("{what} must be at least {}", range.start())))
            }
            _ => {
                Err(Error::too_large(place, format!("{what} passes the limit of {}", range.end())))
            }
        }
    }

    /// Reads the text before `closer`, which must be on this line, and then `closer`.
    pub fn until(&mut self, closer: &str) -> Option<&'a str> {
        let (text, _) = self.rest().lines().next()?.split_once(closer)?;
        self.advance(text.len() + closer.len());
        Some(text)
    }

    /// Says that `what` should be next. It points at the token that is, or else at the last one.
    pub fn lacks(&self, what: &str) -> Error {
        let rest = self.rest();
        let Some(first) = rest.chars().next() else {
            let message = format!("expected {what}, but the file ends");
            return Error::invalid(span(self.end, self.end), message);
        };
        let len = match first {
            '<' => rest.find(char::is_whitespace),
            _ if first.is_alphanumeric() => rest.find(|c: char| !c.is_alphanumeric()),
            _ => Some(first.len_utf8()),
        };
        let found = clip(&rest[..len.unwrap_or(rest.len())]);
        Error::invalid(self.ahead(found.len()), format!("expected {what}, but found `{found}`"))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn ahead(&self, len: usize) -> Span {
        span(self.at, self.at + len)
    }

    fn advance(&mut self, len: usize) {
        self.at += len;
        self.end = self.at;
    }
}

fn span(start: usize, end: usize) -> Span {
    Span { start: start as u32, end: end.max(start) as u32, ..Span::default() }
}
