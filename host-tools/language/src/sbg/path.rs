//! A piece's regular expression.

use std::fmt;

/// What a step may land on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    Empty,
    Enemy,
    Friend,
}

/// A set of words of steps.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Path {
    /// So many columns and rows on, to any of these contents. A file gives just one.
    Step([i32; 2], Vec<Content>),
    Either(Vec<Path>),
    /// With no parts, it stays where it is.
    Chain(Vec<Path>),
    Star(Box<Path>),
    Power(Box<Path>, i32),
}

impl Path {
    /// The text of a `path` ludeme.
    pub fn ludeme(&self) -> String {
        let joined = |head: &str, mut parts: Vec<String>| match parts.len() {
            1 => parts.remove(0),
            _ => format!("({head} {{{}}})", parts.join(" ")),
        };
        match self {
            Self::Step([dx, dy], contents) => {
                let step = |content| format!("(onto {content:?} {dx} {dy})");
                joined("either", contents.iter().map(step).collect())
            }
            Self::Either(parts) => joined("either", parts.iter().map(Self::ludeme).collect()),
            Self::Chain(parts) => joined("chain", parts.iter().map(Self::ludeme).collect()),
            Self::Star(inner) => format!("(onwards {})", inner.ludeme()),
            Self::Power(inner, times) => format!("(times {times} {})", inner.ludeme()),
        }
    }
}

/// In the notation of a file, but that a step may have several letters.
impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let atom = |path: &Self| match path {
            Self::Step(..) | Self::Either(_) => path.to_string(),
            _ => format!("({path})"),
        };
        match self {
            Self::Step([dx, dy], contents) => {
                let letters = contents.iter().map(|&content| ['e', 'p', 'w'][content as usize]);
                write!(formatter, "({dx},{dy},{})", String::from_iter(letters))
            }
            Self::Either(parts) => {
                let parts = Vec::from_iter(parts.iter().map(Self::to_string));
                write!(formatter, "({})", parts.join(" + "))
            }
            Self::Chain(parts) if parts.is_empty() => formatter.write_str("()"),
            Self::Chain(parts) => parts.iter().try_for_each(|part| part.fmt(formatter)),
            Self::Star(inner) => write!(formatter, "{}^*", atom(inner)),
            Self::Power(inner, times) => write!(formatter, "{}^{times}", atom(inner)),
        }
    }
}
