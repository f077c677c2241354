//! The outermost forms of a description.

use super::{Text, scan};
use crate::suggest::{clip, did_you_mean};
use crate::{Error, Node, Result, Span};

const FORMS: [&str; 6] = ["game", "match", "define", "option", "rulesets", "metadata"];

/// Refuses a form with an unknown head, before expansion misses what that form was to give.
pub fn check_heads(text: &Text) -> Result<()> {
    let mut from = 0;
    while let Some(open) = scan::find(text, from, b'(') {
        let start = scan::skip_space(text, open + 1);
        let head = &text[start..scan::word_end(text, start)];
        from = scan::group_end(text, open).unwrap_or(text.len());
        let span = text.span(open..from);
        if head.starts_with(char::is_alphabetic) && !FORMS.contains(&head) {
            let help = "look for a `)` too many before this".to_owned();
            return Err(outside(span, head).with_help(did_you_mean(head, FORMS).unwrap_or(help)));
        }
    }
    Ok(())
}

/// The game, which is all that expansion should leave.
pub fn only_game(nodes: Vec<Node>) -> Result<Node> {
    // Ludii skips loose words between the forms.
    let mut forms = nodes.into_iter().filter(|node| node.head().is_some() || node.is_list());
    let game = forms.next().ok_or_else(|| {
        Error::invalid(Span::default(), "there is no game here")
            .with_help("write it as (game \"Name\" (players ...) (equipment ...) (rules ...))")
    })?;
    let Some(second) = forms.next() else { return Ok(game) };
    let stray = if matches!(game.head(), Some("game" | "match")) { second } else { game };
    Err(outside(stray.span, stray.head().unwrap_or("{")).with_help("a file holds one game"))
}

fn outside(span: Span, head: &str) -> Error {
    Error::invalid(span, format!("`{}` cannot stand here, outside the game", clip(head)))
}
