//! The Rust types of a ludeme's arguments, which are worked out from its signature as the compiler
//! is built.
//!
//! | A parameter that takes | Gives |
//! | --- | --- |
//! | `string`, `integer` | `&str`, `i32` |
//! | `siteType` | [`SiteType`] |
//! | `absolute`, `relation`, `compass` | [`Direction`] |
//! | only keywords | `&str` |
//! | `from`, `to`, `between` | a `Part`, which may be absent |
//! | another part, such as `range` | `&Call` |
//! | a list, or one value in its place | `&[Term]`, which is empty if it is left out |
//! | anything else | `&Term` |
//!
//! It is an `Option` of that unless every form of the ludeme requires it. `name: Term` and
//! `name: Items` ask for one of the last two types, whatever it takes.
//!
//! A name is the parameter's in snake case. Three more are the ludeme itself: its `span`, its
//! `call`, and that as an `Option` in `given`.

use pocketlud_geometry::{Direction, SiteType};
use pocketlud_language::{Call, Error, Parameter, Parameters, Result, Span, Term};

/// Reads an argument as this type.
pub(crate) trait Argument<'a> {
    fn read(call: Option<&'a Call>, name: &str) -> Self;
}

/// Stands for the type with the number `KIND`, since a `const fn` cannot give a type.
pub(crate) struct Kind<const KIND: u8>;

pub(crate) trait HasType<'a> {
    type Type;
}

pub(crate) type Type<'a, const KIND: u8> = <Kind<KIND> as HasType<'a>>::Type;

const OPTIONAL: u8 = 0x80;
const ITEMS: u8 = 8;
pub(crate) const PART: u8 = 9;
const SPAN: u8 = 10;

/// Numbers the types that can be optional, and says how each is read from a term.
macro_rules! kinds {
    ($($kind:ident = $number:literal: $type:ty => $read:expr;)*) => {$(
        const $kind: u8 = $number;

        impl<'a> HasType<'a> for Kind<$kind> {
            type Type = $type;
        }

        impl<'a> HasType<'a> for Kind<{ $kind | OPTIONAL }> {
            type Type = Option<$type>;
        }

        impl<'a> Argument<'a> for Option<$type> {
            fn read(call: Option<&'a Call>, name: &str) -> Self {
                $read(call?, name)
            }
        }

        impl<'a> Argument<'a> for $type {
            fn read(call: Option<&'a Call>, name: &str) -> Self {
                <Option<Self>>::read(call, name).expect("binding gives each required argument")
            }
        }
    )*};
}

kinds! {
    TERM = 0: &'a Term => term;
    CALL = 1: &'a Call => |call, name| match name {
        "call" | "given" => Some(call),
        _ => term(call, name)?.call(),
    };
    TEXT = 2: &'a str => |call, name| term(call, name).and_then(|term| term.string().or(term.word()));
    INTEGER = 3: i32 => |call, name| term(call, name)?.integer();
    SITE_TYPE = 4: SiteType => |call, name| SiteType::from_word(term(call, name)?.word()?);
    DIRECTION = 5: Direction => |call, name| Direction::from_word(term(call, name)?.word()?);
}

impl<'a> HasType<'a> for Kind<ITEMS> {
    type Type = &'a [Term];
}

impl<'a> Argument<'a> for &'a [Term] {
    fn read(call: Option<&'a Call>, name: &str) -> Self {
        call.and_then(|call| term(call, name)).map_or(&[], Term::items)
    }
}

impl HasType<'_> for Kind<SPAN> {
    type Type = Span;
}

impl Argument<'_> for Span {
    fn read(call: Option<&Call>, _: &str) -> Self {
        call.map(|call| call.span).unwrap_or_default()
    }
}

fn term<'a>(call: &'a Call, name: &str) -> Option<&'a Term> {
    call.args.iter().find(|(parameter, _)| is_named(parameter, name)).map(|(_, term)| term)
}

