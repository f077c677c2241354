//! The aim that each form of condition stands for.

use pocketlud_formats::scene::Figure;
use pocketlud_language::Node;

use super::{Aim, Reader, Stake, form, has_form, parts, search};
use crate::guide::throws::number;
use crate::scene::figure;

/// How a quantity compares with a constant.
#[derive(Clone, Copy)]
struct Bounds {
    least: Option<i32>,
    most: Option<i32>,
}

/// The first name in `node`, without an owner's number.
fn name(node: &Node) -> Option<&str> {
    let name = search(node, &|it| it.string().is_some())?.string()?;
    Some(name.trim_end_matches(|letter: char| letter.is_ascii_digit()))
}

impl<'a> Reader<'a> {
    /// The aims of the most telling of some conditions that must all hold.
    pub(super) fn all_of(&self, conditions: &[&'a Node]) -> Vec<Aim<'a>> {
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

    pub(super) fn aim(&self, condition: &'a Node) -> Option<Aim<'a>> {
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
            (("is", "Triggered"), _) => self.triggered(&name(condition)?.to_lowercase())?,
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

    /// An event that moves set off is known only by its name.
    fn triggered(&self, event: &str) -> Option<Aim<'a>> {
        let foes = self.roles.equipment.pieces.iter().filter(|kind| kind.owner != self.me);
        let mut names = foes.map(|kind| kind.base_name.as_str());
        let king = names.find(|name| matches!(figure(name), Some(Figure::King | Figure::Crown)))?;
        match event {
            _ if event.contains("mate") => Some(Aim::Mate(king)),
            _ => ["surround", "captur"]
                .iter()
                .any(|word| event.contains(word))
                .then_some(Aim::Capture(king)),
        }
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
