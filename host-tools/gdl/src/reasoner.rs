//! The three networks of a game.

use std::ops::Range;

use bytemuck::Zeroable;
use pocketlud_engine::format::propnet::{Head, Propnet};

use crate::circuit::{Circuit, Node, Wire};
use crate::ground::Atom;
use crate::layout::{Layout, ones};
use crate::schedule::Schedule;
use crate::vocabulary::Ports;

/// What a network derives.
#[derive(Clone, Copy)]
pub enum Question {
    /// The legal moves, and whether the game has ended.
    Legal,
    /// The facts after a joint move.
    Next,
    Goals,
}

pub struct Reasoner {
    pub layout: Layout,
    /// The facts at the start.
    pub start: Vec<usize>,
    /// By [`Question`].
    schedules: [Schedule; 3],
    /// The same with the triggers of a first guess.
    drafts: [Vec<u32>; 3],
}

impl Reasoner {
    pub fn new(circuit: &Circuit, ports: &Ports) -> Self {
        let layout = Layout::new(ports.roles, ports.moves, ports.facts);
        let facts = layout.facts;
        let wire = |atom: Atom| circuit.wires[atom];
        let in_rows =
            |atoms: &[(Atom, usize, usize)]| {
                Vec::from_iter(atoms.iter().map(|&(atom, role, number)| {
                    (layout.row(role).start - facts + number, wire(atom))
                }))
            };
        let terminal = ports.terminal.map(|atom| (layout.terminal() - facts, wire(atom)));
        let legal = Vec::from_iter(in_rows(&ports.legal).into_iter().chain(terminal));
        let next = Vec::from_iter(ports.next.iter().map(|&(atom, fact)| (fact, wire(atom))));
        let start = ports.init.iter().filter(|&&(atom, _)| wire(atom) == Wire::TRUE);
        let start = Vec::from_iter(start.map(|&(_, fact)| fact));

        let input = |node: &Node| match *node {
            Node::Move { role, number } => layout.row(role).start + number,
            Node::Fact(fact) => fact,
            Node::True | Node::Gate(_) => unreachable!("it is not an input"),
        };
        let schedule = |inputs: usize, target: Range<usize>, outputs: &[(usize, Wire)]| {
            let [inputs, len, target] =
                [inputs, target.len(), target.start].map(|bits| bits as u32 / 32);
            let mut schedule = Schedule::new(
                circuit,
                Head { inputs, outputs: len, target, ..Head::zeroed() },
                outputs,
                &input,
            );
            start.iter().for_each(|&fact| schedule.sightings[fact] = 1);
            schedule
        };
        let schedules = [
            schedule(facts, facts..layout.changes(), &legal),
            schedule(layout.terminal(), 0..facts, &next),
            schedule(facts, facts..layout.terminal(), &in_rows(&ports.goal)),
        ];
        Self {
            layout,
            drafts: schedules.each_ref().map(|schedule| schedule.encode(0)),
            schedules,
            start,
        }
    }

    /// Answers a question in `array`, and notes which bits were set on the way. It fails without `fuel`.
    pub fn ask(&mut self, question: Question, array: &mut [u32], fuel: &mut i32) -> Option<()> {
        let propnet = Propnet::read(&self.drafts[question as usize])?;
        let mut bits = vec![0; propnet.head.words as usize];
        propnet.derive(array, &mut bits, fuel)?;
        ones(&bits).for_each(|bit| self.schedules[question as usize].sightings[bit] += 1);
        Some(())
    }

    /// The network with the triggers that were seen to be rarest.
    pub fn propnet(&self, question: Question, notes_changes: bool) -> Vec<u32> {
        self.schedules[question as usize].encode(if notes_changes {
            self.layout.changes() as u32 / 32
        } else {
            0
        })
    }
}
