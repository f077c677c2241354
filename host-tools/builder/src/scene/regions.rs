//! Colours and symbols on parts of the board.

use pocketlud_formats::scene::{Form, Symbol};
use pocketlud_geometry::SiteType;
use pocketlud_language::Node;

use super::Subject;
use super::colours::{Rgb, mix};
use super::layout::{Area, Layout, Pad};
use super::style::{colour_of, seat_of, strings};
use crate::regions::Roles;

/// A symbol is drawn as the first of these whose word is in its name.
const SYMBOLS: [(&str, Symbol); 8] = [
    ("cross", Symbol::Cross),
    ("dot", Symbol::Dot),
    ("disc", Symbol::Dot),
    ("circle", Symbol::Dot),
    ("flower", Symbol::Rosette),
    ("rosette", Symbol::Rosette),
    ("star", Symbol::Rosette),
    ("knot", Symbol::Rosette),
];

impl Subject<'_> {
    pub(super) fn decorate(&self, layout: &mut Layout) {
        for wish in self.style.all("region", "Colour").rev() {
            let Some(colour) = colour_of(wish) else { continue };
            let sites = self.sites_of(wish, 1);
            tint_between(&sites, colour, layout);
            for site in sites {
                let pad = &mut layout.pads[site];
                if matches!(pad.form, Form::Square | Form::RuledSquare | Form::Polygon) {
                    // Part of the board's own colour stays, to keep pieces of this colour in view.
                    pad.colour = mix(pad.colour, colour, 0.55);
                }
            }
        }
        for wish in self.style.all("show", "Symbol").rev() {
            let is_named = wish.children().get(1).is_some_and(|name| name.label().is_none());
            let Some(name) = strings(wish).next().filter(|_| is_named).map(str::to_lowercase)
            else {
                continue;
            };
            let symbol = SYMBOLS.iter().find(|(word, _)| name.contains(word));
            // A mark on most of the board is decoration, and would hide the marks of play.
            let sites = self.sites_of(wish, 2);
            let is_telling = 2 * sites.len() <= self.equipment.board_sites();
            for site in sites.into_iter().filter(|_| is_telling) {
                layout.pads[site].symbol = symbol.map_or(Symbol::Diamond, |&(_, symbol)| symbol);
            }
        }
    }

    /// The board's sites in the regions that `owner` has.
    pub(super) fn owned_sites(&self, owner: usize) -> Vec<usize> {
        Roles::none(self.equipment).owned(owner, "")
    }

    /// The board's sites that a wish names, after its first `skip` arguments.
    fn sites_of(&self, wish: &Node, skip: usize) -> Vec<usize> {
        let parts = wish.children().iter().skip(skip).filter(|part| part.label().is_none());
        let mut kinds = parts.clone().filter_map(|part| SiteType::from_word(part.word()?));
        if kinds.any(|kind| kind != self.equipment.board.default_type()) {
            return Vec::new();
        }
        let roles = Roles::none(self.equipment);
        let mut sites = roles.on_board(parts.flat_map(|part| roles.sites(part)));
        if let Some(owned) =
            seat_of(wish).map(|seat| self.owned_sites(seat)).filter(|owned| !owned.is_empty())
        {
            sites.retain(|site| owned.contains(site));
            if strings(wish).count() < skip && sites.is_empty() {
                return owned;
            }
        }
        sites
    }
}

/// Colours the ground between points, if they are all those of a rectangle.
fn tint_between(sites: &[usize], colour: Rgb, layout: &mut Layout) {
    let is_point = |pad: &Pad| matches!(pad.form, Form::Dot | Form::Crossing);
    let area = Area::around(sites.iter().map(|&site| layout.pads[site].centre));
    let is_inside = |pad: &&Pad| {
        let offset = pad.centre - area.centre;
        is_point(pad) && offset.x.abs() < area.half.x + 1.0 && offset.y.abs() < area.half.y + 1.0
    };
    if let Some(&(_, ground)) = layout.panels.first()
        && area.half.x.min(area.half.y) >= 1.0
        && sites.iter().all(|&site| is_point(&layout.pads[site]))
        && layout.pads.iter().filter(is_inside).count() == sites.len()
    {
        layout.panels.push((area, mix(ground, colour, 0.3)));
    }
}
