//! The shapes of loops that list moves, for which the engine has single instructions.

use pocketlud_engine::format::Combine;

use super::filters::{Filtered, Loop};
use super::nearby::offset_of;
use crate::{
    Code, Dimensions, Entry, Local, LookupTable, Names, Op, Route, RuleId, SetLocal, Shared, Site,
    SiteSet, sequence, when,
};

/// An emit, with the flag that it sets if any.
pub(super) struct Emitted<'a> {
    pub rule: RuleId,
    pub args: &'a [Code],
    flag: Option<&'a Code>,
}

impl<'a> Emitted<'a> {
    pub fn of(steps: &'a [Code]) -> Option<Self> {
        let (emit, flag) = match steps {
            [emit] => (emit, None),
            [emit, flag @ Code { op: Op::Assign(_), args }] if args[0].is(1) => (emit, Some(flag)),
            _ => return None,
        };
        let Op::Emit(rule) = emit.op else { return None };
        emit.args.iter().all(Code::is_atom).then_some(Self { rule, args: &emit.args, flag })
    }

    /// Whether its moves start where they end, which must be at `site` and nothing else be.
    pub fn is_in_place(&self, site: Local, most_bound: usize) -> Option<bool> {
        let [from, to, bound @ ..] = self.args else { return None };
        (*to == site.get() && bound.len() <= most_bound && !bound.contains(to)).then(|| from == to)
    }

    /// The same for each `site` of `set`.
    pub fn for_each_of(&self, set: SetLocal, site: Local) -> Option<Code> {
        let in_place = self.is_in_place(site, 1)?;
        let from = if in_place { 0.into() } else { self.args[0].clone() };
        let bound = self.args.get(2).cloned().unwrap_or(0.into());
        Some(self.as_one(Op::EmitSet { rule: self.rule, set, in_place }, [from, bound]))
    }

    pub fn as_one(&self, op: Op, args: impl IntoIterator<Item = Code>) -> Code {
        let emit = Code::new(op, args);
        self.flag.map_or(emit.clone(), |flag| when(emit, flag.clone()))
    }
}

/// The moves in place for each `site` of `set`, if `body` lists one where the engine has other
/// numbers for such sites.
pub(super) fn renumbered(
    set: SetLocal,
    site: Local,
    body: &Code,
    names: &mut Names,
) -> Option<Code> {
    let (&Op::Emit(rule), [from, to, bound]) = (&body.op, &body.args[..]) else { return None };
    let (offset, len) = offset_of(from, site).filter(|_| from == to && *bound == site.get())?;
    let (part, numbered) = (names.set(), SiteSet::from_iter(0..len));
    Some(part.scope(sequence([
        part.combine_fixed(Combine::Replace, numbered.clone()),
        part.combine(Combine::Keep, set),
        Code::leaf(Op::EmitOffset { rule, set: part, offset }),
        part.combine(Combine::Replace, set),
        part.combine_fixed(Combine::Drop, numbered),
        site.over_members(part, body.clone()),
    ])))
}

/// The steps or hops from each site of `from`, if `part` lists those from `origin` to sites that
/// whole sets can pick.
pub(super) fn travel(
    from: SetLocal,
    origin: Local,
    part: &Code,
    dimensions: &Dimensions,
    names: &mut Names,
) -> Option<Code> {
    let (Op::ForItems(item), [Code { op: Op::Lookup(table), args }, body]) =
        (&part.op, &part.args[..])
    else {
        return None;
    };
    let key = Some(&args[0]).filter(|key| args[1] == origin.get() && !key.names(origin.id))?;
    let (sites, whole_loop) = (dimensions.sites, origin.over_members(from, part.clone()));
    let mut accepted = |filtered: &Filtered, site: Local| {
        let set = names.set();
        let (narrow, others) =
            filtered.narrow(set, Loop { site, code: &whole_loop }, dimensions, names);
        let all = set.combine_fixed(Combine::Replace, (0..sites as i32).collect());
        others.is(1).then(|| (set, sequence([all, narrow])))
    };

    let Some((hurdle, passing)) = binding(body, &item.get().item(0)) else {
        let arriving = Filtered::of(body);
        let emitted = Emitted::of(arriving.body.steps())
            .filter(|emitted| emitted.args == [origin.get(), item.get()])?;
        let routes = routes(table, sites, |end| Some((None, end.site(sites)?)))?;
        let ((to, fill), rule) = (accepted(&arriving, *item)?, emitted.rule);
        let emit =
            emitted.as_one(Op::EmitLeaps { rule, from, over: None, to, routes }, [key.clone()]);
        return Some(to.scope(sequence([fill, emit])));
    };
    let (end, arriving) = binding(passing.body, &item.get().item(1))?;
    let carried = [origin, end, hurdle].map(Local::get);
    let emitted =
        Emitted::of(arriving.body.steps()).filter(|emitted| carried.starts_with(emitted.args))?;
    let routes = routes(table, sites, |hop| match hop.items() {
        [over, to, ..] => Some((Some(over.site(sites)?), to.site(sites)?)),
        _ => None,
    })?;
    let ((over, fill_over), (to, fill_to)) =
        (accepted(&passing, hurdle)?, accepted(&arriving, end)?);
    let leaps = Op::EmitLeaps { rule: emitted.rule, from, over: Some(over), to, routes };
    Some(over.scope(to.scope(sequence([fill_over, fill_to, emitted.as_one(leaps, [key.clone()])]))))
}

/// For each key of `table`, the routes that its lists hold, if `read` can read them all.
fn routes(
    table: &LookupTable,
    sites: usize,
    read: impl Fn(&Entry) -> Option<(Option<Site>, Site)>,
) -> Option<Shared<Vec<Vec<Route>>>> {
    let of_row = |row: &Shared<Vec<Entry>>| {
        let lists = (0..).map_while(|number| Site::new(number, sites)).zip(row.iter());
        let items =
            lists.flat_map(|(from, list)| list.items().iter().map(move |item| (from, item)));
        items.map(|(from, item)| read(item).map(|(over, to)| Route { from, over, to })).collect()
    };
    let rows = table.rows.iter().map(of_row).collect::<Option<_>>()?;
    table.default.items().is_empty().then(|| Shared::new(rows))
}

/// The local and the body of `code`, if it binds `value`.
fn binding<'a>(code: &'a Code, value: &Code) -> Option<(Local, Filtered<'a>)> {
    let Op::Let(local) = code.op else { return None };
    (code.args[0] == *value).then(|| (local, Filtered::of(&code.args[1])))
}
