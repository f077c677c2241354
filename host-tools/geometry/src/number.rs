//! The arithmetic of sizes (`dim`) and of lengths and angles (`float`).

use pocketlud_language::{Call, Error, Result, Term, Value, ludemes};

use crate::calls::meaning;

ludemes! {
    pub(crate) static DIMS: fn(&[i32]) -> Option<i32>;

    /// The sum of two sizes.
    /// `(square (+ 8 1))`
    dim "(+ a=dim b=dim)" => |n| n[0].checked_add(n[1]);
    /// The sum of a list of sizes.
    /// `(square (+ {3 3 2}))`
    dim "(+ {dim})" => |n| n.iter().copied().try_fold(0, i32::checked_add);
    /// The difference of two sizes.
    /// `(square (- 9 1))`
    dim "(- a=dim b=dim)" => |n| n[0].checked_sub(n[1]);
    /// The product of two sizes.
    /// `(square (* 2 4))`
    dim "(* a=dim b=dim)" => |n| n[0].checked_mul(n[1]);
    /// The product of a list of sizes.
    /// `(square (* {2 2 2}))`
    dim "(* {dim})" => |n| n.iter().copied().try_fold(1, i32::checked_mul);
    /// The quotient of two sizes, rounded towards zero.
    /// `(square (/ 16 2))`
    dim "(/ a=dim b=dim)" => |n| n[0].checked_div(n[1]);
    /// A size raised to a power.
    /// `(square (^ 2 3))`
    dim "(^ a=dim b=dim)" => |n| n[0].checked_pow(n[1].try_into().ok()?);
    /// A size without its sign.
    /// `(square (abs -8))`
    dim "(abs dim)" => |n| n[0].checked_abs();
    /// The smaller of two sizes.
    /// `(square (min 8 6))`
    dim "(min a=dim b=dim)" => |n| Some(n[0].min(n[1]));
    /// The larger of two sizes.
    /// `(square (max 8 6))`
    dim "(max a=dim b=dim)" => |n| Some(n[0].max(n[1]));
}

// The language's numbers have single precision, and its rounding decides which points coincide.
ludemes! {
    pub(crate) static FLOATS: fn(&[f32]) -> f32;

    /// The sum of two numbers.
    /// `(shift (+ 1 0.5) 0 (square 3))`
    float "(+ a=float b=float)" => |x| x[0] + x[1];
    /// The sum of a list of numbers.
    /// `(shift (+ {1 0.5 0.25}) 0 (square 3))`
    float "(+ {float})" => |x| x.iter().sum();
    /// The difference of two numbers.
    /// `(shift (- 2 0.5) 0 (square 3))`
    float "(- a=float b=float)" => |x| x[0] - x[1];
    /// The product of two numbers.
    /// `(scale (* 1.5 2) (square 3))`
    float "(* a=float b=float)" => |x| x[0] * x[1];
    /// The product of a list of numbers.
    /// `(scale (* {1.5 2 0.5}) (square 3))`
    float "(* {float})" => |x| x.iter().product();
    /// The quotient of two numbers.
    /// `(rotate (/ 360 8) (square 3))`
    float "(/ a=float b=float)" => |x| x[0] / x[1];
    /// A number raised to a power.
    /// `(scale (^ 2 0.5) (square 3))`
    float "(^ a=float b=float)" => |x| libm::pow(x[0].into(), x[1].into()) as f32;
    /// A number without its sign.
    /// `(scale (abs -1.5) (square 3))`
    float "(abs float)" => |x| x[0].abs();
    /// The smaller of two numbers.
    /// `(scale (min 1.5 2) (square 3))`
    float "(min a=float b=float)" => |x| x[0].min(x[1]);
    /// The smallest of a list of numbers.
    /// `(scale (min {1 1.5 2}) (square 3))`
    float "(min {float})" => |x| x.iter().copied().fold(f32::INFINITY, f32::min);
    /// The larger of two numbers.
    /// `(scale (max 1.5 2) (square 3))`
    float "(max a=float b=float)" => |x| x[0].max(x[1]);
    /// The largest of a list of numbers.
    /// `(scale (max {1 1.5 2}) (square 3))`
    float "(max {float})" => |x| x.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    /// The square root of a number.
    /// `(scale (sqrt 2) (square 3))`
    float "(sqrt float)" => |x| x[0].sqrt();
    /// The sine of an angle in radians.
    /// `(shift 0 (sin 0.5) (square 3))`
    float "(sin float)" => |x| libm::sin(x[0].into()) as f32;
    /// The cosine of an angle in radians.
    /// `(shift (cos 0.5) 0 (square 3))`
    float "(cos float)" => |x| libm::cos(x[0].into()) as f32;
    /// The tangent of an angle in radians.
    /// `(skew (tan 0.5) (square 3))`
    float "(tan float)" => |x| libm::tan(x[0].into()) as f32;
    /// The number e raised to a power.
    /// `(scale (exp 1) (square 3))`
    float "(exp float)" => |x| libm::exp(x[0].into()) as f32;
    /// The natural logarithm of a number.
    /// `(scale (log 8) (square 3))`
    float "(log float)" => |x| libm::log(x[0].into()) as f32;
    /// The logarithm of a number to base ten.
    /// `(scale (log10 100) (square 3))`
    float "(log10 float)" => |x| libm::log10(x[0].into()) as f32;
}

