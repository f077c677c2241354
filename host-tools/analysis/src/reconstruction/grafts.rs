//! Trying the donors in turn, until enough of them have made a whole game.

use pocketlud_arena::{parallel, sort};
use pocketlud_language::Description;

use super::completion::Completion;
use super::donors::{Donors, Filling};
use super::graft::{Graft, Stock};
use super::layout::{Layouts, is_move};
use super::partial::Draft;
use super::task::Task;
use crate::kinship::Profile;
use crate::tree::Tree;

/// Donors are tried so many at a time, until there are so many grafts for each finalist.
const BATCH: usize = 24;
const GRAFTS: usize = 4;
/// For each donor, so many drafts are tried until one meets the constraints.
const DRAFTS: usize = 3;
/// The odds of a small hole's filling that the lender of the rest does not have.
const FOREIGN: f64 = 0.2;

/// A draft, read for grafting.
struct Scion<'a> {
    draft: &'a Draft,
    game: Tree,
    metadata: String,
    profile: Profile,
}

/// The grafts that meet the constraints on the equipment and the start, or else those that do not.
///
/// `fillings` has the votes for the holes that are not [wide](super::graft::wide_holes).
pub(super) fn all<'a>(
    task: &'a Task<'_>,
    donors: &Donors<'_>,
    fillings: &'a [Option<Vec<Filling>>],
    finalists: usize,
) -> Vec<Completion<'a>> {
    let scions = Vec::from_iter(task.drafts.iter().map(|(draft, game)| Scion {
        draft,
        game: Tree::of(game.description.game()),
        metadata: game.description.metadata().map(ToString::to_string).unwrap_or_default(),
        profile: donors.known.profile(game),
    }));
    let namesake = &|name: &str| namesake(donors, name);
    let stock = Stock { evidence: &task.evidence, layouts: &Layouts::default(), namesake };
    let from_donor = |index: usize| {
        let donor = &donors.games[index];
        // Drafts that are as like the donor as each other take turns.
        let mut scions =
            Vec::from_iter(scions.iter().map(|it| (it.profile.likeness(&donor.profile), it)));
        let turn = index % scions.len();
        scions.rotate_left(turn);
        sort::falling(&mut scions, |it| it.0);
        let from_variant = |(lender, odds): (&Description, f64)| {
            let (lender, mut best) = (Tree::of(lender.game()), None);
            for (_, scion) in scions.iter().take(DRAFTS) {
                let Some((mut graft, meets)) = scion.graft(&lender, index, fillings, &stock) else {
                    continue;
                };
                let is_allowed =
                    graft.loans().all(|it| task.partial.holes[it.hole].allows(&it.text));
                graft.support *= odds * donor.weight;
                best = is_allowed.then_some((graft, meets)).or(best);
                if is_allowed && meets {
                    break;
                }
            }
            best
        };
        Vec::from_iter(donor.variants().filter_map(from_variant))
    };
    let (mut meeting, mut failing) = (Vec::new(), Vec::new());
    for batch in Vec::from_iter(0..donors.games.len()).chunks(BATCH) {
        let grafts = parallel::map(batch, |&donor| from_donor(donor));
        for (graft, meets) in grafts.into_iter().flatten() {
            if meets { &mut meeting } else { &mut failing }.push(graft);
        }
        if meeting.len() >= GRAFTS * finalists {
            break;
        }
    }
    failing.truncate(BATCH);
    if meeting.is_empty() { failing } else { meeting }
}

impl<'a> Scion<'a> {
    /// The whole game, and whether its equipment and start meet the constraints.
    fn graft(
        &self,
        lender: &Tree,
        donor: usize,
        fillings: &'a [Option<Vec<Filling>>],
        stock: &Stock<'_>,
    ) -> Option<(Completion<'a>, bool)> {
        let (mut game, mut voted, mut odds) = (self.game.clone(), Vec::new(), 1.0);
        for &hole in &self.draft.holes {
            let Some(offers) = &fillings[hole] else { continue };
            let own = offers.iter().find(|filling| filling.donors.contains(&donor));
            odds *= if own.is_some() { 1.0 } else { FOREIGN };
            let filling = own.or(offers.get(donor % 3)).or(offers.first())?;
            fill(&mut game, hole, &Tree::parse(&filling.text)?);
            voted.push((hole, filling));
        }
        let Graft { game, loans, fit } = Graft::of(&game, lender, donor, stock)?;
        let layout = stock.layouts.of_game(&game)?;
        let graft = Some((format!("{game}\n{}", self.metadata), loans));
        let completion =
            Completion { draft: self.draft, fillings: voted, graft, support: odds * fit };
        Some((completion, stock.evidence.broken_by_layout(&layout).is_empty()))
    }
}

fn fill(game: &mut Tree, hole: usize, arguments: &[Tree]) {
    game.edit(&mut |tree| {
        while let Some(index) = tree.children.iter().position(|it| it.hole() == Some(hole)) {
            let label = tree.children[index].label.clone();
            tree.children.splice(index..=index, arguments.to_vec());
            if let Some(first) = tree.children.get_mut(index).filter(|_| label.is_some()) {
                first.label = label;
            }
        }
    });
}

/// The moves of the first donor's piece of this name that need nothing else of their game.
fn namesake(donors: &Donors<'_>, name: &str) -> Option<(Tree, usize)> {
    donors.games.iter().enumerate().find_map(|(index, donor)| {
        let items = donor.game.description.game().find("equipment")?.children().first()?.items();
        let is_named = |it: &&pocketlud_language::Node| {
            it.head() == Some("piece")
                && it.children().first().and_then(|it| it.string()) == Some(name)
        };
        let moves = Tree::of(items.iter().find(is_named)?).children.into_iter().find(is_move)?;
        let is_alone = moves.all().all(|it| it.string().is_none() && it.head() != "mapEntry");
        is_alone.then_some((moves, index))
    })
}
