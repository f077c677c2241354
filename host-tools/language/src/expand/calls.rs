//! Replaces `"Name"` and `("Name" arguments...)` by what they are defined as.
//!
//! Order matters when a call among another's arguments stands for several of them, or none. Ludii
//! sweeps the text for each of the description's definitions in turn, round after round, and then
//! for the library's. One recursive pass gives the same text: it works out the [`Turn`] at which
//! each call would be swept, and first expands those calls in its arguments that come sooner.

use std::collections::HashMap;
use std::ops::Range;

use super::definition::{Define, substitute};
use super::{Budget, Definition, Definitions, Text, scan};
use crate::suggest::{clip, nearest};
use crate::{Error, Result, Span, limits};

/// The number of sweeps before one.
type Turn = usize;

const LIBRARY_TURN: Turn = Turn::MAX - 1;
const ALL_TURNS: Range<Turn> = 0..Turn::MAX;

pub struct Expander<'a> {
    own: &'a [Define],
    /// The indices in `own` of each name, which may be defined more than once.
    indices: HashMap<&'a str, Vec<usize>>,
    library: &'a Definitions,
    used: &'a mut Vec<Definition>,
    /// The names of the calls being expanded, outermost first.
    stack: Vec<&'a str>,
    drop_undefined: bool,
    pub budget: Budget,
}

#[derive(Clone, Copy)]
enum Callee<'a> {
    Own(&'a Define),
    Library(&'a Definition),
}

impl<'a> Expander<'a> {
    pub fn new(
        own: &'a [Define],
        library: &'a Definitions,
        used: &'a mut Vec<Definition>,
        budget: Budget,
    ) -> Self {
        let mut indices = HashMap::<_, Vec<_>>::new();
        for (index, define) in own.iter().enumerate() {
            indices.entry(define.name.as_str()).or_default().push(index);
        }
        Self { own, indices, library, used, stack: Vec::new(), drop_undefined: false, budget }
    }

    pub fn expand_game(&mut self, text: &Text) -> Result<Text> {
        let mut out = Text::default();
        self.expand(&mut out, text, ALL_TURNS)?;
        Ok(out)
    }

    /// Metadata often calls definitions of Ludii's agents, which no library has. They are dropped.
    pub fn expand_metadata(&mut self, text: &Text) -> Result<Text> {
        self.drop_undefined = true;
        self.expand_game(text)
    }

    /// Appends `text` to `out`, with the calls expanded that are swept in these turns.
    fn expand(&mut self, out: &mut Text, text: &Text, turns: Range<Turn>) -> Result<()> {
        let (mut copied, mut from) = (0, 0);
        while let Some(quoted) = scan::strings(text, from).next() {
            from = quoted.end;
            let (before, name) = (&text[..quoted.start], &text[scan::inside(&quoted)]);
            let bracketed = before.ends_with('(');
            let callee = self.callee(name, turns.start).filter(|_| !names_the_game(before));
            match callee {
                Some((turn, _)) if turn < turns.end => {}
                None if bracketed && turns.end == ALL_TURNS.end => {}
                _ => continue,
            }
            let (call, arguments) = if bracketed {
                let end = scan::group_end(text, quoted.start - 1).ok_or_else(|| {
                    Error::invalid(text.span(quoted.clone()), "this call is never closed")
                })?;
                (quoted.start - 1..end, quoted.end..end - 1)
            } else {
                (quoted.clone(), quoted.end..quoted.end)
            };
            self.budget.copy(out, text, copied..call.start)?;
            (copied, from) = (call.end, call.end);
            match callee {
                Some((turn, callee)) => {
                    let call = Call {
                        callee,
                        turn,
                        span: text.span(call),
                        arguments: text.slice(arguments),
                    };
                    self.call(out, call, turns.clone())?;
                }
                None if self.drop_undefined => {}
                None => return Err(self.undefined(name, text.span(quoted))),
            }
        }
        self.budget.copy(out, text, copied..text.len())
    }

    fn call(&mut self, out: &mut Text, call: Call<'a>, turns: Range<Turn>) -> Result<()> {
        let Call { callee, turn, span, arguments } = call;
        let (name, body, next_turn) = match callee {
            Callee::Own(define) => (&define.name, define.body.clone(), turn),
            Callee::Library(definition) => {
                (&definition.name, definition.body.called_at(span, self.number(definition)), 0)
            }
        };
        self.budget.spend(body.weight() + arguments.weight(), || span)?;
        if self.stack.len() == limits::NESTING {
            return Err(self.too_deep(name, span));
        }
        self.stack.push(name);
        let mut expanded = Text::default();
        self.expand(&mut expanded, &arguments, turns.start..turn)?;
        let body = substitute(&body, &expanded, &mut self.budget)?;
        self.expand(out, &body, next_turn..turns.end)?;
        self.stack.pop();
        Ok(())
    }

    /// The definition that is first to sweep for this name from turn `now` on.
    fn callee(&self, name: &str, now: Turn) -> Option<(Turn, Callee<'a>)> {
        let Some(indices) = self.indices.get(name) else {
            return self
                .library
                .get(name)
                .map(|definition| (LIBRARY_TURN, Callee::Library(definition)));
        };
        let (count, current) = (self.own.len(), now % self.own.len());
        let later = indices.get(indices.partition_point(|&index| index < current));
        let index = *later.unwrap_or(&indices[0]);
        Some((now + (index + count - current) % count, Callee::Own(&self.own[index])))
    }

    /// The number by which spans refer to a library's definition.
    fn number(&mut self, definition: &Definition) -> u32 {
        let index = self.used.iter().position(|used| used.name == definition.name);
        let index = index.unwrap_or_else(|| {
            self.used.push(definition.clone());
            self.used.len() - 1
        });
        index as u32 + 1
    }

    fn undefined(&self, name: &str, span: Span) -> Error {
        let names = self.indices.keys().copied().chain(self.library.keys().map(String::as_str));
        let elsewhere = "if it is one of Ludii's, name your copy with --ludii or POCKETLUD_LUDII";
        let help = match nearest(name, names) {
            Some(meant) if meant.eq_ignore_ascii_case(name) => format!("did you mean \"{meant}\"?"),
            Some(meant) => format!("did you mean \"{meant}\"? Or {elsewhere}"),
            None => format!("add (define \"{}\" ...), or {elsewhere}", clip(name)),
        };
        Error::invalid(span, format!("there is no definition \"{}\"", clip(name))).with_help(help)
    }

    fn too_deep(&self, name: &str, span: Span) -> Error {
        let message = format!("definitions nest deeper than the limit of {}", limits::NESTING);
        let help = format!("\"{}\" is recursive, but a definition cannot use itself", clip(name));
        Error::too_large(span, message).or_help(self.stack.contains(&name).then_some(help))
    }
}

/// One use of a definition.
struct Call<'a> {
    callee: Callee<'a>,
    turn: Turn,
    span: Span,
    arguments: Text,
}

/// Whether a string after this text is the name of a game, which may be a definition's too.
fn names_the_game(before: &str) -> bool {
    let head = before.trim_ascii_end().strip_suffix("game");
    head.is_some_and(|head| head.trim_ascii_end().ends_with('('))
}
