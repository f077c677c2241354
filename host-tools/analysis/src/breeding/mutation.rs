//! Changes to a tree of ludemes. None knows a game, and what they make need not compile.

use std::collections::BTreeMap;

use pocketlud_arena::seed::Random;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::gene::{Form, Gene, Locus};

/// The letters of a ludeme that the words for a change quote.
const QUOTED: usize = 70;
/// The directions that mean nothing until each player faces some way.
const RELATIVE: [&str; 6] = ["Forward", "Forwards", "Backward", "Backwards", "FL", "FR"];

/// One step from a parent to its child.
pub(super) struct Change {
    pub words: String,
    /// The ludemes and values that were taken out or put in. An altered number counts by how far it moves.
    pub size: usize,
    /// Whether any rule came from the other game.
    pub borrows: bool,
}

type Operator = fn(&mut Edit<'_>) -> Option<Change>;

/// Each with its odds: in breeding, and in tuning.
const OPERATORS: [(Operator, [u32; 2]); 8] = [
    (|edit| edit.graft(), [8, 2]),
    (|edit| edit.join(), [6, 2]),
    (|edit| edit.add_argument(), [3, 1]),
    (|edit| edit.alter_word(), [3, 3]),
    (|edit| edit.alter_number(), [2, 3]),
    (|edit| edit.swap_values(), [0, 2]),
    (|edit| edit.drop(), [1, 1]),
    (|edit| edit.hoist(), [1, 1]),
];

/// Makes one change to `game`, perhaps with a rule of `other`.
pub(super) fn mutate(
    game: &Gene,
    other: &Gene,
    is_tuning: bool,
    random: &mut Random,
) -> Option<(Gene, Change)> {
    let (operator, _) = weighted(&OPERATORS, random, |it| it.1[usize::from(is_tuning)])?;
    let (ours, theirs) = (game.loci(), other.loci());
    let mut edit = Edit { game, other, ours: &ours, theirs: &theirs, child: game.clone(), random };
    let change = operator(&mut edit)?;
    Some((edit.child, change))
}

/// One of `items`, by their odds.
pub(super) fn weighted<'a, T>(
    items: &'a [T],
    random: &mut Random,
    odds: impl Fn(&T) -> u32,
) -> Option<&'a T> {
    let total: u32 = items.iter().map(&odds).sum();
    let mut ticket = random.random_range(..total.max(1));
    items.iter().find(|item| ticket.checked_sub(odds(item)).map(|rest| ticket = rest).is_none())
}

/// How likely a gene of this type is to be changed. A whole rule means more in another game
/// than a term of its arithmetic does.
fn odds(kind: &str) -> u32 {
    match kind {
        "endRule" | "moves" | "graph" => 12,
        "end" | "start" | "play" | "then" => 6,
        "bool" | "to" | "between" | "direction" => 3,
        _ => 1,
    }
}

struct Edit<'a> {
    game: &'a Gene,
    other: &'a Gene,
    ours: &'a [Locus<'a>],
    theirs: &'a [Locus<'a>],
    child: Gene,
    random: &'a mut Random,
}

