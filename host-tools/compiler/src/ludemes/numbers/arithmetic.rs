//! Arithmetic on whole numbers.

use pocketlud_language::{Call, Result, ludemes};

use crate::lower::{Lower, give};
use crate::ludemes::ToCode;
use pocketlud_ir::Arithmetic::{
    self, Add, Divide, Maximum, Minimum, Multiply, Remainder, Subtract,
};
use pocketlud_ir::{Code, OFF, choose};

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// The sum of two numbers.
    int "(+ a=int b=int)" => |cx, call| binary(cx, call, Add);
    /// The sum of many numbers.
    int "(+ values={int}|array)" => |cx, call| fold(cx, call, Add, 0);
    /// The difference of two numbers.
    int "(- a=int b=int)" => |cx, call| binary(cx, call, Subtract);
    /// The negative of a number.
    int "(- int)" => |cx, call| Ok(Code::from(0) - cx.arg(call, "int")?);
    /// The product of two numbers.
    int "(* a=int b=int)" => |cx, call| binary(cx, call, Multiply);
    /// The product of many numbers.
    int "(* values={int}|array)" => |cx, call| fold(cx, call, Multiply, 1);
    /// The quotient, rounded toward zero.
    int "(/ a=int b=int)" => |cx, call| binary(cx, call, Divide);
    /// The remainder.
    int "(% a=int b=int)" => |cx, call| binary(cx, call, Remainder);
    /// A number to a power.
    int "(^ a=int b=int)" => power;
    /// Another name for `+`.
    int "(add a=int b=int)" => |cx, call| binary(cx, call, Add);
    /// Another name for `-`.
    int "(sub a=int b=int)" => |cx, call| binary(cx, call, Subtract);
    /// Another name for `*`.
    int "(mul a=int b=int)" => |cx, call| binary(cx, call, Multiply);
    /// Another name for `*` of many numbers.
    int "(mul values={int}|array)" => |cx, call| fold(cx, call, Multiply, 1);
    /// Another name for `/`.
    int "(div a=int b=int)" => |cx, call| binary(cx, call, Divide);
    /// Another name for `%`.
    int "(mod a=int b=int)" => |cx, call| binary(cx, call, Remainder);
    /// Another name for `^`.
    int "(pow a=int b=int)" => power;
    /// The lesser of two numbers.
    int "(min a=int b=int)" => |cx, call| binary(cx, call, Minimum);
    /// The least of many numbers, or -1 if there are none.
    int "(min array)" => |cx, call| extreme(cx, call, Minimum, i32::MAX);
    /// The greater of two numbers.
    int "(max a=int b=int)" => |cx, call| binary(cx, call, Maximum);
    /// The greatest of many numbers, or -1 if there are none.
    int "(max array)" => |cx, call| extreme(cx, call, Maximum, i32::MIN);
    /// A number without its sign.
    int "(abs int)" => |cx, call| {
        let value = cx.arg(call, "int")?;
        cx.bind(value, |_, value| Ok((Code::from(0) - &value).arithmetic(Maximum, value)))
    };
    /// One number or another.
    int "(if bool yes=int no=int)" => |cx, call| {
        Ok(choose(cx.arg(call, "bool")?, cx.arg(call, "yes")?, cx.arg(call, "no")?))
    };
    /// 1 for true and 0 for false.
    int "(toInt bool)" => |cx, call| cx.arg(call, "bool");
}

fn binary(cx: &mut Lower, call: &Call, operation: Arithmetic) -> Result<Code> {
    Ok(cx.arg(call, "a")?.arithmetic(operation, cx.arg(call, "b")?))
}

fn fold(cx: &mut Lower, call: &Call, operation: Arithmetic, first: i32) -> Result<Code> {
    const LONGEST_CHAIN: usize = 16;
    if call.call("values").is_none() && call.items("values").len() <= LONGEST_CHAIN {
        let values = cx.each_arg(call, "values")?.into_iter();
        return Ok(
            values.fold(first.into(), |total: Code, value| total.arithmetic(operation, value))
        );
    }
    let series = cx.series(call.required("values")?)?;
    fold_series(cx, series, operation, first)
}

fn fold_series(cx: &mut Lower, series: Code, operation: Arithmetic, first: i32) -> Result<Code> {
    if let Some(values) = Lower::fixed_series(&series) {
        return Ok(values
            .into_iter()
            .fold(first.into(), |total: Code, value| total.arithmetic(operation, value)));
    }
    cx.accumulate(first, |cx, total| {
        cx.each(series, |_, value| Ok(total.set(total.get().arithmetic(operation, value))))
    })
}

fn extreme(cx: &mut Lower, call: &Call, operation: Arithmetic, none: i32) -> Result<Code> {
    let series = cx.series(call.required("array")?)?;
    let extreme = fold_series(cx, series, operation, none)?;
    cx.bind(extreme, |_, extreme| Ok(choose(extreme.clone().equals(none), OFF, extreme)))
}

fn power(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (base, exponent) = (cx.arg(call, "a")?, cx.arg(call, "b")?);
    if let (Some(base), Some(exponent)) = (base.constant(), exponent.constant()) {
        return Ok((f64::from(base).powi(exponent) as i32).into());
    }
    cx.bind(base, |cx, base| {
        cx.bind(exponent, |cx, exponent| {
            let rounds = cx.counting(0, &exponent);
            let factors = cx.each(rounds, |_, _| Ok(give(&base)))?;
            let is_fraction = exponent.less(0).and(base.differs(1));
            Ok(choose(is_fraction, 0, fold_series(cx, factors, Multiply, 1)?))
        })
    })
}
