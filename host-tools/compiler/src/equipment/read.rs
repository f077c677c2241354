//! The ludemes of players and equipment.

use pocketlud_engine::MAX_PLAYERS;
use pocketlud_geometry::{Board, Direction, SiteType};
use pocketlud_language::{Call, Error, Result, Span, Term};

use super::{Die, Equipment, Hand, Map, NamedRegion, PieceKind, Puzzle};
use crate::declaration::{Feature, Match, NeedsIndex, Noun, ludemes};

const MAX_PIECE_KINDS: usize = u8::MAX as usize;
const MAX_SITES: usize = i16::MAX as usize;
const MAX_DICE: i32 = 32;
const MAX_FACES: i32 = u8::MAX as i32;

ludemes! {
    pub(crate) static LUDEMES: ();

    /// So many players.
    /// `(players 2)`
    players "(players count=integer)"
    /// Players whose pieces face given ways.
    /// `(players {(player N) (player S)})`
    players "(players {seat})"
        as PlayersArgs { span, count, seat };
    /// A player whose pieces face this way.
    /// `(players {(player N) (player S)})`
    seat "(player facing=compass)" as SeatArgs { facing };
    /// The board and all that is used on it.
    /// `(equipment {(board (square 3)) (piece "Disc" Each)})`
    equipment "(equipment {item})" as EquipmentArgs { item };
    /// A kind of piece, or one for each player.
    /// `(piece "Rook" Each (move Slide Orthogonal))`
    item "(piece name=string [role] [facing=compass] [flips] [moves] [maxState:integer] [maxCount:integer] [maxValue:integer])"
    /// A piece that fills one site, or covers the sites of any one of some walks, in any direction.
    /// `(tile "Corner" Each {F R F} numSides:4)`
    item "(tile name=string [role] [walks={step}|{{step}}] [numSides:integer] [paths={path}] [flips] [moves] [maxState:integer] [maxCount:integer] [maxValue:integer])"
        as PieceItemArgs { name, role, facing, flips, moves, walks: Term, paths };
    /// A line of some colour between two sides of a square tile, which count clockwise from 0 at the top.
    /// `(tile "Bend" numSides:4 {(path from:0 to:1 colour:1)})`
    path "(path from:integer to:integer colour:integer)" as PathArgs { span, from, to, colour };
    /// The two states that flipping a piece exchanges.
    /// `(piece "Disc" Neutral (flips 1 2))`
    flips "(flips first=integer second=integer)" as FlipsArgs { first, second };
    /// Sites off the board.
    /// `(hand Each size:2)`
    item "(hand role [size:integer])" [Hand] as HandArgs { role, size: Term };
    /// Dice with `d` faces that count up `from` 1, or with the faces given.
    /// `(dice d:2 from:0 num:4)`
    item "(dice [d:integer] [faces:{integer}] [facesByDie:{{integer}}] [from:integer] [role] num:integer)" [Dice]
        as DiceArgs { d: Term, faces: Term, faces_by_die, from, role, num: Term };
    /// Sites that rules can ask for by name or by owner.
    /// `(regions "Home" P1 (sites Bottom))`
    item "(regions [name=string] [role] sites={integer}|region|{region})"
    /// Each row, each column or the like as a region, for the constraints of a deduction puzzle.
    /// `(regions {Rows Columns SubGrids})`
    item "(regions [name=string] [role] sites=kindOfRegion|{kindOfRegion} [hints=string])"
        as RegionsArgs { name, role, sites: Term };
    /// The clues of a deduction puzzle.
    /// `(hints {(hint {0 1} 7) (hint 5 3)})`
    item "(hints [name=string] {clue} [siteType])" as HintsArgs { clue, site_type };
    /// A number that is told of some sites.
    /// `(hints {(hint {0 1} 7)})`
    clue "(hint sites=integer|{integer} [number=integer])" as HintArgs { span, sites: Items, number };
    /// A map from keys to values.
    /// `(map "Store" {(pair P1 LastSite) (pair P2 FirstSite)})`
    item "(map [name=string] {pair})"
    /// A map from each key to the value in its place.
    /// `(map "Ladders" {3 10} {14 22})`
    item "(map [name=string] keys={int} values={int})"
        as MapArgs { name, pair, keys, values };
    /// An entry of a map. Text is a site's label or a piece's name.
    /// `(pair P1 "A1")`
    pair "(pair key=int|role|string value=int|role|string|landmark)"
        needs |key: Items, value: Items| [
            Values,
            Names(Noun::SiteOrPiece, Match::Whole, key),
            Names(Noun::SiteOrPiece, Match::Whole, value),
        ]
        as PairArgs { key, value };
}

