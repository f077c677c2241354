//! How a ludeme is declared: once, with its signature, doc, concepts, needs and meaning.

pub(crate) mod arguments;
pub(crate) mod common;
mod index;
mod needs;
mod table;

pub(crate) use arguments::required;
pub(crate) use index::{Index, NeedsIndex};
pub(crate) use needs::{Feature, Match, Need, Noun, Repeats};
pub(crate) use table::{
    Form, Ludeme, arguments_struct, bind_arguments, ludemes, meaning, need, needs_of,
};
