//! The grammar as a reference to the language.

use std::collections::BTreeMap;
use std::fmt;

use super::{Choice, Grammar, Rule};
use crate::expand::parse_generated;
use crate::suggest::{clip, did_you_mean};
use crate::{Declaration, Span};

/// What the grammar says of one word.
#[derive(Debug)]
pub struct Article {
    /// If it is a type, the keywords and other types that it takes.
    pub takes: Vec<&'static str>,
    /// The ludemes that it names, then those that yield it.
    pub ludemes: Vec<&'static Declaration>,
}

impl Grammar {
    /// Explains a ludeme, such as `move Step` or `sow`, a type, a keyword or a label.
    ///
    /// Where nothing has that name, the error says so and offers the nearest.
    pub fn look_up(&self, word: &str) -> Result<Article, String> {
        let asked = Vec::from_iter(word.trim_matches(['(', ')', ' ']).split_whitespace());
        let is_named = |rule: &Rule| {
            let name = Vec::from_iter(rule.declaration.name().split(' '));
            let is_asked = |part: &[&str]| part.join(" ").eq_ignore_ascii_case(&asked.join(" "));
            !asked.is_empty() && name.windows(asked.len()).any(is_asked)
        };
        let word = asked.join(" ");
        let mut ludemes = self.sorted(is_named);
        ludemes.extend(self.sorted(|rule| rule.declaration.yields == word && !is_named(rule)));
        let takes = self.aliases.get(word.as_str()).cloned().unwrap_or_default();
        if ludemes.is_empty() && takes.is_empty() {
            ludemes = self.sorted(|rule| self.mentions(rule, word.trim_end_matches(':')));
        }
        if ludemes.is_empty() && takes.is_empty() {
            let names = self.rules.iter().flat_map(|rule| {
                let name = rule.declaration.name();
                name.split(' ').chain([name, rule.declaration.yields])
            });
            let help = did_you_mean(&word, names).map(|help| format!("\nhelp: {help}"));
            return Err(format!(
                "the language has no `{}`{}",
                clip(&word),
                help.unwrap_or_default()
            ));
        }
        Ok(Article { takes, ludemes })
    }

    /// The signatures of the ludemes whose example is not a valid use of them.
    pub fn faulty_examples(&self) -> Vec<&'static str> {
        let is_used_in_its_example = |declaration: &Declaration| {
            let nodes = parse_generated(declaration.example(), Span::default()).unwrap_or_default();
            let [node] = &nodes[..] else { return false };
            let types = self.rules_named(node).map(|rule| self.rules[rule].declaration.yields);
            let mut is_used = false;
            for term in types.filter_map(|name| self.bind(node, name).ok()) {
                term.walk(&mut |call| is_used |= call.declaration == declaration);
            }
            is_used
        };
        let faulty = self.sorted(|rule| !is_used_in_its_example(rule.declaration));
        faulty.iter().map(|declaration| declaration.signature).collect()
    }

    /// Whether a ludeme has this label or takes this keyword.
    fn mentions(&self, rule: &Rule, word: &str) -> bool {
        let is_word = |choice: &Choice| matches!(choice, Choice::Word(known) if *known == word);
        let mut parameters = rule.parameters.iter();
        parameters.any(|(it, slot)| it.label == Some(word) || self.slots[*slot].iter().any(is_word))
    }

    fn sorted(&self, is_wanted: impl Fn(&Rule) -> bool) -> Vec<&'static Declaration> {
        let wanted = self.rules.iter().filter(|rule| is_wanted(rule));
        let mut declarations = Vec::from_iter(wanted.map(|rule| rule.declaration));
        declarations.sort_by_key(|declaration| declaration.name());
        declarations
    }
}

impl fmt::Display for Article {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let takes = (!self.takes.is_empty()).then(|| format!("Takes {}", self.takes.join(" | ")));
        let ludemes =
            self.ludemes.iter().map(|it @ Declaration { signature, yields, doc, .. }| {
                format!("{signature} -> {yields}\n    {doc}\n    Example: {}", it.example())
            });
        f.write_str(&Vec::from_iter(takes.into_iter().chain(ludemes)).join("\n\n"))
    }
}

/// Each type, then what else it takes, then its ludemes with their docs.
impl fmt::Display for Grammar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut types: BTreeMap<_, Vec<_>> =
            self.aliases.keys().map(|&name| (name, Vec::new())).collect();
        for declaration in self.sorted(|_| true) {
            types.entry(declaration.yields).or_default().push(declaration);
        }
        for (index, (name, declarations)) in types.into_iter().enumerate() {
            write!(f, "{}{name} ::=", if index == 0 { "" } else { "\n" })?;
            match self.aliases.get(name) {
                Some(alternatives) => writeln!(f, " {}", alternatives.join(" | "))?,
                None => writeln!(f)?,
            }
            for Declaration { signature, doc, .. } in declarations {
                writeln!(f, "    {signature}\n        {doc}")?;
            }
        }
        Ok(())
    }
}
