//! Reads the `(option ...)` and `(rulesets ...)` forms.

use std::ops::Range;

use super::{Text, scan};
use crate::{Error, GameOption, OptionItem, Result, Ruleset, limits};

/// The variants of a description.
#[derive(Default)]
pub struct Offers {
    pub options: Vec<GameOption>,
    /// What each of the options puts in the text.
    pub arguments: Vec<Arguments>,
    pub rulesets: Vec<Ruleset>,
}

/// The markers `<tag:name>` of an option, and their values in each of its items.
pub struct Arguments {
    pub tag: String,
    pub names: Vec<String>,
    pub items: Vec<Vec<Text>>,
}

/// Takes the offers out of a text whose brackets pair up.
pub fn extract(text: &Text) -> Result<(Text, Offers)> {
    let mut offers = Offers::default();
    let forms: Vec<_> = scan::forms(text, &["option", "rulesets"]).collect();
    let mut reader = Reader { left: limits::MAX_CHOICES };
    for form in forms.iter().map(|form| text.slice(form.clone())) {
        if form[1..].trim_start().starts_with("option") {
            let (option, arguments) = reader.option(&form)?;
            offers.options.push(option);
            offers.arguments.push(arguments);
        } else {
            for ruleset in scan::forms(&form, &["ruleset"]) {
                offers.rulesets.push(reader.ruleset(&form.slice(ruleset))?);
            }
        }
    }
    Ok((text.without(forms), offers))
}

struct Reader {
    /// How many more items, arguments and settings there may be.
    left: usize,
}

impl Reader {
    fn option(&mut self, form: &Text) -> Result<(GameOption, Arguments)> {
        let span = form.span(0..form.len());
        let incomplete = |part| {
            Error::invalid(span, format!("this option has no {part}")).with_help(
                r#"write it as (option "Size" <Size> args:{<n>} {(item "Small" <3> "Quick.")})"#,
            )
        };
        let first_item = scan::forms(form, &["item"]).next().ok_or_else(|| incomplete("item"))?;
        let header = &form[..first_item.start];
        let name = scan::strings(header, 0).next().ok_or_else(|| incomplete("name"))?;
        let mut names =
            self.values(form, name.end..header.len())?.into_iter().map(|name| name.to_string());
        let tag = names.next().ok_or_else(|| incomplete("tag"))?;
        let mut arguments = Arguments { tag, names: names.collect(), items: Vec::new() };

        let mut items = Vec::new();
        for item in scan::forms(form, &["item"]) {
            self.count(form, item.clone())?;
            let mut strings = scan::strings(&form[..item.end], item.start);
            let name = strings.next().ok_or_else(|| incomplete("name for an item"))?;
            let ends_item = |last: &Range<usize>| !form[last.end..item.end].contains('>');
            let description = strings.last().filter(ends_item);
            arguments.items.push(self.values(form, name.end..item.end)?);
            items.push(OptionItem {
                name: unquote(form, &name),
                description: description.map(|text| unquote(form, &text)).unwrap_or_default(),
                stars: form[item.end..].bytes().take_while(|&byte| byte == b'*').count(),
            });
        }
        Ok((GameOption::new(unquote(form, &name), items, span), arguments))
    }

    /// The `<...>` values in a stretch. Those in `(< a b)` and `(> a b)` are not brackets.
    fn values(&mut self, form: &Text, range: Range<usize>) -> Result<Vec<Text>> {
        let (mut values, mut open) = (Vec::new(), None);
        for (at, byte) in scan::outside_strings(&form[..range.end], range.start) {
            match (byte, open) {
                _ if form.as_bytes()[at - 1] == b'(' => {}
                (b'<', None) => open = Some(at),
                (b'>', Some(start)) => {
                    self.count(form, start..at)?;
                    values.push(form.slice(start + 1..at));
                    open = None;
                }
                _ => {}
            }
        }
        open.map_or(Ok(values), |at| {
            Err(Error::invalid(form.span(at..at + 1), "`<` is never closed").with_help("add a `>`"))
        })
    }

    fn ruleset(&mut self, form: &Text) -> Result<Ruleset> {
        let span = form.span(0..form.len());
        let fixed = form.find("variations:").map_or(&form[..], |at| &form[..at]);
        let mut strings = scan::strings(fixed, 0).map(|string| {
            self.count(form, string.clone())?;
            Ok(unquote(form, &string))
        });
        let name =
            strings.next().ok_or_else(|| Error::invalid(span, "this ruleset has no name"))?;
        Ok(Ruleset { name: name?, options: strings.collect::<Result<_>>()?, span })
    }

    fn count(&mut self, form: &Text, range: Range<usize>) -> Result<()> {
        self.left = self.left.checked_sub(1).ok_or_else(|| {
            let message =
                format!("the options pass the limit of {} parts here", limits::MAX_CHOICES);
            Error::too_large(form.span(range), message)
        })?;
        Ok(())
    }
}

fn unquote(text: &str, string: &Range<usize>) -> String {
    text[scan::inside(string)].to_owned()
}
