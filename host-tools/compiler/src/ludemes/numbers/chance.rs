//! Chance other than dice. Each choice is a draw among equally likely outcomes.

use pocketlud_ir::{Code, OFF, Op, Program, StoredList, choose, nothing, sequence, when};
use pocketlud_language::{Call, Error, Result, Term};

use crate::declaration::{Feature, Need, ludemes};
use crate::lower::{Lower, Meaning, Region, give, series};
use crate::ludemes::parts::ranges;

/// The engine's limit for one draw.
const MAX_OUTCOMES: i32 = u16::MAX as i32;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Any number of a range, each as likely as another.
    /// `(addScore Mover (value Random (range 1 6)))`
    int "(value Random range)" needs [Draws] => |cx, span, range| {
        let (least, most) = ranges::range(cx, range)?;
        if least.constant().zip(most.constant()).is_some_and(|(a, b)| b.abs_diff(a) >= MAX_OUTCOMES as u32) {
            return Err(Error::too_large(span, "a random value has at most 65,535 outcomes"));
        }
        cx.bind(least, |_, least| Ok(draw(most - least.clone() + 1) + least))
    };
    /// So many different sites of a region, picked at random. By default it is one of the empty sites.
    /// `(add (to (sites Random (sites Empty) num:2)))`
    region "(sites Random [region] [num:int])" needs [Draws] => |cx, region, num| {
        let among = match region {
            Some(region) => cx.region(region)?,
            None => Region::vacant(cx),
        };
        let count = cx.code_or(num, 1)?;
        Ok(Region::gathered(pick(cx, among, count)?))
    };
    /// One of some effects, with odds in proportion to these numbers.
    /// `(then (random {0.25 0.75} {(moveAgain) (addScore Mover 1)}))`
    moves "(random odds={decimal} {moves})" needs [Draws] => |cx, span, odds, moves| {
        let weights = whole_weights(odds).filter(|weights| weights.len() == moves.len());
        let complaint = "`random` needs odds for each effect, from 0 to 1 with at most four decimals";
        let weights = weights.ok_or_else(|| Error::invalid(span, complaint))?;
        let (mut end, cases) = (weights.iter().sum::<i32>(), cx.codes(moves)?);
        cx.bind(draw(end.into()), |_, outcome| {
            Ok(cases.into_iter().zip(weights).rev().fold(nothing(), |later, (case, weight)| {
                let is_past = outcome.clone().at_least(end);
                end -= weight;
                choose(is_past, later, case)
            }))
        })
    };
}

/// The least whole numbers in the proportion of `odds`.
fn whole_weights(odds: &[Term]) -> Option<Vec<i32>> {
    const SCALE: f64 = 10_000.0;
    let scaled = |term: &Term| {
        let weight = term.decimal().filter(|odds| (0.0..=1.0).contains(odds))? * SCALE;
        ((weight - weight.round()).abs() < 1e-6).then_some(weight.round() as i32)
    };
    let weights: Vec<i32> = odds.iter().map(scaled).collect::<Option<_>>()?;
    let divides_all = |divisor: &i32| weights.iter().all(|weight| weight % divisor == 0);
    let divisor = (1..=*weights.iter().max()?).rfind(divides_all)?;
    Some(weights.iter().map(|weight| weight / divisor).collect())
}

/// A number below `outcomes`.
pub(crate) fn draw(outcomes: Code) -> Code {
    let last = outcomes.bounds().1.clamp(1, MAX_OUTCOMES) - 1;
    // No list of the rules' own can have a quote in its name.
    outcomes.inside(Op::Draw(StoredList::named("\"draws\""))).inside(Op::Within(0, last))
}

/// The series of `count` different sites of `among` in a random order, or of all if it has fewer.
pub(crate) fn pick(cx: &mut Lower, among: Region, count: Code) -> Result<Code> {
    among.with_set(cx, |cx, left| {
        let (skipped, member) = (cx.names.local(), cx.names.local());
        let is_reached = sequence([skipped.increase(-1), skipped.get().equals(OFF)]);
        let members = member.over_members(left, when(is_reached, give(member)));
        let site = skipped.scope(draw(left.size()), series::first(cx, members, OFF)?);
        let take = cx.bind(site, |_, site| Ok(sequence([left.remove(&site), give(site)])))?;
        let rounds = series::counting(cx, 0, count);
        series::each(cx, rounds, |_, _| Ok(when(left.has_any(), take)))
    })
}

/// Listing moves must give the same ones each time, since a search lists them again and again.
pub(crate) fn refuse_random_choices(program: &Program, needs: &[(&Call, Need)]) -> Result<()> {
    let is_draw = |(_, need): &&(&Call, Need)| matches!(need, Need::Feature(Feature::Draws));
    match needs.iter().rfind(is_draw).filter(|_| program.tape_of(&program.generate).is_some()) {
        Some((call, _)) => {
            Err(Error::unsupported(call.span, "chance that decides which moves are legal")
                .with_help("draw in the `then` of the move before, or use dice"))
        }
        None => Ok(()),
    }
}
