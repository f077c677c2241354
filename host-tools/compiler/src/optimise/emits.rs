//! The shapes of loops that offer moves, for which the engine has single instructions.

use pocketlud_engine::format::Combine;

use super::filters::Filtered;
use super::membership::owned_by;
use crate::equipment::Equipment;
use crate::ir::{
    Array, Code, Entry, Local, Names, Op, SetLocal, SetSource, Shared, sequence, when,
};

/// An emit, with the flag that it sets if any.
pub(super) struct Emitted<'a> {
    point: usize,
    args: &'a [Code],
    flag: Option<&'a Code>,
}

impl<'a> Emitted<'a> {
    pub fn of(steps: &'a [Code]) -> Option<Self> {
        let (emit, flag) = match steps {
            [emit] => (emit, None),
            [emit, flag @ Code { op: Op::Assign(_), args }] if args[0].is(1) => (emit, Some(flag)),
            _ => return None,
        };
        let Op::Emit(point) = emit.op else { return None };
        emit.args.iter().all(Code::is_atom).then_some(Self { point, args: &emit.args, flag })
    }

    /// Whether its moves start where they end, which must be at `site` and nothing else be.
    fn is_in_place(&self, site: Local, most_bound: usize) -> Option<bool> {
        let [from, to, bound @ ..] = self.args else { return None };
        (*to == site.get() && bound.len() <= most_bound && !bound.contains(to)).then(|| from == to)
    }

    /// The same for each `site` of `set`.
    pub fn for_each_of(&self, set: SetLocal, site: Local) -> Option<Code> {
        let in_place = self.is_in_place(site, 1)?;
        let from = if in_place { 0.into() } else { self.args[0].clone() };
        let bound = self.args.get(2).cloned().unwrap_or(0.into());
        Some(self.as_one(Op::EmitSet { point: self.point, set, in_place }, [from, bound]))
    }

    fn as_one(&self, op: Op, args: impl IntoIterator<Item = Code>) -> Code {
        let emit = Code::new(op, args);
        self.flag.map_or(emit.clone(), |flag| when(emit, flag.clone()))
    }
}

pub(super) fn steps(code: &Code) -> &[Code] {
    if code.op == Op::Sequence { &code.args } else { std::slice::from_ref(code) }
}

/// The steps or hops from each site of `from`, if `part` offers those from `origin` to sites that
/// whole sets can pick.
pub(super) fn travel(
    from: SetLocal,
    origin: Local,
    part: &Code,
    equipment: &Equipment,
    names: &mut Names,
) -> Option<Code> {
    let (Op::ForItems(item), [Code { op: Op::Lookup(table), args }, body]) =
        (&part.op, &part.args[..])
    else {
        return None;
    };
    let key = Some(&args[0]).filter(|key| args[1] == origin.get() && !key.names(origin.id))?;
    let sites = equipment.sites;
    let padded = |row: &[Entry]| {
        Entry::list(row.iter().chain(std::iter::repeat(&table.default)).take(sites).cloned())
    };
    let row = || {
        let rows: Vec<_> = table.rows.iter().map(|row| padded(row)).collect();
        let is_total = key.is_within(0, rows.len() as i32 - 1);
        let default = if is_total { rows[0].clone() } else { padded(&[]) };
        key.clone().look_up(rows, default)
    };
    let mut accepted = |filtered: &Filtered, site: Local| {
        let set = names.set();
        let (narrow, others) = filtered.narrow(set, site, equipment, names);
        others.is(1).then(|| (set, from_all_sites(set, &narrow, sites)))
    };

    let Some((hurdle, passing)) = binding(body, &item.get().item(0)) else {
        let arriving = Filtered::of(body);
        let emitted = Emitted::of(steps(arriving.body))
            .filter(|emitted| emitted.args == [origin.get(), item.get()])?;
        let (to, fill) = accepted(&arriving, *item)?;
        let emit = emitted.as_one(Op::EmitSteps { point: emitted.point, from, to }, [row()]);
        return Some(to.scope(sequence([fill, emit])));
    };
    let (end, arriving) = binding(passing.body, &item.get().item(1))?;
    let carried = [origin, end, hurdle].map(Local::get);
    let emitted =
        Emitted::of(steps(arriving.body)).filter(|emitted| carried.starts_with(emitted.args))?;
    let ((over, fill_over), (to, fill_to)) =
        (accepted(&passing, hurdle)?, accepted(&arriving, end)?);
    let emit = emitted.as_one(Op::EmitHops { point: emitted.point, from, over, to }, [row()]);
    Some(over.scope(to.scope(sequence([fill_over, fill_to, emit]))))
}

/// Code that leaves in `set` what `narrow` keeps of all the sites.
fn from_all_sites(set: SetLocal, narrow: &Code, sites: usize) -> Code {
    let mut steps = steps(narrow).to_vec();
    if let Some(Code { op: Op::Combine(_, how @ Combine::Keep, _), .. }) = steps.first_mut() {
        *how = Combine::Replace;
    } else {
        let all = SetSource::Fixed(Shared::new(vec![(0..sites as i32).collect()]));
        steps.insert(0, Code::from(0).inside(Op::Combine(set, Combine::Replace, all)));
    }
    sequence(steps)
}

/// The local and the body of `code`, if it binds `value`.
fn binding<'a>(code: &'a Code, value: &Code) -> Option<(Local, Filtered<'a>)> {
    let Op::Let(local) = code.op else { return None };
    (code.args[0] == *value).then(|| (local, Filtered::of(&code.args[1])))
}

/// The slides along `rays`, if `body` offers the empty sites of each and perhaps an enemy's after.
pub(super) fn slides(ray: Local, rays: &Code, body: &Code) -> Option<Code> {
    let (Op::Block(label), [Code { op: Op::ForItems(to), args }]) = (&body.op, &body.args[..])
    else {
        return None;
    };
    let (walk, is_blocked) = (steps(&args[1]), Array::Occupied.contains(*to));
    let stop = walk.iter().position(|step| *step == when(is_blocked.clone(), label.leave()))?;
    let emitted = Emitted::of(&walk[stop + 1..]).filter(|_| args[0] == ray.get())?;
    let in_place = emitted.is_in_place(*to, 0)?;
    let mut mover = None;
    body.visit(&mut |node| mover = mover.or(matches!(node.op, Op::Mover(_)).then_some(node)));
    let capture = mover.map(|mover| {
        let is_enemy = is_blocked.and(!owned_by(mover.clone(), &to.get()));
        when(is_enemy, sequence(walk[stop + 1..].iter().cloned().chain([label.leave()])))
    });
    let captures = stop > 0;
    (!captures || walk[..stop] == *capture.as_slice()).then(|| {
        let from = if in_place { 0.into() } else { emitted.args[0].clone() };
        emitted
            .as_one(Op::EmitRays { point: emitted.point, in_place, captures }, [from, rays.clone()])
    })
}
