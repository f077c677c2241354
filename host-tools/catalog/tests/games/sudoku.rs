//! The bundled sudokus, against a plain search that knows nothing of the compiler.

use pocketlud_catalog::{Catalog, Variant};
use pocketlud_engine::{Engine, Piece};

fn solutions(grid: &mut [usize; 81]) -> usize {
    let block = |cell: usize| (cell / 27, cell % 9 / 3);
    let sees = |one: usize, other| {
        one / 9 == other / 9 || one % 9 == other % 9 || block(one) == block(other)
    };
    let taken =
        |cell| (0..81).filter(|&it| sees(cell, it)).fold(1_u16, |set, it| set | 1 << grid[it]);
    let blanks = (0..81).filter(|&cell| grid[cell] == 0).map(|cell| (cell, taken(cell)));
    let Some((cell, taken)) = blanks.max_by_key(|(_, taken)| taken.count_ones()) else { return 1 };
    let mut count = 0;
    for digit in (1..=9).filter(|digit| taken >> digit & 1 == 0) {
        grid[cell] = digit;
        count += solutions(grid);
    }
    grid[cell] = 0;
    count
}

#[test]
fn each_has_one_solution_and_none_has_more_givens_than_the_one_before() {
    let catalog = Catalog::default();
    let mut usual = catalog.load("sudoku", &Variant::default()).unwrap();
    let (variants, mut givens) = (catalog.variants(&mut usual), Vec::new());
    for entry in [usual].iter().chain(&variants) {
        let mut memory = entry.compiled.engine_memory();
        let engine = Engine::new(entry.compiled.game(), &mut memory).unwrap();
        let mut grid =
            std::array::from_fn(|cell| engine.position().piece(cell).map_or(0, Piece::number));
        assert_eq!(solutions(&mut grid), 1, "{}", entry.name);
        givens.push(engine.position().occupied_count());
    }
    assert!(givens.len() == 6 && givens.is_sorted_by(|one, next| one >= next), "{givens:?}");
}
