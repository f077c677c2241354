//! The heuristic data's tables by site. A table that would be all zeros is empty.

use std::collections::BTreeSet;

use pocketlud_compiler::{Compiled, Equipment};
use pocketlud_engine::{Concept, Ending, Game, Piece, Seat};
use pocketlud_geometry::{Area, Direction, Sites, Track};
use pocketlud_tables::Goal;

use crate::survey::Survey;

/// A seed in a seat's store, and one on its side of the board.
const STORED: u8 = 100;
const AT_HOME: u8 = 12;

pub(super) struct Places<'a> {
    game: Game<'a>,
    equipment: &'a Equipment,
    sites: &'a Sites,
    survey: &'a Survey,
}

impl<'a> Places<'a> {
    pub(super) fn new(compiled: &'a Compiled, survey: &'a Survey) -> Self {
        let equipment = compiled.equipment();
        let sites = equipment.board.sites(equipment.board.default_type());
        Self { game: compiled.game(), equipment, sites, survey }
    }

    /// How near each site is to the centre, to a side and to a corner.
    pub(super) fn landmarks(&self) -> [Vec<u8>; 3] {
        let has_owners = self.game.pieces().any(|piece| self.game.owner(piece).is_some());
        if !has_owners || self.has(Concept::Track) {
            return Default::default();
        }
        let landmarks = [(Area::Centre, 24, 1), (Area::Perimeter, 24, 2), (Area::Corners, 250, 6)];
        landmarks.map(|(area, most, power)| {
            trimmed(self.nearness(&self.sites.region(area), most, power))
        })
    }

    /// For each piece, 1 if it is of a kind that gained by reaching a site, or if none of its side's did.
    pub(super) fn runners(&self) -> Vec<u8> {
        let is_runner = |piece: Piece| {
            let arrivals = self.arrivals(self.game.owner(piece)?);
            Some(arrivals.is_empty() || arrivals.iter().any(|&(_, arrived)| arrived == Some(piece)))
        };
        [0].into_iter()
            .chain(self.game.pieces().map(|piece| is_runner(piece).unwrap_or(false).into()))
            .collect()
    }

    /// How near each site is to each seat's goal.
    pub(super) fn goals(&self, runners: &[u8]) -> Vec<u8> {
        self.for_each_seat(|seat| {
            let army = &self.survey.starts[seat.index()];
            let count = army.iter().filter(|(_, piece)| runners[piece.number()] == 1).count();
            let (most, power) = match count {
                // A lone king's place matters more than that of one pawn in sixteen.
                1 => (250, 2),
                // Where all must arrive, the hindmost piece's step counts as much as any.
                _ if self.arrivals(seat).is_empty() && !self.has(Concept::Remove) => (250, 1),
                _ => (60, 2),
            };
            self.nearness(&self.goal(seat), most, power)
        })
    }

    /// What a seed on each site is worth to each seat.
    pub(super) fn homes(&self) -> Vec<u8> {
        let sides =
            BTreeSet::from_iter(self.game.seats().flat_map(|seat| self.regions(seat).concat()));
        self.for_each_seat(|seat| {
            let side = self.regions(seat).concat();
            let hands = self.equipment.hands.iter().filter(|hand| hand.owner == seat.number());
            let mut stores =
                Vec::from_iter(hands.flat_map(|hand| hand.first_site..hand.first_site + hand.size));
            // A map from the players to pits on nobody's side names their stores.
            let maps =
                self.equipment.maps.iter().filter(|map| map.pairs.len() == self.game.players());
            let pits =
                maps.flat_map(|map| &map.pairs).filter(|pair| pair.0 == seat.number() as i32);
            stores.extend(pits.map(|pair| pair.1 as usize).filter(|pit| !sides.contains(pit)));
            let is_sowing = self.has(Concept::Sow);
            let worth = |site| {
                if is_sowing && stores.contains(&site) {
                    STORED
                } else {
                    AT_HOME * u8::from(side.contains(&site))
                }
            };
            (0..self.game.sites()).map(worth).collect()
        })
    }

    /// How many steps each seat has left from each site. Off its track, a piece has yet to enter,
    /// unless a winner's pieces were seen to rest there.
    pub(super) fn steps_left(&self) -> Vec<u8> {
        self.for_each_seat(|seat| {
            let Some(track) = self.track(seat) else { return Vec::new() };
            let wins = self.survey.victories.iter().filter(|victory| victory.winner == seat);
            let finished = wins.filter(|victory| {
                victory.winners_army.iter().all(|piece| piece.0 == victory.winners_army[0].0)
            });
            let rests = BTreeSet::from_iter(
                finished.filter_map(|victory| Some(victory.winners_army.first()?.0)),
            );
            let steps_left =
                |site: usize| match track.steps.iter().position(|step| step.site == site as i32) {
                    Some(index) => track.steps.len() - index,
                    None if rests.contains(&site) => 0,
                    None => track.steps.len() + 2,
                };
            (0..self.game.sites()).map(|site| steps_left(site).min(255) as u8).collect()
        })
    }

