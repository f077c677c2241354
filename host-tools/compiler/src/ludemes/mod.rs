//! The ludemes: each is declared once, beside what it means, in the file of its family.

mod moves;
mod numbers;
mod regions;
mod rules;

use std::collections::HashMap;
use std::sync::LazyLock;

pub(crate) use numbers::pending;
use pocketlud_language::{Alias, Call, Declaration, Grammar, Ludeme, Result};
pub(crate) use rules::{Lowered, lower_game};

use crate::equipment;
use crate::lower::{Directions, Lower, Region};
use pocketlud_ir::Code;

type Lowering<T> = fn(&mut Lower, &Call) -> Result<T>;

/// A ludeme that gives a number, a truth, a series, moves or a rule.
type ToCode = Lowering<Code>;
type ToRegion = Lowering<Region>;
type ToDirections = Lowering<Directions>;

#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    Code(ToCode),
    Region(ToRegion),
    Directions(ToDirections),
    /// It only holds arguments for the ludeme around it.
    Part,
}

/// The ludemes of one file, or of one folder.
enum Family {
    Code(&'static [Ludeme<ToCode>]),
    Regions(&'static [Ludeme<ToRegion>]),
    Directions(&'static [Ludeme<ToDirections>]),
    Parts(&'static [Ludeme<()>]),
}

static ALIASES: &[Alias] = &[
    Alias { name: "int", takes: "integer" },
    Alias { name: "bool", takes: "True|False" },
    Alias { name: "item", takes: "board" },
    Alias {
        name: "role",
        takes: "Mover|Next|Prev|Player|NonMover|Enemy|Friend|Ally|TeamMover|owner",
    },
    Alias { name: "direction", takes: "absolute|relative" },
    Alias {
        name: "relative",
        takes: "Forward|Backward|Rightward|Leftward|Forwards|Backwards|Rightwards|Leftwards|\
                FL|FLL|FLLL|BL|BLL|BLLL|FR|FRR|FRRR|BR|BRR|BRRR|SameDirection|OppositeDirection",
    },
    Alias { name: "relation", takes: "Orthogonal|Diagonal|OffDiagonal|Adjacent|All" },
    Alias { name: "step", takes: "F|L|R" },
    Alias { name: "stackOrder", takes: "FromBottom|FromTop" },
    Alias {
        name: "repetition",
        takes: "Positional|Situational|PositionalInTurn|SituationalInTurn",
    },
    Alias {
        name: "landmark",
        takes: "CentreSite|LeftSite|RightSite|Topsite|BottomSite|FirstSite|LastSite",
    },
];

fn all() -> Vec<(&'static Declaration, Meaning)> {
    fn of<M: Copy>(
        table: &'static [Ludeme<M>],
        meaning: impl Fn(M) -> Meaning,
    ) -> Vec<(&'static Declaration, Meaning)> {
        table.iter().map(|ludeme| (&ludeme.declaration, meaning(ludeme.meaning))).collect()
    }
    let equipment = [Family::Parts(equipment::LUDEMES)];
    let families =
        [rules::FAMILIES, &equipment, moves::FAMILIES, numbers::FAMILIES, regions::FAMILIES];
    let tables = families.into_iter().flatten().map(|family| match family {
        Family::Code(table) => of(table, Meaning::Code),
        Family::Regions(table) => of(table, Meaning::Region),
        Family::Directions(table) => of(table, Meaning::Directions),
        Family::Parts(table) => of(table, |()| Meaning::Part),
    });
    tables.flatten().collect()
}

/// The language that the compiler accepts.
pub fn grammar() -> &'static Grammar {
    static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
        let own = all().into_iter().map(|(declaration, _)| declaration);
        Grammar::new(
            own.chain(pocketlud_geometry::declarations()),
            ALIASES.iter().chain(pocketlud_geometry::ALIASES),
        )
    });
    &GRAMMAR
}

pub(crate) fn meaning(call: &Call) -> Meaning {
    let address = |declaration: &Declaration| std::ptr::from_ref(declaration).addr();
    static MEANINGS: LazyLock<HashMap<usize, Meaning>> = LazyLock::new(|| {
        all()
            .into_iter()
            .map(|(declaration, meaning)| (std::ptr::from_ref(declaration).addr(), meaning))
            .collect()
    });
    MEANINGS.get(&address(call.declaration)).copied().unwrap_or(Meaning::Part)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_type_in_a_signature_is_defined() {
        assert_eq!(super::grammar().undefined_types(), [""; 0]);
    }
}
