//! The tools with which ludemes say what they mean in the IR.
//!
//! A number or a truth lowers to an expression. A series of values lowers to code that yields
//! each, and moves to code that offers each; whoever uses them replaces those placeholders.

mod actions;
mod aiming;
mod board;
mod crossings;
mod directions;
mod former_pieces;

mod offers;
mod points;
mod region;
mod roles;
mod scope;
mod series;
mod site_types;
mod stale_entries;
mod stray_level;
mod tables;
mod traces;
mod tracks;

use std::collections::BTreeMap;
use std::rc::Rc;

use crossings::Lanes;
use pocketlud_geometry::SiteType;
use pocketlud_ir::{
    Code, Function, FunctionId, Local, Names, SetLocal, SiteSet, nothing, sequence,
};
use pocketlud_language::{Call, Error, Result, Span, Term, Value};

use crate::declaration::{Feature, Index, NeedsIndex, common};
use crate::equipment::Equipment;
use crate::survey::Survey;

pub(crate) use actions::End;
pub(crate) use directions::{Directions, Relative};

pub(crate) use offers::pending;
pub(crate) use region::Region;
pub(crate) use roles::Owners;
pub(crate) use scope::{Scope, Standing};
pub(crate) use series::give;

pub(crate) use traces::Trace;
pub(crate) use tracks::Tracks;

/// Ludemes are lowered anew wherever they are used, so pieces whose moves ask for the moves of
/// pieces could take for ever. These limits are far above any real game.
const MAX_DEPTH: usize = 160;
const MAX_LOWERED: usize = 200_000;
const MAX_NODES: usize = 400_000;
const MAX_TABLE_ENTRIES: usize = 4_000_000;

/// What a description means by `Infinity`.
pub(crate) const INFINITY: i32 = 1_000_000_000;

type Lowering<T> = fn(&mut Lower, &Call) -> Result<T>;

/// How a ludeme is lowered.
#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    /// It gives a number, a truth, a series, moves or a rule.
    Code(Lowering<Code>),
    Region(Lowering<Region>),
    Directions(Lowering<Directions>),
}

/// What the ludemes of the language need and mean.
pub(crate) struct Vocabulary {
    pub needs: NeedsIndex,
    pub meanings: Index<Meaning>,
}

/// The state of lowering one game.
pub(crate) struct Lower {
    pub equipment: Rc<Equipment>,
    /// The `(rules ...)` of the game.
    pub rules: Rc<Call>,
    pub scope: Scope,
    pub names: Names,
    pub functions: BTreeMap<FunctionId, Function>,
    pub warnings: Vec<Error>,
    /// Whether ludemes may take their fast paths.
    pub optimise: bool,
    /// Whether pieces pile up, which changes what most ludemes mean.
    pub has_stacks: bool,
    /// Whether a site can hold more than one of a piece.
    pub has_counts: bool,

    /// Where the start rules put each piece.
    pub start_sites: Vec<SiteSet>,
    /// What adds the present position to the history, if a rule needs one.
    pub note_position: Code,
    /// What is done as a move becomes the last move.
    pub on_record: Code,
    /// The function that says whether the mover attacks a site, once it is needed.
    pub attacks: Option<FunctionId>,
    /// Each `(then ...)` that has a function, and whether it is within a test for a threat.
    consequences: Vec<(Call, bool, FunctionId)>,
    /// How far pieces have come on tracks that cross themselves, if any rule asks.
    lanes: Option<Rc<Lanes>>,
    pub survey: Survey,
    pub needs: &'static NeedsIndex,
    meanings: &'static Index<Meaning>,
    /// The types of site at which the moves of the ludeme being lowered start and end.
    site_types: [SiteType; 2],
    /// A set for short code that has nothing else in it.
    scratch_set: SetLocal,
    depth: usize,
    lowered: usize,
    table_entries: usize,
}

impl Lower {
    pub fn new(
        game: &Call,
        rules: &Call,
        equipment: Equipment,
        survey: Survey,
        vocabulary: &'static Vocabulary,
    ) -> Result<Self> {
        let follows_tracks = survey.has(Feature::PlacesOnTracks);
        let lanes = follows_tracks.then(|| Lanes::of(&equipment)).flatten().map(Rc::new);
        if lanes.is_some() && survey.has(Feature::Sowing) {
            return Err(Error::unsupported(game.span, "sowing beside a track that crosses itself"));
        }
        let mut names = Names::default();
        Ok(Self {
            lanes,
            has_stacks: equipment.board.large_stack() || survey.has(Feature::Stacks),
            has_counts: !equipment.hands.is_empty() || survey.has(Feature::Counts),
            scratch_set: names.set(),
            scope: Scope::new(equipment.players),
            start_sites: vec![SiteSet::new(); equipment.pieces.len()],
            site_types: [equipment.board.default_type(); 2],
            equipment: Rc::new(equipment),
            rules: Rc::new(rules.clone()),
            names,
            functions: BTreeMap::new(),
            warnings: Vec::new(),
            optimise: false,

            note_position: nothing(),
            on_record: nothing(),
            attacks: None,
            consequences: Vec::new(),
            survey,
            needs: &vocabulary.needs,
            meanings: &vocabulary.meanings,
            depth: 0,
            lowered: 0,
            table_entries: 0,
        })
    }

