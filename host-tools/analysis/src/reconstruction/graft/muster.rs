//! Setting a lender's pieces up on another board, in the numbers that the evidence asks for.

use super::casting::Casting;
use super::chart::Chart;
use crate::reconstruction::evidence::Evidence;
use crate::reconstruction::layout::{Pile, Point, centre, distance, least};
use crate::tree::Tree;

/// So many pieces of a kind are a crowd, which grows with the board.
const CROWD: usize = 4;

/// The pieces of one kind and owner.
pub(super) struct Force {
    /// Its name here, such as `Goat2`.
    pub name: String,
    /// Its owner in the lender.
    owner: usize,
    /// Where they start in the lender: on the board, and in a hand.
    piles: Vec<Pile>,
    hand: Option<Pile>,
    /// How many start here.
    pub on_board: usize,
    pub in_hand: usize,
    /// The sites that the partial description allows them, if it says.
    pub room: Option<Vec<usize>>,
}

impl Force {
    /// The lender's forces, with their crowds in proportion to this board.
    pub fn all_of(chart: &Chart<'_>, casting: &Casting) -> Vec<Self> {
        let (from, equipment) = (chart.from, chart.from.equipment());
        let mut growth = chart.onto.points.len() as f64 / from.points.len() as f64;
        if !chart.routes.is_empty() {
            growth = growth.min(1.0);
        } else if casting.theirs.iter().filter(|role| role.count > 0).count()
            > 2 * equipment.players
        {
            // An army of many kinds stands in rows.
            growth = growth.sqrt();
        }
        let grown = |count: usize| match count {
            ..CROWD => count,
            _ => ((count as f64 * growth).round() as usize).max(2),
        };
        let force = |(index, kind): (usize, &pocketlud_compiler::PieceKind)| {
            let piles = from.piles.iter().filter(|pile| pile.kind == index);
            let (piles, hands): (Vec<Pile>, Vec<_>) =
                piles.partition(|it| from.is_on_board(it.site));
            let [on_board, in_hand] = [&piles, &hands].map(|it| it.iter().map(|it| it.count).sum());
            Some(Self {
                name: casting.name(&kind.name).filter(|_| on_board + in_hand > 0)?,
                owner: kind.owner,
                on_board: if on_board == piles.len() || growth < 1.0 {
                    grown(on_board)
                } else {
                    on_board
                },
                in_hand: if equipment.board.tracks().is_empty() || growth < 1.0 {
                    grown(in_hand)
                } else {
                    in_hand
                },
                hand: hands.first().copied(),
                room: None,
                piles,
            })
        };
        equipment.pieces.iter().enumerate().filter_map(force).collect()
    }

    fn size(&self) -> usize {
        self.on_board + self.in_hand
    }

    /// Free sites for them, like those that they had. `taken` gets them too.
    pub fn sites(&self, chart: &Chart<'_>, taken: &mut Vec<usize>) -> Option<Vec<usize>> {
        let (from, onto) = (chart.from, chart.onto);
        let mut homes =
            Vec::from_iter(self.piles.iter().map(|it| chart.point(it.site, self.owner)));
        let is_enemy = |pile: &&Pile| from.equipment().pieces[pile.kind].owner != self.owner;
        let enemies = from.piles.iter().filter(is_enemy).filter_map(|it| from.points.get(it.site));
        let enemy = centre(&Vec::from_iter(enemies.copied()));
        if homes.is_empty() {
            homes.push([0.5, 0.5]);
        }
        let colour = self.colour(chart);
        let is_allowed = |site: &usize| {
            self.room.as_ref().is_none_or(|room| room.contains(site))
                && colour.is_none_or(|colour| onto.equipment().geometry().phase(*site) == colour)
        };
        // Ties go opposite ways for the two sides, which keeps a position symmetrical.
        let lean = if self.owner.is_multiple_of(2) { 1e-4 } else { -1e-4 };
        let cost = |site: usize, homes: &[Point]| {
            let point = onto.points[site];
            let from_home =
                homes.iter().map(|&home| distance(home, point)).fold(f64::MAX, f64::min);
            let retreat = enemy.map_or(0.0, |enemy| (enemy[1] - point[1]).abs());
            from_home - 0.3 * retreat * f64::from(homes.len() > 1) + lean * point[0]
        };
        let mut sites = Vec::new();
        for piece in 0..self.on_board {
            let homes =
                if homes.len() == self.on_board { &homes[piece..=piece] } else { &homes[..] };
            let free =
                (0..onto.points.len()).filter(|site| !taken.contains(site)).filter(is_allowed);
            sites.push(least(free, |site| cost(site, homes))?);
            taken.push(sites[piece]);
        }
        sites.sort_unstable();
        Some(sites)
    }

