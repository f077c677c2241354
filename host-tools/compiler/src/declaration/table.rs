//! The `ludemes!` macro, and the tables that it makes.

use pocketlud_language::{Call, Declaration};

use super::needs::Need;

/// Lists what one use of a ludeme needs.
pub(crate) type NeedsOf = for<'a> fn(&'a Call, &mut Vec<Need<'a>>);

/// One way to write a ludeme.
pub(crate) struct Form {
    pub declaration: Declaration,
    pub needs: Option<NeedsOf>,
}

/// Forms that have one meaning. A part, which only holds arguments for another ludeme, has none.
pub(crate) struct Ludeme<Meaning> {
    pub forms: &'static [Form],
    pub meaning: Option<Meaning>,
}

/// Declares a table of ludemes. `docs/compiler.md` has examples.
///
/// | A ludeme has, in order | Written |
/// | --- | --- |
/// | one or more forms, each with a doc, | `/// What it does.` |
/// | an example, | ``/// `(row of:(to))` `` |
/// | the type that it gives and its signature, | `int "(row [siteType] of:int)"` |
/// | perhaps concepts, | `[Hand, Dice]` |
/// | and perhaps [needs](Need) | `needs [Stacks]` or `needs \|top\| [Stacks if top.is_some()]` |
/// | perhaps a struct of its arguments | `as RowArgs { span, of }` |
/// | a meaning, unless it is a part | `=> row` for a function of that struct, or `=> \|cx, of\| ...` |
///
/// The names in a struct or between bars are those of the signature's parameters. Their types
/// follow from it, as [`arguments`](super::arguments) says, and any other name does not compile.
macro_rules! ludemes {
    (
        $visibility:vis static $table:ident: $type:ty;
        $(
            $(
                #[doc = $doc:literal]
                $(#[doc = $example:literal])*
                $yields:ident $signature:literal $([$($concept:ident),*])?
                $(needs $(|$($asked:ident $(: $asked_as:ident)?),*|)? [$($needs:tt)*])?
            )+
            $(as $name:ident $fields:tt)?
            $(=> $($function:ident)? $(|$cx:tt $(, $arg:ident $(: $view:ident)?)*| $body:expr)?)?;
        )*
    ) => {
        $($crate::declaration::arguments_struct!([$($signature),+] $($name $fields)?);)*

        $visibility static $table: &[$crate::declaration::Ludeme<$type>] = &[$(
            $crate::declaration::Ludeme {
                forms: &[$($crate::declaration::Form {
                    declaration: pocketlud_language::Declaration {
                        yields: stringify!($yields),
                        signature: $signature,
                        doc: $doc.trim_ascii(),
                        quoted_example: concat!($($example),*),
                        concepts: &[$($(pocketlud_language::Concept::$concept),*)?],
                    },
                    needs: $crate::declaration::needs_of!(
                        [$signature] $([$($($asked $(: $asked_as)?),*)?] $($needs)*)?
                    ),
                }),+],
                meaning: $crate::declaration::meaning!(
                    $type, [$($yields)+] [$($signature),+] [$($name)?]
                    $($($function)? $(|$cx| [$($arg $(: $view)?),*] $body)?)?
                ),
            },
        )*];
    };
}

/// Declares the struct of a ludeme's arguments, if it has one.
macro_rules! arguments_struct {
    ($signatures:tt) => {};
    ($signatures:tt $name:ident { $($field:ident $(: $view:ident)?),* $(,)? }) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name<'a> {
            $(pub $field: $crate::declaration::arguments::Type<'a, {
                $crate::declaration::arguments::kind(
                    &$signatures, stringify!($field), stringify!($($view)?),
                )
            }>,)*
            call_lifetime: std::marker::PhantomData<&'a ()>,
        }

        #[allow(dead_code, reason = "few ludemes need every way to be read")]
        impl<'a> $name<'a> {
            /// The arguments of `call`, if it is this ludeme.
            pub(crate) fn of(call: &'a pocketlud_language::Call) -> Option<Self> {
                $signatures.contains(&call.declaration.signature).then(|| Self::read(call))
            }

            /// The arguments of `call`, which is this ludeme.
            pub(crate) fn read(call: &'a pocketlud_language::Call) -> Self {
                Self::read_optional(Some(call))
            }

            /// The same, where all are optional and the ludeme may be left out.
            pub(crate) fn read_optional(call: Option<&'a pocketlud_language::Call>) -> Self {
                Self {
                    $($field: $crate::declaration::arguments::Argument::read(call, stringify!($field)),)*
                    call_lifetime: std::marker::PhantomData,
                }
            }
        }
    };
}

/// Makes a variable of each named argument of `call`.
macro_rules! bind_arguments {
    ($call:ident $signatures:tt [$($name:ident $(: $view:ident)?),*]) => {$(
        let $name: $crate::declaration::arguments::Type<'_, {
            $crate::declaration::arguments::kind(&$signatures, stringify!($name), stringify!($($view)?))
        }> = $crate::declaration::arguments::Argument::read(Some($call), stringify!($name));
    )*};
}

/// The meaning of a ludeme, of the kind that suits the type that it gives.
macro_rules! meaning {
    ($type:ty, $yields:tt $signatures:tt $name:tt) => {
        None
    };
    ($type:ty, $yields:tt $signatures:tt [$name:ident] $function:ident) => {
        $crate::declaration::meaning!(@ $type, $yields |cx, call| $function(cx, &$name::read(call)))
    };
    ($type:ty, $yields:tt $signatures:tt [] |$cx:tt| $args:tt $body:expr) => {
        $crate::declaration::meaning!(@ $type, $yields |$cx, _call| {
            $crate::declaration::bind_arguments!(_call $signatures $args);
            $body
        })
    };
    (@ $type:ty, [$(region)+] $lower:expr) => {
        Some(<$type>::Region($lower))
    };
    (@ $type:ty, [$(direction)+] $lower:expr) => {
        Some(<$type>::Directions($lower))
    };
    (@ $type:ty, $yields:tt $lower:expr) => {
        Some(<$type>::Code($lower))
    };
}

/// The function that lists the needs of a form, if it has any.
macro_rules! needs_of {
    ($signature:tt) => {
        None
    };
    ($signature:tt $args:tt $($need:ident $(($($value:expr),*))? $(if $holds:expr)?),* $(,)?) => {
        Some(|_call, needs| {
            $crate::declaration::bind_arguments!(_call $signature $args);
            $($(if $holds)? {
                needs.push($crate::declaration::need!($need $($($value),*)?));
            })*
        })
    };
}

/// A feature, or a need with values.
macro_rules! need {
    ($feature:ident) => {
        $crate::declaration::Need::Feature($crate::declaration::Feature::$feature)
    };
    ($need:ident $($value:expr),+) => {
        $crate::declaration::Need::$need($($value),+)
    };
}

pub(crate) use {arguments_struct, bind_arguments, ludemes, meaning, need, needs_of};
