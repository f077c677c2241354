//! Ludemes that give regions and directions.

pub(crate) mod areas;
pub(crate) mod contents;
pub(crate) mod directions;
pub(crate) mod incidence;
pub(crate) mod nearby;
pub(crate) mod sets;
pub(crate) mod walks;
