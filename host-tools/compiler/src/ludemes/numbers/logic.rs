//! Comparisons, and joining truths.

use pocketlud_language::{Call, Result, ludemes};

use crate::lower::Lower;
use crate::ludemes::ToCode;
use pocketlud_ir::{Code, all, any, choose};

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// Whether two numbers are equal.
    bool "(= a=int b=int|role)" => |cx, call| compare(cx, call, Code::equals);
    /// Whether two regions are equal.
    bool "(= a=region b=region)" => same_regions;
    /// Whether two numbers differ.
    bool "(!= a=int b=int|role)" => |cx, call| compare(cx, call, Code::differs);
    /// Whether two regions differ.
    bool "(!= a=region b=region)" => |cx, call| Ok(!same_regions(cx, call)?);
    /// Whether the first number is less.
    bool "(< a=int b=int)" => |cx, call| compare(cx, call, Code::less);
    /// Whether the first number is no greater.
    bool "(<= a=int b=int)" => |cx, call| compare(cx, call, Code::at_most);
    /// Whether the first number is greater.
    bool "(> a=int b=int)" => |cx, call| compare(cx, call, Code::greater);
    /// Whether the first number is no less.
    bool "(>= a=int b=int)" => |cx, call| compare(cx, call, Code::at_least);
    /// Whether both hold.
    bool "(and a=bool b=bool)" => |cx, call| compare(cx, call, Code::and);
    /// Whether all hold.
    bool "(and {bool})" => |cx, call| Ok(all(cx.each_arg(call, "bool")?));
    /// Whether either holds.
    bool "(or a=bool b=bool)" => |cx, call| compare(cx, call, Code::or);
    /// Whether any holds.
    bool "(or {bool})" => |cx, call| Ok(any(cx.each_arg(call, "bool")?));
    /// Whether just one of the two holds.
    bool "(xor a=bool b=bool)" => |cx, call| compare(cx, call, Code::differs);
    /// The opposite.
    bool "(not bool)" => |cx, call| Ok(!cx.arg(call, "bool")?);
    /// One truth or another, which is false unless given.
    bool "(if bool yes=bool [no=bool])" => |cx, call| {
        Ok(choose(cx.arg(call, "bool")?, cx.arg(call, "yes")?, cx.arg_or(call, "no", false)?))
    };
    /// Whether a number is not 0.
    bool "(toBool int)" => |cx, call| Ok(cx.arg(call, "int")?.differs(0));
    /// Whether a number is even.
    bool "(is Even int)" => |cx, call| Ok((cx.arg(call, "int")? % 2).equals(0));
    /// Whether a number is odd.
    bool "(is Odd int)" => |cx, call| Ok((cx.arg(call, "int")? % 2).differs(0));
    /// Whether a site, or every one of several, is in a region or an array.
    bool "(is In [sites=int|{int}] among=region|array)" [InRegion] => is_in;
    /// Whether a condition holds for each `(site)` of a region.
    bool "(all Sites region if:bool)" => |cx, call| {
        let sites = cx.region(call.required("region")?)?.series(cx)?;
        Ok(!cx.any_of(sites, |cx, site| Ok(!cx.with_site(&site, |cx| cx.arg(call, "if"))?))?)
    };
    /// Whether a condition holds for each `(value)` of an array.
    bool "(all Values array if:bool)" => |cx, call| {
        let values = cx.series(call.required("array")?)?;
        let fails = |cx: &mut Lower, value| Ok(!cx.with(|scope| scope.value = value, |cx| cx.arg(call, "if"))?);
        Ok(!cx.any_of(values, fails)?)
    };
}

fn compare(cx: &mut Lower, call: &Call, test: fn(Code, Code) -> Code) -> Result<Code> {
    Ok(test(cx.arg(call, "a")?, cx.arg(call, "b")?))
}

fn same_regions(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (a, b) = (cx.region(call.required("a")?)?, cx.region(call.required("b")?)?);
    Ok(a.clone().without(b.clone()).is_empty(cx)?.and(b.without(a).is_empty(cx)?))
}

fn is_in(cx: &mut Lower, call: &Call) -> Result<Code> {
    let among = call.required("among")?;
    let sites = if call.arg("sites").is_some() {
        cx.each_arg(call, "sites")?
    } else {
        vec![cx.scope.to.clone()]
    };
    let tests = sites.into_iter().map(|site| {
        if among.call().is_some_and(|among| among.declaration.yields == "array") {
            let values = cx.series(among)?;
            cx.series_has(values, site)
        } else {
            cx.region(among)?.contains(cx, site)
        }
    });
    Ok(all(tests.collect::<Result<Vec<_>>>()?))
}
