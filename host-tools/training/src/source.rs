//! Writing the tables as Rust.

use pocketlud_tables::{Configuration, Feature, Term};

use super::Analysis;
use super::analysis::Tree;
use super::concepts::feature_name;

impl Analysis {
    /// The text of `selector-tables/src/generated.rs`.
    pub fn source(&self) -> String {
        let mut nodes = Vec::new();
        self.list_nodes(&self.tree, 1, &mut nodes);
        let mut rows = Vec::new();
        for (goal, finding) in &self.findings {
            let terms = listed(&finding.terms());
            if !terms.is_empty() {
                rows.push(format!("    (Goal::{goal}, &[{terms}]),\n"));
            }
        }
        format!(
            "//! Written by `pocketlud tables` from {rounds} rounds of matches in {games} games. Do not edit.\n\
             \n\
             #[allow(unused_imports, reason = \"the tree may ask about no concept\")]\n\
             use pocketlud_engine::Concept;\n\
             \n\
             use crate::selector::Node;\n\
             use crate::*;\n\
             \n\
             pub(crate) static TREE: &[Node] = &[\n{nodes}];\n\
             \n\
             pub(crate) static TERMS: &[(Goal, &[(Term, i16)])] = &[\n{rows}];\n",
            rounds = self.rounds,
            games = self.data.games.len(),
            nodes = nodes.concat(),
            rows = rows.concat(),
        )
    }

    fn list_nodes(&self, tree: &Tree, depth: usize, lines: &mut Vec<String>) {
        let indent = "    ".repeat(depth);
        match tree {
            Tree::Leaf { configuration, .. } => {
                let configuration = built(self.data.configurations[*configuration]);
                lines.push(format!("{indent}Node::Leaf({configuration}),\n"));
            }
            Tree::Split { column, most, branches } => {
                let own = lines.len();
                lines.push(String::new());
                self.list_nodes(&branches[0], depth + 1, lines);
                let feature = expression(&self.data.columns[*column]);
                lines[own] = format!("{indent}Node::Split({feature}, {most}, {}),\n", lines.len());
                self.list_nodes(&branches[1], depth + 1, lines);
            }
        }
    }
}

fn expression(name: &str) -> String {
    match Feature::all().find(|&feature| feature_name(feature) == name) {
        Some(Feature::Has(_)) | None => format!("Feature::Has(Concept::{name})"),
        Some(_) => format!("Feature::{name}"),
    }
}

fn built(Configuration { search, is_selective, cut_off, terms }: Configuration) -> String {
    let calls = [
        Some(format!("Configuration::plain(Search::{search:?})")),
        is_selective.then(|| "selective()".to_owned()),
        cut_off.map(|plies| format!("cut_off({plies})")),
        (!terms.is_empty()).then(|| format!("with_terms(&[{}])", listed(terms))),
    ];
    Vec::from_iter(calls.into_iter().flatten()).join(".")
}

fn listed(terms: &[(Term, i16)]) -> String {
    let pair = |(term, weight): &(Term, i16)| format!("(Term::{term:?}, {weight})");
    Vec::from_iter(terms.iter().map(pair)).join(", ")
}
