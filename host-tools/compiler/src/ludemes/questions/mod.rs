//! Numbers, truths and regions that take moves to work out.

pub(crate) mod distances;
pub(crate) mod lookahead;
