//! What a partial description says of the game besides its rules.

use std::fmt;

use pocketlud_language::{Description, Node, Source};

use super::behaviour::Activity;
use super::concept;
use super::layout::Layout;
use crate::kinship::descendants;
use crate::tree::Tree;
use crate::{Attestation, Specimen};

/// The folders of a classification that say nothing of how a game is played.
const NO_CLASS: [&str; 5] = ["", "reconstruction", "pending", "done", "other"];
/// The classes of descriptions that are not games that people have played.
const UNREAL: [&str; 6] =
    ["experimental", "test", "wip", "wishlist", "wishlistdlp", "reconstruction"];
/// The odds of a lender of another family, and for each finer class that it does not share.
const OTHER_FAMILY: f64 = 1e-4;
const OTHER_CLASS: f64 = 0.08;
/// The odds of a lender for each constraint that its ludemes break.
const BROKEN_CONSTRAINT: f64 = 1e-5;
/// A game so far away, or so long before or after, is half as near in that respect.
const KILOMETRES: f64 = 2_000.0;
const YEARS: f64 = 400.0;
/// How near a game with no place, or no date, is taken to be in that respect.
const UNATTESTED: f64 = 0.1;

pub(super) struct Evidence {
    pub constraints: Vec<Constraint>,
    /// The constraints that cannot be checked, each with the reason.
    pub unchecked: Vec<String>,
    /// Such as `board`, `war`, `leaping`.
    class: Vec<String>,
    pub attestation: Attestation,
}

/// One `(concept ...)` of `(recon ...)`.
pub(super) struct Constraint {
    pub name: String,
    pub least: f64,
    pub most: f64,
    is_boolean: bool,
}

impl Evidence {
    /// The evidence of `source`, which expands to `description`.
    pub fn of(source: &Source, description: &Description) -> Self {
        let (mut constraints, mut unchecked) = (Vec::new(), Vec::new());
        for item in concepts(source.text()) {
            match Constraint::read(&item) {
                Some(it) if concept::is_known(&it.name, description.game()) => constraints.push(it),
                Some(_) => unchecked.push(format!("{item}: the concept is not known")),
                None => unchecked.push(format!("{item}: it cannot be read")),
            }
        }
        let mut class = folders(description);
        class.retain(|folder| !NO_CLASS.contains(&folder.as_str()));
        class.dedup();
        Self { constraints, unchecked, class, attestation: Attestation::of(description) }
    }

    /// The classification, or nothing if there is none.
    pub fn class(&self) -> String {
        self.class.join("/")
    }

    /// How much the classification and the constraints favour a lender to `partial`, up to 1.
    pub fn odds(&self, partial: &Node, lender: &Specimen) -> f64 {
        let theirs = folders(&lender.description);
        let shared = self.class.iter().zip(&theirs).take_while(|(one, other)| one == other).count();
        let by_class = match self.class.len() - shared {
            0 => 1.0,
            _ if shared < 2 && !theirs.is_empty() => OTHER_FAMILY,
            apart => OTHER_CLASS.powi(apart as i32),
        };
        let is_broken = |it: &&Constraint| {
            let has = |game| concept::in_ludemes(&it.name, game);
            let is_supplied = it.least > 0.0 && has(partial) == Some(true);
            !is_supplied && has(lender.description.game()).is_some_and(|has| !it.allows(has.into()))
        };
        by_class * BROKEN_CONSTRAINT.powi(self.constraints.iter().filter(is_broken).count() as i32)
    }

    /// How near in place and time a game is attested, from 0 to 1. Nothing if neither is known here.
    pub fn nearness(&self, game: &Specimen) -> Option<f64> {
        let (own, theirs) = (&self.attestation, Attestation::of(&game.description));
        let near =
            |apart: Option<f64>, scale: f64| apart.map_or(UNATTESTED, |it| scale / (scale + it));
        let place = own.place.is_some().then(|| near(own.kilometres_to(&theirs), KILOMETRES));
        let time = own.years.is_some().then(|| near(own.years_to(&theirs).map(f64::from), YEARS));
        place.zip(time).map(|(place, time)| (place * time).sqrt()).or(place).or(time)
    }

    /// The indices of the constraints that the equipment and the start of a game break.
    pub fn broken_by_layout(&self, layout: &Layout) -> Vec<usize> {
        self.broken(|name| concept::in_layout(name, layout))
    }

