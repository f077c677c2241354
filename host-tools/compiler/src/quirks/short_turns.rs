//! `FRR` and `FRRR` turn no further than `FR`.
//!
//! The same holds to the left, and behind.

/// The relative direction that `word` comes to.
pub(crate) fn shorten(word: &str) -> &str {
    match word {
        "FRR" | "FRRR" => "FR",
        "FLL" | "FLLL" => "FL",
        "BRR" | "BRRR" => "BR",
        "BLL" | "BLLL" => "BL",
        other => other,
    }
}
