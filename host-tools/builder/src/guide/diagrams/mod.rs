//! Diagrams of the goal, of each piece's moves and of captures, whose marks the engine gives.

mod captures;
mod moves;
mod places;

use pocketlud_engine::{Piece, Seat};
use pocketlud_formats::List;
use pocketlud_formats::guide::{Diagram, Standing};

use super::easel::Easel;
use super::examples::Deed;
use super::{Pupil, list, site_list};

const MAX_DIAGRAMS: usize = 24;
const MAX_CAPTURES: usize = 4;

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
        // Where the rules are logic, setting up the board would not change the facts.
        if self.game.is_logic() {
            return Vec::new();
        }
        let memory = &mut vec![0; 4 * self.game.engine_words()];
        let Some(easel) = &mut Easel::new(self.game, memory) else { return Vec::new() };
        let (mut sketches, mut captures) = (self.goals(), 0);
        sketches.extend(self.tracks());
        let sows = self.examples.best.keys().any(|key| key.0 == Deed::Sow);
        for (&(deed, piece), example) in &self.examples.best {
            let new = match deed {
                // Seeds are also put and moved between rounds.
                Deed::Place | Deed::Move if sows => Vec::new(),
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
        let idle = self.idle_pieces(easel, &sketches);
        let after_moves =
            sketches.iter().rposition(|it| it.title.starts_with("Moving")).map_or(0, |at| at + 1);
        sketches.splice(after_moves..after_moves, idle);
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
}
