//! Turns fully expanded text into nodes.

use super::{Text, ranges, scan};
use crate::node::{Form, Label};
use crate::suggest::clip;
use crate::{Error, Node, Result, Span, limits};

/// The outermost nodes of a text.
pub fn parse(text: &Text) -> Result<Vec<Node>> {
    Parser { text, at: 0, nodes: 0 }.sequence(None, 0)
}

struct Parser<'a> {
    text: &'a Text,
    at: usize,
    nodes: usize,
}

impl<'a> Parser<'a> {
    /// Reads up to and past the bracket that closes the one at `open`, or to the end.
    fn sequence(&mut self, open: Option<usize>, depth: usize) -> Result<Vec<Node>> {
        let closer = open.map(|at| scan::closer(self.text.as_bytes()[at]));
        if depth > limits::MAX_NESTING {
            let message = format!("brackets nest deeper than the limit of {}", limits::MAX_NESTING);
            return Err(Error::too_large(self.span_from(open.unwrap_or(0)), message));
        }
        // A label with nothing after it is left by a missing argument, and means nothing.
        let (mut nodes, mut label) = (Vec::new(), None);
        loop {
            let (next, start, first) = (self.peek(), self.at, nodes.len());
            match next {
                _ if next == closer => {
                    self.at += usize::from(next.is_some());
                    nodes.shrink_to_fit();
                    return Ok(nodes);
                }
                None | Some(b')' | b'}') => {
                    let at = open.unwrap_or(start);
                    let span = self.text.span(at..at + 1);
                    return Err(Error::invalid(span, "this bracket has no partner once expanded"));
                }
                Some(b'(' | b'{') => self.group(&mut nodes, depth)?,
                Some(_) => {
                    if let Some(name) = self.label() {
                        label = Some(Label { name: name.into(), span: self.span_from(start) });
                        continue;
                    }
                    for form in self.values()? {
                        nodes.push(self.node(start, form, Vec::new())?);
                    }
                }
            }
            if let (Some(label), Some(node)) = (label.take(), nodes.get_mut(first)) {
                node.label = Some(Box::new(label));
            }
        }
    }

    fn group(&mut self, nodes: &mut Vec<Node>, depth: usize) -> Result<()> {
        let start = self.at;
        self.at += 1;
        let form = match (self.text.as_bytes()[start], self.peek()) {
            (b'{', _) => Form::List,
            // Brackets around ludemes, as in `((mover))`, are ignored.
            (_, Some(b'(')) => {
                nodes.extend(self.sequence(Some(start), depth + 1)?);
                return Ok(());
            }
            _ => {
                let head = self.word();
                // Ludii reads `(coord:"B2")` as `(coord "B2")`.
                self.at += usize::from(!head.is_empty() && self.text[self.at..].starts_with(':'));
                Form::Call(head.into())
            }
        };
        let children = self.sequence(Some(start), depth + 1)?;
        match &form {
            // A missing argument leaves nothing of `(#1)`.
            Form::Call(head) if head.is_empty() && children.is_empty() => {}
            Form::Call(head) if head.is_empty() => {
                return Err(Error::invalid(
                    self.span_from(start),
                    "a ludeme's name is missing here",
                )
                .with_help("a name follows `(` directly, and a list takes `{` and `}`"));
            }
            _ => nodes.push(self.node(start, form, children)?),
        }
        Ok(())
    }

    fn label(&mut self) -> Option<&'a str> {
        let (start, end) = (self.at, scan::word_end(self.text, self.at));
        let name = &self.text[start..end];
        (self.text[end..].starts_with(':') && !name.is_empty() && !name.starts_with('<')).then(
            || {
                self.at = end + 1;
                name
            },
        )
    }

    /// One string, number or word, or those of a range.
    fn values(&mut self) -> Result<Vec<Form>> {
        let start = self.at;
        if self.text[start..].starts_with('"') {
            let first = self.string()?;
            if self.text[self.at..].starts_with("..\"") {
                self.at += 2;
                return ranges::sites(first, self.string()?, self.span_from(start));
            }
            // Ludii has no way to keep a double quote in a string.
            return Ok(vec![Form::String(first.replace("\\\"", "'").into())]);
        }
        // A colon that ends no label, as in an unknown marker `<Tag:name>`, is part of the word.
        self.word();
        while self.text[self.at..].starts_with(':') {
            self.at += 1;
            self.word();
        }
        let (word, span) = (&self.text[start..self.at], self.span_from(start));
        match word.split_once("..") {
            Some((first, last)) if word.contains(|c: char| c.is_ascii_digit()) => {
                ranges::numbers(first, last, span)
            }
            _ => Ok(vec![literal(word, span)?]),
        }
    }

    fn string(&mut self) -> Result<&'a str> {
        let start = self.at;
        self.at = scan::string_end(self.text, start).ok_or_else(|| {
            Error::invalid(
                self.text.span(start..start + 1),
                "this `\"` has no partner once expanded",
            )
        })?;
        Ok(&self.text[start + 1..self.at - 1])
    }

    fn word(&mut self) -> &'a str {
        let start = self.at;
        self.at = scan::word_end(self.text, start);
        &self.text[start..self.at]
    }

    fn peek(&mut self) -> Option<u8> {
        self.at = scan::skip_space(self.text, self.at);
        self.text.as_bytes().get(self.at).copied()
    }

    fn node(&mut self, start: usize, form: Form, children: Vec<Node>) -> Result<Node> {
        let span = self.span_from(start);
        self.nodes += 1;
        if self.nodes > limits::MAX_NODES {
            let message =
                format!("the game passes the limit of {} ludemes and values", limits::MAX_NODES);
            return Err(Error::too_large(span, message));
        }
        Ok(Node { span, label: None, form, children })
    }

    fn span_from(&self, start: usize) -> Span {
        self.text.span(start..self.at)
    }
}

fn literal(word: &str, span: Span) -> Result<Form> {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    let too_large = || Error::too_large(span, format!("`{}` does not fit in 32 bits", clip(word)));
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return word.parse().map(Form::Integer).map_err(|_| too_large());
    }
    if digits.starts_with(|c: char| c == '.' || c.is_ascii_digit())
        && let Ok(number) = word.trim_end_matches(['f', 'd']).parse::<f64>()
    {
        return (number as f32).is_finite().then_some(Form::Decimal(number)).ok_or_else(too_large);
    }
    let truth = ["True", "False"].into_iter().find(|truth| truth.eq_ignore_ascii_case(word));
    Ok(Form::Word(truth.unwrap_or(word).into()))
}
