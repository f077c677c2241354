//! Hiding pieces from players, and asking what is hidden.

use pocketlud_engine::format::hidden;
use pocketlud_ir::{Code, Op, any, choose, sequence, when};
use pocketlud_language::{Error, Result, Span, Term};

use crate::declaration::{Feature, ludemes, required};
use crate::effects::{Sight, effect_move};
use crate::lower::{Lower, Meaning, Owners};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Hides what is on some sites from some players, wholly or in part, or with `False` shows it.
    /// `(then (set Hidden What at:(last To) to:Next))`
    moves "(set Hidden [data=hiddenData|{hiddenData}] [siteType] [at:int] [region] [level:int] [bool] to:who|role [then])"
        needs [Secrets, HiddenPieces]
        => |cx, span, data, at, region, level, bool, to| {
            let hiding = Hiding { data, sites: required(at.or(region), "at", span)?, level, to };
            Ok(effect_move(hiding.lower(cx, bool)?))
        };
    /// Hides it from the start.
    /// `(start (set Hidden (sites Top) to:P1))`
    startRule "(set Hidden [data=hiddenData|{hiddenData}] [siteType] [at:int] [region] [level:int] [bool] to:role)"
        needs [Secrets, HiddenPieces]
        => |cx, span, data, at, region, level, bool, to| {
            let hiding = Hiding { data, sites: required(at.or(region), "at", span)?, level, to };
            Ok(hiding.lower(cx, bool)?.inside(Op::Batch))
        };
    /// Whether a site is hidden from a player, wholly or in that part.
    /// `(is Hidden What at:(to) to:Mover)`
    bool "(is Hidden [data=hiddenData] [siteType] at:int [level:int] to:who|role)"
        => |cx, data, at, level, to| {
            let (site, level) = (cx.code(at)?, cx.code_or(level, 0)?);
            cx.bind(level, |cx, level| is_hidden(cx, flag(data), site, level, to))
        };
    /// The sites of the board that are so hidden from a player, or from any of several.
    /// `(move Select (from (sites Hidden What to:Mover)))`
    region "(sites Hidden [data=hiddenData] [siteType] to:who|role)" => |cx, data, to| {
        cx.board.sites().filter(cx, |cx, site| is_hidden(cx, flag(data), site, 0.into(), to))
    };
}

/// Refuses a game with secrets that has no numbers left for the backs of its pieces.
pub(crate) fn check(cx: &Lower, span: Span) -> Result<()> {
    if cx.survey.has(Feature::Secrets) && cx.equipment.pieces.len() > 1 + hidden::MAX_KINDS {
        let limit = format!("a game with secrets has at most {} kinds of piece", hidden::MAX_KINDS);
        return Err(Error::too_large(span, limit));
    }
    Ok(())
}

struct Hiding<'a> {
    data: &'a [Term],
    sites: &'a Term,
    level: Option<&'a Term>,
    to: &'a Term,
}

impl Hiding<'_> {
    /// Defers hiding, or showing if `is_hidden` turns out false.
    fn lower(&self, cx: &mut Lower, is_hidden: Option<&Term>) -> Result<Code> {
        let flags = self.data.iter().map(|part| flag(Some(part))).reduce(|all, one| all | one);
        let flags = flags.unwrap_or(hidden::PIECE);
        let (level, is_hidden) = (cx.code_or(self.level, 0)?, cx.code_or(is_hidden, true)?);
        cx.bind(level, |cx, level| {
            cx.region(self.sites)?.each(cx, |cx, site| {
                let set = |cx: &Lower, sight: Sight, is_meant: Code| {
                    let [hide, show] =
                        [true, false].map(|on| sight.set(cx, flags, on).inside(Op::Defer));
                    when(is_meant, choose(is_hidden.clone(), hide, show))
                };
                for_seats(cx, site, &level, self.to, set, sequence)
            })
        })
    }
}

fn is_hidden(cx: &mut Lower, flag: u8, site: Code, level: Code, to: &Term) -> Result<Code> {
    for_seats(cx, site, &level, to, |cx, sight, is_meant| is_meant.and(sight.has(cx, flag)), any)
}

/// Joins what `each` makes of each seat's sight of `site`, and of whether `to` names that seat.
fn for_seats(
    cx: &mut Lower,
    site: Code,
    level: &Code,
    to: &Term,
    each: impl Fn(&Lower, Sight, Code) -> Code,
    join: fn(Vec<Code>) -> Code,
) -> Result<Code> {
    let is_everybody = matches!(to.word(), Some("Each" | "Shared"));
    let seats = if is_everybody { Owners::All } else { Owners::of(cx, Some(to))? };
    cx.bind(cx.board.stored(site), |cx, site| {
        let sight = |seat| Sight { site: site.clone(), level: level.clone(), seat };
        if let Owners::One(seat) = &seats {
            return cx.bind(seat.clone(), |cx, seat| Ok(each(cx, sight(seat), true.into())));
        }
        let all = (1..=cx.equipment.players).map(Code::from);
        Ok(join(all.map(|seat| each(cx, sight(seat.clone()), seats.include(cx, &seat))).collect()))
    })
}

fn flag(part: Option<&Term>) -> u8 {
    match part.and_then(Term::word) {
        Some("What") => hidden::WHAT,
        Some("Who") => hidden::WHO,
        Some("Count") => hidden::COUNT,
        Some("State") => hidden::STATE,
        // A rotation is kept in place of the value.
        Some(_) => hidden::VALUE,
        None => hidden::PIECE,
    }
}
