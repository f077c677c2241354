//! Comparisons, and joining truths.

use pocketlud_ir::{Code, all, any, choose};
use pocketlud_language::{Result, Term};

use crate::declaration::{Feature, ludemes};
use crate::lower::{Lower, Meaning, constraints, series};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Whether two numbers are equal.
    /// `(= (who at:(to)) Mover)`
    bool "(= a=int b=int|role)" => |cx, a, b| compare(cx, a, b, Code::equals);
    /// Whether two regions are equal.
    /// `(= (sites Occupied by:Mover) (sites Top))`
    bool "(= a=region b=region)" => |cx, a, b| same_regions(cx, a, b);
    /// Whether two numbers differ.
    /// `(!= (who at:(to)) Mover)`
    bool "(!= a=int b=int|role)" => |cx, a, b| compare(cx, a, b, Code::differs);
    /// Whether two regions differ.
    /// `(!= (sites Occupied by:Mover) (sites Top))`
    bool "(!= a=region b=region)" => |cx, a, b| Ok(!same_regions(cx, a, b)?);
    /// Whether the first number is less.
    /// `(< (count Pieces Next) 3)`
    bool "(< a=int b=int)" => |cx, a, b| order(cx, a, b, Code::less);
    /// Whether the first number is no greater.
    /// `(<= (count at:(to)) 3)`
    bool "(<= a=int b=int)" => |cx, a, b| order(cx, a, b, Code::at_most);
    /// Whether the first number is greater.
    /// `(> (count at:(to)) 1)`
    bool "(> a=int b=int)" => |cx, a, b| order(cx, a, b, Code::greater);
    /// Whether the first number is no less.
    /// `(>= (score Mover) 25)`
    bool "(>= a=int b=int)" => |cx, a, b| order(cx, a, b, Code::at_least);
    /// Whether both hold.
    /// `(and (is Empty (to)) (is In (to) (sites Top)))`
    bool "(and a=bool b=bool)" => |cx, a, b| compare(cx, a, b, Code::and);
    /// Whether all hold.
    /// `(and {(is Empty 0) (is Empty 1) (is Empty 2)})`
    bool "(and {bool})" => |cx, bool| Ok(all(cx.codes(bool)?));
    /// Whether either holds.
    /// `(or (is Empty (to)) (is Enemy (who at:(to))))`
    bool "(or a=bool b=bool)" as OrArgs { a, b } => or;
    /// Whether any holds.
    /// `(or {(is Line 4) (no Moves Next) (no Pieces Next)})`
    bool "(or {bool})" as OrListArgs { bool } => or_list;
    /// Whether just one of the two holds.
    /// `(xor (is Empty 0) (is Empty 1))`
    bool "(xor a=bool b=bool)" => |cx, a, b| compare(cx, a, b, Code::differs);
    /// The opposite.
    /// `(not (is Empty (to)))`
    bool "(not bool)" => |cx, bool| Ok(!cx.code(bool)?);
    /// One truth or another, which is false unless given.
    /// `(if (is Mover P1) (is Line 4) (is Line 3))`
    bool "(if bool yes=bool [no=bool])" => |cx, bool, yes, no| {
        Ok(choose(cx.code(bool)?, cx.code(yes)?, cx.code_or(no, false)?))
    };
    /// Whether a number is not 0.
    /// `(toBool (state at:(to)))`
    bool "(toBool int)" => |cx, int| Ok(cx.code(int)?.differs(0));
    /// Whether a number is even.
    /// `(is Even (count at:(to)))`
    bool "(is Even int)" => |cx, int| Ok((cx.code(int)? % 2).equals(0));
    /// Whether a number is odd.
    /// `(is Odd (count at:(to)))`
    bool "(is Odd int)" => |cx, int| Ok((cx.code(int)? % 2).differs(0));
    /// Whether a site, or every one of several, is in a region or an array.
    /// `(is In (last To) (sites Top))`
    bool "(is In [sites=int|{int}] among=region|array)" [InRegion]
        as IsInArgs { sites: Term, among } => is_in;
    /// Whether a condition holds for each `(site)` of a region.
    /// `(all Sites (sites Top) if:(is Occupied (site)))`
    bool "(all Sites region if:bool)" => |cx, span, region, r#if| {
        let sites = cx.region(region)?;
        if cx.constraints.are_being_lowered() {
            let sites = constraints::fixed(&sites, span)?;
            let truths = sites.iter().map(|&site| cx.with_site(&site.into(), |cx| cx.code(r#if)));
            return Ok(all(truths.collect::<Result<Vec<_>>>()?));
        }
        let sites = sites.series(cx)?;
        Ok(!series::any(cx, sites, |cx, site| Ok(!cx.with_site(&site, |cx| cx.code(r#if))?))?)
    };
    /// Whether a condition holds for each `(value)` of an array.
    /// `(all Values (values Remembered) if:(is Empty (value)))`
    bool "(all Values array if:bool)" => |cx, array, r#if| {
        let values = cx.series(array)?;
        let fails =
            |cx: &mut Lower, value| Ok(!cx.with(|scope| scope.value = value, |cx| cx.code(r#if))?);
        Ok(!series::any(cx, values, fails)?)
    };
}

fn or(cx: &mut Lower, args: &OrArgs) -> Result<Code> {
    compare(cx, args.a, args.b, Code::or)
}

fn or_list(cx: &mut Lower, args: &OrListArgs) -> Result<Code> {
    Ok(any(cx.codes(args.bool)?))
}

/// The conditions of which any makes `condition` hold. There is at least one.
pub(crate) fn alternatives(condition: &Term) -> Vec<&Term> {
    let parts = condition.call().and_then(|call| {
        let pair = OrArgs::of(call).map(|or| vec![or.a, or.b]);
        pair.or_else(|| Some(OrListArgs::of(call)?.bool.iter().collect()))
    });
    match parts.filter(|parts| !parts.is_empty()) {
        Some(parts) => parts.into_iter().flat_map(alternatives).collect(),
        None => vec![condition],
    }
}

fn compare(cx: &mut Lower, a: &Term, b: &Term, test: fn(Code, Code) -> Code) -> Result<Code> {
    Ok(test(cx.code(a)?, cx.code(b)?))
}

/// In a puzzle's constraint, `(from)` and its like stand here for the values on those sites.
fn order(cx: &mut Lower, a: &Term, b: &Term, test: fn(Code, Code) -> Code) -> Result<Code> {
    let is_site = |term: &Term| term.call().is_some_and(|it| cx.needs.has(it, Feature::Binding));
    let are_sites = cx.constraints.are_being_lowered() && is_site(a) && is_site(b);
    let (a, b) = (cx.code(a)?, cx.code(b)?);
    Ok(if are_sites { test(cx.board.piece_at(a), cx.board.piece_at(b)) } else { test(a, b) })
}

fn same_regions(cx: &mut Lower, a: &Term, b: &Term) -> Result<Code> {
    let (a, b) = (cx.region(a)?, cx.region(b)?);
    Ok(a.clone().without(b.clone()).is_empty(cx)?.and(b.without(a).is_empty(cx)?))
}

fn is_in(cx: &mut Lower, args: &IsInArgs) -> Result<Code> {
    let among = args.among;
    let sites = match args.sites {
        Some(sites) => cx.codes(sites.items())?,
        None => vec![cx.scope.to.clone()],
    };
    let tests = sites.into_iter().map(|site| {
        if among.call().is_some_and(|among| among.declaration.yields == "array") {
            let values = cx.series(among)?;
            series::has(cx, values, site)
        } else {
            cx.region(among)?.contains(cx, site)
        }
    });
    Ok(all(tests.collect::<Result<Vec<_>>>()?))
}
