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

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use crossings::Lanes;
use pocketlud_geometry::{Direction, SiteType};
use pocketlud_ir::{
    Code, Function, FunctionId, Local, Names, SetLocal, SiteSet, StoredList, nothing, sequence,
};
use pocketlud_language::{Call, Error, Result, Span, Term, Value};

use crate::equipment::Equipment;
use crate::ludemes::{self, Meaning};

pub(crate) use actions::End;
pub(crate) use directions::{Directions, Relative};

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
    /// The lists of remembered values.
    pub lists: Vec<StoredList>,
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
    mentioned: HashSet<&'static str>,
    /// The types of site at which the moves of the ludeme being lowered start and end.
    site_types: [SiteType; 2],
    /// A set for short code that has nothing else in it.
    scratch_set: SetLocal,
    depth: usize,
    lowered: usize,
    table_entries: usize,
}

impl Lower {
    pub fn new(game: &Call, equipment: Equipment) -> Result<Self> {
        let mut mentioned = HashSet::new();
        game.walk(&mut |call| {
            mentioned.insert(call.name());
            mentioned.extend(
                call.args.iter().flat_map(|(name, term)| [Some(*name), term.word()]).flatten(),
            );
        });
        let rules =
            game.call("rules").ok_or_else(|| Error::invalid(game.span, "the game has no rules"))?;
        let follows_tracks =
            ["trackSite Move", "count StepsOnTrack"].iter().any(|name| mentioned.contains(name));
        let lanes = follows_tracks.then(|| Lanes::of(&equipment)).flatten().map(Rc::new);
        if lanes.is_some() && mentioned.contains("sow") {
            return Err(Error::unsupported(game.span, "sowing beside a track that crosses itself"));
        }
        let mut names = Names::default();
        Ok(Self {
            lanes,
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
            has_stacks: false,
            has_counts: false,
            lists: Vec::new(),
            note_position: nothing(),
            on_record: nothing(),
            attacks: None,
            consequences: Vec::new(),
            mentioned,
            depth: 0,
            lowered: 0,
            table_entries: 0,
        })
    }

    /// Whether the game uses a ludeme, a parameter or a keyword with any of these names.
    pub fn mentions(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.mentioned.contains(name))
    }

    /// Visits every ludeme of the rules, of the pieces' moves and of the named regions.
    pub fn walk_rules(&self, visit: &mut impl FnMut(&Call)) {
        let pieces = self.equipment.pieces.iter().filter_map(|piece| piece.moves.as_ref());
        let regions = self.equipment.regions.iter().map(|region| &region.call);
        pieces.chain(regions).chain([&*self.rules]).for_each(|rules| rules.walk(visit));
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
        let Meaning::Code(meaning) = ludemes::meaning(call) else {
            return Err(Error::unsupported(call.span, format!("`{}` in this place", call.name())));
        };
        let code = self.with_stray_level(call, |cx| cx.enter(call, meaning))?;
        let code = self.limit_size(self.with_site_types(code, call), call.span)?;
        let code = match call.call("then") {
            Some(then) => self.append_consequence(code, then)?,
            None => code,
        };
        Ok(offers::marking_doubles(code, call))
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

    pub fn arg(&mut self, call: &Call, name: &str) -> Result<Code> {
        self.code(call.required(name)?)
    }

    pub fn arg_or(&mut self, call: &Call, name: &str, default: impl Into<Code>) -> Result<Code> {
        self.code_or(call.arg(name), default)
    }

    pub fn code_or(&mut self, term: Option<&Term>, default: impl Into<Code>) -> Result<Code> {
        term.map_or_else(|| Ok(default.into()), |term| self.code(term))
    }

    /// Lowers each item of a list, or the one value given in its place.
    pub fn each_arg(&mut self, call: &Call, name: &str) -> Result<Vec<Code>> {
        call.items(name).iter().map(|item| self.code(item)).collect()
    }

    /// A number that must be known at compile time.
    pub fn fixed(&mut self, term: &Term) -> Result<i32> {
        let number = self.code(term)?.constant();
        number.ok_or_else(|| {
            Error::unsupported(term.span, "a value here that changes during the game")
        })
    }

    pub fn fixed_or(&mut self, call: &Call, name: &str, default: i32) -> Result<i32> {
        call.arg(name).map_or(Ok(default), |term| self.fixed(term))
    }

    /// A truth that must be known at compile time, and is false unless given.
    pub fn flag(&mut self, call: &Call, name: &str) -> Result<bool> {
        Ok(self.fixed_or(call, name, 0)? != 0)
    }

    /// The least and the greatest number of a range.
    pub fn range(&mut self, range: &Call) -> Result<(Code, Code)> {
        let least = self.arg_or(range, "least", -1)?;
        let default = if range.name() == "min" { INFINITY.into() } else { least.clone() };
        Ok((least, self.arg_or(range, "most", default)?))
    }

    /// The least and the greatest number of the range that `call` must give for `name`.
    pub fn range_arg(&mut self, call: &Call, name: &str) -> Result<(Code, Code)> {
        let range = call.required(name)?;
        self.range(
            range.call().ok_or_else(|| Error::invalid(range.span, "a range is needed here"))?,
        )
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

/// The absolute direction or relation given for `name`, or else `Adjacent`.
pub(crate) fn relation(call: &Call, name: &str) -> Direction {
    call.word(name).and_then(Direction::from_word).unwrap_or(Direction::Adjacent)
}
