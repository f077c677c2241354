//! Phases. Each player is in one of their own, unless all always change together.

use pocketlud_ir::{Array, Code, Op, Variable, Width, nothing, sequence, when};
use pocketlud_language::{Call, Error, Result, Term};

use super::game::{PlayArgs, RulesArgs};
use crate::declaration::ludemes;
use crate::lower::{Lower, Meaning, give, series};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// A part of the game with its own moves, for all players or for one.
    /// `(phase "Placing" (play (move Add (to (sites Empty)))) (nextPhase (= (count Moves) 6)
    /// "Moving"))`
    phase "(phase name=string [role] [mode] play [end] [changes=nextPhase|{nextPhase}])" [Phases]
        as PhaseArgs { name, role, play, end, changes };
    /// When all players or one go on to a phase, by default the following one.
    /// `(nextPhase Mover (is Empty (handSite Mover)) "Moving")`
    nextPhase "(nextPhase [of=role|who] [bool] [name=string])" [Phases]
        as NextPhaseArgs { span, of, bool, name };
}

pub(super) struct Phases<'a> {
    phases: Vec<PhaseArgs<'a>>,
    /// The phase of each seat, or of all in element 0.
    current: Array,
    is_shared: bool,
}

/// The moves of the mover's phase.
pub(crate) fn play(cx: &mut Lower) -> Result<Code> {
    play_in_phase_of(cx, cx.mover())
}

pub(super) fn play_in_phase_of(cx: &mut Lower, seat: Code) -> Result<Code> {
    let rules = cx.rules.clone();
    let rules = RulesArgs::read(&rules);
    let moves_of = |cx: &mut Lower, play: Option<&Call>| {
        play.map_or(Ok(nothing()), |play| cx.code(PlayArgs::read(play).moves))
    };
    let own = Phases::of(cx, &rules)?
        .for_seat(cx, seat, |cx, _, phase| moves_of(cx, Some(phase.play)))?;
    Ok(sequence([own, moves_of(cx, rules.play)?]))
}

impl<'a> Phases<'a> {
    pub fn of(cx: &Lower, rules: &RulesArgs<'a>) -> Result<Self> {
        let phases: Vec<_> =
            rules.phases.iter().filter_map(Term::call).map(PhaseArgs::read).collect();
        if phases.len() > u8::MAX.into() {
            return Err(Error::too_large(rules.span, "a game has at most 255 phases"));
        }
        let is_for_all = |role: Option<&Term>| {
            role.is_none_or(|role| matches!(role.word(), Some("Shared" | "All")))
        };
        let is_shared = phases.iter().all(|phase| {
            is_for_all(phase.role) && changes(phase).all(|change| is_for_all(change.of))
        });
        let len = if is_shared { 1 } else { cx.equipment.shared() };
        Ok(Self {
            phases,
            current: Variable::new("phase", Width::Byte).with_len(len).public().array(),
            is_shared,
        })
    }

    /// What `lower` gives for the phase that `seat` is in.
    pub fn for_seat(
        &self,
        cx: &mut Lower,
        seat: Code,
        mut lower: impl FnMut(&mut Lower, usize, &PhaseArgs) -> Result<Code>,
    ) -> Result<Code> {
        let cases = self
            .phases
            .iter()
            .enumerate()
            .map(|(index, phase)| lower(cx, index, phase))
            .collect::<Result<Vec<_>>>()?;
        if cases.len() < 2 {
            return Ok(sequence(cases));
        }
        let current = self.current.at(if self.is_shared { 0.into() } else { seat });
        Ok(Code::new(Op::Switch, std::iter::once(current).chain(cases)))
    }

    /// Puts each player in the first phase that is theirs or everybody's.
    pub fn start(&self, cx: &Lower) -> Code {
        let first = |seat: usize| {
            let is_theirs = |phase: &PhaseArgs| {
                phase.role.and_then(Term::word).is_none_or(|role| {
                    [seat, cx.equipment.shared()]
                        .iter()
                        .any(|&owner| cx.seats().role(role).is(owner as i32))
                })
            };
            self.phases
                .iter()
                .position(is_theirs)
                .filter(|&index| index > 0)
                .map(|index| self.current.set_at(seat, index))
        };
        sequence((1..=cx.equipment.players).filter_map(first))
    }

    /// Moves each player on, if the first change that applies to them says so.
    pub fn change(&self, cx: &mut Lower) -> Result<Code> {
        let is_movers = |change: NextPhaseArgs| change.of.and_then(Term::word) == Some("Mover");
        let seats = if self.is_shared {
            give(0)
        } else if cx.optimise && self.phases.iter().flat_map(changes).all(is_movers) {
            give(cx.mover())
        } else {
            series::seats(cx)
        };
        series::each(cx, seats, |cx, seat| {
            self.for_seat(cx, seat.clone(), |cx, index, _| self.leave(cx, &seat, index))
        })
    }

    /// Takes `seat` out of the phase of this `index`, by the first change that applies.
    fn leave(&self, cx: &mut Lower, seat: &Code, index: usize) -> Result<Code> {
        let (changed, everybody) = (cx.names.label(), cx.equipment.shared());
        let mut steps = Vec::new();
        for change in changes(&self.phases[index]) {
            let who = cx.code_or(change.of, everybody)?;
            let applies = who.clone().equals(everybody).or(who.equals(seat));
            let enter = self.current.set_at(seat, self.target(&change, index)?);
            let is_due = applies.and(cx.code_or(change.bool, true)?);
            steps.push(when(is_due, sequence([enter, changed.leave()])));
        }
        Ok(changed.block(sequence(steps)))
    }

    fn target(&self, change: &NextPhaseArgs, index: usize) -> Result<usize> {
        let Some(name) = change.name else { return Ok((index + 1) % self.phases.len()) };
        let found = self.phases.iter().position(|phase| phase.name == name);
        found.ok_or_else(|| Error::invalid(change.span, format!("there is no phase `{name}`")))
    }
}

fn changes<'a>(phase: &PhaseArgs<'a>) -> impl Iterator<Item = NextPhaseArgs<'a>> + use<'a> {
    phase.changes.iter().filter_map(Term::call).map(NextPhaseArgs::read)
}
