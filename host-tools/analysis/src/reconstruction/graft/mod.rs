//! Completing a game from one lender, whose pieces, start, play and end belong together.
//!
//! What the partial description says is kept. The lender's rules get its names, its sides and its
//! board, and bring with them the equipment that they need.

mod casting;
mod chart;
mod equipment;
mod holes;
mod muster;
mod rules;
mod tracks;

use self::casting::{Casting, Role};
use self::chart::Chart;
use self::holes::{is_board, is_open_track};
pub(super) use self::holes::{needs_graft, wide_holes};
use super::candidate::How;
use super::evidence::Evidence;
use super::layout::{Layout, Layouts};
use crate::tree::{Tree, joined};

/// The odds of a graft with a small, a large or a grave misfit.
const SMALL: f64 = 0.6;
const LARGE: f64 = 0.25;
const GRAVE: f64 = 0.03;
/// A larger number in a rule is likely to be a site, or a count that suits one board.
const PLAIN_NUMBERS: usize = 6;

/// A whole game.
pub(super) struct Graft {
    pub game: Tree,
    pub loans: Vec<Loan>,
    /// The odds that its parts suit each other.
    pub fit: f64,
}

/// What a hole has been given.
#[derive(Clone)]
pub(super) struct Loan {
    pub hole: usize,
    pub text: String,
    pub how: How,
    /// The indices of the donors that have it, the keenest first.
    pub donors: Vec<usize>,
}

/// What grafts are made with.
pub(super) struct Stock<'a> {
    pub evidence: &'a Evidence,
    pub layouts: &'a Layouts,
    /// The moves of a piece of this name in some donor, and the index of that.
    pub namesake: &'a (dyn Fn(&str) -> Option<(Tree, usize)> + Sync),
}

/// The loans and the misfits so far.
struct Ledger {
    donor: usize,
    /// What is added belongs to this hole.
    first_hole: usize,
    loans: Vec<Loan>,
    fit: f64,
}

struct Grafting<'a> {
    stock: &'a Stock<'a>,
    /// The lender's game, with the names and the sites that are used here.
    lender: Tree,
    chart: Chart<'a>,
    casting: Casting,
    ledger: Ledger,
}

impl Graft {
    /// Fills the [wide holes](wide_holes) of `game` from `lender`, which is the donor of this index.
    pub fn of(game: &Tree, lender: &Tree, donor: usize, stock: &Stock<'_>) -> Option<Self> {
        let mut ledger =
            Ledger { donor, first_hole: game.inner_hole()?, loans: Vec::new(), fit: 1.0 };
        let (rules, mut lender) = (game.child("rules")?, lender.clone());
        let players = ledger.players(game.child("players")?, lender.child("players")?)?;
        let mut items = Vec::from_iter(game.child("equipment")?.members().into_iter().cloned());
        let their_items = Vec::from_iter(lender.child("equipment")?.members().into_iter().cloned());
        let board = ledger.board(&mut items, their_items.iter().find(|item| is_board(item))?)?;
        let from = stock.layouts.of_game(&lender)?;
        let routes = ledger.tracks(&mut items[board], &from, &players, stock.layouts)?;

        equipment::declare_placed(&mut items, rules);
        let start = rules.child("start").map(Tree::members).unwrap_or_default();
        let start = Vec::from_iter(start.into_iter().filter(|rule| rule.inner_hole().is_none()));
        let onto = equipment::layout(&players, &items, &start, stock.layouts)?;
        let may_exchange = from.equipment().board.tracks().is_empty()
            && their_items.iter().any(|item| item.head() == "piece" && item.says("P1"))
            && from.equipment().players == 2;
        let casting = Casting::new(
            Role::all_of(&items, &onto),
            Role::all_of(&their_items, &from),
            may_exchange,
        );
        let chart = Chart { routes, ..Chart::new(&from, &onto) };
        casting.recast(&mut lender);
        chart.refit(&mut lender);
        tracks::rename(&mut lender, &chart);
        ledger.fit *= (0.5 * casting.affinity).exp();

        let mut grafting = Grafting { stock, lender, chart, casting, ledger };
        grafting.throw_as(&items)?;
        let lends_play = rules::lacks_play(rules);
        let rules = grafting.rules(rules, &players, &items)?;
        let items = grafting.equip(items, &rules, lends_play)?;
        let mut game = game.clone();
        for part in &mut game.children {
            match part.head() {
                "players" if players.find("player").is_none() => {
                    *part = grafting.facing(&players);
                }
                "players" => *part = players.clone(),
                "equipment" => part.children = vec![Tree::list(items.clone())],
                "rules" => *part = rules.clone(),
                _ => {}
            }
        }
        let Ledger { loans, fit, .. } = grafting.ledger;
        game.inner_hole().is_none().then_some(Self { game, loans, fit })
    }
}

