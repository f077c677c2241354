//! How games are related: by the distance between their ludeme trees, and by their concepts.

mod aim;
mod ancestry;
mod blend;
mod edit;
mod family;
pub(crate) mod genome;
mod influence;
mod known;
mod link;
mod pictures;
mod profile;
mod relatives;
mod report;
mod revival;
mod specimen;

pub use self::blend::Conjecture;
pub use self::family::{Ancestor, FamilyTree, Trait};
pub use self::influence::Influence;
pub use self::known::Known;
pub use self::link::MissingLink;
pub(crate) use self::profile::Profile;
pub use self::relatives::{Relative, Relatives};
pub use self::revival::Revival;
pub use self::specimen::Specimen;
pub(crate) use self::specimen::descendants;

/// The share of a distance that is the edit distance. The rest is the want of kinship.
const EDIT_SHARE: f64 = 0.125;

fn distance(edit_distance: f64, kinship: f64) -> f64 {
    EDIT_SHARE * edit_distance + (1.0 - EDIT_SHARE) * (1.0 - kinship).max(0.0)
}
