//! What each operation reads, binds and names, and how it uses its arguments.

use super::{Action, Local, Op, SetLocal, SetSource, Storage, StoredSet};

impl Op {
    /// The part of the position that this names and reads.
    pub fn loads(&self) -> Option<Storage> {
        Some(match self {
            Self::Load(array) | Self::Longest(Some(array)) => array.into(),
            Self::NextBit(array) | Self::Act(Action::Derive(array, _)) => array.into(),
            Self::ListItem(list) | Self::Length(list) | Self::Find(list) => list.into(),
            Self::Draw(tape) => tape.into(),
            Self::Contains(SetSource::Stored(sets))
            | Self::Combine(_, _, SetSource::Stored(sets))
            | Self::KeepOffset { sets, .. } => sets.into(),
            Self::KeepPieces(..) | Self::CoversAny(_) | Self::Locate | Self::Exposed { .. } => {
                Storage::Set(StoredSet::Kinds)
            }
            Self::KeepEqual(_, array, _) | Self::KeepCompared(_, array, _) => array.into(),
            Self::IncludeItems(_, list, _) => list.into(),
            _ => return None,
        })
    }

    /// The part of the position that this names and writes.
    pub fn stores(&self) -> Option<Storage> {
        Some(match self {
            Self::Act(Action::Store(array) | Action::KeepBit(array) | Action::Derive(array, _)) => {
                array.into()
            }
            Self::Act(Action::StoreSet(set, _)) => set.into(),
            Self::Act(Action::Append(list) | Action::RemoveItem(list)) => list.into(),
            _ => return None,
        })
    }

    /// Whether this stands for a pseudo-legal move.
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Move(_))
    }

    /// The local that this binds in its last argument.
    pub fn binds(&self) -> Option<Local> {
        match self {
            Self::Let(local)
            | Self::Reserve(local)
            | Self::ForItems(local)
            | Self::ForMembers(local, _) => Some(*local),
            _ => None,
        }
    }

    /// Whether this runs its last argument many times.
    pub fn is_loop(&self) -> bool {
        matches!(self, Self::While | Self::ForItems(_) | Self::ForMembers(..))
    }

    /// Whether this lists any number of moves, and as a truth says whether it did.
    pub(crate) fn emits_many(&self) -> bool {
        matches!(
            self,
            Self::EmitSet { .. }
                | Self::EmitOffset { .. }
                | Self::EmitLeaps { .. }
                | Self::EmitRays { .. }
                | Self::EmitSlides { .. }
        )
    }

    /// Whether the argument at `index` of `len` is a statement, given whether this is one.
    pub(crate) fn takes_statement(&self, index: usize, len: usize, is_statement: bool) -> bool {
        let is_last = index + 1 == len;
        match self {
            Self::If | Self::Switch => index > 0 && is_statement,
            Self::Sequence => !is_last || is_statement,
            Self::Let(_) | Self::Reserve(_) | Self::LetSet(_) | Self::Fork => {
                is_last && is_statement
            }
            Self::While | Self::ForItems(_) | Self::ForMembers(..) => is_last,
            Self::Block(_) | Self::Accept | Self::Batch | Self::Defer | Self::Longest(_) => true,
            Self::Journal(_) | Self::Recording(_) | Self::Record(_) | Self::Suppose => true,
            Self::Outline { has_result } => !has_result,
            _ => false,
        }
    }

    /// The sets that this changes.
    pub(crate) fn changed_sets(&self) -> [Option<SetLocal>; 2] {
        match *self {
            Self::Flood { set, within, .. } => [Some(set), Some(within)],
            Self::Combine(set, ..)
            | Self::Clear(set)
            | Self::Include(set, _)
            | Self::KeepPieces(set, ..)
            | Self::KeepEqual(set, ..)
            | Self::KeepCompared(set, ..)
            | Self::IncludeItems(set, ..)
            | Self::KeepOffset { set, .. }
            | Self::KeepNear { set, .. }
            | Self::KeepAimed(set, _)
            | Self::KeepFlanking(set, ..)
            | Self::Flanked(set, _)
            | Self::Landings { set, .. }
            | Self::AddNeighbours { set, .. }
            | Self::AddAround { set, .. }
            | Self::AddSighted(set) => [Some(set), None],
            _ => [None; 2],
        }
    }

    /// Whether this names the local, set or label with this number.
    pub fn names(&self, id: u32) -> bool {
        match self {
            // These are most nodes, and need no copy.
            Self::Local(local) | Self::Let(local) | Self::Assign(local) => local.id == id,
            Self::Constant(_) | Self::Sequence | Self::If | Self::Lookup(_) | Self::Load(_) => {
                false
            }
            _ => self.clone().names_mut().into_iter().any(|name| *name == id),
        }
    }

    /// The numbers of the locals, sets and labels that this names.
    pub(crate) fn names_mut(&mut self) -> Vec<&mut u32> {
        match self {
            Self::Local(local)
            | Self::Let(local)
            | Self::Reserve(local)
            | Self::Assign(local)
            | Self::ForItems(local) => vec![&mut local.id],
            Self::ForMembers(local, set) => vec![&mut local.id, &mut set.0],
            Self::Block(label)
            | Self::Break(label)
            | Self::Journal(label)
            | Self::Recording(label)
            | Self::Record(label)
            | Self::Seam(label)
            | Self::Replay(label) => vec![&mut label.0],
            _ => self.sets_mut(),
        }
    }

    /// The numbers of the sets that this names.
    pub(crate) fn sets_mut(&mut self) -> Vec<&mut u32> {
        match self {
            Self::EmitLeaps { from, over, to, .. } => {
                [from, to].into_iter().chain(over).map(|set| &mut set.0).collect()
            }
            Self::Combine(set, _, SetSource::Local(other))
            | Self::Flood { set, within: other, .. }
            | Self::Reaches { within: set, goal: other, .. }
            | Self::EmitSlides { stops: set, ends: other, .. }
            | Self::KeepNear { set, among: other, .. }
            | Self::Landings { set, hurdles: other }
            | Self::AddAround { set, of: other, .. } => vec![&mut set.0, &mut other.0],
            Self::Flanked(set, flanks) | Self::KeepFlanking(set, flanks, _) => {
                vec![&mut set.0, &mut flanks.victims.0, &mut flanks.guards.0]
            }
            Self::LetSet(set)
            | Self::ForMembers(_, set)
            | Self::Size(set)
            | Self::Any(set)
            | Self::SumCounts(set)
            | Self::EmitSet { set, .. }
            | Self::Clear(set)
            | Self::KeepPieces(set, ..)
            | Self::KeepEqual(set, ..)
            | Self::KeepCompared(set, ..)
            | Self::IncludeItems(set, ..)
            | Self::KeepOffset { set, .. }
            | Self::KeepAimed(set, _)
            | Self::EmitOffset { set, .. }
            | Self::AddNeighbours { set, .. }
            | Self::AddSighted(set)
            | Self::Include(set, _)
            | Self::Combine(set, ..)
            | Self::Contains(SetSource::Local(set))
            | Self::Act(Action::StoreSet(_, set)) => vec![&mut set.0],
            _ => Vec::new(),
        }
    }
}
