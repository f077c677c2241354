//! What the players of a game are after, however its end rules are worded.

use std::collections::BTreeSet;

use super::genome::{Gene, Genome, Part};

/// A way to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aim {
    Sowing,
    Checkmate,
    Lines,
    Connection,
    Score,
    Blocking,
    Arriving,
    BearingOff,
    Capture,
}

/// The ludemes that settle what a condition is about. The first aim that has one counts.
const SIGNS: [(Aim, &[&str]); 4] = [
    (Aim::Checkmate, &["is Threatened"]),
    (Aim::Lines, &["is Line", "is Pattern"]),
    (Aim::Connection, &["is Connected", "is Loop", "count Groups", "size Group", "sites Group"]),
    (Aim::Score, &["score"]),
];

/// The ludemes that name a part of the board.
const PLACES: [&str; 16] = [
    "centrePoint",
    "coord",
    "is Within",
    "mapEntry",
    "sites",
    "sites Bottom",
    "sites Centre",
    "sites Column",
    "sites Corners",
    "sites Left",
    "sites Outer",
    "sites Perimeter",
    "sites Right",
    "sites Row",
    "sites Side",
    "sites Top",
];

/// The ludemes that ask what pieces a side has.
const ARMIES: [&str; 3] = ["no Pieces", "count Pieces", "sites Occupied"];

impl Aim {
    pub fn all_of(genome: &Genome) -> BTreeSet<Self> {
        // The stores and rows that such a game's end rules name are no goals to reach.
        if genome.0[Part::Play as usize].descendants().any(|gene| gene.name == "sow") {
            return [Self::Sowing].into();
        }
        let of_gene = |gene: &Gene| match &gene.children[..] {
            _ if gene.name == "byScore" => vec![Self::Score],
            [conditions @ .., result] if result.name == "result" => Self::of(conditions, result),
            _ => Vec::new(),
        };
        genome.0[Part::End as usize].descendants().flat_map(of_gene).collect()
    }

    fn of(conditions: &[Gene], result: &Gene) -> Vec<Self> {
        let [role, verdict] = &result.children[..] else { return Vec::new() };
        if verdict.name == "Draw" {
            return Vec::new();
        }
        let genes = Vec::from_iter(conditions.iter().flat_map(Gene::descendants));
        let mentions = |names: &[&str]| genes.iter().any(|gene| names.contains(&&*gene.name));
        if let Some(&(aim, _)) = SIGNS.iter().find(|(_, names)| mentions(names)) {
            return vec![aim];
        }
        let mut aims = Vec::from_iter(mentions(&["no Moves"]).then_some(Self::Blocking));
        if mentions(&PLACES) && !mentions(&["no Pieces"]) {
            aims.push(Self::Arriving);
        } else if mentions(&ARMIES) {
            let armies = genes.iter().filter(|gene| ARMIES.contains(&&*gene.name));
            aims.extend(armies.map(|army| {
                let is_own = army.children.iter().any(|child| child.name == role.name);
                if is_own == (verdict.name == "Win") { Self::BearingOff } else { Self::Capture }
            }));
        } else if mentions(&["where"]) {
            aims.push(Self::Capture);
        }
        aims
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_catalog::{Catalog, Source, Variant};

    use super::*;
    use crate::Specimen;

    #[test]
    fn end_rules_are_read_for_what_they_ask() {
        let cases: [(&str, &[Aim]); 10] = [
            ("(is Threatened at:0) (result Mover Win)", &[Aim::Checkmate]),
            ("(and (no Moves Next) (is Line 3)) (result Mover Win)", &[Aim::Lines]),
            ("(= 1 (count Groups)) (result Mover Win)", &[Aim::Connection]),
            ("(is Full) (byScore)", &[Aim::Score]),
            ("(no Moves Next) (result Next Loss)", &[Aim::Blocking]),
            ("(= (sites Occupied by:Mover) (sites Top)) (result Mover Win)", &[Aim::Arriving]),
            ("(no Pieces Mover) (result Mover Win)", &[Aim::BearingOff]),
            ("(no Pieces Next) (result Mover Win)", &[Aim::Capture]),
            ("(no Pieces Next) (result Next Loss)", &[Aim::Capture]),
            ("(no Moves Next) (result Mover Draw)", &[]),
        ];
        for (rule, aims) in cases {
            let source = Source::new("a.lud", format!("(game \"A\" (rules (end (if {rule}))))"));
            let game = Specimen::read(source, &Catalog::default(), &Variant::default()).unwrap();
            assert_eq!(Vec::from_iter(game.aims), aims, "{rule}");
        }
    }
}
