//! Code as nested lists, for a person to read.
//!
//! `v` is a local, `s` a set, `L` a label and `f` a function. Long constant data is cut short.

use std::fmt::{self, Display, Formatter};

use pocketlud_engine::format::Orders;

use crate::{
    Action, Array, Code, Entry, Op, Program, SetSource, SiteSet, Storage, StoredList, StoredSet,
};

/// A node with more nodes than this has each operand on a line of its own.
const MAX_INLINE_NODES: usize = 10;
/// The entries of a list or a set that are shown.
const MAX_ENTRIES: usize = 8;

impl Display for Program {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mut section = |title: String, body: &Code| {
            write!(out, "{title}:\n  ")?;
            write_code(out, body, 1)?;
            writeln!(out)
        };
        section("start".into(), &self.start)?;
        section("generate".into(), &self.generate)?;
        for (number, rule) in self.rules.iter().enumerate() {
            if !rule.check.is(1) {
                section(format!("check rule{number}"), &rule.check)?;
            }
            section(format!("play rule{number} ({:?})", rule.info.kind), &rule.play)?;
        }
        for (id, function) in &self.functions {
            let parameters = function.parameters.iter().map(|local| format!(" v{}", local.id));
            section(format!("f{}{}", id.0, parameters.collect::<String>()), &function.body)?;
        }
        Ok(())
    }
}

impl Display for Code {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write_code(out, self, 0)
    }
}

fn write_code(out: &mut Formatter<'_>, code: &Code, depth: usize) -> fmt::Result {
    if code.is_atom() {
        return out.write_str(&head(&code.op));
    }
    write!(out, "({}", head(&code.op))?;
    let is_inline = code.size() <= MAX_INLINE_NODES;
    for arg in &code.args {
        if is_inline {
            out.write_str(" ")?;
        } else {
            write!(out, "\n{}", "  ".repeat(depth + 1))?;
        }
        write_code(out, arg, depth + 1)?;
    }
    out.write_str(")")
}

/// The name of `op`, and what it holds itself.
fn head(op: &Op) -> String {
    let flag = |is_set: bool, word: &str| if is_set { format!(" {word}") } else { String::new() };
    let details = match op {
        Op::Constant(number) => return number.to_string(),
        Op::List(items) => return list(items),
        Op::Local(local) => return format!("v{}", local.id),
        Op::Bound(place, _) => return format!("carried{place}"),
        Op::Arithmetic(operation) => return name(operation),
        Op::Act(action) => return action_head(action),
        Op::Lookup(table) => {
            let rows = abridged(table.rows.iter().map(|row| list(row)));
            format!(" {rows} else {}", entry(&table.default))
        }
        Op::Load(array) | Op::NextBit(array) | Op::Longest(Some(array)) => stored(array),
        Op::ListItem(list) | Op::Length(list) | Op::Find(list) | Op::Draw(list) => stored(list),
        Op::Level(field) => format!(" {}", name(field)),
        Op::Hash(extent) | Op::Repeats(extent) => format!(" {}", name(extent)),
        Op::Within(least, most) => format!(" {least}..={most}"),
        Op::Let(local) | Op::Reserve(local) | Op::Assign(local) | Op::ForItems(local) => {
            format!(" v{}", local.id)
        }
        Op::ForMembers(local, set) => format!(" v{} s{}", local.id, set.0),
        Op::Block(label)
        | Op::Break(label)
        | Op::Journal(label)
        | Op::Recording(label)
        | Op::Record(label)
        | Op::Seam(label)
        | Op::Replay(label) => format!(" L{}", label.0),
        Op::Call(id) => format!(" f{}", id.0),
        Op::Size(set)
        | Op::Any(set)
        | Op::SumCounts(set)
        | Op::LetSet(set)
        | Op::Clear(set)
        | Op::KeepAimed(set, _)
        | Op::AddSighted(set) => format!(" s{}", set.0),
        Op::Contains(sets) => source(sets),
        Op::Combine(set, how, sets) => format!(" s{} {}{}", set.0, name(how), source(sets)),
        Op::KeepPieces(set, pieces, wanted) => {
            format!(" s{}{} {pieces:?}", set.0, flag(!wanted, "not"))
        }
        Op::Include(set, wanted) => format!(" s{}{}", set.0, flag(!wanted, "not")),
        Op::KeepEqual(set, array, wanted) => {
            format!(" s{}{}{}", set.0, flag(!wanted, "not"), stored(array))
        }
        Op::KeepCompared(set, array, when) => {
            format!(" s{}{} {}", set.0, stored(array), orders(*when))
        }
        Op::IncludeItems(set, list, member) => {
            format!(" s{}{}{}", set.0, flag(!member, "not"), stored(list))
        }
        Op::Exposed { captures, .. } => flag(*captures, "captures"),
        Op::KeepOffset { set, sets, offset, wanted } => {
            format!(" s{}{}{} {offset:+}", set.0, flag(!wanted, "not"), stored(sets))
        }
        Op::KeepNear { set, among, counts: (least, most), .. } => {
            format!(" s{} {least}..={most} of s{}", set.0, among.0)
        }
        Op::Flanked(set, flanks) | Op::KeepFlanking(set, flanks, _) => {
            format!(" s{} victims s{} guards s{}", set.0, flanks.victims.0, flanks.guards.0)
        }
        Op::Landings { set, hurdles } => format!(" s{} over s{}", set.0, hurdles.0),
        Op::AddAround { set, of, .. } => format!(" s{} of s{}", set.0, of.0),
        Op::Reaches { within, goal, .. } => format!(" s{} within s{}", goal.0, within.0),
        Op::EmitOffset { rule, set, offset } => format!(" rule{} s{} {offset:+}", rule.0, set.0),
        Op::AddNeighbours { set, fresh, .. } => format!(" s{}{}", set.0, flag(*fresh, "fresh")),
        Op::Flood { set, within, .. } => format!(" s{} within s{}", set.0, within.0),
        Op::Emit(rule) => format!(" rule{}", rule.0),
        Op::EmitSet { rule, set, in_place } => {
            format!(" rule{} s{}{}", rule.0, set.0, flag(*in_place, "in-place"))
        }
        Op::EmitLeaps { rule, from, over, to, .. } => {
            let over = over.map(|over| format!(" over s{}", over.0)).unwrap_or_default();
            format!(" rule{} from s{}{over} to s{}", rule.0, from.0, to.0)
        }
        Op::EmitRays { rule, in_place, captures } => {
            format!(" rule{}{}{}", rule.0, flag(*in_place, "in-place"), flag(*captures, "captures"))
        }
        Op::EmitSlides { rule, stops, ends, in_place, .. } => {
            format!(
                " rule{} until s{} to s{}{}",
                rule.0,
                stops.0,
                ends.0,
                flag(*in_place, "in-place")
            )
        }
        Op::Move(info) => format!(" {}", name(&info.kind)),
        _ => String::new(),
    };
    name(op) + &details
}

