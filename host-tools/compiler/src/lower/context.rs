//! The state of lowering one game: how a term is lowered, and in which scope.

use std::mem;
use std::rc::Rc;

use pocketlud_geometry::{Direction, SiteType};
use pocketlud_ir::{Code, Local, Names, SetLocal, SiteSet, nothing, sequence};
use pocketlud_language::{Call, Error, Result, Term, Value};

use super::board::BoardView;
use super::budget::Budget;
use super::compass::CompassTables;
use super::constraints::Constraints;
use super::crossings::Lanes;
use super::functions::Functions;
use super::region::Region;
use super::scope::Scope;
use super::seats::Seats;
use super::series::{self, give};
use super::shared_numbers;
use super::vocabulary::{Lowering, Meaning, Vocabulary};
use crate::declaration::{Feature, NeedsIndex};
use crate::equipment::{Equipment, Map};
use crate::survey::Survey;

/// What a description means by `Infinity`.
pub(crate) const INFINITY: i32 = 1_000_000_000;

pub(crate) struct Lower {
    pub equipment: Rc<Equipment>,
    /// The `(rules ...)` of the game.
    pub rules: Rc<Call>,
    pub survey: Survey,
    pub needs: &'static NeedsIndex,
    vocabulary: &'static Vocabulary,
    /// Whether ludemes may take their fast paths.
    pub optimise: bool,
    /// Whether tables and code are shared at some cost in speed, since the game is very large.
    pub compact: bool,

    pub board: BoardView,
    pub scope: Scope,
    pub names: Names,
    pub functions: Functions,
    pub constraints: Constraints,
    pub(super) budget: Budget,
    pub(super) compass: CompassTables,
    /// Whether an action was lowered that would break a large tile up.
    pub disturbs_a_tile: bool,
    /// Whether one was lowered that the list of `blank_pieces` does not follow.
    pub escapes_the_list: bool,
    pub warnings: Vec<Error>,