/// An argument that its signature lets one leave out, but that is needed after all.
pub(crate) fn required<'a>(term: Option<&'a Term>, name: &str, span: Span) -> Result<&'a Term> {
    term.ok_or_else(|| Error::invalid(span, format!("`{name}` is missing here")))
}

/// The number of the type of the argument `name` of a ludeme with these `signatures`.
///
/// # Panics
///
/// If none has such a parameter. In a type, that is an error at compile time.
pub(crate) const fn kind(mut signatures: &[&'static str], name: &str, view: &str) -> u8 {
    match name.as_bytes() {
        b"span" => return SPAN,
        b"call" => return CALL,
        b"given" => return CALL | OPTIONAL,
        _ => {}
    }
    let (mut found, mut is_optional) = (None, false);
    while let [signature, others @ ..] = signatures {
        if let Some(parameter) = find(signature, name) {
            let own = kind_of(parameter.takes, view);
            assert!(
                !matches!(found, Some(other) if other != own),
                "the forms disagree on its type"
            );
            (found, is_optional) = (Some(own), is_optional || parameter.optional);
        } else {
            is_optional = true;
        }
        signatures = others;
    }
    match found.expect("the signature has no parameter of this name") {
        kind @ (ITEMS | PART) => kind,
        kind if is_optional => kind | OPTIONAL,
        kind => kind,
    }
}

const fn find(signature: &'static str, name: &str) -> Option<Parameter> {
    let mut parameters = Parameters::of(signature);
    while let Some(parameter) = parameters.take_next() {
        if is_named(parameter.name, name) {
            return Some(parameter);
        }
    }
    None
}

const fn kind_of(takes: &str, view: &str) -> u8 {
    match (view.as_bytes(), takes.as_bytes()) {
        (b"Term", _) => TERM,
        (b"Items", _) => ITEMS,
        ([_, ..], _) => panic!("an argument can be asked for as `Term` or as `Items`"),
        (_, b"string" | b"stackOrder" | b"repetition" | [b'A'..=b'Z', ..]) => TEXT,
        (_, b"integer") => INTEGER,
        (_, b"siteType") => SITE_TYPE,
        (_, b"absolute" | b"relation" | b"compass") => DIRECTION,
        (_, b"from" | b"to" | b"between") => PART,
        (_, b"apply" | b"then" | b"piece" | b"range" | b"result" | b"flips") => CALL,
        (_, b"players" | b"equipment" | b"rules" | b"start" | b"play" | b"end") => CALL,
        (_, [b'{', ..] | [.., b'}']) => ITEMS,
        _ => TERM,
    }
}

/// Whether `parameter`, such as `siteType` or `if`, is called `name` in Rust: `site_type` or `r#if`.
const fn is_named(parameter: &str, name: &str) -> bool {
    let (mut parameter, mut name) = (parameter.as_bytes(), name.as_bytes());
    if let [b'r', b'#', keyword @ ..] = name {
        name = keyword;
    }
    loop {
        (parameter, name) = match (parameter, name) {
            ([], []) => return true,
            ([capital, rest @ ..], [b'_', own, others @ ..])
                if *capital == own.to_ascii_uppercase() =>
            {
                (rest, others)
            }
            ([letter, rest @ ..], [own, others @ ..]) if *letter == *own => (rest, others),
            _ => return false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMS: &[&str] = &["(hop Over if:bool [siteType] name=string {int})", "(hop if:bool)"];

    #[test]
    fn a_type_follows_from_all_the_forms() {
        let kinds = ["r#if", "site_type", "name", "int"].map(|name| kind(FORMS, name, ""));
        assert_eq!(kinds, [TERM, SITE_TYPE | OPTIONAL, TEXT | OPTIONAL, ITEMS]);
        assert_eq!(kind(&FORMS[..1], "name", "Term"), TERM);
    }

    #[test]
    #[should_panic = "no parameter of this name"]
    fn a_misspelt_name_is_refused() {
        kind(FORMS, "sitetype", "");
    }

    #[test]
    #[should_panic = "disagree"]
    fn forms_must_agree_on_a_type() {
        kind(&["(a at:int)", "(a at:string)"], "at", "");
    }
}
