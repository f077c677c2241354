//! The shapes of loops over the sites near one, for which the engine has single instructions.

use crate::{
    Code, Entry, Local, LookupTable, Op, SetLocal, SetSource, Shared, Site, SiteSet, StoredSet,
    sequence, when,
};

/// Lists that are shorter than this on average are quicker to walk than to make a set of.
const SHORTEST_MEAN: usize = 3;

/// A table with a set for each site is too large on a larger board.
pub(super) const MAX_TABLE_SITES: usize = 144;

/// The neighbours of one site.
pub(super) struct Neighbourhood<'a> {
    table: &'a Shared<LookupTable>,
    site: &'a Code,
}

impl<'a> Neighbourhood<'a> {
    /// What `list` stands for, if it is looked up by a site among lists of distinct sites.
    pub fn of(list: &'a Code, sites: usize) -> Option<Self> {
        let (Op::Lookup(table), [key, site]) = (&list.op, &list.args[..]) else { return None };
        let lists = table.row(0);
        let is_a_set = |items: &[Entry]| {
            let members = items.iter().filter_map(|item| item.site(sites));
            members.map(Site::number).collect::<SiteSet>().len() == items.len()
        };
        let fits = key.is(0) && lists.len() <= sites && table.default.items().is_empty();
        (fits && lists.iter().all(|list| is_a_set(list.items()))).then_some(Self { table, site })
    }

    pub fn is_large(&self) -> bool {
        let lists = self.table.row(0);
        lists.iter().map(|list| list.items().len()).sum::<usize>() >= SHORTEST_MEAN * lists.len()
    }

    /// One test for the loop, if `body` only leaves it at the `neighbour` that equals some number.
    pub fn has(&self, neighbour: Local, body: &Code, sites: usize) -> Option<Code> {
        let [Code { op: Op::Equal, args }, leave, _] = &body.args[..] else { return None };
        let (wanted, lists) =
            (args.iter().find(|arg| !arg.names(neighbour.id))?, self.table.row(0));
        let is_search = matches!(leave.op, Op::Break(_))
            && args.contains(&neighbour.get())
            && *body == when(body.args[0].clone(), leave.clone());
        let is_small = sites <= MAX_TABLE_SITES && self.site.is_within(0, sites as i32 - 1);
        (is_search && is_small && wanted.is_atom()).then(|| {
            let members = |site: usize| {
                lists
                    .get(site)
                    .into_iter()
                    .flat_map(Entry::items)
                    .filter_map(Entry::number)
                    .collect()
            };
            let sets = SetSource::Fixed(Shared::new((0..sites).map(members).collect()));
            when(Code::new(Op::Contains(sets), [self.site.clone(), wanted.clone()]), leave.clone())
        })
    }

    /// Code that adds them to `set`, which if `fresh` it empties first.
    pub fn add_to(&self, set: SetLocal, fresh: bool) -> Code {
        self.site.clone().inside(Op::AddNeighbours { set, neighbours: self.table.clone(), fresh })
    }
}

/// One instruction for all `rays`, if `body` adds the first occupied site of each to a set.
pub(super) fn sighted(ray: Local, rays: &Code, body: &Code) -> Option<Code> {
    let (Op::Block(label), [walk]) = (&body.op, &body.args[..]) else { return None };
    let Op::ForItems(site) = walk.op else { return None };
    let Op::Include(set, true) = walk.args[1].args.get(1)?.args.first()?.op else { return None };
    let look =
        when(StoredSet::Occupied.contains(site), sequence([set.insert(site), label.leave()]));
    (*walk == site.over_items(ray.get(), look)).then(|| rays.clone().inside(Op::AddSighted(set)))
}

/// One instruction for all `rays`, if `body` adds every site of each to a set.
pub(super) fn all_along(ray: Local, rays: &Code, body: &Code, sites: usize) -> Option<Code> {
    let walk = if let Op::Block(_) = body.op { &body.args[0] } else { body };
    let Op::ForItems(site) = walk.op else { return None };
    let (Op::Include(set, true), Op::Lookup(table)) = (&walk.args[1].op, &rays.op) else {
        return None;
    };
    if *walk != site.over_items(ray.get(), set.insert(site)) || table.rows.len() != 1 {
        return None;
    }
    let joined = |rays: &Entry| {
        let sites = rays.items().iter().flat_map(Entry::items).filter_map(Entry::number);
        Entry::list(sites.collect::<SiteSet>())
    };
    let table =
        LookupTable::of_one_row(table.row(0).iter().map(joined).collect(), joined(&table.default));
    let list = Code { op: Op::Lookup(table), args: rays.args.clone() };
    Some(Neighbourhood::of(&list, sites)?.add_to(*set, false))
}

/// What `lookup` adds to `site` to number it as the engine does, and for how many sites from 0 on.
pub(super) fn offset_of(lookup: &Code, site: Local) -> Option<(i16, i32)> {
    let (Op::Lookup(table), [key, index]) = (&lookup.op, &lookup.args[..]) else { return None };
    let row = Some(table.row(0)).filter(|_| key.is(0) && *index == site.get())?;
    let offset = row.first()?.number().filter(|&offset| offset >= 0)?;
    let len =
        (offset..).zip(row).take_while(|(number, entry)| entry.number() == Some(*number)).count();
    let mut others = row[len..].iter().chain([&table.default]);
    let is_all = others.all(|entry| entry.number().is_some_and(|number| number < 0));
    (is_all || site.get().is_within(0, len as i32 - 1))
        .then_some((offset.try_into().ok()?, len as i32))
}
