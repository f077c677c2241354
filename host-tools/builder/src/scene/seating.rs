//! Which side of the board each player sits at.

use pocketlud_engine::Concept;

use super::Subject;
use super::layout::{Area, positions};

/// How far above the middle a player's home must be, as a share of half the board.
const CLEARLY: f64 = 0.2;

impl Subject<'_> {
    /// Whether `seat` would rather see the board turned round.
    pub(super) fn sits_at_top(&self, seat: usize) -> bool {
        let centres = positions(self.equipment.geometry());
        let board = Area::around(centres.iter().copied());
        let home = self.home(seat);
        let height = home.iter().map(|&site| board.centre.y - centres[site].y).sum::<f64>();
        height > CLEARLY * board.half.y * home.len() as f64
    }

    fn home(&self, seat: usize) -> Vec<usize> {
        let regions_are_homes = self.game.concepts().contains(Concept::Sow)
            || self.style.is_one_of(&["Backgammon", "Table"]);
        let regions = if regions_are_homes { self.owned_sites(seat) } else { Vec::new() };
        let start = self.survey.starts.get(seat - 1).into_iter().flatten().map(|&(site, _)| site);
        let mut pieces = Vec::from_iter(start.filter(|&site| site < self.equipment.board_sites()));
        pieces.dedup();
        let tracks = self.equipment.board.tracks().iter().filter(|track| track.owner == seat);
        let steps = tracks
            .flat_map(|track| &track.steps)
            .filter_map(|step| usize::try_from(step.site).ok());
        let entrance =
            steps.filter(|&site| site < self.equipment.geometry().len()).take(1).collect();
        [regions, pieces, entrance].into_iter().find(|sites| !sites.is_empty()).unwrap_or_default()
    }
}
