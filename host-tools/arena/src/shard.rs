//! Dividing the games among machines.

use std::fmt;
use std::str::FromStr;

use crate::{Error, seed};

/// One of several parts of the games, written `I/N` with `I` from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// Whether the game of this name is in it. That does not depend on the other games.
    pub fn holds(self, game: &str) -> bool {
        seed::of_name(0, game) % self.count + 1 == self.number
    }

    /// The file of its results.
    pub fn file_name(self) -> String {
        format!("results-{}-of-{}.csv", self.number, self.count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = || {
            let (number, count) = text.split_once('/')?;
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        };
        read().filter(|shard| (1..=shard.count).contains(&shard.number)).ok_or(Error::UnknownShard)
    }
}
