//! Boards whose lines loop round their corners.

use pocketlud_language::{Call, Error, Result};

use super::track::linked;
use super::{Board, Track, graph_ludemes};
use crate::SiteType;
use crate::builder::Builder;
use crate::number::count;

pub(super) fn build(call: &Call) -> Result<Board> {
    let graph = Builder::new(SiteType::Vertex, graph_ludemes()).operand(call)?;
    let mut board = Board::new(call, graph, SiteType::Vertex)?;
    let sites = board.sites(SiteType::Vertex);
    let (rows, columns) = (sites.rows().to_vec(), sites.columns().to_vec());
    let (height, width) = (rows.len(), columns.len());
    let in_order = rows.concat().into_iter().eq(0..sites.len());
    let is_grid = rows.iter().all(|row| row.len() == width);
    let is_triangle = rows.iter().map(Vec::len).eq((1..=height).rev());
    if !in_order || !(is_grid || is_triangle) {
        return Err(Error::unsupported(call.span, "loops need a plain rectangle or triangle"));
    }
    let breadth = if is_grid { height.min(width) } else { height };
    let usual = if is_grid { breadth.saturating_sub(2) / 2 } else { (breadth - 1) / 2 };
    let given = |name, default| call.arg(name).map_or(Ok(default), |n| Ok(count(n, 0)? as usize));
    let (first, loops) = (given("from", 1)?, given("loops", usual)?);
    if first + loops > breadth {
        return Err(Error::invalid(call.span, "the board has too few lines for these loops"));
    }
    for depth in first..first + loops {
        let backwards = |line: &[usize]| line.iter().rev().copied().collect();
        // The lines `depth` in from each side, anticlockwise from the bottom one.
        let mut lines: Vec<Vec<usize>> = vec![rows[depth].clone()];
        if is_grid {
            lines.push(columns[width - 1 - depth].clone());
            lines.push(backwards(&rows[height - 1 - depth]));
            lines.push(backwards(&columns[depth]));
        } else {
            let crossed = &rows[..height - depth];
            lines.push(crossed.iter().map(|row| row[row.len() - 1 - depth]).collect());
            lines.push(crossed.iter().rev().map(|row| row[depth]).collect());
        }
        let reversed = lines.iter().rev().map(|line| backwards(line)).collect();
        board.tracks.push(circuit(format!("Track{depth}F"), lines));
        board.tracks.push(circuit(format!("Track{depth}B"), reversed));
    }
    Ok(board)
}

/// The track along `lines`, with a bump where each ends and a loop begins.
fn circuit(name: String, lines: Vec<Vec<usize>>) -> Track {
    let sites = lines.iter().flat_map(|line| line.iter().chain(line.last()));
    let sites: Vec<i32> = sites.map(|&site| site as i32).collect();
    Track { name, owner: 0, looped: true, directed: true, steps: linked(&sites, true) }
}
