//! The weights that a game's rules suggest, before any training.

use pocketlud_agents::heuristic_data::HeuristicData;
use pocketlud_engine::{Concept, Ending, Game};
use pocketlud_tables::{Goal, Term};

use crate::survey::{Survey, Victory};

/// In percent, for each term.
pub(super) fn weights(
    game: &Game<'_>,
    survey: &Survey,
    data: &HeuristicData<'_>,
) -> [i16; Term::ALL.len()] {
    let has = |concept| game.concepts().contains(concept);
    let mostly = |holds: fn(&Victory) -> bool| survey.share(holds) > 60;
    let unless = |is_reversed: bool| if is_reversed { -100 } else { 100 };
    let goal = Goal::of(game.concepts());
    let is_war = mostly(|victory| victory.losers_army.is_empty())
        || has(Concept::MaterialEnd)
            && survey.victories.is_empty()
            && survey.captures > 2 * survey.departures;
    let is_race = goal == Goal::Race && !is_war;
    let is_giveaway =
        mostly(|victory| victory.winners_army.is_empty() && !victory.losers_army.is_empty());
    let is_blockade = goal == Goal::Blockade && !has(Concept::Remove)
        || mostly(|victory| victory.ending == Ending::Blocked && !victory.losers_army.is_empty());
    let lines = |by_winner| {
        survey.share(|victory| {
            victory.ending == Ending::Line && victory.last_move.is_some() == by_winner
        })
    };
    let weight = |term| match term {
        // Bearing a piece off is worth more than the steps that it takes.
        Term::Material if is_race && survey.departures > survey.captures => -100,
        Term::Material if is_race => 0,
        Term::Material => unless(is_giveaway),
        Term::TrackProgress if is_race => 100,
        Term::TrackProgress if goal == Goal::Race => 25,
        Term::Score => unless(mostly(|victory| victory.lead < 0)),
        Term::LineCompletion => unless(lines(false) > 0 && lines(true) == 0),
        Term::OwnRegions if goal == Goal::Sowing => 100,
        Term::RegionProximity if !is_race => 100,
        // Listing moves is dear, so it is left to the games that are won by blocking.
        Term::Mobility if is_blockade => 100,
        Term::Siege
            if !is_giveaway && !is_blockade && (has(Concept::Step) || has(Concept::Slide)) =>
        {
            100
        }
        Term::CentreProximity if goal == Goal::Connection => 100,
        Term::CentreProximity if !has(Concept::Track) => 25,
        _ => 0,
    };
    Term::ALL.map(|term| if data.measures(term, game) { weight(term) } else { 0 })
}
