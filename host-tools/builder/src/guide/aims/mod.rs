//! The ways in which a seat wins, as far as the end rules have a form that is known.

mod conditions;

use pocketlud_compiler::Equipment;
use pocketlud_engine::{Concept, Game};
use pocketlud_language::Node;

use crate::regions::Roles;

/// A way to win. The most telling come first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim<'a> {
    /// Checkmate the piece of this name.
    Mate(&'a str),
    /// Make a line of so many.
    Line(Option<i32>),
    /// Have the opponent make one.
    ForceLine(Option<i32>),
    /// Join so many regions, or else one's own.
    Connect(Option<i32>),
    Loop,
    Group,
    Pattern,
    /// Bring the piece of this name, or any, to one of the sites.
    Reach(Option<&'a str>, Vec<usize>),
    /// Bring so many pieces to the sites, or else all.
    Fill(Option<i32>, Vec<usize>),
    /// Have no more than so many pieces left.
    Shed(i32),
    Capture(&'a str),
    /// Leave the opponent no more than so many pieces.
    Reduce(i32),
    Score(i32),
    Seeds(i32),
    /// Leave the opponent fewer seeds than this.
    Ruin(i32),
    /// Empty the opponent's pits.
    Starve,
    /// Have the most at the end, or with `true` the least.
    Most(Stake, bool),
    Block,
    BeBlocked,
    /// Last for so many moves.
    Endure(i32),
    /// A rule, or a part of one, that has no known form.
    Unknown,
}

/// What is counted at the end.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stake {
    Points,
    Pieces,
    Seeds,
    /// The seeds in the pits that a side has won.
    Claims,
    Territory,
    PiecesOn(Vec<usize>),
}

struct Reader<'a> {
    roles: Roles<'a>,
    game: Game<'a>,
    me: usize,
}

/// The aims of the seat with the number `me`, in order.
pub fn read<'a>(
    equipment: &'a Equipment,
    game: Game<'a>,
    rules: &'a Node,
    me: usize,
) -> Vec<Aim<'a>> {
    let mut outcomes = Vec::new();
    each_outcome(rules, &mut Vec::new(), false, &mut outcomes);
    let foe = me % equipment.players + 1;
    let before = (me + equipment.players - 2) % equipment.players + 1;
    let mut aims = Vec::new();
    for (conditions, result) in outcomes {
        // Whoever moved, the rule counts if this seat then wins by it.
        let readers = [(me, me), (me, foe), (before, foe), (foe, foe)]
            .map(|(mover, player)| Reader { roles: Roles { equipment, mover, player }, game, me });
        let applies = |reader: &Reader<'_>| {
            reader.favours(result) && conditions.iter().all(|it| reader.allows(it))
        };
        if let Some(reader) = readers.into_iter().find(applies) {
            let found = reader.aims(&conditions, result);
            let is_by_score = form(result).0 == "byScore";
            let is_whole = is_by_score || conditions.iter().all(|it| reader.understands(it));
            let is_mate = matches!(found[..], [Aim::Mate(_), ..]);
            aims.extend(found.into_iter().chain((!is_whole && !is_mate).then_some(Aim::Unknown)));
        }
    }
    aims.sort();
    aims.dedup_by(|later, earlier| {
        std::mem::discriminant(later) == std::mem::discriminant(earlier)
    });
    aims
}

/// Finds each result, with the conditions that lead to it.
fn each_outcome<'a>(
    node: &'a Node,
    path: &mut Vec<&'a Node>,
    is_in_end: bool,
    found: &mut Vec<(Vec<&'a Node>, &'a Node)>,
) {
    let (depth, mut children) = (path.len(), node.children());
    match node.head() {
        Some("result" | "byScore") => return found.push((path.clone(), node)),
        Some("if") if is_in_end => path.extend(children.split_off_first()),
        Some("forEach") if is_in_end => path.extend(node.labelled("if")),
        _ => {}
    }
    children.iter().for_each(|child| {
        each_outcome(child, path, is_in_end || node.head() == Some("end"), found)
    });
    path.truncate(depth);
}

/// The head and the first word, as in `("is", "Line")`.
fn form(node: &Node) -> (&str, &str) {
    (
        node.head().unwrap_or_default(),
        node.children().first().and_then(Node::word).unwrap_or_default(),
    )
}

