//! Drafts with something in every hole: voted for one by one, or grafted from one lender.

use std::borrow::Cow;

use pocketlud_arena::sort;
use pocketlud_language::{Source, Variant};

use super::candidate::How;
use super::donors::Filling;
use super::graft::Loan;
use super::partial::{Draft, marker};
use super::task::Task;

/// The fillings of one hole that are combined, and the combinations that are kept.
const MAX_FILLINGS: usize = 400;
const MAX_COMBINATIONS: usize = 600;
/// What it adds to a filling's support that it comes from the game that filled the earlier holes.
const SAME_DONOR: f64 = 0.3;

/// One whole description.
#[derive(Clone)]
pub(super) struct Completion<'a> {
    pub draft: &'a Draft,
    /// The holes that were voted for, in the order of the text.
    pub fillings: Vec<(usize, &'a Filling)>,
    /// If it is a graft, its whole text and what it was lent besides.
    pub graft: Option<(String, Vec<Loan>)>,
    pub support: f64,
}

impl<'a> Completion<'a> {
    /// The best supported ways to fill a draft. A hole that is no part of the game has no list.
    pub fn all_of(draft: &'a Draft, fillings: &'a [Option<Vec<Filling>>]) -> Vec<Self> {
        let mut completions = vec![Self { draft, fillings: Vec::new(), graft: None, support: 1.0 }];
        for &hole in &draft.holes {
            let Some(offers) = &fillings[hole] else { continue };
            let longer = completions.iter().flat_map(|start| {
                offers
                    .iter()
                    .take(MAX_FILLINGS)
                    .map(move |filling| (start.support_with(filling), start, filling))
            });
            let mut longer = Vec::from_iter(longer);
            sort::falling(&mut longer, |it| it.0);
            let best =
                longer.into_iter().take(MAX_COMBINATIONS).map(|(support, start, filling)| Self {
                    draft,
                    fillings: [&start.fillings[..], &[(hole, filling)]].concat(),
                    graft: None,
                    support,
                });
            completions = best.collect();
        }
        completions
    }

    /// Rules that one game has together are likely to need each other.
    fn support_with(&self, filling: &Filling) -> f64 {
        let has_one_donor = !self.fillings.is_empty()
            && self.fillings.iter().all(|(_, earlier)| earlier.donors[0] == filling.donors[0]);
        self.support
            * (filling.support
                + if has_one_donor { SAME_DONOR * filling.support.sqrt() } else { 0.0 })
    }

    /// Its text and variant. Votes go into the author's text, each on the line of its hole.
    pub fn source(&self, task: &Task<'_>) -> (Source, Variant) {
        let name = task.partial.source.name();
        if let Some((text, _)) = &self.graft {
            return (Source::new(name, text), Variant::default());
        }
        let mut text = self.draft.text.clone();
        for &hole in self.draft.holes.iter().rev() {
            let filling = self.fillings.iter().find(|filled| filled.0 == hole);
            let at = task.partial.holes[hole].place.start;
            text.replace_range(
                at..at + marker(hole).len(),
                filling.map_or("", |filled| &filled.1.text),
            );
        }
        (Source::new(name, text), task.variant.clone())
    }

    /// All that its holes were given.
    pub fn loans(&self) -> impl Iterator<Item = Cow<'_, Loan>> {
        let voted = self.fillings.iter().map(|&(hole, Filling { text, donors, .. })| {
            Cow::Owned(Loan {
                hole,
                text: text.clone(),
                how: How::Borrowed,
                donors: donors.clone(),
            })
        });
        voted.chain(self.graft.iter().flat_map(|graft| &graft.1).map(Cow::Borrowed))
    }
}
