//! The ground rules as gates over the facts and the moves.
//!
//! What is constant or has another name falls away, and equal gates become one. A role makes just
//! one move, so "any of most moves" becomes "none of the rest".

use std::collections::BTreeMap;
use std::ops::Not;
use std::rc::Rc;

use pocketlud_language::{Error, Result};
use rustc_hash::FxHashMap;

use crate::graph::components;
use crate::ground::{Atom, Grounded};
use crate::sheet::Sheet;
use crate::term::Term;
use crate::vocabulary::Ports;

/// That a node holds, or that it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Wire(u32);

impl Wire {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    fn of(node: usize) -> Self {
        Self(2 * node as u32)
    }

    #[inline]
    pub fn node(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }
}

impl Not for Wire {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Wires that must all hold, in order.
type Clause = Vec<Wire>;

/// What gives a node its value.
pub enum Node {
    True,
    Fact(usize),
    Move { role: usize, number: usize },
    Gate(Gate),
}

/// It holds if any of its clauses does.
pub struct Gate {
    pub clauses: Rc<[Clause]>,
    /// It is above the level of each of its wires, but for those of a recursion that it is in.
    pub level: usize,
    /// The relation that it was made for.
    pub relation: Term,
}

pub struct Circuit {
    pub nodes: Vec<Node>,
    /// By atom.
    pub wires: Vec<Wire>,
}

impl Circuit {
    pub fn build(
        sheet: &Sheet,
        grounded: &Grounded,
        ports: &Ports,
        optimise: bool,
    ) -> Result<Self> {
        let atoms = grounded.is_possible.len();
        // The atoms that grounding has decided have no clauses, and keep these.
        let wires =
            grounded.is_possible.iter().map(|&holds| if holds { Wire::TRUE } else { Wire::FALSE });
        let circuit = Self { nodes: vec![Node::True], wires: wires.collect() };
        let mut builder = Builder {
            circuit,
            moves: vec![Vec::new(); ports.roles],
            known: FxHashMap::default(),
            optimise,
        };
        // What is not a role may have legal moves, but never makes one.
        for (atom, _) in grounded.possible().filter(|(_, parts)| parts[0] == Term::DOES) {
            builder.circuit.wires[atom] = Wire::FALSE;
        }
        for &(atom, fact) in &ports.holds {
            builder.circuit.wires[atom] = builder.add(Node::Fact(fact));
        }
        for &(atom, role, number) in &ports.does {
            builder.circuit.wires[atom] = builder.add(Node::Move { role, number });
            builder.moves[role].push(builder.circuit.wires[atom]);
        }

        let mut clauses = vec![Vec::new(); atoms];
        grounded.heads().enumerate().for_each(|(clause, head)| clauses[head].push(clause));
        let body = |atom: Atom| clauses[atom].iter().flat_map(|&clause| grounded.body(clause));
        let needs = |atom: Atom| {
            body(atom).filter(|used| !clauses[used.0].is_empty()).map(move |used| (atom, used.0))
        };
        for component in components(atoms, &mut (0..atoms).flat_map(needs)) {
            let (first, relation) = (component[0], grounded.atoms.get(component[0])[0]);
            let wired = |builder: &Builder, atom: Atom| {
                clauses[atom]
                    .iter()
                    .filter_map(|&clause| builder.clause(grounded.body(clause)))
                    .collect()
            };
            if component.len() > 1 || body(first).any(|used| used.0 == first) {
                if !builder.add_recursion(&component, relation, &wired) {
                    return Err(circle(sheet, grounded, &component));
                }
            } else if !clauses[first].is_empty() {
                let own = builder.with_sets_of_moves(wired(&builder, first), relation);
                builder.circuit.wires[first] = builder.any(own, relation);
            }
        }
        Ok(builder.circuit)
    }

    /// That of a fact or a move is 0.
    #[inline]
    pub fn level(&self, wire: Wire) -> usize {
        if let Node::Gate(gate) = &self.nodes[wire.node()] { gate.level } else { 0 }
    }

