//! A move from a level that holds nothing puts a blank piece down, and takes the top piece off.
//!
//! Ludii finds a player's pieces in a list of kinds, sites and levels. A promotion leaves a false entry
//! in it, as `former_pieces` tells. Where the moves of all levels count, those of such an entry make
//! blanks, and the list does not follow what happens to a blank. So here the whole list is kept.

use pocketlud_engine::format::Field;
use pocketlud_ir::{
    Action, Arithmetic, Code, OFF, Op, StoredList, choose, nothing, sequence, when,
};
use pocketlud_language::{Error, Result};

use crate::declaration::Feature;
use crate::lower::{Lower, Region, series};

/// An entry is a site, a level and a piece, as digits in this base.
const BASE: i32 = 256;

fn list() -> StoredList {
    StoredList::named("listed pieces")
}

fn entry(site: &Code, level: impl Into<Code>, piece: Code) -> Code {
    (site.clone() * BASE + level.into()) * BASE + piece
}

fn without_digit(number: Code) -> Code {
    number.arithmetic(Arithmetic::Divide, BASE)
}

pub(crate) fn can_arise(cx: &Lower) -> bool {
    cx.board.has_stacks
        && cx.survey.has(Feature::Promotion)
        && cx.survey.has(Feature::MovesOfAllLevels)
}

/// Refuses a game that changes its pieces in a way that the list is not known to follow.
pub(crate) fn check(cx: &Lower) -> Result<()> {
    use Feature::{HeapMoves, LateRemovals, Sowing, WholeStacks};
    let has_others =
        [HeapMoves, LateRemovals, Sowing, WholeStacks].iter().any(|&it| cx.survey.has(it));
    if can_arise(cx) && (has_others || cx.escapes_the_list || !cx.equipment.annexes.is_empty()) {
        let message = "the moves of all levels, beside promotions and such changes to stacks";
        let help = "Ludii also moves a promoted piece's former self; `top:True` is supported";
        return Err(Error::unsupported(cx.rules.span, message).with_help(help));
    }
    Ok(())
}

/// Lists the pieces of the start.
pub(crate) fn list_all(cx: &mut Lower) -> Result<Code> {
    if !can_arise(cx) {
        return Ok(nothing());
    }
    let all = Region::occupied(cx).each(cx, |cx, site| {
        let levels = series::levels(cx, &site);
        series::each(cx, levels, |cx, level| {
            let piece = cx.board.field(Field::Piece, site.clone(), level.clone());
            Ok(list().push(&entry(&site, level, piece)))
        })
    })?;
    Ok(sequence([list().clear(), all]))
}

/// Runs `body` for the site, the level and the kind of each entry.
pub(crate) fn each(
    cx: &mut Lower,
    body: impl FnOnce(&mut Lower, [Code; 3]) -> Result<Code>,
) -> Result<Code> {
    let (site, [level, piece]) =
        (cx.site_local(), [(); 2].map(|()| cx.names.bounded((0, BASE - 1))));
    let entries = list().series(&mut cx.names);
    series::each(cx, entries, |cx, entry| {
        let (place, body) =
            (without_digit(entry.clone()), body(cx, [site, level, piece].map(|it| it.get()))?);
        let body = level.scope(place.clone() % BASE, piece.scope(entry % BASE, body));
        Ok(site.scope(without_digit(place), body))
    })
}

/// `change`, an action on atoms, as Ludii does it and with the list kept up.
pub(crate) fn listing(cx: &mut Lower, change: Code) -> Code {
    let Op::Act(action) = &change.op else { return change };
    match (action, &change.args.clone()[..]) {
        _ if !can_arise(cx) => change,
        (Action::Place, [site, piece, count]) if count.is(1) => {
            sequence([list().push(&entry(site, cx.board.count_at(site), piece.clone())), change])
        }
        (Action::Remove, [site, level]) => lift(cx, site, level, |_| change, nothing()),
        (Action::Carry, [from, to, level, to_level]) if to_level.is(OFF) => {
            let height = cx.board.count_at(to);
            let carry = |piece: Code| {
                sequence([
                    when(piece.clone().greater(0), list().push(&entry(to, height, piece))),
                    change,
                ])
            };
            lift(cx, from, level, carry, Code::act(Action::Place, [to.clone(), 0.into(), 1.into()]))
        }
        (Action::Place | Action::Carry | Action::CarryMany | Action::SetCount, _)
        | (Action::SetField(Field::Piece), _) => {
            cx.escapes_the_list = true;
            change
        }
        _ => change,
    }
}

/// Promotes the piece that is alone on `site` at once, and leaves its old entry.
pub(crate) fn promote_alone(site: &Code, piece: &Code) -> Code {
    let change =
        Code::act(Action::SetField(Field::Piece), [site.clone(), OFF.into(), piece.clone()]);
    sequence([change, list().push(&entry(site, 0, piece.clone()))])
}

/// Strikes the piece at `level` of `site` off and does `take` with it. Without such a level, the top
/// piece goes but stays listed, and `otherwise` follows.
fn lift(
    cx: &mut Lower,
    site: &Code,
    level: &Code,
    take: impl FnOnce(Code) -> Code,
    otherwise: Code,
) -> Code {
    let [at, piece, index, place] = [(); 4].map(|()| cx.names.local());
    let (height, own) = (cx.board.count_at(site), site.clone() * BASE + at);
    // The entries above it sink by a level, and go to the end of the list, which is read backwards.
    let sinks = place.get().greater(own.clone()).and(without_digit(place.get()).equals(site));
    let sink = sequence([list().push(&(list().at(index) - BASE)), list().remove_at(index)]);
    let is_struck = list().at(index).equals(entry(site, at, piece.get()));
    let visit = place.scope(
        without_digit(list().at(index)),
        choose(is_struck, list().remove_at(index), when(sinks, sink)),
    );
    let strike = index.scope(
        list().length(),
        index.get().greater(0).repeat(sequence([index.increase(-1), visit])),
    );
    let taken = piece.scope(
        cx.board.field(Field::Piece, site.clone(), at.get()),
        sequence([when(piece.get().greater(0), strike), take(piece.get())]),
    );
    let missed = sequence([Code::act(Action::Remove, [site.clone(), OFF.into()]), otherwise]);
    let is_there = at.get().at_least(0).and(at.get().less(height.clone()));
    at.scope(choose(level.clone().less(0), height - 1, level), choose(is_there, taken, missed))
        .inside(Op::Outline { has_result: false })
}
