//! The code round the networks.
//!
//! A joint move is a ply for each role that has a choice, in the order of the seats. So where the
//! roles take turns, an agent sees an ordinary game. Where none has a choice, one gets the ply.

use pocketlud_engine::format::Verdict;
use pocketlud_engine::{Ending, MoveKind};
use pocketlud_ir::{
    Action, Array, Code, Entry, Function, MoveRule, Names, OFF, Op, Program, RuleId, Shared,
    Variable, Width, any, choose, sequence, when,
};

use crate::grid::Grid;
use crate::layout::{Layout, words_with};
use crate::reasoner::{Question, Reasoner};
use crate::survey::Survey;

/// After the forced pass: moves with no site, with one and with two.
const KINDS: [MoveKind; 3] = [MoveKind::Choice, MoveKind::Place, MoveKind::Travel];

pub fn write(reasoner: &Reasoner, survey: &Survey, grid: Option<&Grid>) -> Program {
    let layout = reasoner.layout;
    let bits = layout.changes() + if grid.is_some() { layout.facts } else { 0 };
    let mut writer = Writer {
        reasoner,
        layout,
        truths: Variable::new("truths", Width::Word).with_len(bits / 32).public().array(),
        choices: Variable::new("choices", Width::Half).with_len(layout.roles + 1).array(),
        names: Names::default(),
    };
    let [settle, go_on] = [(); 2].map(|()| writer.names.function());
    let joint_move = sequence([writer.joint_move(grid), Code::call(settle)]);
    let bodies = [
        (settle, writer.settle(survey)),
        (go_on, writer.hand_to_chooser(writer.mover(), joint_move)),
    ];
    let function = |(id, body)| (id, Function { parameters: Vec::new(), body, has_result: false });

    let [from, to, number] =
        [0, 1, 2].map(|place| Code::leaf(Op::Bound(place, (OFF, i16::MAX.into()))));
    let play = sequence([
        writer.choices.set_at(writer.mover(), number),
        Code::act(Action::RecordMove { pass: false }, [from, to]),
        Code::call(go_on),
    ]);
    let rule = |kind: MoveKind, play| MoveRule { info: kind.into(), play, check: true.into() };
    let mut rules = vec![rule(MoveKind::Pass, Code::act(Action::Advance, []))];
    rules.extend(KINDS.map(|kind| rule(kind, play.clone())));
    Program {
        start: sequence([writer.start(grid), Code::call(settle)]),
        generate: writer.generate(grid),
        rules,
        functions: bodies.map(function).into(),
        names: writer.names,
    }
}

struct Writer<'a> {
    reasoner: &'a Reasoner,
    layout: Layout,
    /// The array of the networks, which every seat sees.
    truths: Array,
    /// By seat, the number of the move that it has chosen for the joint move to come.
    choices: Array,
    names: Names,
}

