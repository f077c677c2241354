//! What a ludeme must know of its parts before it hands them to an operation on whole sets.

use pocketlud_engine::format::{NARROW_WORDS, set_words};
use pocketlud_ir::{Array, Code, Entry, Local, Op, SetSource, SiteSet};
use pocketlud_language::Result;

use super::context::Lower;
use super::region::Region;

/// The sites of the board that pass `test`, and whether it is sure to fail off the board, if it
/// asks only what stands on a site. The optimiser finds those a word at a time.
pub(crate) fn sites_by_contents(
    cx: &mut Lower,
    test: impl FnOnce(&mut Lower, &Code) -> Result<Code>,
) -> Result<Option<(Region, bool)>> {
    let site = cx.names.local();
    let test = test(cx, &site.get())?;
    // States are bytes, of which a large board has too many to go through.
    let is_wide = set_words(cx.equipment.sites) > NARROW_WORDS;
    if !asks_for_contents(&test, site) || is_wide && test.has(&|op| *op == Op::Load(Array::States))
    {
        return Ok(None);
    }
    let mut unbound = |node: Code| match node.op {
        Op::Let(local) if node.args[0].constant().is_some() => {
            node.args[1].clone().substitute(local, &node.args[0])
        }
        _ => node,
    };
    let fails_off_board = test.clone().substitute(site, &(-1).into()).rewrite(&mut unbound).is(0);
    let sites = cx.board.sites().filter(cx, |_, member| Ok(test.substitute(site, &member)))?;
    Ok(Some((sites, fails_off_board)))
}

fn asks_for_contents(test: &Code, site: Local) -> bool {
    match (&test.op, &test.args[..]) {
        (Op::Owner(_) | Op::Load(Array::Pieces | Array::States), [asked]) => *asked == site.get(),
        (Op::Contains(SetSource::Stored(_) | SetSource::Fixed(_)), [row, asked]) => {
            *asked == site.get() && !row.names(site.id) && asks_for_contents(row, site)
        }
        // Whether it is on the board at all, which is known for a site of the board.
        (Op::Less, [asked, bound]) => *asked == site.get() && bound.constant().is_some(),
        (Op::Lookup(_), args) => {
            args.iter().all(|arg| !arg.names(site.id) && asks_for_contents(arg, site))
        }
        (Op::Local(local), _) => *local != site,
        (Op::Constant(_) | Op::Mover(_) | Op::Load(Array::Slot(_)), _) => true,
        (Op::Equal | Op::Not | Op::If | Op::Let(_) | Op::Within(..), args) => {
            args.iter().all(|arg| asks_for_contents(arg, site))
        }
        _ => false,
    }
}

/// Whether no two of the `rays` from any one site meet, so that a set of their sites loses none.
pub(crate) fn are_apart(rays: &Code) -> bool {
    let are_apart = |rays: &[Entry]| {
        let sites = || rays.iter().flat_map(Entry::items).filter_map(Entry::number);
        sites().collect::<SiteSet>().len() == sites().count()
    };
    match &rays.op {
        Op::Lookup(table) => table.entries().all(|rays| are_apart(rays.items())),
        Op::List(rays) => are_apart(rays),
        _ => false,
    }
}