    fn has(&self, concept: Concept) -> bool {
        self.game.concepts().contains(concept)
    }

    fn track(&self, seat: Seat) -> Option<&Track> {
        let tracks = || self.equipment.board.tracks().iter().filter(|_| !self.has(Concept::Sow));
        let own = tracks().find(|track| track.owner == seat.number());
        let named = || tracks().find(|track| track.name.ends_with(&seat.number().to_string()));
        own.or_else(named).or_else(|| tracks().find(|track| track.owner == 0))
    }

    /// Where `seat` won by arriving, and with what; or else where it was promoted.
    fn arrivals(&self, seat: Seat) -> Vec<(usize, Option<Piece>)> {
        let wins = self.survey.victories.iter();
        let wins = wins.filter(|win| win.winner == seat && win.ending == Ending::Reach);
        let wins =
            wins.filter_map(|win| win.last_move.and_then(|(site, piece)| Some((site?, piece))));
        let wins = Vec::from_iter(wins);
        if !wins.is_empty() || !self.has(Concept::Promote) {
            return wins;
        }
        let promotions = self.survey.promotions.iter();
        let own = promotions.filter(|&&(_, piece)| self.game.owner(piece) == Some(seat));
        own.map(|&(site, piece)| (site, Some(piece))).collect()
    }

    /// The smallest known region that holds every arrival. If none was seen, a player's
    /// region in which the seat does not start, its own first.
    fn goal(&self, seat: Seat) -> Vec<usize> {
        let seen = Vec::from_iter(self.arrivals(seat).into_iter().map(|(site, _)| site));
        if seen.is_empty() {
            let start = &self.survey.starts[seat.index()];
            let is_away =
                |region: &Vec<usize>| start.iter().all(|(site, _)| !region.contains(site));
            // Where pieces are promoted, such a region is for that, and no goal for the king.
            let may_be_reach =
                self.has(Concept::ReachEnd) || Goal::of(self.game.concepts()) == Goal::Other;
            let has_goal =
                may_be_reach && !self.has(Concept::Promote) && self.survey.victories.len() < 4;
            let mut regions =
                [seat].into_iter().chain(self.game.seats()).flat_map(|seat| self.regions(seat));
            return regions.find(|region| has_goal && is_away(region)).unwrap_or_default();
        }
        let areas =
            [Area::Top, Area::Bottom, Area::Left, Area::Right, Area::Corners, Area::Perimeter];
        let named = self.equipment.regions.iter().map(|region| region.parts.concat());
        let regions = named.chain(areas.map(|area| self.sites.region(area)));
        regions
            .filter(|region| seen.iter().all(|site| region.contains(site)))
            .min_by_key(Vec::len)
            .unwrap_or(seen)
    }

    fn regions(&self, seat: Seat) -> Vec<Vec<usize>> {
        let own = self.equipment.regions.iter().filter(|region| region.owner == seat.number());
        own.map(|region| region.parts.concat()).collect()
    }

    /// From `most` on the targets to 0 furthest from them, falling by this power.
    fn nearness(&self, targets: &[usize], most: u8, power: u32) -> Vec<u8> {
        let mut distances = vec![None; self.sites.len()];
        let (mut frontier, mut furthest) = (BTreeSet::from_iter(targets.iter().copied()), 0);
        for distance in 0u128.. {
            frontier.retain(|&site| distances.get(site) == Some(&None));
            if frontier.is_empty() {
                break;
            }
            frontier.iter().for_each(|&site| distances[site] = Some(distance));
            furthest = distance;
            frontier = frontier
                .iter()
                .flat_map(|&site| self.sites.neighbours(site, Direction::Orthogonal))
                .collect();
        }
        let nearness = |distance| {
            (u128::from(most) * u128::pow(furthest - distance, power))
                .checked_div(furthest.pow(power))
        };
        distances
            .into_iter()
            .map(|distance| distance.and_then(nearness).unwrap_or(0) as u8)
            .collect()
    }

    fn for_each_seat(&self, table: impl Fn(Seat) -> Vec<u8>) -> Vec<u8> {
        let padded =
            |seat| table(seat).into_iter().chain(std::iter::repeat(0)).take(self.game.sites());
        trimmed(self.game.seats().flat_map(padded).collect())
    }
}

fn trimmed(mut table: Vec<u8>) -> Vec<u8> {
    table.truncate(table.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1));
    table
}
