//! The ludemes: each is declared once, beside what it means, in the file of its family.
//!
//! A folder uses only those before it: `parts`, `numbers`, `moves`, `regions`, `puzzles`, `rules`, `questions`.

mod moves;
mod numbers;
mod parts;
mod puzzles;
mod questions;
mod regions;
mod rules;

use std::sync::LazyLock;

use pocketlud_language::{Alias, Grammar};

use crate::declaration::{Form, Index, Ludeme, NeedsIndex};
use crate::effects::lower_call;
use crate::equipment;
use crate::lower::{Meaning, Vocabulary};

pub(crate) use self::rules::endings::add_end_concepts;
pub(crate) use self::rules::game::{Lowered, Style};
pub(crate) use self::rules::matches::{lower_whole, name_of};

/// Every file's ludemes. Of two that fit a text, the earlier is taken.
static TABLES: &[&[Ludeme<Meaning>]] = &[
    rules::game::LUDEMES,
    rules::matches::LUDEMES,
    rules::phases::LUDEMES,
    rules::ply::LUDEMES,
    rules::automove::LUDEMES,
    rules::start::LUDEMES,
    rules::shuffles::LUDEMES,
    rules::end::LUDEMES,
    parts::travel::LUDEMES,
    parts::pieces::LUDEMES,
    parts::ranges::LUDEMES,
    moves::travel::LUDEMES,
    moves::slide::LUDEMES,
    moves::hop::LUDEMES,
    moves::paths::LUDEMES,
    moves::placing::LUDEMES,
    moves::removing::LUDEMES,
    moves::rotations::LUDEMES,
    moves::large_tiles::LUDEMES,
    moves::secrets::LUDEMES,
    moves::dealing::LUDEMES,
    moves::captures::LUDEMES,
    moves::enclose::LUDEMES,
    moves::sow::LUDEMES,
    moves::choices::LUDEMES,
    moves::control::LUDEMES,
    moves::die_moves::LUDEMES,
    moves::flow::LUDEMES,
    moves::joining::LUDEMES,
    moves::shifts::LUDEMES,
    moves::pieces::LUDEMES,
    moves::loops::LUDEMES,
    numbers::arithmetic::LUDEMES,
    numbers::logic::LUDEMES,
    numbers::bindings::LUDEMES,
    numbers::players::LUDEMES,
    numbers::places::LUDEMES,
    numbers::pieces::LUDEMES,
    numbers::memory::LUDEMES,
    numbers::history::LUDEMES,
    numbers::repetition::LUDEMES,
    numbers::stakes::LUDEMES,
    numbers::dice::LUDEMES,
    numbers::chance::LUDEMES,
    numbers::tracks::LUDEMES,
    numbers::lines::LUDEMES,
    numbers::groups::LUDEMES,
    numbers::connections::LUDEMES,
    numbers::shapes::LUDEMES,
    numbers::graphs::LUDEMES,
    numbers::tile_paths::LUDEMES,
    questions::distances::LUDEMES,
    questions::lookahead::LUDEMES,
    numbers::arrays::LUDEMES,
    regions::sets::LUDEMES,
    regions::contents::LUDEMES,
    regions::nearby::LUDEMES,
    regions::walks::LUDEMES,
    regions::incidence::LUDEMES,
    regions::areas::LUDEMES,
    regions::directions::LUDEMES,
    puzzles::play::LUDEMES,
    puzzles::statements::LUDEMES,
];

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
    Alias { name: "hiddenData", takes: "What|Who|State|Count|Rotation|Value" },
    Alias {
        name: "cardType",
        takes: "Joker|Ace|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten|Jack|Queen|King",
    },
    Alias {
        name: "kindOfRegion",
        takes: "Rows|Columns|Diagonals|SubGrids|AllDirections|AllSites|Touching|HintRegions",
    },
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

fn ludemes() -> impl Iterator<Item = &'static Ludeme<Meaning>> {
    TABLES.iter().copied().flatten()
}

fn forms() -> impl Iterator<Item = &'static Form> {
    let of_equipment = equipment::LUDEMES.iter().chain(equipment::stock::LUDEMES);
    let of_equipment = of_equipment.flat_map(|ludeme| ludeme.forms);
    of_equipment.chain(ludemes().flat_map(|ludeme| ludeme.forms))
}

/// The language that the compiler accepts.
pub fn grammar() -> &'static Grammar {
    static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
        Grammar::new(
            forms().map(|form| &form.declaration).chain(pocketlud_geometry::declarations()),
            ALIASES.iter().chain(pocketlud_geometry::ALIASES),
        )
    });
    &GRAMMAR
}

/// What the ludemes of that language need and mean.
pub(crate) fn vocabulary() -> &'static Vocabulary {
    static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
        let needs = forms().filter_map(|form| Some((&form.declaration, form.needs?)));
        let meanings = ludemes().flat_map(|ludeme| {
            ludeme.forms.iter().filter_map(|form| Some((&form.declaration, ludeme.meaning?)))
        });
        Vocabulary {
            needs: NeedsIndex(Index::new(needs)),
            meanings: Index::new(meanings),
            lower_call,
        }
    });
    &VOCABULARY
}