fn action_head(action: &Action) -> String {
    let details = match action {
        Action::Store(array) | Action::KeepBit(array) => stored(array),
        Action::Derive(array, propnet) => format!("{} by {} words", stored(array), propnet.len()),
        Action::StoreSet(sets, set) => format!("{} s{}", stored(sets), set.0),
        Action::Append(list) | Action::RemoveItem(list) => stored(list),
        Action::SetField(field) => format!(" {}", name(field)),
        Action::RecordMove { pass: true } => " pass".into(),
        Action::Declare(verdict, _) => format!(" {}", name(verdict)),
        _ => String::new(),
    };
    name(action) + &details
}

/// The name of an enum's variant, as in `for-items`.
fn name(variant: &dyn fmt::Debug) -> String {
    let mut name = String::new();
    for letter in format!("{variant:?}").chars().take_while(char::is_ascii_alphabetic) {
        name.extend((letter.is_uppercase() && !name.is_empty()).then_some('-'));
        name.push(letter.to_ascii_lowercase());
    }
    name
}

/// The signs of a comparison, as in `<=`.
pub(crate) fn orders(when: Orders) -> String {
    let signs = [('<', -1), ('>', 1), ('=', 0)].into_iter();
    signs.filter(|&(_, number)| when.hold(number, 0)).map(|(sign, _)| sign).collect()
}

fn stored(part: impl Into<Storage>) -> String {
    match part.into() {
        Storage::Array(Array::Variable(variable)) => format!(" {:?}", variable.name),
        Storage::Array(Array::Slot(slot)) => format!(" slot{slot}"),
        Storage::Set(StoredSet::Variable(name, _)) | Storage::List(StoredList(name)) => {
            format!(" {name:?}")
        }
        Storage::Array(array) => format!(" {}", name(&array)),
        Storage::Set(sets) => format!(" {}", name(&sets)),
    }
}

fn source(sets: &SetSource) -> String {
    let set = |sites: &SiteSet| format!("{{{}}}", abridged(sites.iter().map(i32::to_string)));
    match sets {
        SetSource::Fixed(rows) => format!(" {}", abridged(rows.iter().map(set))),
        SetSource::Stored(sets) => stored(sets),
        SetSource::Local(set) => format!(" s{}", set.0),
    }
}

fn entry(entry: &Entry) -> String {
    entry.number().map_or_else(|| list(entry.items()), |number| number.to_string())
}

fn list(items: &[Entry]) -> String {
    format!("[{}]", abridged(items.iter().map(entry)))
}

fn abridged(items: impl ExactSizeIterator<Item = String>) -> String {
    let rest = (items.len() > MAX_ENTRIES).then(|| "...".to_owned());
    items.take(MAX_ENTRIES).chain(rest).collect::<Vec<_>>().join(" ")
}