    /// Lowers a number, a truth, a role, moves or a rule.
    pub fn code(&mut self, term: &Term) -> Result<Code> {
        match &term.value {
            Value::Integer(number) => Ok((*number).into()),
            Value::Word("True") => Ok(true.into()),
            Value::Word("False") => Ok(false.into()),
            Value::Word(role) => Ok(self.role(role)),
            Value::Call(call) => self.call(call),
            _ => Err(Error::invalid(term.span, "a number is needed here")),
        }
    }

    pub fn call(&mut self, call: &Call) -> Result<Code> {
        let Some(Meaning::Code(meaning)) = self.meanings.get(call) else {
            return Err(Error::unsupported(call.span, format!("`{}` in this place", call.name())));
        };
        let code = self.with_stray_level(call, |cx| cx.enter(call, meaning))?;
        let code = self.limit_size(self.with_site_types(code, call), call.span)?;
        let code = match common::consequence(call) {
            Some(then) => self.append_consequence(code, then)?,
            None => code,
        };
        Ok(if self.needs.has(call, Feature::ListedTwice) {
            offers::marking_doubles(code)
        } else {
            code
        })
    }

    fn enter<T>(&mut self, call: &Call, meaning: fn(&mut Self, &Call) -> Result<T>) -> Result<T> {
        self.lowered += 1;
        if self.depth == MAX_DEPTH {
            return Err(Error::unsupported(call.span, "a rule that depends on itself"));
        }
        self.limit_effort(call.span)?;
        let site_types = self.site_types_of(call);
        let outer = std::mem::replace(&mut self.site_types, site_types);
        self.depth += 1;
        let lowered = meaning(self, call);
        self.depth -= 1;
        self.site_types = outer;
        self.limit_effort(call.span).and(lowered)
    }

    /// Helpers that pass a limit give up and leave the refusal to this.
    fn limit_effort(&self, span: Span) -> Result<()> {
        if self.lowered >= MAX_LOWERED || self.table_entries >= MAX_TABLE_ENTRIES {
            return Err(Error::too_large(span, "the rules expand to more than an image holds"));
        }
        Ok(())
    }

    /// Refuses code that copying has made too large, before it is copied again.
    pub fn limit_size(&self, code: Code, span: Span) -> Result<Code> {
        self.limit_copies(&code, 1, span).map(|()| code)
    }

    /// Refuses to make so many copies of `code` if they would be too large.
    pub fn limit_copies(&self, code: &Code, copies: usize, span: Span) -> Result<()> {
        if code.size() * copies > MAX_NODES {
            return Err(Error::too_large(span, "the rules expand to more than an image holds"));
        }
        Ok(())
    }

    pub fn code_or(&mut self, term: Option<&Term>, default: impl Into<Code>) -> Result<Code> {
        term.map_or_else(|| Ok(default.into()), |term| self.code(term))
    }

    /// Lowers each of `terms`.
    pub fn codes(&mut self, terms: &[Term]) -> Result<Vec<Code>> {
        terms.iter().map(|item| self.code(item)).collect()
    }

    /// A number that must be known at compile time.
    pub fn fixed(&mut self, term: &Term) -> Result<i32> {
        let number = self.code(term)?.constant();
        number.ok_or_else(|| {
            Error::unsupported(term.span, "a value here that changes during the game")
        })
    }

    pub fn fixed_or(&mut self, term: Option<&Term>, default: i32) -> Result<i32> {
        term.map_or(Ok(default), |term| self.fixed(term))
    }

    /// A truth that must be known at compile time, and is false unless given.
    pub fn flag(&mut self, term: Option<&Term>) -> Result<bool> {
        Ok(self.fixed_or(term, 0)? != 0)
    }

    /// Evaluates `value` once, for a `body` that may use it many times.
    pub fn bind(
        &mut self,
        value: Code,
        body: impl FnOnce(&mut Self, Code) -> Result<Code>,
    ) -> Result<Code> {
        if value.is_atom() {
            return body(self, value);
        }
        let local = self.names.bounded(value.bounds());
        Ok(local.scope(value, body(self, local.get())?))
    }

    /// Runs `body` with a local that it may change, and has that local's last value.
    pub fn accumulate(
        &mut self,
        first: impl Into<Code>,
        body: impl FnOnce(&mut Self, Local) -> Result<Code>,
    ) -> Result<Code> {
        let local = self.names.local();
        Ok(local.scope(first, sequence([body(self, local)?, local.get()])))
    }

    /// Whether `search` reaches the code that it is given, which ends it.
    pub fn finds(&mut self, search: impl FnOnce(&mut Self, Code) -> Result<Code>) -> Result<Code> {
        let found = self.names.label();
        Ok(found.block(search(self, found.leave())?))
    }

    pub fn add_function(
        &mut self,
        parameters: Vec<Local>,
        body: Code,
        has_result: bool,
    ) -> FunctionId {
        let id = self.names.function();
        self.functions.insert(id, Function { parameters, body, has_result });
        id
    }
}