    /// The relation through whose directions pieces turn, once a rule has shown it.
    pub turns_among: Option<Direction>,
    /// The maps whose pairs are known.
    pub read_maps: Vec<Map>,
    /// Where the start rules put each piece.
    pub start_sites: Vec<SiteSet>,
    /// What adds the present position to the history, if a rule needs one.
    pub note_position: Code,
    /// What is done as a move becomes the last move.
    pub on_record: Code,
    /// In a match, what follows this game. It is played by a last move rule that nothing lists.
    pub interlude: Option<Code>,
    /// How far pieces have come on tracks that cross themselves, if any rule asks.
    pub(super) lanes: Option<Rc<Lanes>>,
    /// A set for short code that has nothing else in it.
    pub scratch_set: SetLocal,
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
        let (equipment, mut names) = (Rc::new(equipment), Names::default());
        Ok(Self {
            board: BoardView::new(equipment.clone(), &survey),
            scope: Scope::new(equipment.players),
            start_sites: vec![SiteSet::new(); equipment.pieces.len()],
            scratch_set: names.set(),
            rules: Rc::new(rules.clone()),
            needs: &vocabulary.needs,
            optimise: false,
            compact: false,
            turns_among: None,
            read_maps: Vec::new(),
            compass: CompassTables::default(),
            disturbs_a_tile: false,
            escapes_the_list: false,
            functions: Functions::default(),
            constraints: Constraints::default(),
            budget: Budget::default(),
            warnings: Vec::new(),
            note_position: nothing(),
            on_record: nothing(),
            interlude: None,
            equipment,
            survey,
            vocabulary,
            names,
            lanes,
        })
    }

    /// Gives the equipment back, once lowering is over.
    pub fn into_equipment(self) -> Equipment {
        drop(self.board);
        let equipment = Rc::into_inner(self.equipment);
        let equipment = equipment.expect("no view of the equipment outlasts lowering");
        Equipment { puzzle: self.constraints.puzzle, ..equipment }
    }

    pub fn mover(&self) -> Code {
        self.scope.mover.clone()
    }

    pub fn seats(&self) -> Seats {
        Seats {
            players: self.equipment.players,
            has_teams: self.survey.has(Feature::Teams),
            mover: self.mover(),
            next: self.scope.next.clone(),
            player: self.scope.player.clone(),
        }
    }

    // Lowering terms.

    /// Lowers a number, a truth, a role, moves or a rule.
    pub fn code(&mut self, term: &Term) -> Result<Code> {
        match &term.value {
            Value::Integer(number) => Ok((*number).into()),
            Value::Word("True") => Ok(true.into()),
            Value::Word("False") => Ok(false.into()),
            Value::Word(role) => Ok(self.seats().role(role)),
            Value::Call(call) => self.call(call),
            _ => Err(Error::invalid(term.span, "a number is needed here")),
        }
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

    /// Lowers a region, or a site or an array in place of one.
    pub fn region(&mut self, term: &Term) -> Result<Region> {
        match term.call().map(|call| (call, self.meaning(call))) {
            Some((call, Some(Meaning::Region(meaning)))) => self.enter(call, meaning),
            Some((call, _)) if call.declaration.yields != "array" => {
                Ok(Region::one(self.call(call)?))
            }
            _ => Ok(Region::gathered(self.series(term)?)),
        }
    }

    /// Lowers an array, a list of numbers or a region as a series.
    pub fn series(&mut self, term: &Term) -> Result<Code> {
        match term.call() {
            Some(call) if call.declaration.yields == "array" => self.call(call),
            Some(call) if call.declaration.yields == "region" => {
                self.region(term)?.each(self, |_, site| Ok(give(site)))
            }
            _ => {
                let values = self.codes(term.items())?;
                Ok(series::of(self, values))
            }
        }
    }

    pub fn call(&mut self, call: &Call) -> Result<Code> {
        match self.meaning(call) {
            Some(Meaning::Code(meaning)) if shared_numbers::is_worth_sharing(self, call) => {
                shared_numbers::call(self, call, meaning)
            }
            Some(Meaning::Code(meaning)) => (self.vocabulary.lower_call)(self, call, meaning),
            _ => Err(Error::unsupported(call.span, format!("`{}` in this place", call.name()))),
        }
    }

    pub fn meaning(&self, call: &Call) -> Option<Meaning> {
        self.vocabulary.meanings.get(call)
    }

    /// Lowers `call` by its `meaning`, on the types of site that it names.
    pub fn enter<T>(&mut self, call: &Call, meaning: Lowering<T>) -> Result<T> {
        self.budget.enter(call.span)?;
        let lowered = self.with_site_types(self.board.site_types_of(call), |cx| meaning(cx, call));
        self.budget.leave(call.span).and(lowered)
    }

    // Changing the scope.

    /// Lowers `body` in a scope that `change` has changed.
    pub fn with<T>(
        &mut self,
        change: impl FnOnce(&mut Scope),
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = self.scope.clone();
        change(&mut self.scope);
        let lowered = body(self);
        self.scope = outer;
        lowered
    }

    pub fn with_from<T>(
        &mut self,
        from: &Code,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.with(|scope| scope.from = from.clone(), body)
    }

    pub fn with_to<T>(
        &mut self,
        to: &Code,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.with(|scope| scope.to = to.clone(), body)
    }

    pub fn with_between<T>(
        &mut self,
        site: &Code,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.with(|scope| scope.between = site.clone(), body)
    }

    pub fn with_site<T>(
        &mut self,
        site: &Code,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.with(|scope| scope.site = site.clone(), body)
    }

    /// Lowers `body` with nothing bound, as a function's body must be.
    pub fn afresh<T>(
        &mut self,
        in_threat: bool,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let fresh = Scope { in_threat, ..Scope::new(self.equipment.players) };
        self.with(|scope| *scope = fresh, body)
    }

    /// Lowers `body` as if it were about another type of site.
    pub fn on_sites_of<T>(
        &mut self,
        site_type: SiteType,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.with_site_types([site_type; 2], body)
    }

    fn with_site_types<T>(
        &mut self,
        site_types: [SiteType; 2],
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = mem::replace(&mut self.board.site_types, site_types);
        let lowered = body(self);
        self.board.site_types = outer;
        lowered
    }

    // Binding names.

    pub fn site_local(&mut self) -> Local {
        self.names.bounded((0, self.equipment.sites as i32 - 1))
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
}
