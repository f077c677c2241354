//! A validated image.

use bytemuck::checked::try_cast_slice;

use crate::format::{self, Header, Instruction, MoveRule, Pool, Section};
use crate::machine::Memory;
use crate::move_rules::Hints;
use crate::{Concept, Concepts, Error, ImageError, Move, MoveKind, Piece, Position, Room, Seat};

/// The rules of one game, read in place from its image.
///
/// ```
/// use pocketlud_engine::{Concept, Game, ImageError};
///
/// # let image: &[u8] = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/doc/tic_tac_toe.rs"));
/// let game = Game::open(image)?; // tic-tac-toe
/// assert_eq!((game.players(), game.board_sites()), (2, 9));
/// assert!(game.concepts().contains(Concept::Line));
/// assert_eq!(Game::open(&image[..image.len() - 4]).err(), Some(ImageError::Damaged));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
// In this order, the busiest fields are in the interpreter's reach.
#[repr(C)]
pub struct Game<'a> {
    pub(crate) code: &'a [Instruction],
    pub(crate) rules: &'a [MoveRule],
    pub(crate) tables: &'a [i16],
    pub(crate) sets: &'a [u32],
    pub(crate) owners: &'a [u8],
    pub(crate) header: Header,
    pub(crate) pool: Pool,
    pub(crate) hints: Hints,
    pub(crate) labels: &'a str,
    scene: &'a [u8],
    heuristic_data: &'a [u8],
    learnt: &'a [u8],
}

impl<'a> Game<'a> {
    /// Checks an image, which must start at a multiple of four bytes.
    pub fn open(image: &'a [u8]) -> Result<Self, ImageError> {
        let (preamble, body) =
            image.split_at_checked(format::PREAMBLE).ok_or(ImageError::NotAnImage)?;
        let [magic, version, checksum] = bytemuck::pod_read_unaligned::<[u32; 3]>(preamble);
        if magic.to_le_bytes() != format::MAGIC {
            Err(ImageError::NotAnImage)
        } else if !(1..=format::VERSION).contains(&version) {
            Err(ImageError::OtherVersion(version))
        } else if !image.as_ptr().cast::<u32>().is_aligned() {
            Err(ImageError::Misaligned)
        } else if checksum != format::checksum(body) {
            Err(ImageError::Damaged)
        } else {
            let game = Self::read(body, version).filter(Self::is_sound);
            let mut game = game.ok_or(ImageError::Damaged)?;
            game.hints = Hints::find(&game);
            game.left_out().map_or(Ok(game), |feature| Err(ImageError::LeftOut(feature)))
        }
    }

    fn read(body: &'a [u8], version: u32) -> Option<Self> {
        let (header, rest) = postcard::take_from_bytes::<Header>(body).ok()?;
        let (pool, rest) = match version {
            1 => (Pool::default(), rest),
            _ => postcard::take_from_bytes(rest).ok()?,
        };
        let mut end = body.len() - rest.len();
        let mut sections = [rest; Section::COUNT];
        for (section, len) in sections.iter_mut().zip(header.sections) {
            let start = end.next_multiple_of(4);
            end = start.checked_add(len as usize)?;
            *section = body.get(start..end)?;
        }
        Some(Self {
            header,
            pool,
            hints: Hints::default(),
            code: try_cast_slice(sections[Section::Code as usize]).ok()?,
            rules: try_cast_slice(sections[Section::MoveRules as usize]).ok()?,
            tables: try_cast_slice(sections[Section::Tables as usize]).ok()?,
            sets: try_cast_slice(sections[Section::Sets as usize]).ok()?,
            owners: sections[Section::Owners as usize],
            labels: str::from_utf8(sections[Section::Labels as usize]).ok()?,
            scene: sections[Section::Scene as usize],
            heuristic_data: sections[Section::HeuristicData as usize],
            learnt: &[],
        })
    }

    fn is_sound(&self) -> bool {
        self.header.is_sound(&self.pool) && self.dice().count() == usize::from(self.header.dice)
    }