    /// The colour of the squares, if all the lender's pieces stand on one.
    fn colour(&self, chart: &Chart<'_>) -> Option<usize> {
        let (from, sites) = (chart.from, chart.from.equipment().geometry());
        let piles = from.piles.iter().filter(|pile| from.is_on_board(pile.site));
        let mut colours = piles.map(|pile| sites.phase(pile.site));
        let is_chequered =
            self.piles.len() >= CROWD && from.grid().and(chart.onto.grid()).is_some();
        colours.next().filter(|&first| is_chequered && colours.all(|other| other == first))
    }

    /// The start rules that place them.
    pub fn places(
        &self,
        chart: &Chart<'_>,
        casting: &Casting,
        taken: &mut Vec<usize>,
    ) -> Option<Vec<Tree>> {
        let has_stacks = chart.from.compiled.game().has_stacks();
        let place = |site: Tree, count: usize, pile: &Pile| {
            let arguments = [
                has_stacks.then(|| Tree::value("Stack")),
                Some(Tree::quoted(&self.name)),
                Some(site),
                (count > 1).then(|| Tree::value(count).labelled("count")),
                (pile.state > 0).then(|| Tree::value(pile.state).labelled("state")),
            ];
            Tree::call("place", arguments.into_iter().flatten())
        };
        let mut places = Vec::new();
        if self.piles.iter().any(|pile| pile.count > 1) || has_stacks && self.piles.len() == 1 {
            let (mut theirs, mut ours) =
                (self.piles.iter().map(|it| it.count).sum::<usize>(), self.on_board);
            for pile in &self.piles {
                let (count, site) = (ours * pile.count / theirs, chart.site(pile.site, self.owner));
                (theirs, ours) = (theirs - pile.count, ours - count);
                places.extend((count > 0).then(|| place(Tree::value(site), count, pile)));
            }
        } else if let Some(pile) = self.piles.first().filter(|_| self.on_board > 0) {
            let sites = Tree::list(self.sites(chart, taken)?.into_iter().map(Tree::value));
            places.push(place(Tree::call("sites", [sites]), 1, pile));
        }
        if let Some(pile) = self.hand.as_ref().filter(|_| self.in_hand > 0) {
            let hands = &chart.from.equipment().hands;
            let hand = hands.iter().rfind(|hand| hand.first_site <= pile.site)?;
            let owner = match casting.seat(hand.owner) {
                seat if (1..=chart.from.equipment().players).contains(&seat) => format!("P{seat}"),
                _ => "Shared".to_owned(),
            };
            let index =
                Some(pile.site - hand.first_site).filter(|&index| index > 0).map(Tree::value);
            let site = Tree::call("handSite", [Tree::value(owner)].into_iter().chain(index));
            places.push(place(site, self.in_hand, pile));
        }
        Some(places)
    }
}

/// Changes the largest force until the numbers are those of the evidence, with what the partial
/// description places itself. Equal sides change alike. Gives the share of the pieces that stay.
pub(super) fn recruit(forces: &mut [Force], chart: &Chart<'_>, evidence: &Evidence) -> Option<f64> {
    let onto = chart.onto;
    let (before, players) =
        (forces.iter().map(Force::size).sum::<usize>(), onto.equipment().players);
    for is_board in [true, false] {
        let size = |force: &Force| if is_board { force.on_board } else { force.size() };
        let given = onto.count(|pile| !is_board || onto.is_on_board(pile.site));
        let now = given + forces.iter().map(size).sum::<usize>();
        let wanted = if is_board {
            evidence.nearest_allowed("NumStartComponentsBoard", now)
        } else {
            let each = evidence.nearest_allowed("NumStartComponentsPerPlayer", now / players);
            let all = if each == now / players { now } else { each * players };
            evidence.nearest_allowed("NumStartComponents", all)
        };
        let Some(most) = forces.iter().map(size).max().filter(|_| wanted != now) else { continue };
        let mut largest = Vec::from_iter(forces.iter_mut().filter(|force| size(force) == most));
        let change = wanted.abs_diff(now).div_ceil(largest.len()) as isize;
        for force in &mut largest {
            let is_held = !is_board && force.in_hand > 0;
            let count = if is_held { &mut force.in_hand } else { &mut force.on_board };
            *count = count.checked_add_signed(if wanted > now { change } else { -change })?;
            (force.size() > 0 && force.size() <= u8::MAX.into()).then_some(())?;
        }
    }
    let after = forces.iter().map(Force::size).sum::<usize>();
    Some(before.min(after).max(1) as f64 / before.max(after).max(1) as f64)
}