impl<'a> Edit<'a> {
    /// A niche is drawn first, so that a long list of sites counts as one place.
    fn pick(&mut self, suits: impl Fn(&Locus<'_>) -> bool) -> Option<&'a Locus<'a>> {
        let mut niches = BTreeMap::<_, Vec<_>>::new();
        for locus in self.ours.iter().filter(|locus| suits(locus)) {
            niches.entry(locus.niche).or_default().push(locus);
        }
        let niches = Vec::from_iter(niches);
        let (_, loci) = weighted(&niches, self.random, |(niche, _)| odds(niche.kind))?;
        loci.choose(self.random).copied()
    }

    /// A gene of ours that suits, and a different one of the same niche in the other game.
    fn pair(&mut self, suits: impl Fn(&Gene) -> bool) -> Option<(&'a Locus<'a>, &'a Gene)> {
        let theirs = self.theirs;
        let ours =
            self.pick(|ours| suits(ours.gene) && theirs.iter().any(|it| it.niche == ours.niche))?;
        let text = ours.gene.to_string();
        let fits = theirs.iter().filter(|it| it.niche == ours.niche && it.gene.to_string() != text);
        Some((ours, Vec::from_iter(fits).choose(self.random)?.gene))
    }

    /// Replaces a ludeme by one of the other game's.
    fn graft(&mut self) -> Option<Change> {
        let (ours, theirs) = self.pair(|gene| !gene.name().is_empty() && gene.kind != "item")?;
        let theirs = self.renamed(theirs);
        let words = format!("{} becomes {}", quote(ours.gene), quote(&theirs));
        self.child.at_mut(&ours.path).replace(theirs.clone());
        Some(self.borrowed(&theirs, words, ours.gene.size()))
    }

    /// Sets a rule of the other game's beside one of ours.
    fn join(&mut self) -> Option<Change> {
        let (ours, theirs) = self.pair(|gene| ["moves", "bool", "endRule"].contains(&gene.kind))?;
        let theirs = self.renamed(theirs);
        let (&index, above) = ours.path.split_last()?;
        let joint = match (theirs.kind, ours.niche.ludeme) {
            ("endRule", _) => None,
            ("moves", "then" | "apply") => Some("and"),
            ("moves", _) => ["or", "or", "priority"].choose(self.random).copied(),
            _ => ["and", "or"].choose(self.random).copied(),
        };
        let words = match joint {
            Some(joint) => format!("{} gains `{joint}` {}", quote(ours.gene), quote(&theirs)),
            None => format!("the end rule {} is added", quote(&theirs)),
        };
        if joint.is_none() && self.game.at(above).form == Form::List {
            self.child.at_mut(above).children.insert(index, theirs.clone());
        } else {
            let mut both = vec![ours.gene.clone(), theirs.clone()];
            if joint == Some("priority") {
                both.reverse();
            }
            let both = Gene::around(joint.map_or(Form::List, Form::Call), both);
            self.child.at_mut(&ours.path).replace(both);
        }
        Some(self.borrowed(&theirs, words, 1))
    }

    /// Gives a ludeme an optional argument that it has in the other game.
    fn add_argument(&mut self) -> Option<Change> {
        let theirs = self.theirs;
        let lacking = |ours: &Gene| {
            let suits = |it: &&Locus<'_>| {
                let slot = it.gene.slot;
                let is_consequence = it.gene.kind == "then" && ours.name().starts_with("move");
                (slot.ludeme == ours.name() && slot.is_optional || is_consequence)
                    && ours.children.iter().all(|had| had.slot.parameter != slot.parameter)
            };
            Vec::from_iter(theirs.iter().filter(suits).map(|it| it.gene))
        };
        let ours = self.pick(|it| !it.gene.is_connective() && !lacking(it.gene).is_empty())?;
        let argument = *lacking(ours.gene).choose(self.random)?;
        let argument = self.renamed(argument);
        let label = argument.slot.label.map(|label| format!("{label}:")).unwrap_or_default();
        let words = format!("{} gains {label}{}", quote(ours.gene), quote(&argument));
        let arguments = &mut self.child.at_mut(&ours.path).children;
        let is_before = |had: &Gene| argument.kind == "then" || had.slot.rank < argument.slot.rank;
        arguments.insert(arguments.partition_point(is_before), argument.clone());
        Some(self.borrowed(&argument, words, 0))
    }

    /// Takes a keyword that the other game has in such a place.
    fn alter_word(&mut self) -> Option<Change> {
        let (ours, theirs) = self.pair(|gene| gene.kind == "word")?;
        self.set(&[(ours, theirs.text())])
    }

    fn alter_number(&mut self) -> Option<Change> {
        let ours = self.pick(|it| it.gene.kind == "integer")?;
        let number: i32 = ours.gene.text().parse().ok()?;
        let step = self.random.random_range(1..=(number.abs() / 2).clamp(2, 100));
        let altered = number.checked_add(if self.random.random() { step } else { -step })?;
        let change = self.set(&[(ours, &altered.to_string())])?;
        let size = (step / (number.abs() / 10).max(1)).max(1) as usize;
        (altered >= 0 || number < 0).then_some(Change { size, ..change })
    }

    /// Exchanges two values of different lists or ludemes, such as the sites of two pieces.
    fn swap_values(&mut self) -> Option<Change> {
        let one = self.pick(|it| !it.gene.text().is_empty())?;
        let above = |locus: &Locus<'_>| locus.path[..locus.path.len() - 1].to_vec();
        let other = self.pick(|it| {
            it.niche == one.niche && it.gene.form != one.gene.form && above(it) != above(one)
        })?;
        self.set(&[(one, other.gene.text()), (other, one.gene.text())])
    }

