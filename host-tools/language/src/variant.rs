//! The variants that a description offers, and the choice among them.

use std::cmp::Reverse;

use crate::suggest::{clip, did_you_mean, fold, one_of};
use crate::{Error, Result, Span};

/// Which variant of a game to play. The default takes each option's default item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    /// Items such as `Board Size/6x6`. They override those of the ruleset.
    pub options: Vec<String>,
    /// The name of a ruleset, with or without `Ruleset/` and its remark in brackets.
    pub ruleset: Option<String>,
}

/// A choice that a description offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameOption {
    /// Its name, such as `Board Size`.
    pub name: String,
    /// What can be chosen; never empty.
    pub items: Vec<OptionItem>,
    /// The index of the item in force.
    pub selected: usize,
    pub(crate) span: Span,
}

/// One answer to a [`GameOption`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionItem {
    /// Its name, such as `6x6`.
    pub name: String,
    /// What its author says of it.
    pub description: String,
    pub(crate) stars: usize,
}

/// A named set of option items.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruleset {
    /// Its name, such as `Ruleset/Lucas (Described)`.
    pub name: String,
    /// The items that it selects, such as `Board Size/6x6`.
    pub options: Vec<String>,
    pub(crate) span: Span,
}

impl GameOption {
    pub(crate) fn new(name: String, items: Vec<OptionItem>, span: Span) -> Self {
        let selected = (0..items.len()).min_by_key(|&index| Reverse(items[index].stars));
        Self { name, items, selected: selected.unwrap_or(0), span }
    }

    /// The item in force, as a [`Variant`] names it.
    pub fn setting(&self) -> String {
        format!("{}/{}", self.name, self.items[self.selected].name)
    }
}

impl Variant {
    /// Selects this variant's items, and returns the ruleset that it names.
    pub(crate) fn select<'a>(
        &self,
        options: &mut [GameOption],
        rulesets: &'a [Ruleset],
    ) -> Result<Option<&'a Ruleset>> {
        let ruleset = self.ruleset.as_ref().map(|name| find_ruleset(name, rulesets)).transpose()?;
        if let Some(Ruleset { name, options: settings, span }) = ruleset {
            if settings.is_empty() && !options.is_empty() {
                let message = format!("the ruleset `{}` is named but has no rules", clip(name));
                return Err(Error::invalid(*span, message));
            }
            for setting in settings {
                select(setting, options).map_err(|error| Error { span: *span, ..error })?;
            }
        }
        self.options.iter().try_for_each(|setting| select(setting, options))?;
        Ok(ruleset)
    }
}

fn select(setting: &str, options: &mut [GameOption]) -> Result<()> {
    let (name, item) = setting.split_once('/').unwrap_or((setting, ""));
    let same = |a: &str, b: &str| a.trim().eq_ignore_ascii_case(b.trim());
    let mut named = None;
    for option in options.iter_mut().filter(|option| same(&option.name, name)) {
        let exact = option.items.iter().position(|offer| offer.name == item);
        match exact.or_else(|| option.items.iter().position(|offer| same(&offer.name, item))) {
            Some(index) => {
                option.selected = index;
                return Ok(());
            }
            None => named = Some(option),
        }
    }
    Err(if let Some(GameOption { name, items, span, .. }) = named {
        let offers = one_of(items.iter().map(|offer| format!("{name}/{}", offer.name)));
        Error::invalid(*span, format!("the option `{}` has no item `{}`", clip(name), clip(item)))
            .with_help(format!("choose {offers}"))
    } else {
        let names = options.iter().map(|option| option.name.as_str()).collect();
        not_offered("option", name, names, options.first().map(|option| option.span))
    })
}

fn find_ruleset<'a>(name: &str, rulesets: &'a [Ruleset]) -> Result<&'a Ruleset> {
    let whole = |name: &str| fold(name.trim_start_matches("Ruleset/"));
    let short = |name: &str| whole(name.rsplit_once('(').map_or(name, |(short, _)| short));
    let wanted = whole(name);
    let exact = rulesets.iter().find(|ruleset| ruleset.name == name);
    let exact = exact.or_else(|| rulesets.iter().find(|ruleset| whole(&ruleset.name) == wanted));
    let alike: Vec<_> = rulesets.iter().filter(|ruleset| short(&ruleset.name) == wanted).collect();
    match (exact, &alike[..]) {
        (Some(ruleset), _) | (None, &[ruleset]) => Ok(ruleset),
        _ => {
            let names = rulesets.iter().map(|ruleset| ruleset.name.as_str()).collect();
            Err(not_offered("ruleset", name, names, rulesets.first().map(|ruleset| ruleset.span)))
        }
    }
}

fn not_offered(noun: &str, name: &str, offers: Vec<&str>, span: Option<Span>) -> Error {
    let help = did_you_mean(name, offers.iter().copied()).unwrap_or_else(|| match offers[..] {
        [] => format!("it has no {noun}s at all"),
        _ => format!("choose {}", one_of(offers)),
    });
    Error::invalid(span.unwrap_or_default(), format!("this game has no {noun} `{}`", clip(name)))
        .with_help(help)
}
