//! Which games an atlas shows.

use std::collections::BTreeSet;

use pocketlud_catalog::Info;
use pocketlud_language::did_you_mean;

use crate::{Error, Known, Relatives, Specimen};

/// Which games an atlas shows. By default it is all the known games.
#[derive(Clone, Copy, Default)]
pub struct Selection<'a> {
    /// The games to choose from, in place of the known ones.
    pub games: &'a [Specimen],
    /// How many of the nearest known games join each of those.
    pub relatives: usize,
    /// A game must be in one of these classes, if there are any.
    pub families: &'a [String],
    /// A game must use all of these ludemes.
    pub ludemes: &'a [String],
}

impl<'a> Selection<'a> {
    /// At least one game, and words for what they have in common.
    pub(super) fn pick(&self, known: &'a Known) -> Result<(String, Vec<&'a Specimen>), Error> {
        let (mut subject, mut games) = self.pool(known);
        let classes = |game: &Specimen| {
            Vec::from_iter(Info::read(&game.description).classes().map(str::to_lowercase))
        };
        if !self.families.is_empty() {
            let families = Vec::from_iter(self.families.iter().map(|it| it.to_lowercase()));
            let all = BTreeSet::from_iter(games.iter().flat_map(|game| classes(game)));
            if let Some(family) = families.iter().find(|family| !all.contains(*family)) {
                let all = Vec::from_iter(all).join(", ");
                let help = format!("\nhelp: the families are {all}");
                return Err(Error::NoGame(format!("is of the family `{family}`{help}")));
            }
            games.retain(|game| classes(game).iter().any(|class| families.contains(class)));
            subject += &format!(" of the family {}", families.join(" or "));
        }
        for (index, word) in self.ludemes.iter().enumerate() {
            let all = BTreeSet::from_iter(games.iter().flat_map(|game| &game.ludemes));
            let meant = meant_by(word, &all)?;
            games.retain(|game| meant.iter().any(|&ludeme| game.ludemes.contains(ludeme)));
            let meant = Vec::from_iter(meant.iter().map(|ludeme| format!("({ludeme})")));
            let link = if index == 0 { "that use" } else { "and" };
            subject += &format!(" {link} {}", meant.join(" or "));
        }
        Ok((subject, games))
    }

    fn pool(&self, known: &'a Known) -> (String, Vec<&'a Specimen>) {
        if self.games.is_empty() {
            return ("games".to_owned(), known.games().iter().collect());
        }
        let relatives = self.games.iter().filter(|_| self.relatives > 0).flat_map(|game| {
            let nearest = Relatives::of(game, known, self.relatives).nearest;
            known.games().iter().filter(move |other| nearest.iter().any(|it| it.name == other.name))
        });
        let mut games = Vec::<&Specimen>::new();
        for game in self.games.iter().chain(relatives) {
            if !games.iter().any(|other| other.name == game.name && other.is(game)) {
                games.push(game);
            }
        }
        let names = Vec::from_iter(self.games.iter().map(Specimen::name));
        let subject = match self.relatives {
            0 => "the named games".to_owned(),
            _ => format!("games like {}", names.join(" or ")),
        };
        (subject, games)
    }
}

/// `is Line` means that ludeme, and `hop` both `hop` and `move Hop`.
fn meant_by<'a>(word: &str, ludemes: &BTreeSet<&'a String>) -> Result<Vec<&'a String>, Error> {
    let word = Vec::from_iter(word.trim_matches(['(', ')', ' ']).split_whitespace()).join(" ");
    let is_meant = |ludeme: &&String| {
        ludeme.split(' ').chain([ludeme.as_str()]).any(|part| part.eq_ignore_ascii_case(&word))
    };
    let meant = Vec::from_iter(ludemes.iter().copied().filter(is_meant));
    if meant.is_empty() {
        let help = did_you_mean(&word, ludemes.iter().map(|ludeme| ludeme.as_str()));
        let help = help.unwrap_or_else(|| "`pocketlud grammar` lists the ludemes".to_owned());
        return Err(Error::NoGame(format!("uses the ludeme `{word}`\nhelp: {help}")));
    }
    Ok(meant)
}