impl Equipment {
    /// Reads all but the contents of regions and maps, which take the rules' own ludemes.
    pub(crate) fn read(
        game: &Call,
        players: &Call,
        list: &Call,
        needs: &NeedsIndex,
    ) -> Result<Self> {
        let facings = read_players(&PlayersArgs::read(players))?;
        let items = EquipmentArgs::read(list).item;
        let (boards, items): (Vec<_>, Vec<_>) = items
            .iter()
            .filter_map(Term::call)
            .partition(|item| item.declaration.yields == "board");
        let board = match boards[..] {
            [board] => Board::build(board)?,
            [] => return Err(Error::invalid(list.span, "the equipment has no board")),
            [_, second, ..] => return Err(Error::unsupported(second.span, "a second board")),
        };
        let asks_for_layers = needs.count(game, Feature::Layers) > 0;
        let board = if asks_for_layers { board.with_ground_rows() } else { board };
        let sites = board.sites(board.default_type()).len();
        if sites == 0 {
            return Err(Error::invalid(boards[0].span, "the board has no sites to play on"));
        }
        let mut equipment = Self {
            players: facings.len(),
            facings,
            board,
            pieces: vec![PieceKind::default()],
            hands: Vec::new(),
            annexes: Vec::new(),
            stock: None,
            dice: Vec::new(),
            regions: Vec::new(),
            maps: Vec::new(),
            puzzle: None,
            vocabulary: None,
            sites,
            counts_covers: false,
        };
        if needs.count(game, Feature::Constraints) > 0 {
            equipment.add_puzzle(&items, boards[0].span)?;
        }
        // Sites and pieces are numbered by kind of item first.
        let steps =
            [Self::add_hands, Self::add_stock, Self::add_dice, Self::add_named, Self::add_pieces];
        for add in steps {
            for item in &items {
                add(&mut equipment, item)?;
                if equipment.pieces.len() > 1 + MAX_PIECE_KINDS {
                    return Err(Error::too_large(
                        item.span,
                        "a game has at most 255 kinds of piece",
                    ));
                }
                equipment.limit_sites(item.span)?;
            }
        }
        if equipment.pieces.len() == 1 {
            for owner in 1..=equipment.players {
                equipment.add_piece(&format!("Ball{owner}"), owner, PieceKind::default());
            }
        }
        equipment.add_annexes(game, needs);
        equipment.limit_sites(list.span)?;
        Ok(equipment)
    }

    fn add_puzzle(&mut self, items: &[&Call], board: Span) -> Result<()> {
        if self.players > 1 {
            return Err(Error::unsupported(board, "a deduction puzzle for several players"));
        }
        let puzzle = Puzzle::read(&self.board, items, board)?;
        for value in puzzle.values.clone() {
            self.add_piece(&value.to_string(), 1, PieceKind::default());
        }
        self.puzzle = Some(puzzle);
        Ok(())
    }

    fn add_hands(&mut self, item: &Call) -> Result<()> {
        let Some(hand) = HandArgs::of(item) else { return Ok(()) };
        let size = bounded(hand.size, "size", 1, MAX_SITES as i32)?;
        let owners = self.owners(Some(hand.role), "Shared", item.span)?;
        owners.for_each(|owner| self.add_hand(owner, size, false));
        Ok(())
    }

    fn add_named(&mut self, item: &Call) -> Result<()> {
        if let Some(RegionsArgs { name, role, .. }) = RegionsArgs::of(item) {
            let of_role = || format!("Region{}", role.and_then(Term::word).unwrap_or("Neutral"));
            self.regions.push(NamedRegion {
                name: name.map_or_else(of_role, String::from),
                owner: self.owners(role, "Neutral", item.span)?.start,
                parts: Vec::new(),
                call: item.clone(),
            });
        } else if let Some(map) = MapArgs::of(item) {
            let name = map.name.unwrap_or("Map").into();
            self.maps.push(Map { name, pairs: Vec::new(), call: item.clone() });
        }
        Ok(())
    }

    fn add_pieces(&mut self, item: &Call) -> Result<()> {
        // The only pieces of a deduction puzzle are its values.
        let Some(piece) = PieceItemArgs::of(item).filter(|_| self.puzzle.is_none()) else {
            return Ok(());
        };
        let walks = match piece.walks {
            Some(walk) if walk.items().iter().any(|step| step.word().is_some()) => {
                vec![walk.clone()]
            }
            walks => walks.map_or(&[][..], Term::items).to_vec(),
        };
        let flips = piece.flips.map(FlipsArgs::read).map(|flips| [flips.first, flips.second]);
        let side_colours = side_colours(piece.paths)?;
        let usual_owner = if item.name() == "tile" { "Shared" } else { "Each" };
        for owner in self.owners(piece.role, usual_owner, item.span)? {
            let of_owner = self.facings.get(owner.wrapping_sub(1)).copied().flatten();
            let (facing, moves) =
                (piece.facing.or(of_owner), piece.moves.and_then(Term::call).cloned());
            self.add_piece(
                piece.name,
                owner,
                PieceKind {
                    facing,
                    flips,
                    side_colours,
                    moves,
                    walks: walks.clone(),
                    ..PieceKind::default()
                },
            );
        }
        Ok(())
    }

    fn limit_sites(&self, span: Span) -> Result<()> {
        if self.sites > MAX_SITES {
            return Err(Error::too_large(span, "a game has at most 32,767 sites with its hands"));
        }
        Ok(())
    }

