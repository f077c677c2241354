//! Warnings about names that nothing defines. Ludii plays on without them, and so do we.

use pocketlud_language::{Call, Error, did_you_mean};

use crate::declaration::{Match, Need, Noun};
use crate::lower::Lower;

fn word(noun: Noun) -> &'static str {
    match noun {
        Noun::Track => "track",
        Noun::Region => "region",
        Noun::Map => "map",
        Noun::Piece | Noun::PieceKind | Noun::PieceOrHand => "piece",
        Noun::SiteOrPiece => "site or piece",
        Noun::Site => "site",
        Noun::Hand => "hand",
    }
}

fn defined(noun: Noun, cx: &Lower) -> Vec<&str> {
    let equipment = &cx.equipment;
    let pieces = equipment.pieces[1..].iter();
    match noun {
        Noun::Track => equipment.board.tracks().iter().map(|track| &*track.name).collect(),
        Noun::Region => equipment.regions.iter().map(|region| &*region.name).collect(),
        Noun::Map => equipment.maps.iter().map(|map| &*map.name).collect(),
        Noun::Piece | Noun::SiteOrPiece => pieces.map(|piece| &*piece.name).collect(),
        Noun::PieceKind => pieces.map(|piece| &*piece.base_name).collect(),
        Noun::PieceOrHand => [defined(Noun::Piece, cx), defined(Noun::Hand, cx)].concat(),
        Noun::Site => Vec::new(),
        Noun::Hand => equipment.hands.iter().map(|hand| &*hand.name).chain(["Board"]).collect(),
    }
}

pub(super) fn warnings(cx: &Lower, needs: &[(&Call, Need)]) -> Vec<Error> {
    let mut warnings = Vec::new();
    for &(call, need) in needs {
        let Need::Names(noun, matching, terms) = need else { continue };
        let board = cx.equipment.board.sites(cx.board.site_types_of(call)[0]);
        for (name, span) in terms.iter().filter_map(|term| Some((term.string()?, term.span))) {
            let known = defined(noun, cx);
            let is_meant =
                |known: &&str| *known == name || matching == Match::Part && known.contains(name);
            let may_be_label = matches!(noun, Noun::Region | Noun::Site | Noun::SiteOrPiece);
            if known.iter().any(is_meant) || may_be_label && board.find(name).is_some() {
                continue;
            }
            let mut warning = Error::invalid(span, format!("there is no {} `{name}`", word(noun)));
            let is_kind = matches!(noun, Noun::Piece) && matching == Match::Part;
            warning.help =
                did_you_mean(name, if is_kind { defined(Noun::PieceKind, cx) } else { known });
            warnings.push(warning);
        }
    }
    warnings
}