    fn level_above(&self, clauses: &[Clause]) -> usize {
        1 + clauses.iter().flatten().map(|&wire| self.level(wire)).max().unwrap_or(0)
    }
}

fn circle(sheet: &Sheet, grounded: &Grounded, atoms: &[Atom]) -> Error {
    // The relations that were split off are the last words.
    let atom = atoms.iter().map(|&atom| grounded.atoms.get(atom)).min().unwrap_or_default();
    let text = Vec::from_iter(atom.iter().map(|&term| sheet.terms.text(term))).join(" ");
    Error::invalid(sheet.place_of(atom[0]), format!("`{text}` depends on itself through `not`"))
}

struct Builder {
    circuit: Circuit,
    /// By role, in order.
    moves: Vec<Vec<Wire>>,
    known: FxHashMap<Rc<[Clause]>, Wire>,
    optimise: bool,
}

impl Builder {
    fn add(&mut self, node: Node) -> Wire {
        self.circuit.nodes.push(node);
        Wire::of(self.circuit.nodes.len() - 1)
    }

    /// The clause for a body, unless it can never hold.
    fn clause(&self, body: impl Iterator<Item = (Atom, bool)>) -> Option<Clause> {
        let wire = |(atom, is_negated): (Atom, bool)| {
            Wire(self.circuit.wires[atom].0 ^ u32::from(is_negated))
        };
        tidy(body.map(wire).collect())
    }

    /// The wire that holds if any of `clauses` does.
    fn any(&mut self, mut clauses: Vec<Clause>, relation: Term) -> Wire {
        clauses.sort_unstable();
        clauses.dedup();
        match &clauses[..] {
            [] => return Wire::FALSE,
            [first, ..] if first.is_empty() => return Wire::TRUE,
            [only] if only.len() == 1 => return only[0],
            _ => {}
        }
        self.known.get(&clauses[..]).copied().unwrap_or_else(|| {
            let (level, clauses) = (self.circuit.level_above(&clauses), Rc::<[_]>::from(clauses));
            let wire = self.add(Node::Gate(Gate { clauses: clauses.clone(), level, relation }));
            self.known.insert(clauses, wire);
            wire
        })
    }

    /// Makes one clause of those that differ only in the move of a role.
    fn with_sets_of_moves(&mut self, clauses: Vec<Clause>, relation: Term) -> Vec<Clause> {
        let (mut others, mut sets) = (Vec::new(), BTreeMap::<_, Vec<Wire>>::new());
        for mut clause in clauses {
            let of_move = |(place, wire): (usize, &Wire)| match self.circuit.nodes[wire.node()] {
                Node::Move { role, .. } if self.optimise && !wire.is_negated() => {
                    Some((place, role))
                }
                _ => None,
            };
            match clause.iter().enumerate().find_map(of_move) {
                Some((place, role)) => {
                    let action = clause.remove(place);
                    sets.entry((role, clause)).or_default().push(action);
                }
                None => others.push(clause),
            }
        }
        let alone = |wire: &Wire| vec![*wire];
        for ((role, mut clause), mut set) in sets {
            set.sort_unstable();
            set.dedup();
            if 2 * set.len() > self.moves[role].len() {
                let rest =
                    self.moves[role].iter().filter(|action| set.binary_search(action).is_err());
                clause.push(!self.any(rest.map(alone).collect(), relation));
            } else if clause.is_empty() {
                others.extend(set.iter().map(alone));
                continue;
            } else {
                clause.push(self.any(set.iter().map(alone).collect(), relation));
            }
            others.extend(tidy(clause));
        }
        others
    }

    /// Adds atoms that depend on each other, unless one does so through a negation.
    fn add_recursion(
        &mut self,
        atoms: &[Atom],
        relation: Term,
        wired: &dyn Fn(&Self, Atom) -> Vec<Clause>,
    ) -> bool {
        let first = self.circuit.nodes.len();
        for &atom in atoms {
            self.circuit.wires[atom] = self.add(Node::True);
        }
        let mut all = Vec::from_iter(atoms.iter().map(|&atom| wired(self, atom)));
        let level = all.iter().map(|clauses| self.circuit.level_above(clauses)).max().unwrap_or(0);
        if all.iter().flatten().flatten().any(|wire| wire.is_negated() && wire.node() >= first) {
            return false;
        }
        for (node, clauses) in self.circuit.nodes[first..].iter_mut().zip(&mut all) {
            clauses.sort_unstable();
            clauses.dedup();
            *node = Node::Gate(Gate { clauses: std::mem::take(clauses).into(), level, relation });
        }
        true
    }
}

/// The same with nothing needless, unless it can never hold.
fn tidy(mut clause: Clause) -> Option<Clause> {
    clause.retain(|&wire| wire != Wire::TRUE);
    clause.sort_unstable();
    clause.dedup();
    let is_false =
        clause.first() == Some(&Wire::FALSE) || clause.windows(2).any(|pair| pair[0] == !pair[1]);
    (!is_false).then_some(clause)
}
