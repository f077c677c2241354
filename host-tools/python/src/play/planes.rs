//! What a seat sees of a position, as planes of numbers over a grid.

use std::collections::HashSet;

use pocketlud_compiler::Equipment;
use pocketlud_engine::{Concept, Engine, Game, Piece, Placed, Position, Seat};

/// A board gets a grid only if that has at most so many cells for each site.
const SPARSEST: usize = 4;
/// The levels of a stack that have planes of their own, from the top.
const LEVELS: [&str; 2] = ["top", "second"];

/// A plane that has the same number everywhere.
#[derive(Clone, Copy)]
enum Uniform {
    Observer(Seat),
    Mover(Seat),
    TurnGoesOn,
    Score(Seat),
    MatchScore(Seat),
    Die(usize),
}

pub struct Planes {
    pub names: Vec<String>,
    pub rows: usize,
    pub columns: usize,
    /// The row and the column of each site that can hold something.
    pub cells: Vec<Option<(usize, usize)>>,
    /// The plane for each number of a piece, and for 0 that of what has no kind.
    of_piece: [Option<usize>; 256],
    /// How many planes those are.
    kinds: usize,
    state: Option<usize>,
    value: Option<usize>,
    last_move: Option<usize>,
    uniforms: Vec<(usize, Uniform)>,
}

impl Planes {
    /// It changes the position of `engine`.
    pub fn new(engine: &mut Engine<'_>, equipment: &Equipment) -> Self {
        let (game, mut names) = (*engine.game(), Vec::new());
        let (rows, columns, cells) = grid(equipment);
        let truths = equipment.vocabulary.as_ref().map_or(0, |it| it.facts.len());
        names.resize(truths.div_ceil(rows * columns), "facts".to_owned());
        let first_kind = names.len();
        let mut of_piece = [None; 256];
        for (number, plane) in of_piece.iter_mut().enumerate() {
            let name = match Piece::new(number) {
                Some(piece) => piece_name(&game, equipment, piece),
                None => engine.position().counts().map(|_| "no kind".into()),
            };
            *plane = name.map(|name| add(&mut names, name));
        }
        let kinds = names.len() - first_kind;
        for level in LEVELS.iter().filter(|_| game.has_stacks()) {
            (first_kind..first_kind + kinds)
                .for_each(|kind| names.push(format!("{level} {}", names[kind])));
        }
        let plain = Placed { piece: game.pieces().next(), count: 1, state: 0, value: 0 };
        let mut keeps = |placed| {
            engine.set_contents(0, &[placed]).is_ok() && engine.position().contents(0).eq([placed])
        };
        let state = keeps(Placed { state: 1, ..plain }).then(|| add(&mut names, "state".into()));
        let value = keeps(Placed { value: 1, ..plain }).then(|| add(&mut names, "value".into()));
        let shows_moves = !game.has_secrets() && !game.is_logic();
        let last_move = shows_moves.then(|| add(&mut names, "last move".into()));
        let uniforms =
            uniforms(&game).into_iter().map(|(name, uniform)| (add(&mut names, name), uniform));
        let uniforms = uniforms.collect();
        Self { names, rows, columns, cells, of_piece, kinds, state, value, last_move, uniforms }
    }

    pub fn shape(&self) -> [usize; 3] {
        [self.names.len(), self.rows, self.columns]
    }

    pub fn len(&self) -> usize {
        self.shape().iter().product()
    }

