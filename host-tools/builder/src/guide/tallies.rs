//! The number that shows how far each side has come.

use pocketlud_engine::{Concept, Seat};
use pocketlud_formats::List;
use pocketlud_formats::guide::{Measure, Tally};

use super::aims::{Aim, Stake};
use super::examples::Deed;
use super::{Pupil, list, site_list};

/// A measure, the number that wins or else 0, and what it counts in words.
type Count<'a> = (Measure<'a>, i32, &'static str);

impl Pupil<'_> {
    /// The encoded tallies, and what they mean. Steps are counted only along tracks that stay.
    pub(super) fn tallies(&self, tracks_stay: bool) -> (Vec<u8>, String) {
        let (mut tallies, mut meanings, mut is_race) = (Vec::new(), Vec::new(), false);
        for seat in self.game.seats() {
            let sites = site_list(&self.counted_sites(seat));
            let steps = if tracks_stay { self.steps(seat) } else { Vec::new() };
            let (measure, target, meaning) = self.count(seat, List::new(&sites));
            if !meaning.is_empty() && !meanings.contains(&meaning) {
                meanings.push(meaning);
            }
            is_race |= !steps.is_empty();
            tallies.extend(list([Tally {
                measure,
                target: target.try_into().unwrap_or(0),
                steps: &steps,
            }]));
        }
        let legend = match (meanings.join(", or "), is_race) {
            (counted, false) if counted.is_empty() => {
                "Nothing is counted: only the board tells.".into()
            }
            (counted, true) if counted.is_empty() || self.game.players() > 2 => {
                "By each side's flag are the steps that it has to go. Fewer is better.".into()
            }
            (counted, false) => format!("The top bar counts {counted}."),
            (counted, true) => {
                format!("The top bar counts {counted}, and by a flag the steps to go.")
            }
        };
        (tallies, legend)
    }

    fn count<'s>(&self, seat: Seat, sites: List<'s, u16>) -> Count<'s> {
        let aims = &self.aims[seat.index()];
        let values = |measure: &Measure<'_>| {
            Vec::from_iter(self.positions().filter_map(|it| measure.of(&self.game, it, seat)))
        };
        let changes =
            |measure: &Measure<'_>| values(measure).windows(2).any(|pair| pair[0] != pair[1]);
        // A goal is known only at the end.
        let has_points = !self.game.is_logic()
            && self.positions().any(|it| self.game.seats().any(|seat| it.score(seat) != 0));
        let takes = self.examples.best.keys().any(|key| key.0 == Deed::Capture);
        let (own, foes) = (self.allies(seat), !self.allies(seat));
        let gone = |seats: u16, left: Option<i32>, meaning| {
            let armies =
                self.game.seats().filter(|it| seats >> it.index() & 1 != 0).map(|it| self.army(it));
            let start = armies.sum::<usize>() as u16;
            let measure = Measure::Gone { seats, start };
            let is_sound = start > 0 && self.game.seats().all(|seat| self.never_gains(seat));
            is_sound.then(|| (measure, left.map_or(0, |left| i32::from(start) - left), meaning))
        };
        let by_aim = |aim: &Aim<'_>| match aim {
            Aim::Score(points) => Some((Measure::Score, *points, "the points")),
            Aim::Most(Stake::Points, _) => has_points.then_some((Measure::Score, 0, "the points")),
            Aim::Most(Stake::Claims, _) => Some((
                Measure::Claimed,
                0,
                "the seeds in the pits that are ringed in each side's colour",
            )),
            _ if self.has(Concept::Sow) => None,
            Aim::Most(Stake::Pieces | Stake::Territory, _) => {
                Some((Measure::Pieces, 0, "the pieces on the board"))
            }
            Aim::Most(Stake::PiecesOn(_), _) => {
                Some((Measure::Home(sites.clone()), 0, "the pieces in the goal"))
            }
            Aim::Fill(count, goal) => {
                let all = if self.game.has_stacks() {
                    self.army(seat)
                } else {
                    self.army(seat).min(goal.len())
                };
                Some((
                    Measure::Home(sites.clone()),
                    count.unwrap_or(all as i32),
                    "the pieces in the goal",
                ))
            }
            Aim::Shed(left) if *aim == aims[0] => gone(own, Some(*left), "the pieces that are off"),
            Aim::Reduce(left) => gone(
                foes,
                Some(*left).filter(|_| self.game.players() == 2 || *left == 0),
                "the captures",
            ),
            _ => None,
        };
        let seeds = || {
            let heap = Measure::Heap(sites.clone());
            let is_a_store = values(&heap).first() == Some(&0);
            let target = aims.iter().find_map(|aim| match aim {
                Aim::Seeds(seeds) => Some(*seeds),
                Aim::Most(Stake::Seeds, false) if self.game.players() == 2 => {
                    Some(self.seeds() / 2 + 1)
                }
                _ => None,
            });
            let meaning =
                if is_a_store { "the seeds captured" } else { "the seeds that each side holds" };
            (self.has(Concept::Sow) && !sites.is_empty())
                .then(|| (heap, target.filter(|_| is_a_store).unwrap_or(0), meaning))
        };
        let captures = || {
            let lost = match self.has_track() && !takes {
                true => gone(own, None, "the pieces that are off"),
                false => gone(foes, None, "the captures"),
            };
            lost.filter(|count| changes(&count.0) && self.game.players() == 2)
        };
        let pieces = || {
            // Beside another side's captures, this number would be taken for the same.
            let may_grow =
                self.game.players() != 2 || self.game.seats().any(|it| !self.never_gains(it));
            let is_telling = takes && !self.has_track() && may_grow && changes(&Measure::Pieces);
            is_telling.then_some((Measure::Pieces, 0, "the pieces on the board"))
        };
        let points = || has_points.then_some((Measure::Score, 0, "the points"));
        let found = aims
            .iter()
            .find_map(by_aim)
            .or_else(seeds)
            .or_else(captures)
            .or_else(points)
            .or_else(pieces);
        found.unwrap_or((Measure::Nothing, 0, ""))
    }

    fn never_gains(&self, seat: Seat) -> bool {
        let gone = Measure::Gone { seats: 1 << seat.index(), start: self.army(seat) as u16 };
        self.positions().all(|position| gone.of(&self.game, position, seat) >= Some(0))
    }

    /// The seats of the team of `seat`, as bits.
    fn allies(&self, seat: Seat) -> u16 {
        let is_ally = |&other: &Seat| {
            other == seat || self.positions().take(1).any(|it| it.are_allied(seat, other))
        };
        self.game.seats().filter(is_ally).map(|other| 1 << other.index()).sum()
    }

    fn seeds(&self) -> i32 {
        let cells = self.positions().take(1).flat_map(|start| self.equipment.cells(start));
        cells.map(|(_, placed)| i32::from(placed.count)).sum()
    }

    /// The goal of `seat`, or where its seeds are: in a hand or a store that starts empty, or else in its pits.
    pub(super) fn counted_sites(&self, seat: Seat) -> Vec<usize> {
        if !self.has(Concept::Sow) {
            let goal = self.aims[seat.index()].iter().rev().find_map(|aim| match aim {
                Aim::Reach(_, sites)
                | Aim::Fill(_, sites)
                | Aim::Most(Stake::PiecesOn(sites), _) => Some(sites),
                _ => None,
            });
            return goal.cloned().unwrap_or_default();
        }
        let hands = self
            .equipment
            .hands
            .iter()
            .filter(|hand| hand.owner == seat.number() && !hand.holds_dice);
        let hand =
            Vec::from_iter(hands.flat_map(|hand| hand.first_site..hand.first_site + hand.size));
        let pits = self.roles(seat).owned(seat.number(), "");
        let pairs = self.equipment.maps.iter().flat_map(|map| &map.pairs);
        let stores =
            pairs.filter(|pair| pair.0 == seat.number() as i32).map(|pair| vec![pair.1 as usize]);
        let heaps = |sites: &Vec<usize>| {
            let sites = sites.iter().filter(|&&site| site < self.game.sites());
            Vec::from_iter(
                self.positions().map(|it| sites.clone().map(|&site| it.count(site)).sum::<usize>()),
            )
        };
        let is_a_store = |sites: &Vec<usize>| {
            heaps(sites).first() == Some(&0)
                && heaps(sites).iter().any(|&seeds| seeds > 0)
                && !pits.contains(&sites[0])
        };
        let store = [hand.clone()].into_iter().chain(stores).find(is_a_store);
        let mut sites = store.unwrap_or_else(|| [pits.clone(), hand].concat());
        sites.sort_unstable();
        sites.dedup();
        sites
    }

    /// In a race, the steps from each site to the end of the track of `seat`.
    fn steps(&self, seat: Seat) -> Vec<u8> {
        let is_race = |aim: &Aim<'_>| matches!(aim, Aim::Shed(_) | Aim::Reach(..) | Aim::Fill(..));
        let tracks = self.equipment.board.tracks();
        let track =
            [seat.number(), 0].iter().find_map(|&owner| tracks.iter().find(|it| it.owner == owner));
        let is_race =
            self.aims[seat.index()].first().is_some_and(is_race) && !self.has(Concept::Sow);
        let Some(track) = track.filter(|track| is_race && !track.looped) else { return Vec::new() };
        let sites =
            Vec::from_iter(track.steps.iter().map(|step| step.site).filter(|&site| site >= 0));
        // Where the way forks, or goes on along another track, this one does not tell the distance.
        let own = tracks.iter().filter(|other| other.owner == track.owner);
        let has = |site: i32| track.steps.iter().any(|step| step.site == site);
        if !own.flat_map(|other| &other.steps).all(|step| has(step.site)) {
            return Vec::new();
        }
        let beyond = usize::from(matches!(self.aims[seat.index()][0], Aim::Shed(_)));
        let steps = |site: usize| {
            let done =
                sites.iter().position(|&own| own as usize == site).map_or(0, |index| index + 1);
            (sites.len() + beyond - done).min(u8::MAX.into()) as u8
        };
        (0..self.game.sites()).map(steps).collect()
    }
}