impl Writer<'_> {
    fn mover(&self) -> Code {
        Code::leaf(Op::Mover(self.layout.roles as i32))
    }

    fn derive(&self, question: Question, notes_changes: bool) -> Code {
        let propnet = Shared::new(self.reasoner.propnet(question, notes_changes));
        Code::act(Action::Derive(self.truths.clone(), propnet), [])
    }

    fn next_bit(&self, from: impl Into<Code>, end: impl Into<Code>) -> Code {
        Code::new(Op::NextBit(self.truths.clone()), [from.into(), end.into()])
    }

    fn keep_bit(&self, bit: impl Into<Code>, range: std::ops::Range<usize>) -> Code {
        Code::act(
            Action::KeepBit(self.truths.clone()),
            [bit.into(), range.start.into(), range.end.into()],
        )
    }

    fn first_of(&self, role: usize) -> Code {
        self.next_bit(self.layout.row(role).start, self.layout.row(role).end)
    }

    /// Runs `body` on each bit that is set from `start` to `end`, counted from `start`.
    fn over_bits(
        &mut self,
        start: Code,
        end: Code,
        body: impl FnOnce(&mut Self, Code) -> Code,
    ) -> Code {
        let (bit, number) = (self.names.local(), self.names.local());
        let visit = number.scope(bit.get() - &start, body(self, number.get()));
        let round = sequence([visit, bit.set(self.next_bit(bit.get() + 1, &end))]);
        bit.scope(self.next_bit(start, &end), bit.get().less(end).repeat(round))
    }

    fn start(&self, grid: Option<&Grid>) -> Code {
        let facts = &self.reasoner.start;
        let words = words_with(facts, self.layout.facts / 32).into_iter().enumerate();
        let stores = words
            .filter(|&(_, word)| word != 0)
            .map(|(index, word)| self.truths.set_at(index, word as i32));
        let on_top =
            |own: Vec<usize>| grid?.facts[*own.iter().find(|fact| facts.contains(fact))?];
        let shown = grid.into_iter().flat_map(Grid::facts_by_site).filter_map(on_top);
        sequence(stores.chain(shown.map(|(site, piece)| put(site.into(), piece.into()))))
    }

    fn generate(&mut self, grid: Option<&Grid>) -> Code {
        let (row, start, end) = (self.layout.row(0), self.names.local(), self.names.local());
        let listing = self.over_bits(start.get(), end.get(), |this, number| {
            let emit = |rule, from: Code, to: Code| {
                Code::new(Op::Emit(RuleId(rule)), [from, to, number.clone()])
            };
            let [from, to] = [0, 1].map(|side| {
                let site =
                    |ends: &Option<[usize; 2]>| ends.map_or(OFF.into(), |ends| ends[side].into());
                grid.map_or(OFF.into(), |grid| {
                    number.clone().look_up(grid.moves.iter().map(site).collect(), OFF)
                })
            });
            this.names.bind(from, |names, from| {
                let with_sites = names.bind(to, |_, to| {
                    choose(
                        from.clone().equals(&to),
                        emit(2, to.clone(), to.clone()),
                        emit(3, from.clone(), to),
                    )
                });
                choose(from.less(0), emit(1, OFF.into(), OFF.into()), with_sites)
            })
        });
        end.scope(self.mover() * row.len() + row.start, start.scope(end.get() - row.len(), listing))
    }

    /// Narrows each role's legal moves to its choice, and derives the next facts.
    fn joint_move(&mut self, grid: Option<&Grid>) -> Code {
        let mut steps = Vec::new();
        for role in 0..self.layout.roles {
            let row = self.layout.row(role);
            // A role that had no ply has chosen 0, and so gets its first and only move.
            let chosen = self.next_bit(self.choices.at(role + 1) + row.start, row.end);
            steps.extend([self.keep_bit(chosen, row), self.choices.set_at(role + 1, 0)]);
        }
        steps.push(self.derive(Question::Next, grid.is_some()));
        steps.extend(grid.map(|grid| self.keep_up(grid)));
        sequence(steps)
    }

    /// On each site whose facts have changed, puts the first piece whose fact holds.
    fn keep_up(&mut self, grid: &Grid) -> Code {
        let first = grid.facts.iter().take_while(|shown| shown.is_none()).count();
        let column = |index: Code, pick: fn((usize, usize)) -> usize| {
            let entry = |shown: &Option<_>| shown.map_or(OFF.into(), |it| Entry::from(pick(it)));
            index.look_up(grid.facts[first..].iter().map(entry).collect(), OFF)
        };
        let on_sites = grid
            .facts_by_site()
            .into_iter()
            .map(|facts| Entry::list(facts.iter().map(|fact| fact - first)));

        let (site, index, bit, found) =
            (self.names.local(), self.names.local(), self.names.local(), self.names.label());
        let place =
            sequence([put(site.get(), column(index.get(), |shown| shown.1)), found.leave()]);
        let holds = bit.scope(index.get() + first, self.next_bit(bit, bit.get() + 32).equals(bit));
        let update = sequence([
            Code::act(Action::Remove, [site.get(), OFF.into()]),
            found.block(index.over_items(
                site.get().look_up(on_sites.collect(), Entry::empty_list()),
                when(holds, place),
            )),
        ]);
        let start = self.layout.changes();
        let end = (start + grid.facts.len()).next_multiple_of(32);
        let updates = self.over_bits((start + first).into(), end.into(), |_, changed| {
            site.scope(column(changed, |shown| shown.0), update)
        });
        // Positions with the same facts must be equal.
        sequence([updates, self.keep_bit(OFF, start..start + self.layout.facts)])
    }

    /// With new facts, ends the game or gives out the first ply.
    fn settle(&mut self, survey: &Survey) -> Code {
        let roles = 0..self.layout.roles;
        let is_stuck =
            roles.clone().map(|role| self.first_of(role).equals(self.layout.row(role).end));
        let is_over = self.truths.at(self.layout.terminal() / 32).differs(0).or(any(is_stuck));
        // With no choice anywhere, the ply goes to the first role that does more than wait.
        let forced = roles.rev().fold(hand_to(1), |otherwise, role| {
            let idle = survey.idle_move(role).map(|number| self.layout.row(role).start + number);
            choose(
                idle.map_or(true.into(), |idle| self.first_of(role).differs(idle)),
                hand_to(role + 1),
                otherwise,
            )
        });
        sequence([
            self.derive(Question::Legal, false),
            choose(is_over, self.finish(), self.hand_to_chooser(0.into(), forced)),
        ])
    }

    /// Gives the ply to the first seat past `seat` that has a choice, if there is one.
    fn hand_to_chooser(&self, seat: Code, otherwise: Code) -> Code {
        (0..self.layout.roles).rev().fold(otherwise, |otherwise, role| {
            let end = self.layout.row(role).end;
            let has_choice = self.next_bit(self.first_of(role) + 1, end).less(end);
            choose(seat.clone().at_most(role).and(has_choice), hand_to(role + 1), otherwise)
        })
    }

    fn finish(&self) -> Code {
        let score = |role| {
            let row = self.layout.row(role);
            // With no goal, the search for one runs to the end of the row, which gives 0.
            Array::Scores.set_at(role + 1, (self.first_of(role) - row.start) % row.len())
        };
        let everybody = self.layout.roles + 1;
        sequence([
            self.derive(Question::Goals, false),
            sequence((0..self.layout.roles).map(score)),
            Code::act(Action::Declare(Verdict::Draw, Ending::Score as u8), [everybody.into()]),
        ])
    }
}

fn hand_to(seat: usize) -> Code {
    sequence([Array::NEXT.set(seat), Code::act(Action::Advance, [])])
}

fn put(site: Code, piece: Code) -> Code {
    Code::act(Action::Place, [site, piece, 1.into()])
}
