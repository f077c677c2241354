//! Diagrams of how pieces come onto the board and move, and of sowing.

use pocketlud_engine::{Concept, Move, Piece, Placed};
use pocketlud_geometry::Direction;

use super::Sketch;
use crate::guide::Pupil;
use crate::guide::easel::{Easel, on_board};
use crate::guide::examples::Example;

const STEPS: &str = "steps to a green mark beside it";

impl Pupil<'_> {
    pub(super) fn placing(
        &self,
        easel: &mut Easel<'_>,
        Example { before, action, .. }: &Example,
    ) -> Option<Sketch> {
        let moves = easel
            .moves(before)
            .into_iter()
            .filter(|it| it.from() == action.from() || it.from() == it.to());
        let mut targets =
            Vec::from_iter(moves.filter_map(Move::to).filter(|&to| to < self.game.board_sites()));
        targets.sort_unstable();
        targets.dedup();
        let empty =
            self.game.board_sites() - on_board(&self.game, self.game.position(before).ok()?).len();
        let caption = match self.game.dice().next().is_some() && self.has_track() {
            true => "A piece comes onto the board by a throw, here on the green mark.",
            false if targets.len() == empty => "Put a piece on any empty place.",
            false => "Put a piece on one of the places with a green mark.",
        };
        Some(Sketch { words: before.clone(), targets, ..Sketch::new("A new piece", caption) })
    }

    pub(super) fn sowing(
        &self,
        easel: &mut Easel<'_>,
        Example { before, action, .. }: &Example,
    ) -> Option<Sketch> {
        let effect = easel.effects(before, *action).into_iter().next()?;
        let [earlier, later] = [before, &effect.after].map(|words| self.game.position(words).ok());
        let (earlier, later) = earlier.zip(later)?;
        let targets = Vec::from_iter(
            (0..self.game.board_sites()).filter(|&site| later.count(site) > earlier.count(site)),
        );
        let is_relayed = (0..self.game.board_sites())
            .any(|site| Some(site) != action.from() && later.count(site) < earlier.count(site));
        let relay = if is_relayed { " Sowing may then go on." } else { "" };
        let caption =
            format!("Lift the seeds of a pit, and drop them one by one along the arrows.{relay}");
        Some(Sketch {
            words: before.clone(),
            from: action.from(),
            targets,
            ..Sketch::new("Sowing", caption)
        })
    }

    pub(super) fn moving(
        &self,
        easel: &mut Easel<'_>,
        Example { before, action, .. }: &Example,
        piece: Option<Piece>,
    ) -> Vec<Sketch> {
        let (Some(from), noun) = (action.from(), self.noun(piece)) else { return Vec::new() };
        let (title, targets) = (format!("Moving the {noun}"), easel.targets(before, from));
        let words = easel.thinned(before, |easel, words| easel.targets(words, from) == targets);
        let mut played = Sketch { words, from: Some(from), targets, ..Sketch::new(&title, "") };
        if self.game.dice().next().is_some() && self.has_track() {
            played.caption =
                "Throw the dice, and move a piece so many steps along its track.".into();
            return vec![Sketch { title: "Moving".into(), ..played }];
        }
        let Some(alone) = self.alone(easel, &played, piece) else {
            return vec![Sketch {
                caption: format!("Here the {noun} can go to the green marks."),
                ..played
            }];
        };
        let caption = format!("The {noun} {}.", self.gait(&alone));
        let jumps =
            self.has(Concept::Hop) && self.gait(&alone) == STEPS && self.gait(&played) != STEPS;
        let among_others =
            Sketch { caption: format!("With others near, the {noun} can go further."), ..played };
        [Sketch { caption, ..alone }].into_iter().chain(jumps.then_some(among_others)).collect()
    }

    /// The kinds that never moved in the examples, each in the place of one that did.
    pub(super) fn idle_pieces(&self, easel: &mut Easel<'_>, known: &[Sketch]) -> Vec<Sketch> {
        let mut sketches = Vec::<Sketch>::new();
        for piece in self.kinds() {
            let (noun, owner) = (self.noun(Some(piece)), self.game.owner(piece));
            let title = format!("Moving the {noun}");
            let model = known.iter().find(|it| {
                it.title.starts_with("Moving the")
                    && self.game.position(&it.words).is_ok_and(|it| Some(it.mover()) == owner)
            });
            if known.iter().chain(&sketches).all(|it| it.title != title)
                && let Some(alone) = model.and_then(|model| self.alone(easel, model, Some(piece)))
            {
                sketches.push(Sketch {
                    title,
                    caption: format!("The {noun} {}.", self.gait(&alone)),
                    ..alone
                });
            }
        }
        sketches
    }

    /// The `piece` alone near the middle, unless the rules then differ, as when a last piece flies.
    fn alone(
        &self,
        easel: &mut Easel<'_>,
        played: &Sketch,
        piece: Option<Piece>,
    ) -> Option<Sketch> {
        let position = self.game.position(&played.words).ok()?;
        let piece =
            Vec::from_iter(position.contents(played.from?).last().map(|it| Placed { piece, ..it }));
        let cleared = easel.altered(
            &played.words,
            on_board(&self.game, position).into_iter().map(|site| (site, &[][..])),
        )?;
        let sites = self.equipment.geometry();
        let middle = [0, 1].map(|axis| {
            (0..sites.len()).map(|it| sites.position(it)[axis]).sum::<f64>() / sites.len() as f64
        });
        let gap = |&site: &usize| {
            (sites.position(site)[0] - middle[0]).hypot(sites.position(site)[1] - middle[1])
        };
        let mut homes = Vec::from_iter(0..sites.len());
        homes.sort_by(|one, other| gap(one).total_cmp(&gap(other)));
        let fits = |sketch: &Sketch| {
            let flies = |sketch: &Sketch| 2 * sketch.targets.len() > sites.len();
            !sketch.targets.is_empty()
                && (!flies(sketch) || flies(played) || self.has(Concept::Slide))
        };
        let sketch = |from: usize| {
            let words = easel.altered(&cleared, [(from, &piece[..])])?;
            Some(Sketch {
                targets: easel.targets(&words, from),
                words,
                from: Some(from),
                ..played.clone()
            })
        };
        let sketches = Vec::from_iter(
            homes.into_iter().take(2).chain(played.from).filter_map(sketch).filter(fits),
        );
        sketches.into_iter().rev().max_by_key(|sketch| sketch.targets.len())
    }

    fn gait(&self, Sketch { from, targets, .. }: &Sketch) -> &'static str {
        let sites = self.equipment.geometry();
        let Some(from) = from.filter(|&from| from < sites.len()) else { return STEPS };
        let (near, lines) =
            (sites.neighbours(from, Direction::All), sites.radials(from, Direction::All));
        let is_on_the_way = |to: &usize| {
            lines.iter().any(|line| {
                line.iter().skip(1).take_while(|site| targets.contains(site)).any(|site| site == to)
            })
        };
        match targets {
            _ if targets.iter().all(|to| near.contains(to)) => STEPS,
            _ if targets.iter().all(is_on_the_way) => {
                "moves in a straight line, as far as any green mark"
            }
            _ => "goes to one of the green marks",
        }
    }
}
