//! The part of a circuit that some outputs need, as one of the engine's [networks](propnet).

use pocketlud_engine::format::propnet::{self, Group, Head, Pass};

use crate::circuit::{Circuit, Node, Wire};

/// The bit of a node that has none.
const NO_BIT: u32 = u32::MAX;

/// Clauses over bits, whose triggers are yet to be chosen.
pub struct Schedule {
    head: Head,
    clauses: Vec<Clause>,
    /// The bit of each wire of each clause, and whether it is negated.
    conditions: Vec<(u32, bool)>,
    /// By bit, how often it was seen to be set.
    pub sightings: Vec<u32>,
}

struct Clause {
    /// An odd one is recursive.
    pass: u32,
    head: u32,
    conditions: std::ops::Range<u32>,
}

impl Schedule {
    /// `head` says where the `outputs` go, each of which is a bit among those and its value.
    /// `input` gives the bit of a fact or a move.
    pub fn new(
        circuit: &Circuit,
        head: Head,
        outputs: &[(usize, Wire)],
        input: &dyn Fn(&Node) -> usize,
    ) -> Self {
        let always = 32 * (head.inputs + head.outputs);
        let mut bits = vec![NO_BIT; circuit.nodes.len()];
        let (mut gates, mut waiting) =
            (Vec::new(), Vec::from_iter(outputs.iter().map(|output| output.1.node())));
        let mut is_seen = vec![false; circuit.nodes.len()];
        while let Some(node) = waiting.pop() {
            match &circuit.nodes[node] {
                _ if std::mem::replace(&mut is_seen[node], true) => {}
                Node::Gate(gate) => {
                    gates.push((node, gate));
                    waiting.extend(gate.clauses.iter().flatten().map(|wire| wire.node()));
                }
                Node::True => bits[node] = always,
                other => bits[node] = input(other) as u32,
            }
        }

        // An output is its gate's own bit, unless that has one already.
        let mut copies = Vec::new();
        for &(output, wire) in outputs.iter().filter(|output| output.1 != Wire::FALSE) {
            let bit = 32 * head.inputs + output as u32;
            match &mut bits[wire.node()] {
                own @ &mut NO_BIT if !wire.is_negated() => *own = bit,
                _ => copies.push((bit, wire)),
            }
        }
        // Gates that are alike are triggers in the same passes, so they should share their words.
        gates.sort_unstable_by_key(|&(node, gate)| (gate.level, gate.relation, node));
        let mut end = always + 32;
        for &(node, _) in &gates {
            if bits[node] == NO_BIT {
                (bits[node], end) = (end, end + 1);
            }
        }

        let head = Head { words: end.div_ceil(32), ..head };
        let mut schedule = Self {
            head,
            clauses: Vec::new(),
            conditions: Vec::new(),
            sightings: vec![0; 32 * head.words as usize],
        };
        let mut add = |head: u32, level: usize, wires: &[Wire]| {
            let ready = wires.iter().map(|&wire| circuit.level(wire)).max().unwrap_or(0);
            let start = schedule.conditions.len() as u32;
            schedule
                .conditions
                .extend(wires.iter().map(|wire| (bits[wire.node()], wire.is_negated())));
            let pass = (2 * ready - usize::from(ready == level)) as u32;
            schedule.clauses.push(Clause {
                pass,
                head,
                conditions: start..schedule.conditions.len() as u32,
            });
        };
        for &(node, gate) in &gates {
            gate.clauses.iter().for_each(|clause| add(bits[node], gate.level, clause));
        }
        copies.into_iter().for_each(|(bit, wire)| add(bit, usize::MAX, &[wire]));
        schedule
    }

    /// The network, with each clause on the condition that was seen least often.
    ///
    /// It notes which outputs change from the word `changes` on, unless that is 0.
    pub fn encode(&self, changes: u32) -> Vec<u32> {
        let always = 32 * (self.head.inputs + self.head.outputs);
        let conditions = |clause: &Clause| {
            &self.conditions[clause.conditions.start as usize..clause.conditions.end as usize]
        };
        let trigger = |clause: &Clause| {
            let set = conditions(clause)
                .iter()
                .filter(|condition| !condition.1)
                .map(|condition| condition.0);
            set.min_by_key(|&bit| (self.sightings[bit as usize], !bit)).unwrap_or(always)
        };
        let order = self
            .clauses
            .iter()
            .enumerate()
            .map(|(index, clause)| (clause.pass, trigger(clause), index));
        let mut order = Vec::from_iter(order);
        order.sort_unstable();

        let (mut passes, mut groups, mut starts, mut items) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for pass in order.chunk_by(|one, other| one.0 == other.0) {
            let earlier = groups.len();
            for word in pass.chunk_by(|one, other| one.1 / 32 == other.1 / 32) {
                let mask = word.iter().fold(0, |mask, clause| mask | 1 << (clause.1 % 32));
                groups.push(Group { word: word[0].1 / 32, mask, first: starts.len() as u32 });
                for own in word.chunk_by(|one, other| one.1 == other.1) {
                    starts.push(items.len() as u32);
                    for &(_, trigger, index) in own {
                        let rest = conditions(&self.clauses[index])
                            .iter()
                            .filter(|&&it| it != (trigger, false));
                        items.extend(
                            rest.map(|&(bit, is_negated)| propnet::condition(bit, is_negated)),
                        );
                        items.push(propnet::conclusion(self.clauses[index].head));
                    }
                }
            }
            passes.push(Pass { groups: (groups.len() - earlier) as u32, repeats: pass[0].0 % 2 });
        }
        let [passes_len, groups_len, triggers] =
            [passes.len(), groups.len(), starts.len()].map(|len| len as u32);
        let head = Head { changes, passes: passes_len, groups: groups_len, triggers, ..self.head };
        starts.push(items.len() as u32);
        use bytemuck::cast_slice;
        [cast_slice(&[head]), cast_slice(&passes), cast_slice(&groups), &starts, &items].concat()
    }
}