/// The value of a `dim`.
pub(crate) fn dim(term: &Term) -> Result<i32> {
    match &term.value {
        Value::Integer(number) => Ok(*number),
        Value::Call(call) => meaning(DIMS, call)?(&operands(call, dim)?).ok_or_else(|| {
            Error::invalid(call.span, "this size overflows, divides by zero or is not whole")
        }),
        _ => Err(Error::invalid(term.span, "a whole number is needed here")),
    }
}

/// The value of a `dim` that counts something, of which there must be `least` or more.
pub(crate) fn count(term: &Term, least: i32) -> Result<i32> {
    match dim(term)? {
        count if count >= least => Ok(count),
        count => {
            Err(Error::invalid(term.span, format!("this must be {least} or more, not {count}")))
        }
    }
}

/// The value of a `float` or an `ordinate`.
pub(crate) fn float(term: &Term) -> Result<f64> {
    single(term).map(f64::from)
}

fn single(term: &Term) -> Result<f32> {
    let value = match &term.value {
        Value::Decimal(number) => *number as f32,
        Value::Call(call) if call.declaration.yields == "float" => {
            meaning(FLOATS, call)?(&operands(call, single)?)
        }
        _ => dim(term)? as f32,
    };
    if value.is_finite() {
        Ok(value)
    } else {
        Err(Error::invalid(term.span, "this is not a finite number"))
    }
}

fn operands<T>(call: &Call, value: fn(&Term) -> Result<T>) -> Result<Vec<T>> {
    call.args.iter().flat_map(|(_, term)| term.items()).map(value).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::bind;

    #[test]
    fn sizes_are_whole_and_lengths_are_not() {
        assert_eq!(dim(&bind("(/ 7 2)", "dim")), Ok(3));
        assert_eq!(float(&bind("(/ 7 2)", "float")), Ok(3.5));
        assert_eq!(dim(&bind("(- (^ 2 5) (+ {1 2 (max 3 4)}))", "dim")), Ok(25));
        assert_eq!(float(&bind("(* (sqrt 9) (cos 0))", "float")), Ok(3.0));
    }

    #[test]
    fn arithmetic_without_an_answer_is_refused() {
        for text in ["(/ 1 0)", "(* 100000 100000)", "(^ 2 -1)"] {
            assert!(dim(&bind(text, "dim")).is_err(), "{text}");
        }
        for text in ["(/ 1 0)", "(sqrt -1)", "(log 0)", "(min {})"] {
            assert!(float(&bind(text, "float")).is_err(), "{text}");
        }
    }
}
