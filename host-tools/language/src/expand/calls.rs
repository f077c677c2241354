//! Replaces `"Name"` and `("Name" arguments...)` by what they are defined as.
//!
//! Order matters when a call among another's arguments stands for several of them, or none. Ludii
//! sweeps the text for each of the description's definitions in turn, round after round, and then
//! for the library's. One recursive pass gives the same text: it works out the [`Turn`] at which
//! each call would be swept, and first expands those calls in its arguments that come sooner.

use std::collections::HashMap;
use std::ops::Range;

use super::definition::{self, Define, substitute};
use super::{Budget, Definition, Definitions, Text, scan};
use crate::suggest::clip;
use crate::{Error, Result, Span, limits};

/// The number of sweeps before one.
type Turn = u64;

const LIBRARY_TURN: Turn = Turn::MAX - 1;

/// What all the expansions of one description share.
pub struct Expander<'a> {
    pub library: &'a Definitions,
    /// The library's definitions that spans refer to.
    pub used: &'a mut Vec<Definition>,
    pub budget: Budget,
}

impl Expander<'_> {
    /// Expands the calls in a text. Any definitions that this brings to light apply to the rest.
    pub fn expand(&mut self, text: &Text, own: &[Define]) -> Result<Text> {
        let mut text = Pass::run(self, text, own)?;
        while scan::forms(&text, &["define"]).next().is_some() {
            let (rest, nested) = definition::extract(&text)?;
            self.budget.spend(text.weight(), || text.span(0..1))?;
            text = Pass::run(self, &rest, &nested)?;
        }
        Ok(text)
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
}

struct Pass<'a, 'b> {
    shared: &'a mut Expander<'b>,
    own: &'a [Define],
    /// The turns in the first round of each name, which may be defined more than once.
    turns: HashMap<&'a str, Vec<Turn>>,
    /// The names of the calls being expanded, outermost first.
    stack: Vec<&'a str>,
}

#[derive(Clone, Copy)]
enum Callee<'a> {
    Own(&'a Define),
    Library(&'a Definition),
}

/// One use of a definition.
struct Call<'a> {
    callee: Callee<'a>,
    turn: Turn,
    span: Span,
    arguments: Text,
}

impl<'a, 'b> Pass<'a, 'b> {
    fn run(shared: &'a mut Expander<'b>, text: &Text, own: &'a [Define]) -> Result<Text> {
        let mut turns = HashMap::<_, Vec<_>>::new();
        for (turn, define) in (0..).zip(own) {
            turns.entry(define.name.as_str()).or_default().push(turn);
        }
        let mut out = Text::default();
        Self { shared, own, turns, stack: Vec::new() }.expand(&mut out, text, 0..Turn::MAX)?;
        Ok(out)
    }

    /// Appends `text` to `out`, with the calls expanded that are swept in these turns.
    fn expand(&mut self, out: &mut Text, text: &Text, turns: Range<Turn>) -> Result<()> {
        let (mut copied, mut from) = (0, 0);
        while let Some(quoted) = scan::strings(text, from).next() {
            from = quoted.end;
            let before = &text[..quoted.start];
            let callee = self.callee(&text[scan::inside(&quoted)], turns.start);
            let due = callee.filter(|&(turn, _)| turn < turns.end && !names_the_game(before));
            let Some((turn, callee)) = due else { continue };
            let (call, arguments) = if before.ends_with('(') {
                let end = scan::group_end(text, quoted.start - 1).ok_or_else(|| {
                    Error::invalid(text.span(quoted.clone()), "this call is never closed")
                })?;
                (quoted.start - 1..end, quoted.end..end - 1)
            } else {
                (quoted.clone(), quoted.end..quoted.end)
            };
            self.shared.budget.copy(out, text, copied..call.start)?;
            (copied, from) = (call.end, call.end);
            let (span, arguments) = (text.span(call), text.slice(arguments));
            self.call(out, Call { callee, turn, span, arguments }, turns.clone())?;
        }
        self.shared.budget.copy(out, text, copied..text.len())
    }

    fn call(&mut self, out: &mut Text, call: Call<'a>, turns: Range<Turn>) -> Result<()> {
        let Call { callee, turn, span, arguments } = call;
        let (name, body, next_turn) = match callee {
            Callee::Own(define) => (&define.name, &define.body, turn),
            Callee::Library(definition) => (
                &definition.name,
                &definition.body.called_at(span, self.shared.number(definition)),
                0,
            ),
        };
        self.shared.budget.spend(body.weight() + arguments.weight(), || span)?;
        if self.stack.len() == limits::MAX_NESTING {
            return Err(self.too_deep(name, span));
        }
        self.stack.push(name);
        let mut expanded = Text::default();
        self.expand(&mut expanded, &arguments, turns.start..turn)?;
        let body = substitute(body, &expanded, &mut self.shared.budget)?;
        self.expand(out, &body, next_turn..turns.end)?;
        self.stack.pop();
        Ok(())
    }

    /// The definition that is first to sweep for this name from turn `now` on.
    fn callee(&self, name: &str, now: Turn) -> Option<(Turn, Callee<'a>)> {
        let Some(turns) = self.turns.get(name) else {
            return Some((LIBRARY_TURN, Callee::Library(self.shared.library.get(name)?)));
        };
        let round = self.own.len() as Turn;
        let later = turns.get(turns.partition_point(|&turn| turn < now % round));
        let turn = *later.unwrap_or(&turns[0]);
        Some((now + (turn + round - now % round) % round, Callee::Own(&self.own[turn as usize])))
    }

    fn too_deep(&self, name: &str, span: Span) -> Error {
        let message = format!("definitions nest deeper than the limit of {}", limits::MAX_NESTING);
        let help = format!("\"{}\" is recursive, but a definition cannot use itself", clip(name));
        Error::too_large(span, message).or_help(self.stack.contains(&name).then_some(help))
    }
}

/// Whether a string after this text is the name of a game, which may be a definition's too.
fn names_the_game(before: &str) -> bool {
    let before = |head| before.trim_ascii_end().strip_suffix(head).map(str::trim_ascii_end);
    ["game", "subgame", "match"].into_iter().filter_map(before).any(|rest| rest.ends_with('('))
}
