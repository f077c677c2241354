//! Tests that look from a site along several lines for the pieces that would attack it there.

use super::nearby::sighted;
use super::rows::{rays_of, slide_lines};
use crate::{Array, AttackLine, Code, Dimensions, Entry, Label, Local, Op, Program, Shared};

/// A larger condition is not such a test, and is not worth trying for each seat.
const MAX_SIZE: usize = 600;
const MAX_SEATS: i32 = 4;
/// On an irregular board the steps differ from site to site, and each would be a line of its own.
const MAX_LINES: usize = 40;

pub(super) fn fuse(program: &mut Program, dimensions: &Dimensions) {
    // A line is blocked by a piece, and each piece needs a bit.
    let may_match = !dimensions.planes.counts && dimensions.owners.len() <= u32::BITS as usize;
    if may_match && program.has(|op| matches!(op, Op::Include(..))) {
        program.rewrite_play(|body, is_statement, _| fused(body, is_statement, dimensions));
    }
}

fn fused(mut code: Code, is_statement: bool, dimensions: &Dimensions) -> Code {
    let is_either = !is_statement && code.op == Op::If && code.args[1].is(1);
    if let Some(test) = is_either.then(|| attacked(&code, dimensions)).flatten() {
        return test;
    }
    let len = code.args.len();
    for (index, arg) in code.args.iter_mut().enumerate() {
        let is_statement = code.op.takes_statement(index, len, is_statement);
        *arg = fused(std::mem::replace(arg, 0.into()), is_statement, dimensions);
    }
    code
}

fn attacked(code: &Code, dimensions: &Dimensions) -> Option<Code> {
    if !code.is_no_larger_than(MAX_SIZE) || !code.has(&|op| matches!(op, Op::Include(..))) {
        return None;
    }
    let mut seat = None;
    code.visit(&mut |node| {
        seat = seat.or(matches!(node.op, Op::Mover(_) | Op::Within(..)).then_some(node))
    });
    let key = seat.cloned().unwrap_or(0.into());
    let (first, last) = key.bounds();
    if first < 0 || last > MAX_SEATS || !key.free_locals().is_empty() {
        return None;
    }
    let mut reader = Reader { dimensions, site: None, lines: Vec::new() };
    let mut rows = vec![Vec::new(); first as usize];
    for seat in first..=last {
        reader.truth(
            &code.clone().rewrite(&mut |node| if node == key { seat.into() } else { node }),
        )?;
        rows.push(
            Some(std::mem::take(&mut reader.lines)).filter(|lines| lines.len() <= MAX_LINES)?,
        );
    }
    Some(Code::new(Op::Attacked(Shared::new(rows)), [key, reader.site?]))
}

/// Gathers the lines of a test, as long as each of its parts is one that it knows.
struct Reader<'a> {
    dimensions: &'a Dimensions,
    site: Option<Code>,
    lines: Vec<AttackLine>,
}

impl Reader<'_> {
    fn truth(&mut self, code: &Code) -> Option<()> {
        match (&code.op, &code.args[..]) {
            (Op::Constant(0), _) => Some(()),
            (Op::If, [first, then, second]) if then.is(1) => {
                self.truth(first)?;
                self.truth(second)
            }
            (Op::Block(found), [search]) => self.search(*found, search),
            (Op::Equal, [Code { op: Op::Load(Array::Pieces), args }, _]) => {
                let pieces = self.pieces(code, &args[0], true)?;
                let step = |entry: &Entry| {
                    Vec::from_iter(entry.number().filter(|&site| site >= 0).map(|site| vec![site]))
                };
                self.add(&args[0], step, pieces, 0)
            }
            _ => None,
        }
    }

    fn search(&mut self, found: Label, code: &Code) -> Option<()> {
        let numbers =
            |entry: &Entry| Vec::from_iter(entry.items().iter().filter_map(Entry::number));
        match (&code.op, &code.args[..]) {
            // No line starts off the board.
            (Op::If, [Code { op: Op::Less, args }, skip, search])
                if args[1].is(0) && skip.is_nothing() =>
            {
                self.search(found, search).filter(|()| self.site.as_ref() == Some(&args[0]))
            }
            (Op::ForItems(item), [list, body]) => {
                let pieces = self.finding(found, *item, body)?;
                let steps =
                    |entry: &Entry| numbers(entry).into_iter().map(|site| vec![site]).collect();
                self.add(list, steps, pieces, 0)
            }
            (Op::LetSet(set), [fill]) => {
                let [clear, look, Code { op: Op::ForMembers(seen, members), args }] = fill.steps()
                else {
                    return None;
                };
                let (Op::ForItems(ray), [rays, walk]) = (&look.op, &look.args[..]) else {
                    return None;
                };
                let is_sighting = sighted(*ray, rays, walk)?.op == Op::AddSighted(*set);
                let pieces = self.finding(found, *seen, &args[0])?;
                (is_sighting && *clear == set.clear() && members == set).then_some(())?;
                self.add(rays, rays_of, pieces, pieces)
            }
            _ => None,
        }
    }

    /// The pieces on `site` for which `body` leaves the search.
    fn finding(&self, found: Label, site: Local, body: &Code) -> Option<u32> {
        let (Op::If, [condition, then, otherwise]) = (&body.op, &body.args[..]) else {
            return None;
        };
        let (leave, stay) = if then.is_nothing() { (otherwise, then) } else { (then, otherwise) };
        (*leave == found.leave() && stay.is_nothing()).then_some(())?;
        self.pieces(condition, &site.get(), otherwise.is_nothing())
    }

    /// The pieces on `site` for which `condition` is as `wanted`, unless it is so for an empty site.
    fn pieces(&self, condition: &Code, site: &Code, wanted: bool) -> Option<u32> {
        let there = Array::Pieces.at(site);
        let bit = |piece: usize| {
            let mut put_piece = |node: Code| if node == there { piece.into() } else { node };
            let holds = condition.clone().rewrite(&mut put_piece).constant()? != 0;
            Some(u32::from(holds == wanted) << piece)
        };
        (0..self.dimensions.owners.len()).map(bit).sum::<Option<u32>>().filter(|bits| bits & 1 == 0)
    }

    /// Adds the rays that `rays` makes of each entry of the table in which `lookup` finds the site.
    fn add(
        &mut self,
        lookup: &Code,
        rays: impl Fn(&Entry) -> Vec<Vec<i32>>,
        near: u32,
        far: u32,
    ) -> Option<()> {
        let (Op::Lookup(table), [key, site]) = (&lookup.op, &lookup.args[..]) else { return None };
        let sites = self.dimensions.sites;
        let is_same_site = site.is_atom() && self.site.get_or_insert_with(|| site.clone()) == site;
        (is_same_site
            && key.is(0)
            && table.row(0).len() <= sites
            && rays(&table.default).is_empty())
        .then_some(())?;
        for way in slide_lines(sites, |site| rays(table.get(0, site)))? {
            // One step is the start of a ray, wherever the two are on the board alike.
            let starts_alike = |line: &&mut AttackLine| {
                line.way.step == way.step
                    && far == 0
                    && line.way.reach.iter().zip(&way.reach).all(|(&own, &its)| own.min(1) == its)
            };
            match self.lines.iter_mut().find(starts_alike) {
                Some(line) => line.near |= near,
                None => self.lines.push(AttackLine { way, near, far }),
            }
        }
        Some(())
    }
}
