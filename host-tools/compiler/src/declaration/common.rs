//! The parameters that mean the same in every ludeme, and so are read for all of them at once.

#![allow(clippy::disallowed_methods, reason = "these are not of any one signature")]

use pocketlud_geometry::SiteType;
use pocketlud_language::{Call, Term};

/// What is done after each of its moves.
pub(crate) fn consequence(call: &Call) -> Option<&Call> {
    call.call("then")
}

/// The moves of a `(then ...)`.
pub(crate) fn effects_of(then: &Call) -> Option<&Term> {
    then.arg("moves")
}

/// The type of site that it names without a label.
pub(crate) fn site_type(call: &Call) -> Option<SiteType> {
    call.word("siteType").and_then(SiteType::from_word)
}

/// The type of site that it is about, if it says.
pub(crate) fn own_site_type(call: &Call) -> Option<SiteType> {
    site_type(call).or(call.word("on").and_then(SiteType::from_word))
}

/// The types of site at which its moves start and end, which are `default` unless it says.
pub(crate) fn site_types(call: &Call, default: SiteType) -> [SiteType; 2] {
    let part = |name| call.call(name).filter(|part| part.declaration.yields == name);
    let of_part = part("from").or(part("to")).and_then(site_type);
    let start = own_site_type(call).or(of_part).unwrap_or(default);
    match part("to").filter(|to| to.arg("sites").is_some() && part("from").is_some()) {
        Some(to) => [start, site_type(to).unwrap_or(default)],
        None => [start; 2],
    }
}

/// Whether it works out sites to go to, or to pass.
pub(crate) fn has_targets(call: &Call) -> bool {
    call.call("to").or(call.call("between")).is_some()
}
