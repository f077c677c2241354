//! Regions that the board and the equipment fix.

use pocketlud_geometry::{Area, Direction, SiteType, Sites, Track};
use pocketlud_language::{Call, Result, ludemes};

use crate::lower::{Lower, Region, Tracks, give};
use crate::ludemes::{ToRegion, moves, rules};
use pocketlud_ir::{Code, OFF, choose, sequence, when};

ludemes! {
    pub(super) static LUDEMES: ToRegion;

    /// All the sites of the board.
    region "(sites Board [siteType])" => |cx, _| Ok(cx.board());
    /// A part of the board.
    region "(sites area=Top|Bottom|Left|Right|Inner|Outer|Perimeter|Corners|ConvexCorners|ConcaveCorners|Centre|Major|Minor [siteType])" => area;
    /// The edges that run one way.
    region "(sites area=Axial|Horizontal|Vertical|Angled|Slash|Slosh)" => |cx, call| cx.on_sites_of(SiteType::Edge, |cx| area(cx, call));
    /// A side of the board: that of a compass point, or the one that a player faces.
    region "(sites Side [siteType] of=compass|who|role)" => side;
    /// A row.
    region "(sites Row [siteType] int)" => |cx, call| numbered(cx, call, |sites| sites.rows().to_vec());
    /// A column.
    region "(sites Column [siteType] int)" => |cx, call| numbered(cx, call, |sites| sites.columns().to_vec());
    /// The sites of one colour in a chequering.
    region "(sites Phase [siteType] int)" => |cx, call| numbered(cx, call, |sites| classes(sites, Sites::phase));
    /// A layer.
    region "(sites Layer [siteType] int)" => |cx, call| numbered(cx, call, |sites| classes(sites, Sites::layer));
    /// The sites with these labels.
    region "(sites [siteType] labels={string})" => |cx, call| {
        Ok(Region::of(call.items("labels").iter().filter_map(|label| cx.geometry().find(label.string()?))))
    };
    /// A player's hand.
    region "(sites Hand [siteType] [of=who|role])" [Hand] => hand;
    /// Where the start rules put a piece.
    region "(sites Start piece)" => |cx, call| {
        let piece = moves::pieces(cx, call)?.pop().unwrap_or(OFF.into());
        Ok(Region::keyed(piece, cx.start_sites.iter().cloned().map(Region::Fixed).collect()))
    };
    /// The sites of a track, or of a stretch of it.
    region "(sites Track [of=who|role] [name=string] [from:int] [to:int])" [Track] => track;
    /// The sites of the group that is being visited.
    region "(sites)" => |cx, _| Ok(cx.scope.group.clone().unwrap_or(Region::EMPTY));
    /// The regions of the equipment that have this name or that a player owns, or else the site with this label.
    region "(sites [of=who|role] [siteType] [name=string])" => named;
}

fn area(cx: &mut Lower, call: &Call) -> Result<Region> {
    let area = call.word("area").and_then(Area::from_word);
    Ok(Region::of(area.into_iter().flat_map(|area| cx.geometry().region(area))))
}

fn side(cx: &mut Lower, call: &Call) -> Result<Region> {
    let (equipment, geometry) = (cx.equipment.clone(), cx.geometry());
    let side = |direction: Option<Direction>| {
        direction
            .map_or(Region::EMPTY, |direction| Region::of(geometry.region(Area::Side(direction))))
    };
    match call
        .word("of")
        .and_then(Direction::from_word)
        .filter(|point| Direction::COMPASS.contains(point))
    {
        Some(point) => Ok(side(Some(point))),
        None => Ok(Region::keyed(
            cx.arg(call, "of")? - 1,
            equipment.facings.iter().copied().map(side).collect(),
        )),
    }
}

fn classes(sites: &Sites, class: fn(&Sites, usize) -> usize) -> Vec<Vec<usize>> {
    let mut classes = Vec::new();
    for site in 0..sites.len() {
        classes.resize(classes.len().max(class(sites, site) + 1), Vec::new());
        classes[class(sites, site)].push(site);
    }
    classes
}

fn numbered(cx: &mut Lower, call: &Call, parts: fn(&Sites) -> Vec<Vec<usize>>) -> Result<Region> {
    let parts = parts(&cx.geometry()).into_iter().map(Region::of).collect();
    Ok(Region::keyed(cx.arg(call, "int")?, parts))
}

fn hand(cx: &mut Lower, call: &Call) -> Result<Region> {
    let is_any = call.word("of") == Some("Shared");
    let of_owner = |owner| {
        let hand = cx.equipment.hands.iter().find(|hand| is_any || hand.owner == owner);
        hand.map_or(Region::EMPTY, |hand| Region::of(hand.first_site..hand.first_site + hand.size))
    };
    let hands = (0..=cx.equipment.shared()).map(of_owner).collect();
    Ok(Region::keyed(cx.arg_or(call, "of", OFF)?, hands))
}

fn track(cx: &mut Lower, call: &Call) -> Result<Region> {
    let (owner, name) = (cx.arg_or(call, "of", 0)?, call.string("name"));
    let matches = |track: &Track, owner: usize| {
        Some(&track.name[..]) == name
            || track.name.contains(name.unwrap_or_default()) && [owner, 0].contains(&track.owner)
    };
    let tracks = Tracks::choose(cx, owner, &[&matches]);
    if call.arg("from").or(call.arg("to")).is_none() {
        return Ok(tracks.region());
    }
    let (from, last) = (cx.arg_or(call, "from", OFF)?, cx.arg_or(call, "to", OFF)?);
    let first = cx.bind(from, |_, from| {
        Ok(choose(from.clone().equals(OFF), 0, tracks.index_of(from, OFF)))
    })?;
    let stretch = cx.bind(first, |cx, first| {
        let indices = cx.counting(&first, tracks.len() + &first);
        let stretch = cx.bind(last, |cx, last| {
            cx.finds(|cx, done| {
                cx.each(indices, |cx, index| {
                    cx.bind(tracks.site_at(index % tracks.len()), |_, site: Code| {
                        Ok(sequence([give(&site), when(site.equals(last), done)]))
                    })
                })
            })
        })?;
        Ok(when(first.at_least(0), stretch))
    })?;
    Ok(Region::gathered(stretch))
}

fn named(cx: &mut Lower, call: &Call) -> Result<Region> {
    let (equipment, name) = (cx.equipment.clone(), call.string("name").unwrap_or_default());
    if call.arg("of").is_none() && equipment.regions.iter().all(|named| named.name != name) {
        return Ok(Region::of(cx.geometry().find(name)));
    }
    let owner = call.arg("of").map(|owner| cx.code(owner)).transpose()?;
    let mut by_owner = vec![Region::EMPTY; equipment.shared() + 1];
    for named in &equipment.regions {
        let place = match &owner {
            Some(owner) if owner.constant().is_some_and(|owner| owner as usize != named.owner) => {
                None
            }
            Some(_) => named.name.contains(name).then_some(named.owner),
            None => (named.name == name).then_some(0),
        };
        if let Some(region) = place.and_then(|place| by_owner.get_mut(place)) {
            *region =
                rules::region_parts(cx, named)?.into_iter().fold(region.clone(), Region::union);
        }
    }
    Ok(Region::keyed(owner.unwrap_or(0.into()), by_owner))
}