/// The arguments, with those in braces taken out of them.
fn parts(node: &Node) -> impl Iterator<Item = &Node> {
    node.children().iter().flat_map(Node::items)
}

fn search<'a>(node: &'a Node, is_wanted: &dyn Fn(&Node) -> bool) -> Option<&'a Node> {
    is_wanted(node)
        .then_some(node)
        .or_else(|| node.children().iter().find_map(|it| search(it, is_wanted)))
}

fn has_form<'a>(node: &'a Node, wanted: (&str, &str)) -> Option<&'a Node> {
    search(node, &|it| form(it) == wanted)
}

impl<'a> Reader<'a> {
    fn is_mine(&self, node: &Node) -> bool {
        self.roles.seat(node).unwrap_or(self.roles.mover) == self.me
    }

    fn sows(&self) -> bool {
        self.game.concepts().contains(Concept::Sow)
    }

    fn favours(&self, result: &Node) -> bool {
        let is_alone = self.game.players() == 1;
        match result.children().get(1).and_then(Node::word).filter(|_| form(result).0 == "result") {
            Some("Win") => self.is_mine(result),
            Some("Loss") => !self.is_mine(result) && !is_alone,
            Some(_) => false,
            None => true,
        }
    }

    /// Whether `condition` can hold with this mover.
    fn allows(&self, condition: &Node) -> bool {
        let named = |node: &Node| Roles::none(self.roles.equipment).seat(node);
        match form(condition) {
            ("and", _) => parts(condition).all(|part| self.allows(part)),
            ("is", "Mover") => named(condition).is_none_or(|seat| seat == self.roles.mover),
            _ => true,
        }
    }

    /// Whether each part of `condition` is an aim, or only says when it is looked at.
    fn understands(&self, condition: &'a Node) -> bool {
        match form(condition) {
            ("and" | "or", _) => parts(condition).all(|part| self.understands(part)),
            ("not", _)
                if parts(condition)
                    .all(|part| self.aim(part).is_none() && self.understands(part)) =>
            {
                true
            }
            ("is", "Mover" | "Next" | "Prev") | ("all", "Passed") => true,
            ("all" | "no", _) if self.sows() => true,
            _ => self.aim(condition).is_some(),
        }
    }

    fn aims(&self, conditions: &[&'a Node], result: &'a Node) -> Vec<Aim<'a>> {
        let mut aims = self.all_of(conditions);
        if form(result).0 == "byScore" {
            // What only stops the game is no aim, unless it is also what the scores reward.
            let is_race = self.game.dice().next().is_some();
            aims.retain(|aim| {
                matches!(aim, Aim::Score(_) | Aim::Seeds(_)) || is_race && *aim == Aim::Shed(0)
            });
            let is_misere = result.labelled("misere").is_some_and(|it| it.word() == Some("True"));
            aims.extend(aims.is_empty().then(|| Aim::Most(self.stake(result), is_misere)));
        } else if Roles::none(self.roles.equipment).seat(result).is_none() {
            // The mover wins if P1 has no pieces: that is no way for P1 itself.
            let is_about_me =
                |it: &&Node| Roles::none(self.roles.equipment).seat(it) == Some(self.me);
            aims.retain(|aim| {
                !matches!(aim, Aim::Shed(_) | Aim::BeBlocked) || !conditions.iter().any(is_about_me)
            });
        }
        aims
    }

    fn stake(&self, result: &Node) -> Stake {
        let is_own =
            |score: &&Node| score.children().first().is_some_and(|seat| self.is_mine(seat));
        let own = parts(result).filter(|it| it.head() == Some("score")).find(is_own);
        let Some(sum) = own.and_then(|score| score.children().get(1)) else { return Stake::Points };
        match (form(sum), sum.labelled("in").and_then(|region| region.children().first())) {
            _ if has_form(sum, ("size", "Territory")).is_some() => Stake::Territory,
            _ if self.sows() && sum.find("state").is_some() => Stake::Claims,
            _ if self.sows() && sum.find("count").is_some() => Stake::Seeds,
            (("count", "Pieces"), _) if self.is_mine(sum) => Stake::Pieces,
            (("count", "Sites"), Some(region)) if !self.roles.sites(region).is_empty() => {
                Stake::PiecesOn(self.roles.sites(region))
            }
            _ => Stake::Points,
        }
    }
}
