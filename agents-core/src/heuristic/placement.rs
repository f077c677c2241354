//! The terms that depend only on where each piece or seed lies.

use bytemuck::{Pod, Zeroable};
use pocketlud_engine::{Game, Piece, Position, Seat};
use pocketlud_tables::Term;

use super::leads::Leads;
use super::{Totals, Weights};
use crate::arena::{Arena, words_for};
use crate::heuristic_data::{HeuristicData, PAWN};
use crate::learnt::weights::Weights as Learnt;

/// The value of a step along a track.
const STEP: i32 = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Kind {
    /// Its worth as weighted material.
    material: i16,
    /// Its worth in sixteenths of a pawn.
    worth: u8,
    /// Twice its owner's index, plus 1 for a runner; past the table if nobody owns it.
    row: u8,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Sizes {
    kinds: usize,
    sites: usize,
    site_values: usize,
    seed_values: usize,
    seats: usize,
    triples: usize,
    planes: usize,
    leads: usize,
}

impl Sizes {
    pub(super) fn new(
        weights: &Weights,
        game: &Game<'_>,
        data: &HeuristicData<'_>,
        learnt: Option<Learnt<'_>>,
    ) -> Self {
        let table = game.players() * game.sites();
        let has_owners = game.pieces().any(|piece| game.owner(piece).is_some());
        let has_homes = weights.of(Term::OwnRegions) != 0 && !data.homes.is_empty();
        let planes = learnt.map_or(1, |learnt| learnt.shape.planes);
        Self {
            kinds: game.pieces().count() + 1,
            sites: game.sites(),
            site_values: if has_owners { 2 * table } else { 0 },
            seed_values: if has_homes { table } else { 0 },
            seats: game.players(),
            planes,
            leads: Leads::len(game, planes),
            triples: learnt.map_or(0, |learnt| learnt.triples.count()),
        }
    }

    pub(super) fn words(&self) -> usize {
        words_for::<Kind>(self.kinds)
            + words_for::<i16>(self.site_values)
            + words_for::<i16>(self.seed_values)
            + self.seats
            + words_for::<i16>(self.leads)
            + words_for::<u16>(self.triples)
    }
}

pub(super) struct Placement<'a> {
    sites: usize,
    kinds: &'a mut [Kind],
    /// By a kind's row, and then by site.
    site_values: &'a mut [i16],
    /// By seat, and then by site.
    seed_values: &'a mut [i16],
    leads: Leads<'a>,
    /// What each seat had in the position that was judged last, at first an empty one.
    last_totals: &'a mut [i32],
    /// The code of each learnt triple there.
    last_codes: &'a mut [u16],
    /// What self-play found, which then stands for all of these terms.
    learnt: Option<Learnt<'a>>,
}

impl<'a> Placement<'a> {
    pub(super) fn attach<'m: 'a>(
        sizes: &Sizes,
        learnt: Option<Learnt<'a>>,
        memory: &mut Arena<'m>,
    ) -> Self {
        Self {
            sites: sizes.sites,
            kinds: memory.take(sizes.kinds),
            site_values: memory.take(sizes.site_values),
            seed_values: memory.take(sizes.seed_values),
            leads: Leads { planes: sizes.planes, table: memory.take(sizes.leads) },
            last_totals: memory.take(sizes.seats),
            last_codes: memory.take(sizes.triples),
            learnt,
        }
    }

    pub(super) fn fill(&mut self, weights: &Weights, game: &Game<'_>, data: &HeuristicData<'_>) {
        self.last_totals.fill(0);
        if let Some(learnt) = &self.learnt {
            learnt.triples.clear(self.last_codes);
            for (total, bias) in self.last_totals.iter_mut().zip(learnt.biases) {
                *total = bias.into();
            }
        }
        let at = |table: &[u8], index: usize| i32::from(table.get(index).copied().unwrap_or(0));
        let narrow = |value: i32| value.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        for (number, kind) in self.kinds.iter_mut().enumerate() {
            let worth = data.worth.get(number).copied().unwrap_or(PAWN);
            let owner = Piece::new(number).and_then(|piece| game.owner(piece));
            let is_runner = at(data.runners, number) != 0;
            *kind = Kind {
                material: narrow(i32::from(worth) * weights.of(Term::Material) / i32::from(PAWN)),
                worth,
                row: owner.map_or(u8::MAX, |seat| 2 * seat.index() as u8 + u8::from(is_runner)),
            };
        }
        for (row, values) in self.site_values.chunks_mut(self.sites).enumerate() {
            for (site, value) in values.iter_mut().enumerate() {
                let of_seat = row / 2 * self.sites + site;
                let goal = if row % 2 == 1 { at(data.goals, of_seat) } else { 0 };
                let terms = [
                    (Term::CentreProximity, at(data.centre, site)),
                    (Term::SideProximity, at(data.sides, site)),
                    (Term::CornerProximity, at(data.corners, site)),
                    (Term::RegionProximity, goal),
                    (Term::TrackProgress, -STEP * at(data.steps_left, of_seat)),
                ];
                let sum: i32 = terms.iter().map(|&(term, size)| weights.of(term) * size).sum();
                *value = narrow(sum / 100);
            }
        }
        for (index, value) in self.seed_values.iter_mut().enumerate() {
            *value = narrow(at(data.homes, index) * weights.of(Term::OwnRegions) / 100);
        }
        let mut leads = Leads { table: core::mem::take(&mut self.leads.table), ..self.leads };
        leads.fill(self.sites, |piece, plane, site| self.lead(game, piece, plane, site));
        self.leads = leads;
    }

