//! Puts the values of the selected items in place of the markers `<Tag>` and `<Tag:name>`.

use std::collections::HashMap;

use super::offers::Arguments;
use super::{Budget, Text};
use crate::{Error, GameOption, Result, limits};

/// The value of each marker, by its tag and its name.
pub struct Markers<'a> {
    values: HashMap<(&'a str, Option<&'a str>), &'a Text>,
}

impl<'a> Markers<'a> {
    pub fn new(options: &[GameOption], arguments: &'a [Arguments]) -> Self {
        let mut values = HashMap::new();
        for (option, Arguments { tag, names, items }) in options.iter().zip(arguments) {
            let item = &items[option.selected];
            let named = names.iter().map(|name| Some(name.as_str())).zip(item);
            for (name, value) in named.chain(item.first().map(|value| (None, value))) {
                values.entry((tag.as_str(), name)).or_insert(value);
            }
        }
        Self { values }
    }

    pub fn replace(&self, text: &Text, budget: &mut Budget) -> Result<Text> {
        let mut out = Text::default();
        self.replace_into(&mut out, text, 0, budget)?;
        Ok(out)
    }

    /// A value may hold markers too, within its strings.
    fn replace_into(
        &self,
        out: &mut Text,
        text: &Text,
        depth: usize,
        budget: &mut Budget,
    ) -> Result<()> {
        let mut copied = 0;
        for (start, _) in text.match_indices('<') {
            let Some((end, value)) = self.marker_at(text, start) else { continue };
            if depth == limits::MAX_NESTING {
                let message =
                    format!("options nest deeper than the limit of {}", limits::MAX_NESTING);
                return Err(Error::too_large(text.span(start..end), message)
                    .with_help("look for an option's value that holds its own marker"));
            }
            budget.copy(out, text, copied..start)?;
            budget.spend(end - start, || text.span(start..end))?;
            self.replace_into(out, value, depth + 1, budget)?;
            copied = end;
        }
        budget.copy(out, text, copied..text.len())
    }

    /// The end and the value of the marker that starts at `start`, if one does.
    fn marker_at(&self, text: &str, start: usize) -> Option<(usize, &'a Text)> {
        let rest = &text[start + 1..];
        let length = rest.find(['<', '>']).filter(|&at| rest[at..].starts_with('>'))?;
        let marker = &rest[..length];
        let key = marker.split_once(':').map_or((marker, None), |(tag, name)| (tag, Some(name)));
        self.values.get(&key).map(|&value| (start + length + 2, value))
    }
}