    /// Leaves out an optional argument, or an item of a list.
    fn drop(&mut self) -> Option<Change> {
        let ours = self.pick(|it| it.gene.slot.is_optional)?;
        let (&index, above) = ours.path.split_last()?;
        self.child.at_mut(above).children.remove(index);
        let owner = quote(self.game.at(self.owner(ours)));
        let words = format!("{} is left out of {owner}", quote(ours.gene));
        Some(Change { words, size: ours.gene.size(), borrows: false })
    }

    /// Puts a part of a ludeme in the place of the whole.
    fn hoist(&mut self) -> Option<Change> {
        let ours = self.pick(|it| it.gene.children.iter().any(|part| part.kind == it.gene.kind))?;
        let parts =
            Vec::from_iter(ours.gene.children.iter().filter(|it| it.kind == ours.gene.kind));
        let part = *parts.choose(self.random)?;
        self.child.at_mut(&ours.path).replace(part.clone());
        let words = format!("{} becomes {}", quote(ours.gene), quote(part));
        Some(Change { words, size: ours.gene.size() - part.size(), borrows: false })
    }

    fn set(&mut self, values: &[(&'a Locus<'a>, &str)]) -> Option<Change> {
        let mut words = Vec::new();
        for &(locus, text) in values {
            self.child.at_mut(&locus.path).form = Form::Value(text.to_owned());
            let owner = quote(self.game.at(self.owner(locus)));
            words.push(format!("{} becomes {text} in {owner}", locus.gene));
        }
        Some(Change { words: words.join(", and "), size: values.len(), borrows: false })
    }

    /// The path of the ludeme that a gene is an argument of.
    fn owner(&self, locus: &'a Locus<'a>) -> &'a [usize] {
        let mut paths = (0..locus.path.len()).rev().map(|length| &locus.path[..length]);
        paths.find(|path| self.game.at(path).form != Form::List).unwrap_or_default()
    }

    /// A gene of the other game's, with our pieces for those that we lack.
    fn renamed(&mut self, gene: &Gene) -> Gene {
        let (ours, mut gene) = (pieces(self.game), gene.clone());
        for theirs in pieces(self.other).into_iter().filter(|name| !ours.contains(name)) {
            let Some(ours) = ours.choose(self.random) else { break };
            gene.edit_all(&mut |gene| {
                let owner = gene.text().trim_matches('"').strip_prefix(theirs);
                let owner = owner.filter(|owner| owner.bytes().all(|it| it.is_ascii_digit()));
                if let Some(owner) = owner.filter(|_| gene.kind == "string") {
                    gene.form = Form::Value(format!("\"{ours}{owner}\""));
                }
            });
        }
        gene
    }

    /// Brings along what a borrowed gene speaks of: the other game's regions, and the ways that
    /// its players face.
    fn borrowed(&mut self, gene: &Gene, mut words: String, mut size: usize) -> Change {
        let regions = Vec::from_iter(self.other.named("regions").cloned());
        let names_one = |it: &Gene| ["sites", "is Connected"].contains(&it.name());
        if !regions.is_empty()
            && self.game.named("regions").count() == 0
            && gene.all().any(names_one)
        {
            size += regions.iter().map(Gene::size).sum::<usize>();
            words += ", with its regions";
            let equipment = self.child.children.iter_mut().find(|part| part.kind == "equipment");
            if let Some(items) = equipment.and_then(|it| it.children.first_mut()) {
                items.children.extend(regions);
            }
        }
        let players = self.child.children.iter_mut().find(|part| part.name() == "players");
        if let (Some(ours), Some(theirs)) = (players, self.other.named("players").next())
            && ours.children[0].text() == theirs.named("player").count().to_string()
            && gene.all().any(|it| RELATIVE.contains(&it.text()))
        {
            size += theirs.size();
            words += ", with the ways that its players face";
            ours.replace(theirs.clone());
        }
        Change { words, size: size + gene.size(), borrows: true }
    }
}

fn pieces(game: &Gene) -> Vec<&str> {
    let declared = game.named("piece").filter(|piece| piece.kind == "item");
    declared.filter_map(|piece| Some(piece.children.first()?.text().trim_matches('"'))).collect()
}

fn quote(gene: &Gene) -> String {
    let text = gene.to_string();
    match text.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("{} ...", text[..end].rsplit_once(' ').map_or("", |it| it.0)),
        None => text,
    }
}
