//! The front end, from bytes to typed trees, on a small language of its own.

mod binding;
mod expansion;
mod files;
mod limits;
mod messages;
mod mutation;
mod variants;

use pocketlud_language::{
    Alias, Description, Grammar, Library, Report, Source, Term, Variant, ludemes,
};

ludemes! {
    static LUDEMES: ();

    /// A game.
    game "(game name=string [players] rules=bool|{bool})" => ();
    /// How many play.
    players "(players count=integer [scale:decimal])" => ();
    /// Whether a site is empty.
    bool "(is Empty [kind=Cell|Vertex] site=int)" => ();
    /// Whether there is a line.
    bool "(is Line length=int [through:int] [exact:bool])" => ();
    /// Whether a site is in a region.
    bool "(is In [site=int] region)" => ();
    /// Whether two numbers differ.
    bool "(!= left=int right=int)" => ();
    /// The opposite.
    /// `(not True)`
    bool "(not bool)" => ();
    /// One of two numbers.
    int "(if bool then=int else=int)" => ();
    /// One of two regions.
    region "(if bool then=region else=region)" => ();
    /// The player to move.
    /// `(not True)`
    int "(mover)" => ();
    /// The top row.
    region "(sites Top)" => ();
    /// These sites.
    region "(sites {int|string})" => ();
}

static ALIASES: [Alias; 3] = [
    Alias { name: "bool", takes: "True|False" },
    Alias { name: "int", takes: "integer|Mover|region" },
    Alias { name: "region", takes: "int" },
];

const SAMPLE: &str = r#"// Três em linha: it's "três" (3) in a row
(define "Row" (is Line #1 exact:#2))

(game "Três em linha"
    (players <Seats:count> scale:.5)
    {
        ("Row" <Seats:length> True)
        (is In
            (mover) // whoever that is
            (sites {0..2 "A1".."B2"})
        )
        (not (is Empty Cell Off))
    }
)

(option "Seats" <Seats> args:{<count> <length>} {
    (item "Two" <2> <3> "For two.")*
    (item "Three" <3> <(if (!= 1 2) 4 5)> "For three.")
})

(rulesets {(ruleset "Ruleset/Crowd (Observed)" {"Seats/Three"})})

(metadata
    (info {(source "http://example.org") (useFor "Seats/Three" (rules "Crowded."))})
    (ai ("Linha_ai"))
)
"#;

fn grammar() -> Grammar {
    Grammar::new(LUDEMES.iter().map(|ludeme| &ludeme.declaration), &ALIASES)
}

fn library(definitions: &str) -> Library {
    let mut library = Library::default();
    library.add_definitions(Source::new("shared.def", definitions));
    library
}

fn expand_with(text: &str, library: &Library, variant: &Variant) -> Result<Description, Report> {
    Description::expand(&Source::new("game.lud", text), library, variant)
}

fn expand(text: &str) -> Result<Description, Report> {
    expand_with(text, &Library::default(), &Variant::default())
}

fn bind(description: &Description) -> Result<Term, Report> {
    grammar().bind(description.game(), "game").map_err(|error| description.report(error))
}

fn compile(text: &str) -> Result<Term, Report> {
    bind(&expand(text)?)
}
