//! The ways in which a seat wins, as far as the end rules have a form that is known.

use pocketlud_compiler::Equipment;
use pocketlud_engine::{Concept, Game};
use pocketlud_language::Node;

use super::throws::number;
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
    Territory,
    PiecesOn(Vec<usize>),
}

/// How a quantity compares with a constant.
#[derive(Clone, Copy)]
struct Bounds {
    least: Option<i32>,
    most: Option<i32>,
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

/// The first name in `node`, without an owner's number.
fn name(node: &Node) -> Option<&str> {
    let name = search(node, &|it| it.string().is_some())?.string()?;
    Some(name.trim_end_matches(|letter: char| letter.is_ascii_digit()))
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
            _ if self.sows() && sum.find("count").is_some() => Stake::Seeds,
            (("count", "Pieces"), _) if self.is_mine(sum) => Stake::Pieces,
            (("count", "Sites"), Some(region)) if !self.roles.sites(region).is_empty() => {
                Stake::PiecesOn(self.roles.sites(region))
            }
            _ => Stake::Points,
        }
    }

    /// The aims of the most telling of some conditions that must all hold.
    fn all_of(&self, conditions: &[&'a Node]) -> Vec<Aim<'a>> {
        let find = |wanted| conditions.iter().find_map(|it| has_form(it, wanted));
        let seeks =
            conditions.iter().find_map(|it| it.find("where")).filter(|_| conditions.len() > 1);
        let king = find(("is", "Threatened")).or(seeks.filter(|_| find(("is", "In")).is_none()));
        let is_stuck = find(("can", "Move")).or(find(("no", "Moves"))).is_some();
        let is_one_of_several = matches!(conditions, [only] if form(only).0 == "or");
        if let Some(king) = king.filter(|_| is_stuck && !is_one_of_several).and_then(name) {
            return vec![Aim::Mate(king)];
        }
        let mut found =
            Vec::from_iter(conditions.iter().map(|it| self.any_of(it)).filter(|it| !it.is_empty()));
        // No phrase says that several kinds must all be gone.
        if found.iter().filter(|aims| matches!(aims[0], Aim::Capture(_))).count() > 1 {
            return Vec::new();
        }
        found.sort_by_key(|aims| (matches!(aims[0], Aim::Shed(_)), aims[0].clone()));
        found.into_iter().next().unwrap_or_default()
    }

    fn any_of(&self, condition: &'a Node) -> Vec<Aim<'a>> {
        match form(condition).0 {
            "and" => self.all_of(&Vec::from_iter(parts(condition))),
            "or" => parts(condition).flat_map(|part| self.any_of(part)).collect(),
            _ => self.aim(condition).into_iter().collect(),
        }
    }

    fn aim(&self, condition: &'a Node) -> Option<Aim<'a>> {
        let (is_mine, arguments) = (self.is_mine(condition), condition.children());
        let size =
            arguments.get(1).filter(|it| it.label().is_none()).and_then(|it| self.constant(it));
        let has_moved = self.roles.mover == self.me;
        let is_own_shape = condition.labelled("what").map_or(has_moved, |what| self.is_mine(what));
        Some(match (form(condition), arguments) {
            (("no", "Moves"), _) => {
                if is_mine {
                    Aim::BeBlocked
                } else {
                    Aim::Block
                }
            }
            (("not", _), [inner]) if form(inner) == ("can", "Move") && !is_mine => Aim::Block,
            (("no", "Pieces"), [_, role, ..]) if role.word() != Some("All") && !self.sows() => {
                match (is_mine, arguments.iter().find_map(Node::string)) {
                    (true, None) => Aim::Shed(0),
                    (false, None) => Aim::Reduce(0),
                    (false, Some(_)) => Aim::Capture(name(condition)?),
                    _ => return None,
                }
            }
            (("is", "Line"), _) if is_own_shape => Aim::Line(size),
            (("is", "Line"), _) => Aim::ForceLine(size),
            (("is", "Connected"), _) if is_mine || has_moved => Aim::Connect(size),
            (("is", "Loop"), _) if has_moved => Aim::Loop,
            (("is", "Pattern"), _) if has_moved => Aim::Pattern,
            (("is", "Triggered"), _) if name(condition)?.to_lowercase().contains("mate") => {
                Aim::Mate("King")
            }
            (("is", "Within"), [_, piece, ..]) => {
                Aim::Reach(name(piece), self.goal(condition.labelled("in")?)?)
            }
            (("is", "In"), [_, site, region])
                if is_mine || has_moved || site.head() == Some("where") =>
            {
                let piece = matches!(form(site).0, "where" | "last").then(|| name(site))?;
                Aim::Reach(piece, self.goal(region)?)
            }
            (("all", "Sites"), [_, region, test]) => self.on_all(region, test)?,
            ((relation, _), [one, other]) => self.comparison(relation, one, other)?,
            _ => return None,
        })
    }

    fn constant(&self, node: &Node) -> Option<i32> {
        number(self.roles.equipment, node, None)
    }

    fn goal(&self, region: &Node) -> Option<Vec<usize>> {
        Some(self.roles.on_board(self.roles.sites(region).into_iter()))
            .filter(|sites| !sites.is_empty())
    }

    fn on_all(&self, region: &'a Node, test: &'a Node) -> Option<Aim<'a>> {
        match (form(region), form(test), test.children()) {
            _ if self.sows() => {
                self.roles.seat(region).filter(|&seat| seat != self.me).map(|_| Aim::Starve)
            }
            (("sites", "Occupied"), ("is", "In"), [.., goal]) if self.is_mine(region) => {
                Some(Aim::Fill(None, self.goal(goal)?))
            }
            (_, ("is", "Occupied" | "Friend") | ("=", _), _)
                if self.is_mine(test) && test.find("state").is_none() =>
            {
                self.goal(region).map(|sites| Aim::Fill(Some(sites.len() as i32), sites))
            }
            _ => None,
        }
    }

    fn comparison(&self, relation: &str, one: &'a Node, other: &'a Node) -> Option<Aim<'a>> {
        let (quantity, bound, relation) = match (self.constant(one), self.constant(other)) {
            (_, Some(bound)) => (one, bound, relation.to_owned()),
            (Some(bound), _) => {
                (other, bound, relation.replace('<', "~").replace('>', "<").replace('~', ">"))
            }
            _ => {
                return self
                    .contest(relation, one, other)
                    .or_else(|| self.contest(relation, other, one));
            }
        };
        let (least, most) = match &*relation {
            "=" => (Some(bound), Some(bound)),
            "<" => (None, Some(bound - 1)),
            "<=" => (None, Some(bound)),
            ">" => (Some(bound + 1), None),
            ">=" => (Some(bound), None),
            "!=" if bound == 0 => (Some(1), None),
            _ => return None,
        };
        self.bounded(quantity, Bounds { least, most })
    }

    /// A comparison of two things that both change.
    fn contest(&self, relation: &str, one: &'a Node, other: &'a Node) -> Option<Aim<'a>> {
        let is_order = relation.starts_with(['<', '>']);
        let is_misere = relation.starts_with('<') == self.is_mine(one);
        match (form(one), form(other).0) {
            (("sites", "Occupied"), _) if relation == "=" && self.is_mine(one) => {
                Some(Aim::Fill(None, self.goal(other)?))
            }
            (("who" | "what", _), _) if relation == "=" && self.is_mine(other) => {
                Some(Aim::Reach(name(other), self.goal(one.labelled("at")?)?))
            }
            (("score", _), "score") if is_order => Some(Aim::Most(Stake::Points, is_misere)),
            (("count", "Pieces"), "count") if is_order => Some(Aim::Most(Stake::Pieces, is_misere)),
            (("count" | "+", _), "count" | "+") if is_order && self.sows() => {
                Some(Aim::Most(Stake::Seeds, false))
            }
            _ => None,
        }
    }

    fn bounded(&self, quantity: &'a Node, Bounds { least, most }: Bounds) -> Option<Aim<'a>> {
        let (is_mine, region) = (self.is_mine(quantity), quantity.labelled("in"));
        let pieces = |most| if is_mine { Aim::Shed(most) } else { Aim::Reduce(most) };
        let is_owned = self.roles.seat(quantity).is_some();
        Some(match (form(quantity), region.map(|region| (form(region), region.children()))) {
            (("score", _), _) if is_mine => Aim::Score(least.filter(|&least| least > 1)?),
            (("where", _), _) if most == Some(-1) && !is_mine => Aim::Capture(name(quantity)?),
            (("where", _), _) if most == Some(-1) && self.game.dice().next().is_some() => {
                Aim::Shed(0)
            }
            (("where", _), _) if is_mine && least == most => {
                Aim::Reach(name(quantity), vec![least?.try_into().ok()?])
            }
            (("count", "Groups"), _) if most == Some(1) && is_mine => Aim::Group,
            (("count", "Moves" | "Turns") | ("counter", _), _) if self.game.players() > 1 => {
                Aim::Endure(least.filter(|&least| least > 9)?)
            }
            (("count" | "+", _), _)
                if self.sows() && is_owned && quantity.find("count").is_some() =>
            {
                match is_mine {
                    true => Aim::Seeds(least.filter(|&least| least > 1)?),
                    false if most == Some(0) && region.is_some() => Aim::Starve,
                    false => Aim::Ruin(most? + 1),
                }
            }
            (("count", "Pieces"), None) if is_owned => match name(quantity) {
                Some(name) if most == Some(0) && !is_mine => Aim::Capture(name),
                Some(_) => return None,
                None => pieces(most?),
            },
            (("count", _), Some((("sites", "Occupied"), _))) if is_owned => pieces(most?),
            (("count", "Sites"), Some(((head, _), [one, other]))) if is_mine => {
                let (own, goal) =
                    if form(one) == ("sites", "Occupied") { (one, other) } else { (other, one) };
                let goal = match head {
                    "forEach" => has_form(goal, ("is", "In"))?.children().last()?,
                    _ => goal,
                };
                let is_outside =
                    head == "difference" || head == "forEach" && other.head() == Some("not");
                let count = if is_outside {
                    most.filter(|&most| most == 0).map(|_| None)
                } else {
                    least.filter(|&least| least > 0).map(Some)
                };
                match (form(own), count?) {
                    (("sites", "Occupied"), Some(1)) => Aim::Reach(name(own), self.goal(goal)?),
                    (("sites", "Occupied"), count) => Aim::Fill(count, self.goal(goal)?),
                    _ => return None,
                }
            }
            _ => return None,
        })
    }
}