    /// The indices of the constraints that a whole game breaks.
    pub fn broken_by(&self, layout: &Layout) -> Vec<usize> {
        let game = layout.compiled.description().game();
        self.broken(|name| {
            concept::in_layout(name, layout).or(concept::in_ludemes(name, game).map(f64::from))
        })
    }

    fn broken(&self, value: impl Fn(&str) -> Option<f64>) -> Vec<usize> {
        let is_broken = |it: &Constraint| value(&it.name).is_some_and(|value| !it.allows(value));
        (0..self.constraints.len()).filter(|&index| is_broken(&self.constraints[index])).collect()
    }

    /// The number nearest to `count` that the constraints of this name allow.
    pub fn nearest_allowed(&self, name: &str, count: usize) -> usize {
        let named = self.constraints.iter().filter(|it| it.name == name);
        named.fold(count as f64, |count, it| count.max(it.least.ceil()).min(it.most)) as usize
    }

    /// What games of this class do, and whether this one did it in random play.
    pub fn mark_of_family(&self, layout: &Layout, seen: &Activity) -> Option<(&'static str, bool)> {
        let game = layout.compiled.description().game();
        let has = |concept| concept::in_ludemes(concept, game) == Some(true);
        let force = |seat| layout.count(|pile| layout.equipment().pieces[pile.kind].owner == seat);
        let follows_track = |node: &Node| node.head() == Some("trackSite");
        Some(match Vec::from_iter(self.class.iter().map(String::as_str))[..] {
            [_, "sow", ..] => ("it sows", has("Sow") && seen.has_spread),
            [_, "race", ..] => {
                ("it races on a track", descendants(game).any(follows_track) && seen.has_moved)
            }
            [_, "hunt", ..] => (
                "a few pieces face many",
                2 * force(1).min(force(2)) <= force(1).max(force(2)) && seen.has_moved,
            ),
            [_, "war", ..] => ("pieces move and capture", seen.has_moved && seen.has_captured),
            [_, "space", "line", ..] => ("rows count", has("Line")),
            _ => return None,
        })
    }
}

impl Constraint {
    fn read(text: &str) -> Option<Self> {
        let item = Tree::parse(text)?.pop()?;
        let [name, values @ ..] = &item.children[..] else { return None };
        let (name, mut least, mut most) = (name.string()?.replace(' ', ""), 0.0, f64::INFINITY);
        for value in values {
            let number = || value.text().parse().ok();
            match (value.label.as_deref(), value.text()) {
                (Some("minValue"), _) => least = number()?,
                (Some("maxValue"), _) => most = number()?,
                (None, "True") => least = 1.0,
                (None, "False") => most = 0.0,
                (None, _) => (least, most) = (number()?, number()?),
                _ => return None,
            }
        }
        Some(Self {
            name,
            least,
            most,
            is_boolean: matches!(values.first()?.text(), "True" | "False"),
        })
    }

    fn allows(&self, value: f64) -> bool {
        (self.least..=self.most).contains(&value)
    }
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, least, most, is_boolean } = self;
        match (is_boolean, *least > 0.0) {
            (true, true) => write!(f, "{name}"),
            (true, false) => write!(f, "no {name}"),
            _ if least == most => write!(f, "{name} {least}"),
            _ if most.is_infinite() => write!(f, "{name} at least {least}"),
            _ => write!(f, "{name} {least} to {most}"),
        }
    }
}

/// The items of `(recon ...)` as they are written. Expansion would take a name such as
/// `"HopCapture"` for a definition.
fn concepts(text: &str) -> Vec<String> {
    let metadata = text.split_once("(metadata").unwrap_or_default().1;
    let lines = metadata.lines().map(|line| line.split_once("//").map_or(line, |it| it.0));
    let words = Vec::from_iter(lines.flat_map(str::split_whitespace)).join(" ");
    let items = words.split_once("(recon").unwrap_or_default().1.split("(concept ").skip(1);
    items.map(|item| format!("(concept {})", item.split(')').next().unwrap_or_default())).collect()
}

/// Whether this is a game that people play, and not an experiment, a test or a stub.
pub(super) fn is_real(game: &Specimen) -> bool {
    !folders(&game.description).iter().any(|folder| UNREAL.contains(&folder.as_str()))
}

fn folders(description: &Description) -> Vec<String> {
    let class = description.metadata().and_then(|it| it.find("classification")?.children().first());
    let folders = class.and_then(Node::string).into_iter().flat_map(|class| class.split('/'));
    folders
        .filter(|it| !it.is_empty())
        .map(|it| it.trim().to_lowercase().replace('_', " "))
        .collect()
}
