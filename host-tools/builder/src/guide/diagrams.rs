//! Diagrams of the goal, of each piece's moves and of captures, whose marks the engine gives.

use pocketlud_engine::{Concept, Ending, Move, MoveKind, Piece, Seat};
use pocketlud_formats::List;
use pocketlud_formats::guide::{Diagram, Standing};
use pocketlud_formats::scene::Symbol;
use pocketlud_geometry::Direction;

use super::easel::{Easel, on_board};
use super::examples::{Deed, Example, is_sowing};
use super::goal::FAR_ROW;
use super::{Pupil, list, site_list};
use crate::scene::in_words;

const MAX_DIAGRAMS: usize = 24;
const MAX_CAPTURES: usize = 4;
const MAX_REGIONS: usize = 3;
const STEPS: &str = "steps to a green mark beside it";

#[derive(Clone, Default)]
struct Sketch {
    title: String,
    caption: String,
    /// The words of its position. Without any, the board is empty.
    words: Vec<u32>,
    seat: Option<Seat>,
    from: Option<usize>,
    targets: Vec<usize>,
    taken: Vec<usize>,
}

impl Sketch {
    fn new(title: impl Into<String>, caption: impl Into<String>) -> Self {
        Self { title: title.into(), caption: caption.into(), ..Self::default() }
    }
}

impl Pupil<'_> {
    /// The encoded diagrams.
    pub(super) fn diagrams(&self) -> Vec<u8> {
        let memory = &mut vec![0; 4 * self.game.engine_words()];
        let Some(easel) = &mut Easel::new(self.game, memory) else { return Vec::new() };
        let (mut sketches, mut captures) = (self.goals(), 0);
        sketches.extend(self.tracks());
        for (&(deed, piece), example) in &self.examples.best {
            let new = match deed {
                Deed::Place => self.placing(easel, example).into_iter().collect(),
                Deed::Sow => self.sowing(easel, example).into_iter().collect(),
                Deed::Move => self.moving(easel, example, piece),
                Deed::Capture if captures == MAX_CAPTURES => Vec::new(),
                Deed::Capture => self.capturing(easel, example, piece).into_iter().collect(),
                Deed::Win => self.winning(easel, example).into_iter().collect(),
            };
            for sketch in new {
                // The other side's piece of the same name mostly moves alike.
                let is_known = |known: &Sketch| {
                    known.title == sketch.title
                        && (known.caption == sketch.caption
                            || [known, &sketch].iter().any(|it| it.caption.starts_with("Here")))
                };
                if !sketches.iter().any(is_known) {
                    captures += usize::from(deed == Deed::Capture);
                    sketches.push(sketch);
                }
            }
        }
        sketches.extend(self.marked_sites());
        sketches.iter().take(MAX_DIAGRAMS).flat_map(|sketch| self.encode(sketch)).collect()
    }

    fn encode(&self, sketch: &Sketch) -> Vec<u8> {
        let position = self.game.position(&sketch.words).ok();
        let cells = position.into_iter().flat_map(|position| self.equipment.cells(position));
        let pieces = cells.map(|(site, placed)| Standing {
            site: site as u16,
            piece: placed.piece.map_or(0, Piece::number) as u8,
            count: placed.count,
            state: placed.state,
            value: placed.value,
        });
        list([Diagram {
            title: &sketch.title,
            caption: &sketch.caption,
            seat: sketch.seat.or(position.map(|it| it.mover())).unwrap_or(Seat::FIRST).number()
                as u8,
            pieces: List::new(&list(pieces)),
            from: sketch.from.map(|site| site as u16),
            targets: List::new(&site_list(&sketch.targets)),
            taken: List::new(&site_list(&sketch.taken)),
        }])
    }

    fn start(&self) -> Vec<u32> {
        self.examples.positions.first().cloned().unwrap_or_default()
    }

    /// Where the first two sides must go, or which pits are theirs.
    fn goals(&self) -> Vec<Sketch> {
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

    fn tracks(&self) -> Vec<Sketch> {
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

    fn placing(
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

    fn sowing(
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

    fn moving(
        &self,
        easel: &mut Easel<'_>,
        Example { before, action, .. }: &Example,
        piece: Option<Piece>,
    ) -> Vec<Sketch> {
        let (Some(from), noun) = (action.from(), self.noun(piece)) else { return Vec::new() };
        let (title, targets) = (format!("Moving a {noun}"), easel.targets(before, from));
        let words = easel.thinned(before, |easel, words| easel.targets(words, from) == targets);
        let mut played = Sketch { words, from: Some(from), targets, ..Sketch::new(&title, "") };
        if self.game.dice().next().is_some() && self.has_track() {
            played.caption =
                "Throw the dice, and move a piece so many steps along its track.".into();
            return vec![Sketch { title: "Moving".into(), ..played }];
        }
        let Some(alone) = self.alone(easel, &played) else {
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

    /// The same piece alone near the middle, unless the rules then differ, as when a last piece flies.
    fn alone(&self, easel: &mut Easel<'_>, played: &Sketch) -> Option<Sketch> {
        let position = self.game.position(&played.words).ok()?;
        let piece = Vec::from_iter(position.contents(played.from?).last());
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

    fn capturing(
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
        if is_sowing(&self.game, *action) {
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
    fn winning(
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
            Ending::Connection => ("completes the chain", true),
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

    /// The places that have a symbol, and those that the rules have a name for.
    fn marked_sites(&self) -> Vec<Sketch> {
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