    /// A Cargo feature that the game needs and this build lacks.
    fn left_out(&self) -> Option<&'static str> {
        if !cfg!(feature = "draws") && self.hints.tape.is_some() {
            return Some("draws");
        }
        if !self.is_logic() && self.concepts().contains(Concept::Logic) {
            return Some("logic");
        }
        if !self.is_match() && self.concepts().contains(Concept::Match) {
            return Some("matches");
        }
        if !cfg!(feature = "secrets") && self.hints.secrets.is_some() {
            return Some("secrets");
        }
        None
    }

    /// Whether it is a match of several games.
    #[inline]
    pub fn is_match(&self) -> bool {
        cfg!(feature = "matches") && self.concepts().contains(Concept::Match)
    }

    /// In a match, the word that is 1 if this game is the last. Each seat's score in the match
    /// follows it, and then the scores of the game.
    #[inline]
    pub(crate) fn match_start(&self) -> Option<usize> {
        let scores = self.is_match().then_some(usize::from(self.header.layout.scores))?;
        scores.checked_sub(self.players() + 1)
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        self.header.players.into()
    }

    /// Every seat, in order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (1..=self.players()).filter_map(Seat::new)
    }

    /// The number of sites on the board. Hands come after them.
    pub fn board_sites(&self) -> usize {
        self.header.board_sites.into()
    }

    /// The number of sites, with the hands.
    pub fn sites(&self) -> usize {
        self.header.sites.into()
    }

    /// Every kind of piece, in order.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + use<> {
        (1..self.owners.len()).filter_map(Piece::new)
    }

    /// The seat that owns `piece`, unless it is neutral or shared.
    pub fn owner(&self, piece: Piece) -> Option<Seat> {
        let owner = self.owner_number(piece);
        Seat::new(owner.into()).filter(|_| owner <= self.header.players)
    }

    /// Whether pieces pile up in stacks.
    pub fn has_stacks(&self) -> bool {
        self.header.layout.stack_ends != 0
    }

    /// The values on the faces of each die. A die's faces are equally likely.
    pub fn dice(&self) -> impl Iterator<Item = &'a [i16]> + use<'a> {
        let mut table = self.tables.get(self.header.dice_table.into()..).unwrap_or_default();
        (0..self.header.dice).map_while(move |_| {
            let (&count, rest) = table.split_first()?;
            let count = u8::try_from(count).ok().filter(|&count| count > 0)?;
            let faces;
            (faces, table) = rest.split_at_checked(count.into())?;
            Some(faces)
        })
    }

    /// What `action` asks of the player who enters it.
    pub fn kind(&self, action: Move) -> MoveKind {
        self.rules.get(usize::from(action.rule)).map_or(MoveKind::Choice, |rule| rule.kind)
    }

    /// The name of a choice, such as the motion that a vote is for.
    pub fn label(&self, action: Move) -> Option<&'a str> {
        if self.is_logic() {
            return self.move_name(action);
        }
        let label = self.rules.get(usize::from(action.rule))?.label;
        self.labels.lines().nth(label.checked_sub(1)?.into())
    }

    /// The concept vector.
    pub fn concepts(&self) -> Concepts {
        self.header.concepts
    }

    /// The mean length of the compiler's random games, in plies.
    pub fn typical_plies(&self) -> usize {
        self.header.typical_plies.into()
    }

    /// The mean number of legal moves in the compiler's random games.
    pub fn typical_moves(&self) -> usize {
        self.header.typical_moves.into()
    }

    /// The size of [`Position::words`].
    pub fn position_words(&self) -> usize {
        self.header.layout.words.into()
    }

    /// The least memory for an [`Engine`](crate::Engine), in words.
    ///
    /// More gives room for more legal moves, longer moves and a longer history.
    pub fn engine_words(&self) -> usize {
        Memory::min_words(&self.header)
    }

    /// The same game with at least this room. Its positions and its engine may be larger.
    #[must_use]
    pub fn with_room(mut self, room: Room) -> Self {
        room.widen(&mut self.header);
        self
    }

    pub(crate) fn room(&self) -> Room {
        Room::of(&self.header)
    }

    /// Reads a position that was kept as [`Position::words`].
    pub fn position<'p>(&'p self, words: &'p [u32]) -> Result<Position<'p>, Error> {
        let fits = words.len() == self.position_words();
        fits.then(|| Position::new(self, words)).ok_or(Error::Foreign)
    }

    /// How to draw the game, in the format of the firmware that shares this image version.
    #[doc(hidden)]
    pub fn scene(&self) -> &'a [u8] {
        self.scene
    }

    /// What heuristics need to know, in the format of the agents that share this image version.
    #[doc(hidden)]
    pub fn heuristic_data(&self) -> &'a [u8] {
        self.heuristic_data
    }

    /// The same game, with what the host has prepared for its agents, such as an endgame table.
    ///
    /// Like an image, it should start at a multiple of four bytes, or agents pass over its network.
    #[must_use]
    pub fn with_learnt(self, learnt: &'a [u8]) -> Self {
        Self { learnt, ..self }
    }

    /// What [`with_learnt`](Self::with_learnt) was given. The engine does not read it.
    pub fn learnt(&self) -> &'a [u8] {
        self.learnt
    }
}
