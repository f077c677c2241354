//! Diagrams of a capture, and of a win.

use pocketlud_engine::{Concept, Ending, MoveKind, Piece};

use super::Sketch;
use crate::guide::Pupil;
use crate::guide::easel::Easel;
use crate::guide::examples::{Example, is_sowing};

impl Pupil<'_> {
    pub(super) fn capturing(
        &self,
        easel: &mut Easel<'_>,
        Example { before, action, .. }: &Example,
        piece: Option<Piece>,
    ) -> Option<Sketch> {
        let victims = |easel: &mut Easel<'_>, words: &[u32]| {
            easel.effects(words, *action).into_iter().find(|effect| !effect.victims.is_empty())
        };
        let mut sketch = Sketch {
            words: before.clone(),
            taken: victims(easel, before)?.victims,
            ..Sketch::new("Capturing", "")
        };
        let owner = |site| self.game.owner(self.game.position(before).ok()?.piece(site)?);
        let takes_an_enemy = sketch.taken.iter().any(|&site| owner(site).is_some());
        if !takes_an_enemy && self.game.players() > 1 && !self.has(Concept::Sow) {
            return None;
        } else if is_sowing(&self.game, *action) {
            let caption = "Sowing from the orange ring takes the seeds in red. The rules say when that happens.";
            return Some(Sketch { caption: caption.into(), from: action.from(), ..sketch });
        } else if self.game.kind(*action) == MoveKind::Remove {
            let when = if self.has(Concept::Line) {
                "After making a line"
            } else {
                "When the rules allow it"
            };
            return Some(Sketch {
                caption: format!("{when}, take an enemy piece off the board."),
                ..sketch
            });
        }
        let (from, to) = (action.from().filter(|&from| Some(from) != action.to()), action.to()?);
        let is_kept = |words: &[u32]| {
            self.game.position(words).is_ok_and(|it| from.is_none_or(|from| it.count(from) > 0))
        };
        sketch.words =
            easel.thinned(before, |easel, words| is_kept(words) && victims(easel, words).is_some());
        let effect = victims(easel, &sketch.words)?;
        let (after, victim, noun) =
            (self.game.position(&effect.after).ok()?, effect.victims[0], self.noun(piece));
        let was = self.game.position(&sketch.words).ok()?;
        let count = |it: pocketlud_engine::Position<'_>| {
            self.equipment
                .cells(it)
                .filter(|cell| cell.1.piece == was.piece(victim))
                .map(|cell| usize::from(cell.1.count))
                .sum::<usize>()
        };
        let is_usual = easel
            .altered(&sketch.words, [(victim, &[][..])])
            .is_some_and(|words| !easel.effects(&words, *action).is_empty());
        let caption = match from {
            _ if victim == to && count(after) == count(was) => {
                "Landing on an enemy piece sends it away.".into()
            }
            Some(_) if victim == to && is_usual => "Move onto an enemy piece to capture it.".into(),
            Some(_) if victim == to => format!("The {noun} captures like this, not as it moves."),
            Some(from) if self.lies_between(victim, [from, to]) => {
                format!("The {noun} captures by jumping over an enemy.")
            }
            _ if after.count(victim) > 0 => {
                "Playing on the green mark turns the piece in red to your side.".into()
            }
            _ if self.has(Concept::Enclose) => "Surround enemy pieces to capture them.".into(),
            _ if self.has(Concept::Custodial) && after.owned(was.mover()).count() > 1 => {
                "Trap an enemy from both sides to capture it.".into()
            }
            _ => "Playing on the green mark captures the piece in red.".into(),
        };
        let targets = vec![to];
        Some(Sketch { caption, from, targets, taken: effect.victims, ..sketch })
    }

    fn lies_between(&self, site: usize, ends: [usize; 2]) -> bool {
        let centre = |site| self.scene.site(site).map(|(centre, _)| centre.point());
        let [Some(from), Some(to), Some(site)] = [ends[0], ends[1], site].map(centre) else {
            return false;
        };
        let (back, ahead) = (from - site, to - site);
        back.x * ahead.x + back.y * ahead.y < 0
    }

    /// Only a shape can be seen at a glance.
    pub(super) fn winning(
        &self,
        easel: &mut Easel<'_>,
        Example { before, action, .. }: &Example,
    ) -> Option<Sketch> {
        let win = |easel: &mut Easel<'_>, words: &[u32]| {
            let effect = easel.effects(words, *action).into_iter().find(|effect| effect.wins)?;
            self.game.position(&effect.after).ok()?.ending()
        };
        let ending = win(easel, before)?;
        let (how, is_own_shape) = match ending {
            Ending::Line => ("completes a line", true),
            Ending::Connection if self.game.players() > 1 => ("completes the chain", true),
            Ending::Checkmate => ("is checkmate", false),
            Ending::Blocked if !self.has(Concept::Sow) => {
                ("leaves the opponent without a move", false)
            }
            _ => return None,
        };
        let words = if is_own_shape {
            easel.thinned(before, |easel, words| win(easel, words) == Some(ending))
        } else {
            before.clone()
        };
        let (from, targets) =
            (action.from().filter(|&from| Some(from) != action.to()), Vec::from_iter(action.to()));
        let side = self.scene.side_name(self.game.position(before).ok()?.mover());
        Some(Sketch {
            words,
            from,
            targets,
            ..Sketch::new("A win", format!("{side} to play: the green mark {how}."))
        })
    }
}
