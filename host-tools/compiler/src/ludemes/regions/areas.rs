//! Regions that the board and the equipment fix.

use pocketlud_geometry::{Area, Direction, SiteType, Sites, Track};
use pocketlud_ir::{Code, OFF, choose, sequence, when};
use pocketlud_language::{Result, Term};

use crate::declaration::{Match, Noun, ludemes};
use crate::lower::{Lower, Meaning, Region, Tracks, give, series};
use crate::ludemes::parts::named::region_parts;
use crate::ludemes::parts::pieces::{kinds, piece_numbers};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// All the sites of the board.
    /// `(count Sites in:(sites Board))`
    region "(sites Board [siteType])" => |cx| Ok(cx.board.sites());
    /// A part of the board.
    /// `(sites Corners)`
    region "(sites area=Top|Bottom|Left|Right|Inner|Outer|Perimeter|Corners|ConvexCorners|ConcaveCorners|Centre|Major|Minor [siteType])"
        => |cx, area| Ok(part_of_board(cx, area));
    /// The edges that run one way.
    /// `(sites Horizontal)`
    region "(sites area=Axial|Horizontal|Vertical|Angled|Slash|Slosh)"
        => |cx, area| cx.on_sites_of(SiteType::Edge, |cx| Ok(part_of_board(cx, area)));
    /// A side of the board: that of a compass point, or the one that a player faces.
    /// `(regions P1 {(sites Side NE) (sites Side SW)})`
    region "(sites Side [siteType] of=compass|who|role)" as SideArgs { of } => side;
    /// A row.
    /// `(place "Pawn1" (sites Row 1))`
    region "(sites Row [siteType] int)"
        => |cx, int| numbered(cx, int, |sites| sites.rows().to_vec());
    /// A column.
    /// `(sites Column 0)`
    region "(sites Column [siteType] int)"
        => |cx, int| numbered(cx, int, |sites| sites.columns().to_vec());
    /// The sites of one colour in a chequering.
    /// `(place "Disc1" (intersection (sites Bottom) (sites Phase 0)))`
    region "(sites Phase [siteType] int)"
        => |cx, int| numbered(cx, int, |sites| classes(sites, Sites::phase));
    /// A layer.
    /// `(sites Layer 0)`
    region "(sites Layer [siteType] int)"
        => |cx, int| numbered(cx, int, |sites| classes(sites, Sites::layer));
    /// The sites with these labels.
    /// `(sites {"A1" "C3"})`
    region "(sites [siteType] labels={string})"
        needs |labels| [Names(Noun::Site, Match::Whole, labels)]
        => |cx, labels| {
            Ok(Region::of(
                labels.iter().filter_map(|label| cx.board.geometry().find(label.string()?)),
            ))
        };
    /// A player's hand.
    /// `(move (from (sites Hand Mover)) (to (sites Empty)))`
    region "(sites Hand [siteType] [of=who|role])" [Hand] needs [SiteTypeIgnored]
        as HandSitesArgs { of } => hand;
    /// Where the start rules put a piece.
    /// `(is In (from) (sites Start (piece (what at:(from)))))`
    region "(sites Start piece)"
        needs |piece| [Names(Noun::Piece, Match::Whole, kinds(piece))]
        => |cx, piece| {
            let piece = piece_numbers(cx, piece)?.pop().unwrap_or(OFF.into());
            Ok(Region::keyed(piece, cx.start_sites.iter().cloned().map(Region::Fixed).collect()))
        };
    /// The sites of a track, or of a stretch of it.
    /// `(sites Track Mover from:(last From) to:(last To))`
    region "(sites Track [of=who|role] [name=string] [from:int] [to:int])" [Track]
        needs |name: Items| [Names(Noun::Track, Match::Part, name)]
        as TrackSitesArgs { of, name, from, to } => track;
    /// The sites of the group that is being visited.
    /// `(forEach Group (if (> (count Sites in:(sites)) 4) (remove (sites))))`
    region "(sites)" => |cx| Ok(cx.scope.group.clone().unwrap_or(Region::EMPTY));
    /// The regions of the equipment that have this name or that a player owns, or else the site with this label.
    /// `(sites Mover "Home")`
    region "(sites [of=who|role] [siteType] [name=string])"
        needs |name: Items, of| [Names(Noun::Region, Match::by(of), name)]
        as NamedSitesArgs { of, name } => named;
}

fn part_of_board(cx: &Lower, area: &str) -> Region {
    Region::of(Area::from_word(area).into_iter().flat_map(|area| cx.board.geometry().region(area)))
}

fn side(cx: &mut Lower, args: &SideArgs) -> Result<Region> {
    let (equipment, geometry) = (cx.equipment.clone(), cx.board.geometry());
    let side = |direction: Option<Direction>| {
        direction
            .map_or(Region::EMPTY, |direction| Region::of(geometry.region(Area::Side(direction))))
    };
    match args
        .of
        .word()
        .and_then(Direction::from_word)
        .filter(|point| Direction::COMPASS.contains(point))
    {
        Some(point) => Ok(side(Some(point))),
        None => Ok(Region::keyed(
            cx.code(args.of)? - 1,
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

fn numbered(cx: &mut Lower, number: &Term, parts: fn(&Sites) -> Vec<Vec<usize>>) -> Result<Region> {
    let parts = parts(&cx.board.geometry()).into_iter().map(Region::of).collect();
    Ok(Region::keyed(cx.code(number)?, parts))
}

fn hand(cx: &mut Lower, args: &HandSitesArgs) -> Result<Region> {
    let is_any = args.of.and_then(Term::word) == Some("Shared");
    let of_owner = |owner| {
        let hand = cx.equipment.hands.iter().find(|hand| is_any || hand.owner == owner);
        hand.map_or(Region::EMPTY, |hand| Region::of(hand.first_site..hand.first_site + hand.size))
    };
    let hands = (0..=cx.equipment.shared()).map(of_owner).collect();
    Ok(Region::keyed(cx.code_or(args.of, OFF)?, hands))
}

fn track(cx: &mut Lower, args: &TrackSitesArgs) -> Result<Region> {
    let (owner, name) = (cx.code_or(args.of, 0)?, args.name);
    let matches = |track: &Track, owner: usize| {
        Some(&track.name[..]) == name
            || track.name.contains(name.unwrap_or_default()) && [owner, 0].contains(&track.owner)
    };
    let tracks = Tracks::choose(cx, owner, &[&matches]);
    if args.from.or(args.to).is_none() {
        return Ok(tracks.region());
    }
    let (from, last) = (cx.code_or(args.from, OFF)?, cx.code_or(args.to, OFF)?);
    let first = cx.bind(from, |_, from| {
        Ok(choose(from.clone().equals(OFF), 0, tracks.index_of(from, OFF)))
    })?;
    let stretch = cx.bind(first, |cx, first| {
        let indices = series::counting(cx, &first, tracks.len() + &first);
        let stretch = cx.bind(last, |cx, last| {
            cx.finds(|cx, done| {
                series::each(cx, indices, |cx, index| {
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

fn named(cx: &mut Lower, args: &NamedSitesArgs) -> Result<Region> {
    let (equipment, name) = (cx.equipment.clone(), args.name.unwrap_or_default());
    if args.of.is_none() && equipment.regions.iter().all(|named| named.name != name) {
        return Ok(Region::of(cx.board.geometry().find(name)));
    }
    let owner = args.of.map(|owner| cx.code(owner)).transpose()?;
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
            *region = region_parts(cx, named)?.into_iter().fold(region.clone(), Region::union);
        }
    }
    Ok(Region::keyed(owner.unwrap_or(0.into()), by_owner))
}
