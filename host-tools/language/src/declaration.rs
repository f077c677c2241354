//! How a ludeme is declared: once, with its signature, doc, example and concepts.
//!
//! A signature is written as the ludeme is used, with types in place of arguments:
//!
//! | In a signature | Takes | Its name in [`Call::arg`](crate::Call::arg) |
//! | --- | --- | --- |
//! | `Step` | that word; right after the head, it is part of the ludeme's name | |
//! | `region` | a value of that type | `region` |
//! | `first=int` | a value of that type | `first` |
//! | `at:int` | a labelled value | `at` |
//! | `who=int\|role`, `side=Top\|Bottom` | any one of these types or words | `who`, `side` |
//! | `{int}`, `{{int}}` | a list in braces, perhaps empty | `int` |
//! | `[then]`, `[at:int]` | the same, or nothing | `then`, `at` |
//!
//! The types `integer`, `decimal` (which takes an integer too) and `string`
//! are literals. Any other type takes the ludemes that yield it, and whatever
//! its [`Alias`] lists.

use pocketlud_engine::Concept;

use crate::signature::name_of;

/// What the language knows of one ludeme.
#[derive(Debug, PartialEq, Eq)]
pub struct Declaration {
    /// The type of the ludeme's value.
    pub yields: &'static str,
    /// Its name and parameters, such as `(is Empty [siteType] site=int)`.
    pub signature: &'static str,
    /// One line that says what it does.
    pub doc: &'static str,
    /// The rest of its doc: a use of it, in backquotes.
    pub quoted_example: &'static str,
    /// The concepts of a game that uses it.
    pub concepts: &'static [Concept],
}

impl Declaration {
    /// Its head and leading words, such as `is Empty`.
    pub fn name(&self) -> &'static str {
        name_of(self.signature)
    }

    /// A use of it.
    pub fn example(&self) -> &'static str {
        self.quoted_example.trim().trim_matches('`')
    }
}

/// A declaration beside the code that gives the ludeme its meaning.
#[derive(Debug)]
pub struct Ludeme<Meaning> {
    /// What the language knows of it.
    pub declaration: Declaration,
    /// What a later stage does with it.
    pub meaning: Meaning,
}

/// Values that a type takes beside the ludemes that yield it.
#[derive(Debug)]
pub struct Alias {
    /// The type, such as `bool`.
    pub name: &'static str,
    /// Types, lists and words, such as `True|False`.
    pub takes: &'static str,
}

/// Declares a table of ludemes.
///
/// ```
/// use pocketlud_language::{Call, ludemes};
///
/// fn three(_: &Call) -> i32 {
///     3
/// }
///
/// ludemes! {
///     static LUDEMES: fn(&Call) -> i32;
///
///     /// The number of pieces in a mill.
///     /// `(is Line (mill Length))`
///     int "(mill Length)" [Line] => three;
/// }
/// assert_eq!(LUDEMES[0].declaration.yields, "int");
/// ```
#[macro_export]
macro_rules! ludemes {
    (
        $visibility:vis static $table:ident: $type:ty;
        $(
            #[doc = $doc:literal]
            $(#[doc = $example:literal])*
            $yields:ident $signature:literal $([$($concept:ident),*])? => $meaning:expr;
        )*
    ) => {
        $visibility static $table: &[$crate::Ludeme<$type>] = &[$(
            $crate::Ludeme {
                declaration: $crate::Declaration {
                    yields: stringify!($yields),
                    signature: $signature,
                    doc: $doc.trim_ascii(),
                    quoted_example: concat!($($example),*),
                    concepts: &[$($($crate::Concept::$concept),*)?],
                },
                meaning: $meaning,
            },
        )*];
    };
}