    /// What one feature gives the first of two seats over the second.
    fn lead(&self, game: &Game<'_>, piece: Option<Piece>, plane: usize, site: usize) -> i32 {
        let mut totals = Totals::default();
        match &self.learnt {
            Some(learnt) => learnt.shape.layers_of(game, piece, plane, |seat, layer| {
                totals[seat.index()] += learnt.get(layer, site);
            }),
            None => totals = self.value_of(piece, site),
        }
        totals[0] - totals[1]
    }

    /// The worth of `piece`, in hundredths of a pawn.
    pub(super) fn worth(&self, piece: Piece) -> i32 {
        let worth = self.kinds.get(piece.number()).map_or(PAWN, |kind| kind.worth);
        i32::from(worth) * 100 / i32::from(PAWN)
    }

    /// Follows the change from the position that was judged `last`, on the sites that differ.
    #[inline]
    pub(super) fn follow(
        &mut self,
        game: &Game<'_>,
        [last, now]: [Position<'_>; 2],
        effort: &mut u32,
    ) {
        let sums = core::mem::take(&mut self.last_totals);
        if self.leads.table.is_empty() {
            self.follow_each_seat(game, [last, now], sums, effort);
        } else {
            let (before, after) = (self.leads.in_position(last), self.leads.in_position(now));
            now.for_changed_sites(
                &last,
                #[inline(always)]
                |site| {
                    sums[0] = sums[0].wrapping_add(after(site).wrapping_sub(before(site)));
                    *effort += 1;
                },
            );
        }
        if let Some(learnt) = self.learnt.as_ref().filter(|_| !self.last_codes.is_empty()) {
            now.for_changed_sites(&last, |site| {
                let pieces = [last.piece(site), now.piece(site)];
                let change = learnt.triples.replace(site, pieces, self.last_codes);
                sums[0] = sums[0].wrapping_add(change);
                *effort += learnt.triples.work();
            });
        }
        self.last_totals = sums;
    }

    #[inline(never)]
    fn follow_each_seat(
        &self,
        game: &Game<'_>,
        [last, now]: [Position<'_>; 2],
        sums: &mut [i32],
        effort: &mut u32,
    ) {
        // A heap has a second feature for its size, and seeds have them for every seat.
        let per_site = if self.leads.planes > 1 { 7 } else { 3 };
        now.for_changed_sites(&last, |site| {
            self.add_site(game, &last, site, -1, sums);
            self.add_site(game, &now, site, 1, sums);
            *effort += per_site;
        });
    }

    /// Sets `totals` to what each seat has in the position that was followed last.
    #[inline]
    pub(super) fn start_totals(&self, mover: Seat, totals: &mut [i32]) {
        totals.iter_mut().zip(&*self.last_totals).for_each(|(total, last)| *total = *last);
        if let Some(learnt) = &self.learnt {
            totals[mover.index()] += i32::from(learnt.tempo);
        }
    }

    /// Counts all stacks afresh, since one can change beneath its top.
    #[inline(never)]
    pub(super) fn add_stacks(
        &self,
        game: &Game<'_>,
        position: &Position<'_>,
        totals: &mut [i32],
        effort: &mut u32,
    ) {
        for site in position.occupied() {
            self.add_site(game, position, site, 1, totals);
            *effort += 2 + position.count(site) as u32;
        }
    }

    /// Adds what is on `site`, or with a `sign` of -1 takes it away.
    #[inline]
    fn add_site(
        &self,
        game: &Game<'_>,
        position: &Position<'_>,
        site: usize,
        sign: i32,
        totals: &mut [i32],
    ) {
        let count = position.count(site) as i32;
        if count == 0 {
            return;
        }
        if let Some(learnt) = &self.learnt {
            return learnt.shape.features(game, position, site, |seat, layer, amount| {
                let total = &mut totals[seat.index()];
                *total = total.wrapping_add(learnt.get(layer, site).wrapping_mul(sign * amount));
            });
        }
        if game.has_stacks() && count > 1 {
            position
                .contents(site)
                .for_each(|placed| self.add_pieces(placed.piece, site, sign, totals));
        } else {
            self.add_pieces(position.piece(site), site, sign * count, totals);
        }
        self.add_seeds(site, sign * count, totals);
    }

    /// What one `piece` on `site` is worth to each seat.
    pub(super) fn value_of(&self, piece: Option<Piece>, site: usize) -> Totals {
        let mut totals = Totals::default();
        self.add_pieces(piece, site, 1, &mut totals);
        self.add_seeds(site, 1, &mut totals[..self.last_totals.len()]);
        totals
    }

    #[inline]
    fn add_seeds(&self, site: usize, count: i32, totals: &mut [i32]) {
        let mut index = site;
        for total in totals {
            let Some(&value) = self.seed_values.get(index) else { break };
            *total = total.wrapping_add(i32::from(value) * count);
            index += self.sites;
        }
    }

    #[inline]
    fn add_pieces(&self, piece: Option<Piece>, site: usize, count: i32, totals: &mut [i32]) {
        if let Some(kind) = piece.and_then(|piece| self.kinds.get(piece.number()))
            && let Some(total) = totals.get_mut(usize::from(kind.row / 2))
            && let Some(&value) = self.site_values.get(usize::from(kind.row) * self.sites + site)
        {
            let each = i32::from(kind.material) + i32::from(value);
            *total = total.wrapping_add(each.wrapping_mul(count));
        }
    }
}