    /// Fills `planes`, which are all 0, from the `view` that `seat` has. The first are left for GDL's facts.
    pub fn write(&self, game: &Game<'_>, view: Position<'_>, seat: Seat, planes: &mut [f32]) {
        let area = self.rows * self.columns;
        let mut add = |plane: Option<usize>, site: usize, amount: f32| {
            if let Some((plane, (row, column))) = plane.zip(self.cells[site]) {
                planes[plane * area + row * self.columns + column] += amount;
            }
        };
        let plane_of = |piece: Option<Piece>| self.of_piece[piece.map_or(0, Piece::number)];
        if view.counts().is_none() && self.state.is_none() && self.value.is_none() {
            view.occupied().for_each(|site| add(plane_of(view.piece(site)), site, 1.0));
        } else {
            for site in 0..game.sites() {
                let mut top = Placed { piece: None, count: 0, state: view.state(site), value: 0 };
                for (level, placed) in view.contents(site).enumerate() {
                    let plane = plane_of(placed.piece);
                    add(plane, site, placed.count.into());
                    if game.has_stacks() && view.count(site) - level <= LEVELS.len() {
                        let first = (view.count(site) - level) * self.kinds;
                        add(plane.map(|plane| first + plane), site, 1.0);
                    }
                    top = placed;
                }
                add(self.state, site, top.state.into());
                add(self.value, site, top.value.into());
            }
        }
        if let Some(site) = view.last_to() {
            add(self.last_move, site, 1.0);
        }
        for &(plane, uniform) in &self.uniforms {
            let value = match uniform {
                Uniform::Observer(own) => (own == seat).into(),
                Uniform::Mover(own) => (own == view.mover()).into(),
                Uniform::TurnGoesOn => view.turn_goes_on().into(),
                Uniform::Score(own) => view.score(own),
                Uniform::MatchScore(own) => view.match_score(own).unwrap_or(0),
                Uniform::Die(die) => view.unused_dice().nth(die).unwrap_or(0).into(),
            };
            if value != 0 {
                planes[plane * area..][..area].fill(value as f32);
            }
        }
    }
}

fn add(names: &mut Vec<String>, name: String) -> usize {
    names.push(name);
    names.len() - 1
}

/// The name of a piece that can be seen on a site of this game.
pub fn piece_name(game: &Game<'_>, equipment: &Equipment, piece: Piece) -> Option<String> {
    match game.face_down(piece).map(usize::from) {
        Some(_) if game.is_logic() => None,
        Some(0) => Some("?".into()),
        Some(owner) => (owner <= equipment.shared()).then(|| format!("?{owner}")),
        None => {
            let kind = equipment.pieces.get(piece.number());
            kind.filter(|kind| !kind.is_die).map(|kind| kind.name.clone())
        }
    }
}

fn uniforms(game: &Game<'_>) -> Vec<(String, Uniform)> {
    let mut uniforms = Vec::new();
    let mut by_seat = |name: &str, uniform: fn(Seat) -> Uniform| {
        uniforms
            .extend(game.seats().map(|seat| (format!("{name} {}", seat.index()), uniform(seat))));
    };
    by_seat("observer", Uniform::Observer);
    by_seat("mover", Uniform::Mover);
    if game.concepts().contains(Concept::Scores) {
        by_seat("score", Uniform::Score);
    }
    if game.is_match() {
        by_seat("match score", Uniform::MatchScore);
    }
    uniforms.push(("turn goes on".into(), Uniform::TurnGoesOn));
    uniforms.extend((0..game.dice().count()).map(|die| (format!("die {die}"), Uniform::Die(die))));
    uniforms
}

/// The board by its rows and columns, or else in one row. The other sites follow in further rows.
fn grid(equipment: &Equipment) -> (usize, usize, Vec<Option<(usize, usize)>>) {
    let (board, sites) = (equipment.geometry(), equipment.board_sites());
    let (mut rows, mut columns) = (board.rows().len(), board.columns().len());
    let mut cells = Vec::from_iter((0..sites).map(|it| Some((board.row(it), board.column(it)))));
    if rows * columns > SPARSEST * sites || HashSet::<_>::from_iter(&cells).len() < sites {
        (rows, columns) = (1, sites);
        cells = (0..sites).map(|site| Some((0, site))).collect();
    }
    cells.resize(equipment.sites, None);
    let hands = equipment.hands.iter().filter(|hand| !hand.holds_dice);
    let hands = hands.flat_map(|hand| hand.first_site..hand.first_site + hand.size);
    let annexes = equipment.annexes.iter().flat_map(|it| it.first_site..it.first_site + it.size);
    let mut next = rows * columns;
    for site in hands.chain(annexes) {
        cells[site] = Some((next / columns, next % columns));
        next += 1;
    }
    (next.div_ceil(columns), columns, cells)
}
