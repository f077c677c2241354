//! The shapes of loops over the sites near one, for which the engine has single instructions.

use crate::{
    Code, Entry, Local, LookupTable, Op, SetLocal, Shared, Site, SiteSet, StoredSet, sequence, when,
};

/// Lists that are shorter than this on average are quicker to walk than to make a set of.
const SHORTEST_MEAN: usize = 3;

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