    pub(super) fn add_piece(&mut self, base_name: &str, owner: usize, kind: PieceKind) {
        let is_lone_players = self.players == 1 && owner == 1;
        let number = if owner == self.shared() || is_lone_players {
            String::new()
        } else {
            owner.to_string()
        };
        let name = format!("{base_name}{number}");
        self.pieces.push(PieceKind { name, base_name: base_name.into(), owner, ..kind });
    }

    pub(super) fn add_hand(&mut self, owner: usize, size: usize, holds_dice: bool) {
        // Hands are numbered after the cells, even where pieces stand on fewer sites than that.
        let first_site = self.sites.max(self.board.sites(SiteType::Cell).len());
        let name = format!("{}{owner}", if holds_dice { "Dice" } else { "Hand" });
        self.hands.push(Hand { name, owner, first_site, size, holds_dice });
        self.sites = first_site + size;
    }

    fn add_dice(&mut self, item: &Call) -> Result<()> {
        let Some(dice) = DiceArgs::of(item) else { return Ok(()) };
        let owner = self.owners(dice.role, "Shared", item.span)?.start;
        let count = bounded(Some(dice.num), "num", 1, MAX_DICE - self.dice.len() as i32)?;
        match self.hands.last_mut().filter(|hand| hand.holds_dice && hand.owner == owner) {
            Some(tray) => (tray.size, self.sites) = (tray.size + count, self.sites + count),
            None => self.add_hand(owner, count, true),
        }
        let first = dice.from.unwrap_or(1);
        let counted =
            (0..bounded(dice.d, "d", 6, MAX_FACES)? as i32).map(|face| first.saturating_add(face));
        for index in 0..count {
            let listed = dice.faces.or(dice.faces_by_die.get(index));
            let faces: Vec<_> = match listed {
                Some(faces) => faces.items().iter().filter_map(Term::integer).collect(),
                None => counted.clone().collect(),
            };
            if !(1..=MAX_FACES as usize).contains(&faces.len()) {
                return Err(Error::invalid(item.span, "a die has from 1 to 255 faces"));
            }
            self.dice.push(Die { faces, site: self.sites - count + index, owner });
            let name = format!("Die{}", self.dice.len());
            self.pieces.push(PieceKind {
                name,
                base_name: "Die".into(),
                owner,
                is_die: true,
                ..PieceKind::default()
            });
        }
        Ok(())
    }

    /// The owners for which `role` stands.
    fn owners(
        &self,
        role: Option<&Term>,
        default: &str,
        span: Span,
    ) -> Result<std::ops::Range<usize>> {
        let role = role.and_then(Term::word).unwrap_or(default);
        let owner = match role {
            "Each" => return Ok(1..self.shared()),
            "Neutral" => Some(0),
            "Shared" | "All" => Some(self.shared()),
            _ => role.strip_prefix('P').and_then(|number| number.parse().ok()),
        };
        let owner =
            owner.ok_or_else(|| Error::invalid(span, format!("`{role}` cannot own equipment")))?;
        Ok(owner..owner + 1)
    }
}

fn side_colours(paths: &[Term]) -> Result<Option<[u8; 4]>> {
    let mut colours = [0; 4];
    for path in paths.iter().filter_map(Term::call).map(PathArgs::read) {
        let colour = u8::try_from(path.colour).ok().filter(|&colour| colour > 0);
        let colour =
            colour.ok_or_else(|| Error::invalid(path.span, "a colour is from 1 to 255"))?;
        if colours.contains(&colour) {
            return Err(Error::unsupported(path.span, "two paths of one colour on a tile"));
        }
        for side in [path.from, path.to] {
            let free = colours.get_mut(side as usize).filter(|other| **other == 0);
            let message = "a path that does not join two free sides of a square";
            *free.ok_or_else(|| Error::unsupported(path.span, message))? = colour;
        }
    }
    Ok((!paths.is_empty()).then_some(colours))
}

/// The number that a `(players ...)` gives.
pub(crate) fn player_count(players: &Call) -> Result<usize> {
    read_players(&PlayersArgs::read(players)).map(|facings| facings.len())
}

/// The way that each player faces.
fn read_players(
    &PlayersArgs { span, count, seat: seats, .. }: &PlayersArgs,
) -> Result<Vec<Option<Direction>>> {
    let players = count.map_or(seats.len(), |count| count.max(0) as usize);
    if !(1..=MAX_PLAYERS).contains(&players) {
        let message = format!("a game has from 1 to {MAX_PLAYERS} players");
        // Ludii's simulations have no players.
        let refusal = if count == Some(0) { Error::unsupported } else { Error::invalid };
        return Err(refusal(span, message));
    }
    let facing = |seat: usize| Some(SeatArgs::read(seats.get(seat)?.call()?).facing);
    Ok((0..players).map(facing).collect())
}

pub(super) fn bounded(term: Option<&Term>, name: &str, default: usize, most: i32) -> Result<usize> {
    let Some(term) = term else { return Ok(default) };
    let number = term.integer().filter(|number| (0..=most).contains(number));
    number
        .map(|number| number as usize)
        .ok_or_else(|| Error::invalid(term.span, format!("`{name}` is from 0 to {most} here")))
}
