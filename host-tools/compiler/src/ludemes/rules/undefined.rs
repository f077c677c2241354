//! Warnings about names that nothing defines. Ludii plays on without them, and so do we.

use pocketlud_language::{Call, Error, Term, did_you_mean};

use crate::lower::Lower;

/// What a string in some place stands for.
#[derive(Clone, Copy)]
enum Noun {
    Track,
    /// A region of the equipment, or else a site's label.
    Region,
    Map,
    Piece,
    /// A piece without its owner's number.
    PieceKind,
    PieceOrHand,
    SiteOrPiece,
    Site,
    Hand,
}

/// How a name is compared with those that are defined.
#[derive(Clone, Copy, PartialEq)]
enum Match {
    Whole,
    Part,
}

/// The arguments of `call` that are names.
fn uses(call: &Call) -> Vec<(&[Term], Noun, Match)> {
    // With an owner, a name need only be part of the one that is meant.
    let by = |owner| if call.arg(owner).is_some() { Match::Part } else { Match::Whole };
    let one = |parameter, noun, matching| vec![(call.items(parameter), noun, matching)];
    let listed = |part| call.call(part).map_or(&[][..], |piece| piece.items("kinds"));
    match call.name() {
        "sow" => one("track", Noun::Track, by("owner")),
        "firstMoveOnTrack" => one("track", Noun::Track, by("role")),
        "max Distance" => one("track", Noun::Track, Match::Part),
        "move Slide" | "slide" if call.string("track") != Some("AllTracks") => {
            one("track", Noun::Track, Match::Whole)
        }
        "trackSite Move"
        | "trackSite FirstSite"
        | "trackSite EndSite"
        | "count StepsOnTrack"
        | "sites Track" => one("name", Noun::Track, Match::Part),
        "sites" => {
            [one("name", Noun::Region, by("of")), one("labels", Noun::Site, Match::Whole)].concat()
        }
        "coord" => one("label", Noun::Site, Match::Whole),
        "mapEntry" => one("name", Noun::Map, Match::Whole),
        "pair" => ["key", "value"].map(|part| one(part, Noun::SiteOrPiece, Match::Whole)).concat(),
        "id" if call.arg("role").is_none() => one("name", Noun::PieceOrHand, Match::Whole),
        "id" | "where" | "where Level" | "count Pieces" | "no Pieces" => {
            one("name", Noun::Piece, Match::Part)
        }
        "sites Occupied" => {
            ["component", "components"].map(|part| one(part, Noun::Piece, Match::Part)).concat()
        }
        "forEach Piece" => one("names", Noun::PieceKind, Match::Whole),
        "count Sites" => one("name", Noun::Hand, Match::Whole),
        "move Promote" | "promote" => vec![(listed("piece"), Noun::Piece, by("of"))],
        _ => ["piece", "with"].map(|part| (listed(part), Noun::Piece, Match::Whole)).into(),
    }
}

impl Noun {
    fn word(self) -> &'static str {
        match self {
            Self::Track => "track",
            Self::Region => "region",
            Self::Map => "map",
            Self::Piece | Self::PieceKind | Self::PieceOrHand => "piece",
            Self::SiteOrPiece => "site or piece",
            Self::Site => "site",
            Self::Hand => "hand",
        }
    }

    fn defined(self, cx: &Lower) -> Vec<&str> {
        let equipment = &cx.equipment;
        let pieces = equipment.pieces[1..].iter();
        match self {
            Self::Track => equipment.board.tracks().iter().map(|track| &*track.name).collect(),
            Self::Region => equipment.regions.iter().map(|region| &*region.name).collect(),
            Self::Map => equipment.maps.iter().map(|map| &*map.name).collect(),
            Self::Piece | Self::SiteOrPiece => pieces.map(|piece| &*piece.name).collect(),
            Self::PieceKind => pieces.map(|piece| &*piece.base_name).collect(),
            Self::PieceOrHand => [Self::Piece.defined(cx), Self::Hand.defined(cx)].concat(),
            Self::Site => Vec::new(),
            Self::Hand => equipment.hands.iter().map(|hand| &*hand.name).chain(["Board"]).collect(),
        }
    }
}

pub(super) fn warnings(cx: &Lower, game: &Call) -> Vec<Error> {
    let mut warnings = Vec::new();
    game.walk(&mut |call| {
        let board = cx.equipment.board.sites(cx.site_types_of(call)[0]);
        for (terms, noun, matching) in uses(call) {
            for (name, span) in terms.iter().filter_map(|term| Some((term.string()?, term.span))) {
                let defined = noun.defined(cx);
                let is_meant = |known: &&str| {
                    *known == name || matching == Match::Part && known.contains(name)
                };
                let may_be_label = matches!(noun, Noun::Region | Noun::Site | Noun::SiteOrPiece);
                if defined.iter().any(is_meant) || may_be_label && board.find(name).is_some() {
                    continue;
                }
                let mut warning =
                    Error::invalid(span, format!("there is no {} `{name}`", noun.word()));
                let is_kind = matches!(noun, Noun::Piece) && matching == Match::Part;
                warning.help =
                    did_you_mean(name, if is_kind { Noun::PieceKind.defined(cx) } else { defined });
                warnings.push(warning);
            }
        }
    });
    warnings
}