impl Grafting<'_> {
    /// The lender's players, if its moves need the ways that they face.
    fn facing(&mut self, players: &Tree) -> Tree {
        let theirs = self.lender.child("players").filter(|it| it.find("player").is_some());
        theirs.iter().for_each(|theirs| self.ledger.add([*theirs]));
        theirs.unwrap_or(players).clone()
    }

    /// Lends rules, which may still name sites of the lender's own board.
    fn lend_rules<'t>(&mut self, hole: usize, rules: impl IntoIterator<Item = &'t Tree> + Clone) {
        if !self.chart.is_same {
            let numbers = rules.clone().into_iter().flat_map(Tree::all).filter_map(Tree::number);
            let mut numbers = Vec::from_iter(numbers.filter(|&number| number > PLAIN_NUMBERS));
            numbers.sort_unstable();
            numbers.dedup();
            self.ledger.fit *= SMALL.powi(numbers.len().min(8) as i32);
        }
        self.ledger.lend(hole, How::Borrowed, rules);
    }
}

impl Ledger {
    fn lend<'t>(&mut self, hole: usize, how: How, trees: impl IntoIterator<Item = &'t Tree>) {
        self.lend_from(self.donor, hole, how, joined(trees));
    }

    fn lend_from(&mut self, donor: usize, hole: usize, how: How, text: String) {
        match self.loans.iter_mut().find(|it| (it.hole, it.how, it.donors[0]) == (hole, how, donor))
        {
            Some(loan) => loan.text = format!("{} {text}", loan.text).trim().to_owned(),
            None => self.loans.push(Loan { hole, text, how, donors: vec![donor] }),
        }
    }

    /// Notes what no hole asked for, but the borrowed rules need.
    fn add<'t>(&mut self, trees: impl IntoIterator<Item = &'t Tree>) {
        self.lend(self.first_hole, How::Added, trees);
    }

    fn doubt(&mut self, is_misfit: bool, odds: f64) {
        self.fit *= if is_misfit { odds } else { 1.0 };
    }

    fn players(&mut self, own: &Tree, theirs: &Tree) -> Option<Tree> {
        let Some(hole) = own.sole_hole() else {
            return (count_players(own) == count_players(theirs)).then(|| own.clone());
        };
        let count = Tree::value(count_players(theirs));
        self.lend(hole, How::Borrowed, [&count]);
        Some(Tree::call("players", [count]))
    }

    /// Takes the lender's board if there is none, and gives the index of the board.
    fn board(&mut self, items: &mut Vec<Tree>, theirs: &Tree) -> Option<usize> {
        let Some(index) = items.iter().position(is_board) else {
            self.lend(items.iter().find_map(Tree::hole)?, How::Borrowed, [theirs]);
            items.insert(0, theirs.clone());
            return Some(0);
        };
        let own = &mut items[index];
        if let Some(hole) = own.children.first()?.hole() {
            let agrees = own.children[1..].iter().all(|it| theirs.children.contains(it));
            (agrees && own.head() == theirs.head()).then_some(())?;
            self.lend(
                hole,
                How::Borrowed,
                theirs.children.iter().filter(|it| !own.children.contains(it)),
            );
            *own = theirs.clone();
        }
        Some(index)
    }

    /// Lays the lender's tracks on `board` if it has none, and gives how their sites correspond.
    fn tracks(
        &mut self,
        board: &mut Tree,
        from: &Layout,
        players: &Tree,
        layouts: &Layouts,
    ) -> Option<Vec<chart::Route>> {
        let mut hole = None;
        for index in (0..board.children.len()).rev() {
            if is_open_track(board, index) {
                hole = board.children.remove(index).inner_hole();
            }
        }
        let bare = equipment::layout(players, std::slice::from_ref(board), &[], layouts)?;
        let mut chart = Chart::new(from, &bare);
        let [theirs, ours] = [from, &bare].map(|layout| &layout.equipment().board);
        let sizes = [from, &bare].map(|layout| layout.points.len() as f64);
        self.fit *= (sizes[0] / sizes[1]).min(sizes[1] / sizes[0]);
        self.doubt(!chart.is_same, SMALL);
        self.doubt(theirs.default_type() != ours.default_type(), SMALL);
        self.doubt(from.stores.len() != bare.stores.len(), GRAVE);
        let rows = [from, &bare].map(|layout| layout.grid().map(|grid| grid[0]));
        self.doubt(ours.is_mancala() && rows[0] != rows[1], GRAVE);
        match (theirs.tracks(), ours.tracks()) {
            ([], []) => hole.is_none().then_some(())?,
            ([], _) => return None,
            (_, []) => {
                let laid = Tree::list(tracks::lay(&mut chart)?);
                self.doubt(!chart.routes.is_empty(), SMALL);
                match hole {
                    Some(hole) => self.lend(hole, How::Fitted, &laid.children),
                    None => self.add(&laid.children),
                }
                let place = if board.head() == "board" { 1 } else { board.children.len() };
                board.children.insert(place, laid);
            }
            _ => self.fit *= LARGE.powi(tracks::compare(&mut chart)),
        }
        Some(chart.routes)
    }
}

/// How many a `(players ...)` seats.
fn count_players(players: &Tree) -> usize {
    players.children.first().map_or(0, |it| it.number().unwrap_or(it.children.len()))
}
