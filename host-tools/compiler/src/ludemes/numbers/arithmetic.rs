//! Arithmetic on whole numbers.

use pocketlud_ir::Arithmetic::{
    self, Add, Divide, Maximum, Minimum, Multiply, Remainder, Subtract,
};
use pocketlud_ir::{Code, OFF, choose};
use pocketlud_language::{Result, Term};

use crate::declaration::ludemes;
use crate::lower::{Lower, Meaning, give, series};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The sum of two numbers.
    int "(+ a=int b=int)" => |cx, a, b| binary(cx, a, b, Add);
    /// The sum of many numbers.
    int "(+ values={int}|array)" => |cx, values: Term| fold(cx, values, Add, 0);
    /// The difference of two numbers.
    int "(- a=int b=int)" => |cx, a, b| binary(cx, a, b, Subtract);
    /// The negative of a number.
    int "(- int)" => |cx, int| Ok(Code::from(0) - cx.code(int)?);
    /// The product of two numbers.
    int "(* a=int b=int)" => |cx, a, b| binary(cx, a, b, Multiply);
    /// The product of many numbers.
    int "(* values={int}|array)" => |cx, values: Term| fold(cx, values, Multiply, 1);
    /// The quotient, rounded toward zero.
    int "(/ a=int b=int)" => |cx, a, b| binary(cx, a, b, Divide);
    /// The remainder.
    int "(% a=int b=int)" => |cx, a, b| binary(cx, a, b, Remainder);
    /// A number to a power.
    int "(^ a=int b=int)" => |cx, a, b| power(cx, a, b);
    /// Another name for `+`.
    int "(add a=int b=int)" => |cx, a, b| binary(cx, a, b, Add);
    /// Another name for `-`.
    int "(sub a=int b=int)" => |cx, a, b| binary(cx, a, b, Subtract);
    /// Another name for `*`.
    int "(mul a=int b=int)" => |cx, a, b| binary(cx, a, b, Multiply);
    /// Another name for `*` of many numbers.
    int "(mul values={int}|array)" => |cx, values: Term| fold(cx, values, Multiply, 1);
    /// Another name for `/`.
    int "(div a=int b=int)" => |cx, a, b| binary(cx, a, b, Divide);
    /// Another name for `%`.
    int "(mod a=int b=int)" => |cx, a, b| binary(cx, a, b, Remainder);
    /// Another name for `^`.
    int "(pow a=int b=int)" => |cx, a, b| power(cx, a, b);
    /// The lesser of two numbers.
    int "(min a=int b=int)" => |cx, a, b| binary(cx, a, b, Minimum);
    /// The least of many numbers, or -1 if there are none.
    int "(min array)" => |cx, array| extreme(cx, array, Minimum, i32::MAX);
    /// The greater of two numbers.
    int "(max a=int b=int)" => |cx, a, b| binary(cx, a, b, Maximum);
    /// The greatest of many numbers, or -1 if there are none.
    int "(max array)" => |cx, array| extreme(cx, array, Maximum, i32::MIN);
    /// A number without its sign.
    int "(abs int)" => |cx, int| {
        let value = cx.code(int)?;
        cx.bind(value, |_, value| Ok((Code::from(0) - &value).arithmetic(Maximum, value)))
    };
    /// One number or another.
    int "(if bool yes=int no=int)" => |cx, bool, yes, no| {
        Ok(choose(cx.code(bool)?, cx.code(yes)?, cx.code(no)?))
    };
    /// 1 for true and 0 for false.
    int "(toInt bool)" => |cx, bool| cx.code(bool);
}

fn binary(cx: &mut Lower, a: &Term, b: &Term, operation: Arithmetic) -> Result<Code> {
    Ok(cx.code(a)?.arithmetic(operation, cx.code(b)?))
}

fn fold(cx: &mut Lower, values: &Term, operation: Arithmetic, first: i32) -> Result<Code> {
    const LONGEST_CHAIN: usize = 16;
    if values.call().is_none() && values.items().len() <= LONGEST_CHAIN {
        let values = cx.codes(values.items())?.into_iter();
        return Ok(
            values.fold(first.into(), |total: Code, value| total.arithmetic(operation, value))
        );
    }
    let series = cx.series(values)?;
    fold_series(cx, series, operation, first)
}

fn fold_series(cx: &mut Lower, series: Code, operation: Arithmetic, first: i32) -> Result<Code> {
    if let Some(values) = series::fixed(&series) {
        return Ok(values
            .into_iter()
            .fold(first.into(), |total: Code, value| total.arithmetic(operation, value)));
    }
    cx.accumulate(first, |cx, total| {
        series::each(cx, series, |_, value| Ok(total.set(total.get().arithmetic(operation, value))))
    })
}

fn extreme(cx: &mut Lower, array: &Term, operation: Arithmetic, none: i32) -> Result<Code> {
    let series = cx.series(array)?;
    let extreme = fold_series(cx, series, operation, none)?;
    cx.bind(extreme, |_, extreme| Ok(choose(extreme.clone().equals(none), OFF, extreme)))
}

fn power(cx: &mut Lower, a: &Term, b: &Term) -> Result<Code> {
    let (base, exponent) = (cx.code(a)?, cx.code(b)?);
    if let (Some(base), Some(exponent)) = (base.constant(), exponent.constant()) {
        return Ok((f64::from(base).powi(exponent) as i32).into());
    }
    cx.bind(base, |cx, base| {
        cx.bind(exponent, |cx, exponent| {
            let rounds = series::counting(cx, 0, &exponent);
            let factors = series::each(cx, rounds, |_, _| Ok(give(&base)))?;
            let is_fraction = exponent.less(0).and(base.differs(1));
            Ok(choose(is_fraction, 0, fold_series(cx, factors, Multiply, 1)?))
        })
    })
}
