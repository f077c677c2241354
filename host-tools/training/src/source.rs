//! Writing the tables as Rust.

use pocketlud_tables::Feature;

use super::Analysis;
use super::analysis::Tree;
use super::candidate::SEARCHES;
use super::concepts::feature_name;

impl Analysis {
    /// The text of `selector-tables/src/generated.rs`.
    pub fn source(&self) -> String {
        let mut nodes = Vec::new();
        self.list_nodes(&self.tree, 1, &mut nodes);
        let mut rows = Vec::new();
        for (goal, finding) in &self.findings {
            let terms = finding
                .terms()
                .into_iter()
                .map(|(term, weight)| format!("(Term::{term:?}, {weight})"));
            let terms = Vec::from_iter(terms).join(", ");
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
            Tree::Leaf { search, .. } => {
                lines.push(format!("{indent}Node::Leaf(Search::{:?}),\n", SEARCHES[*search]))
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
