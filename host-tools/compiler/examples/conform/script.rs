//! A trial as a list of things to check and to do.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use pocketlud_compiler::Equipment;
use pocketlud_engine::Position;

use crate::recording::{Changes, Contents, Ply, Recording, Trial};
use crate::views::Hidden;

/// One heap, or one level of a stack, in terms that both sides share.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell<'a> {
    pub site: usize,
    piece: Option<&'a str>,
    count: i32,
    state: i32,
    stacked: bool,
}

pub enum Step<'a> {
    /// The sites hold these cells, and the seats have these scores.
    Show(Vec<Cell<'a>>, &'a [i32]),
    /// So much is hidden from the seats.
    Hide(Hidden),
    /// The dice are due, and then show these values.
    Roll(&'a [i16]),
    /// The move has rolled the dice, and they show these values.
    Rolled(&'a [i16]),
    /// This ply's moves are on offer, and one with its key is played.
    Play(&'a Ply),
    /// The game is over, or is not.
    End,
}

impl<'a> Step<'a> {
    /// What the sites hold, if this step says.
    pub fn cells(&self) -> Option<&[Cell<'a>]> {
        if let Self::Show(cells, _) = self { Some(cells) } else { None }
    }
}

/// A step, and how many plies come before it.
pub type Line<'a> = (usize, Step<'a>);

pub fn write<'a>(
    recording: &'a Recording,
    trial: &'a Trial,
    equipment: &Equipment,
) -> Result<Vec<Line<'a>>, String> {
    let sites: HashMap<_, _> =
        (0..equipment.sites).map(|site| (equipment.site_name(site), site)).collect();
    let mut board = BTreeMap::new();
    let mut change = |changes: &'a Changes| {
        for (name, contents) in changes.iter().filter(|(name, _)| !Hidden::is_view(name)) {
            let site = sites.get(name).ok_or_else(|| format!("Ludii has a site {name}"))?;
            board.insert(*site, contents.as_ref());
        }
        let cells = board.iter().filter_map(|(&site, &contents)| Some((site, contents?)));
        let cells = cells.flat_map(|(site, contents)| recorded_cells(recording, site, contents));
        Ok::<_, String>(cells.collect())
    };
    let mut scores = trial.start_scores.as_deref().unwrap_or_default();
    let mut script = vec![(0, Step::Show(change(&trial.start)?, scores))];
    let mut hidden = Hidden::default();
    let mut hide = |changes: &Changes| {
        hidden.change(changes);
        Step::Hide(hidden.clone())
    };
    script.push((0, hide(&trial.start)));
    for (number, ply) in trial.plies.iter().enumerate() {
        script.extend(ply.dice.as_deref().map(|dice| (number, Step::Roll(dice))));
        script.push((number, Step::Play(ply)));
        script.extend(ply.dice_after.as_deref().map(|dice| (number + 1, Step::Rolled(dice))));
        scores = ply.scores.as_deref().unwrap_or(scores);
        script.push((number + 1, Step::Show(change(&ply.changes)?, scores)));
        script.push((number + 1, hide(&ply.changes)));
    }
    script.push((trial.plies.len(), Step::End));
    Ok(script)
}

fn recorded_cells<'a>(
    recording: &'a Recording,
    site: usize,
    contents: &'a Contents,
) -> impl Iterator<Item = Cell<'a>> {
    let (levels, stacked) = match contents {
        Contents::Heap(heap) => (std::slice::from_ref(heap), false),
        Contents::Stack(levels) => (&levels[..], true),
    };
    levels.iter().map(move |&[piece, count, state]| {
        let piece = recording.pieces.get(piece as usize).and_then(Option::as_deref);
        Cell { site, piece, count, state, stacked }
    })
}

pub fn our_cells<'a>(equipment: &'a Equipment, position: Position, stacked: bool) -> Vec<Cell<'a>> {
    let cells = equipment.cells(position).map(|(site, placed)| Cell {
        site,
        piece: placed.piece.map(|piece| equipment.pieces[piece.number()].name.as_str()),
        count: placed.count.into(),
        state: placed.state.into(),
        stacked,
    });
    cells.collect()
}

/// As `Pawn1`, `Seed*4` or `Disc0/2` with a state, and in brackets for a level of a stack.
impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.piece.unwrap_or("unnamed").to_owned();
        if self.count != 1 {
            text += &format!("*{}", self.count);
        }
        if self.state != 0 {
            text += &format!("/{}", self.state);
        }
        if self.stacked { write!(f, "[{text}]") } else { f.write_str(&text) }
    }
}
