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
    /// `(+ (score Mover) 1)`
    int "(+ a=int b=int)" => |cx, a, b| binary(cx, a, b, Add);
    /// The sum of many numbers.
    /// `(+ {(count at:0) (count at:1) (count at:2)})`
    int "(+ values={int}|array)" => |cx, values: Term| fold(cx, values, Add, 0);
    /// The difference of two numbers.
    /// `(- (score P1) (score P2))`
    int "(- a=int b=int)" => |cx, a, b| binary(cx, a, b, Subtract);
    /// The negative of a number.
    /// `(addScore Mover (- (count at:(to))))`
    int "(- int)" => |cx, int| Ok(Code::from(0) - cx.code(int)?);
    /// The product of two numbers.
    /// `(* 2 (pips))`
    int "(* a=int b=int)" => |cx, a, b| binary(cx, a, b, Multiply);
    /// The product of many numbers.
    /// `(* (sizes Group Mover))`
    int "(* values={int}|array)" => |cx, values: Term| fold(cx, values, Multiply, 1);
    /// The quotient, rounded toward zero.
    /// `(/ (count at:(from)) 2)`
    int "(/ a=int b=int)" => |cx, a, b| binary(cx, a, b, Divide);
    /// The remainder.
    /// `(% (count Moves) 3)`
    int "(% a=int b=int)" => |cx, a, b| binary(cx, a, b, Remainder);
    /// A number to a power.
    /// `(^ 2 (count Pips))`
    int "(^ a=int b=int)" => |cx, a, b| power(cx, a, b);
    /// Another name for `+`.
    /// `(add (score Mover) 1)`
    int "(add a=int b=int)" => |cx, a, b| binary(cx, a, b, Add);
    /// Another name for `-`.
    /// `(sub (score P1) (score P2))`
    int "(sub a=int b=int)" => |cx, a, b| binary(cx, a, b, Subtract);
    /// Another name for `*`.
    /// `(mul 2 (pips))`
    int "(mul a=int b=int)" => |cx, a, b| binary(cx, a, b, Multiply);
    /// Another name for `*` of many numbers.
    /// `(mul (sizes Group Mover))`
    int "(mul values={int}|array)" => |cx, values: Term| fold(cx, values, Multiply, 1);
    /// Another name for `/`.
    /// `(div (count at:(from)) 2)`
    int "(div a=int b=int)" => |cx, a, b| binary(cx, a, b, Divide);
    /// Another name for `%`.
    /// `(mod (count Moves) 3)`
    int "(mod a=int b=int)" => |cx, a, b| binary(cx, a, b, Remainder);
    /// Another name for `^`.
    /// `(pow 2 (count Pips))`
    int "(pow a=int b=int)" => |cx, a, b| power(cx, a, b);
    /// The lesser of two numbers.
    /// `(min (count at:(from)) 3)`
    int "(min a=int b=int)" => |cx, a, b| binary(cx, a, b, Minimum);
    /// The least of many numbers, or -1 if there are none.
    /// `(min (sizes Group Mover))`
    int "(min array)" => |cx, array| extreme(cx, array, Minimum, i32::MAX);
    /// The greater of two numbers.
    /// `(max (score P1) (score P2))`
    int "(max a=int b=int)" => |cx, a, b| binary(cx, a, b, Maximum);
    /// The greatest of many numbers, or -1 if there are none.
    /// `(max (sizes Group Mover))`
    int "(max array)" => |cx, array| extreme(cx, array, Maximum, i32::MIN);
    /// A number without its sign.
    /// `(abs (- (row of:(from)) (row of:(to))))`
    int "(abs int)" => |cx, int| {
        let value = cx.code(int)?;
        cx.bind(value, |_, value| Ok((Code::from(0) - &value).arithmetic(Maximum, value)))
    };
    /// One number or another.
    /// `(addScore Mover (if (is In (to) (sites Corners)) 2 1))`
    int "(if bool yes=int no=int)" => |cx, bool, yes, no| {
        Ok(choose(cx.code(bool)?, cx.code(yes)?, cx.code(no)?))
    };
    /// 1 for true and 0 for false.
    /// `(addScore Mover (toInt (is Line 3)))`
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
