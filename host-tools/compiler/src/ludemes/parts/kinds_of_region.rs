//! The regions that a keyword such as `Rows` stands for.

use std::collections::BTreeSet;

use pocketlud_geometry::{Direction, Sites};
use pocketlud_language::{Error, Result, Span};

use crate::equipment::Equipment;

pub(super) fn regions(equipment: &Equipment, kind: &str, span: Span) -> Result<Vec<Vec<usize>>> {
    let sites = equipment.geometry();
    let (size, all) = (sites.rows().len(), 0..sites.len());
    let is_square = sites.columns().len() == size;
    let grouped = |count: usize, is_in: &dyn Fn(usize, usize, usize) -> bool| {
        let group =
            |group| all.clone().filter(move |&it| is_in(group, sites.row(it), sites.column(it)));
        (0..count).map(|index| group(index).collect()).collect()
    };
    let side = size.isqrt();
    Ok(match kind {
        "Rows" => sites.rows().to_vec(),
        "Columns" => sites.columns().to_vec(),
        "Diagonals" if is_square => {
            grouped(2, &|which, row, column| column == [row, size - 1 - row][which])
        }
        "SubGrids" if is_square && side * side == size => {
            grouped(size, &|block, row, column| block == row / side * side + column / side)
        }
        "AllDirections" => lines(sites),
        "AllSites" => vec![all.collect()],
        "Touching" => {
            let pairs = |site| {
                let later = sites.neighbours(site, Direction::Adjacent).into_iter();
                later.filter(move |&other| other > site).map(move |other| vec![site, other])
            };
            all.flat_map(pairs).collect()
        }
        "HintRegions" => {
            let clues = equipment.puzzle.iter().flat_map(|puzzle| &puzzle.clues);
            let own = clues.filter(|clue| clue.site_type == equipment.board.default_type());
            own.map(|clue| clue.sites.clone()).collect()
        }
        _ => return Err(Error::invalid(span, format!("a board of this shape has no `{kind}`"))),
    })
}

/// Every straight line across the board.
fn lines(sites: &Sites) -> Vec<Vec<usize>> {
    let through = (0..sites.len()).flat_map(|site| sites.lines(site, Direction::All));
    let whole =
        through.map(|line| BTreeSet::from_iter([line.forward, line.backward.concat()].concat()));
    BTreeSet::from_iter(whole).into_iter().map(Vec::from_iter).collect()
}
