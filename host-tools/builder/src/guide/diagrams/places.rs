//! Diagrams of the board: goals, tracks and marked places.

use pocketlud_engine::{Concept, Seat};
use pocketlud_formats::scene::Symbol;

use super::Sketch;
use crate::guide::Pupil;
use crate::guide::goal::FAR_ROW;
use crate::scene::in_words;

const MAX_REGIONS: usize = 3;

impl Pupil<'_> {
    /// Where the first two sides must go, or which pits are theirs.
    pub(super) fn goals(&self) -> Vec<Sketch> {
        let goal = |seat: Seat| {
            let side = self.scene.side_name(seat);
            let (title, targets, caption) = match self.has(Concept::Sow) {
                true => (
                    "The pits",
                    self.roles(seat).owned(seat.number(), ""),
                    format!("The pits with green marks belong to {side}."),
                ),
                false => (
                    "The goal",
                    self.counted_sites(seat),
                    format!("Green marks the goal of {side}."),
                ),
            };
            let sketch = Sketch {
                words: self.start(),
                seat: Some(seat),
                targets,
                ..Sketch::new(title, caption)
            };
            Some(sketch).filter(|sketch| !sketch.targets.is_empty())
        };
        let mut goals = Vec::from_iter(self.game.seats().take(2).filter_map(goal));
        // The other side's is then plain to see.
        let is_mirrored =
            self.has(Concept::Sow) || goals.iter().all(|it| self.place(&it.targets) == FAR_ROW);
        goals.truncate(if is_mirrored { 1 } else { 2 });
        goals
    }

    pub(super) fn tracks(&self) -> Vec<Sketch> {
        let track = |seat: Seat| self.scene.tracks_of(seat).next().map(Vec::from_iter);
        let sketch = |seat: Seat| {
            let own = track(seat)
                .filter(|own| seat == Seat::FIRST || Some(own) != track(Seat::FIRST).as_ref())?;
            let caption = format!(
                "{} sets out from the orange ring, and follows the arrows.",
                self.scene.side_name(seat)
            );
            let from = own.iter().copied().find(|&site| site < self.game.board_sites());
            Some(Sketch { seat: Some(seat), from, ..Sketch::new("The track", caption) })
        };
        self.game.seats().take(2).filter(|_| !self.has(Concept::Sow)).filter_map(sketch).collect()
    }

    /// The places that have a symbol, and those that the rules have a name for.
    pub(super) fn marked_sites(&self) -> Vec<Sketch> {
        let has_symbol = |&site: &usize| {
            self.scene.site(site).is_some_and(|(_, tile)| tile.symbol != Symbol::None)
        };
        let marked = Vec::from_iter((0..self.game.board_sites()).filter(has_symbol));
        let shared = self
            .equipment
            .regions
            .iter()
            .filter(|region| !(1..=self.game.players()).contains(&region.owner));
        let named = shared.map(|region| {
            (
                in_words(&region.name),
                self.roles(Seat::FIRST).on_board(region.parts.concat().into_iter()),
            )
        });
        let is_marked =
            |sites: &[usize]| !sites.is_empty() && sites.iter().all(|site| marked.contains(site));
        let mut regions =
            Vec::from_iter(named.filter(|(_, sites)| is_marked(sites)).take(MAX_REGIONS));
        let others = Vec::from_iter(
            marked.iter().copied().filter(|site| regions.iter().all(|it| !it.1.contains(site))),
        );
        regions.extend((!others.is_empty()).then(|| ("Marked places".to_owned(), others)));
        let sketch = |(name, targets): (String, Vec<usize>)| {
            let share = |is_inside: bool| {
                let landings =
                    self.examples.landings.iter().filter(|it| targets.contains(it.0) == is_inside);
                let [all, again] =
                    landings.fold([0, 0], |sum, (_, it)| [sum[0] + it[0], sum[1] + it[1]]);
                (all > 4).then(|| 100 * again / all)
            };
            let caption = match (share(true), share(false)) {
                (Some(80..), Some(..40)) => "A move that ends on one of these gives another turn.",
                _ => "The written rules say what these places do, if they do anything.",
            };
            Sketch { targets, ..Sketch::new(name, caption) }
        };
        regions.into_iter().map(sketch).collect()
    }
}
