//! What a description says of its game.

use pocketlud_language::{Description, GameOption, Node};

use crate::Family;

/// The contents of `(metadata (info ...))`. A text that is missing is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The name in `(game "...")`.
    pub title: String,
    /// The family that `(classification "board/sow")` names.
    pub family: Family,
    /// That text, from the widest class to the narrowest.
    pub classification: String,
    /// Whether `(shelf "starter")` puts it on the starter shelf.
    pub starter: bool,
    /// `(variant "...")`, and the options in force.
    pub variant: String,
    /// The same for a player, a line each, with each option as its author describes it.
    pub wording: String,
    /// `(goal "...")`, which the handheld shows in place of its own sentence.
    pub goal: String,
    /// `(origin "...")`.
    pub origin: String,
    /// `(rules "...")`.
    pub rules: String,
    /// The [hashes](crate::Entry::rules_hash) in `(corrects "...")`: this game's earlier rules.
    pub corrects: Vec<u64>,
}

const FAMILIES: [(&str, Family); 5] = [
    ("sow", Family::Sow),
    ("hunt", Family::Hunt),
    ("race", Family::Race),
    ("space", Family::Space),
    ("war", Family::War),
];

impl Info {
    /// What this description says.
    pub fn read(description: &Description) -> Self {
        let info = description.metadata().and_then(|metadata| metadata.find("info"));
        let text = |head| info.and_then(|info| info.find(head)).map(text_of);
        let classification = text("classification").unwrap_or_default();
        let family = |name| FAMILIES.iter().find(|family| family.0 == name);
        let settings = description.options().iter().map(GameOption::setting);
        let variant: Vec<_> = text("variant").into_iter().chain(settings).collect();
        let corrects = text("corrects").unwrap_or_default();
        let hashes = corrects.split(' ');
        Self {
            title: text_of(description.game()),
            family: classification.split('/').find_map(family).map_or(Family::Other, |f| f.1),
            classification,
            starter: text("shelf").is_some_and(|shelf| shelf == "starter"),
            variant: variant.join("; "),
            wording: Vec::from_iter(
                text("variant").into_iter().chain(description.options().iter().map(in_words)),
            )
            .join("\n"),
            goal: text("goal").unwrap_or_default(),
            origin: text("origin").unwrap_or_default(),
            rules: text("rules").unwrap_or_default(),
            corrects: hashes.filter_map(|hash| u64::from_str_radix(hash, 16).ok()).collect(),
        }
    }

    /// The names that `pack --family` knows it by: its family, and each class that it is in.
    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.classification.split('/').filter(|class| !class.is_empty()).chain([self.family_name()])
    }

    /// The family as a description writes it, or `other`.
    pub fn family_name(&self) -> &'static str {
        FAMILIES.iter().find(|family| family.1 == self.family).map_or("other", |family| family.0)
    }
}

/// What the author says of the item in force, unless that is less than its name.
fn in_words(option: &GameOption) -> String {
    let item = &option.items[option.selected];
    let words = Vec::from_iter(item.description.split_whitespace());
    if words.len() > 1 { words.join(" ") } else { format!("{}: {}", option.name, item.name) }
}

/// A ludeme's string, without the line breaks and indents that only lay out its file.
fn text_of(node: &Node) -> String {
    let text = node.children().iter().find_map(Node::string).unwrap_or_default();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
