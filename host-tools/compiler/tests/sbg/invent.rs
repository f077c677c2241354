//! Seeded games, and seeded damage.

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

pub struct Dice(pub Xoshiro128PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn path(&mut self, depth: usize) -> String {
        let [dx, dy] = [(); 2].map(|()| self.pick(&[-2, -1, -1, 0, 0, 1, 1, 1, 2]));
        match self.below(if depth == 0 { 3 } else { 10 }) {
            0 | 1 => format!("({dx},{dy},{})", self.pick(&['e', 'e', 'e', 'p', 'p', 'w'])),
            2 => format!("({dx},{dy},e)^*(({dx},{dy},e) + ({dx},{dy},p))"),
            3..6 => format!("({} + {})", self.path(depth - 1), self.path(depth - 1)),
            6 | 7 => format!("{}{}", self.path(depth - 1), self.path(depth - 1)),
            _ => format!("({})^{}", self.path(depth - 1), self.pick(&["*", "*", "1", "2", "3"])),
        }
    }
}

/// A correct file. `Z` has no rule.
pub fn game(seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let (width, height) = (1 + dice.below(7), 4 + dice.below(4));
    let letters = Vec::from_iter("..........AAaaKkNnZz".chars());
    let mut board = Vec::from_iter((0..width * height).map(|_| dice.pick(&letters)));
    (board[0], board[1], board[width * height - 1]) = ('K', '.', 'k');
    let mut text = format!("<<Game {seed}>>\n<BOARD> {width} {height}\n");
    for row in board.chunks(width).rev() {
        text += &format!("|{}|\n", String::from_iter(row));
    }
    text += "<PIECES>\n";
    for (letter, depth) in [('A', 0), ('K', 1), ('N', 3)] {
        let terms = Vec::from_iter((0..2 + dice.below(5)).map(|_| dice.path(depth)));
        text += &format!("{letter} {} &\n", terms.join(" + "));
    }
    text += &format!("<GOALS> {} &\n", 5 + dice.below(30));
    for letter in ['K', 'k', 'A', 'n'] {
        let (count, site) =
            (board.iter().filter(|&&own| own == letter).count(), dice.below(board.len()));
        match dice.below(3) {
            0 if count > 0 => text += &format!("#{letter} {} &\n", dice.below(count)),
            1 if board[site] != letter => {
                text += &format!("@{letter} {} {} &\n", site % width, site / width);
            }
            _ => {}
        }
    }
    text
}

/// `text` with a slip or two.
pub fn mutate(text: &str, seed: u64) -> String {
    const SCRAPS: [&str; 22] = [
        "",
        "",
        " ",
        "(",
        ")",
        "^*",
        "^9999",
        "+",
        "&",
        "|",
        ",",
        "-",
        "0",
        "7",
        "99999999999",
        "w",
        "K",
        "/*",
        "//",
        "é",
        "<GOALS>",
        "#K 1 &",
    ];
    let (mut dice, mut text) = (Dice::new(seed), Vec::from_iter(text.chars()));
    for _ in 0..=dice.below(2) {
        let at = dice.below(text.len());
        let end = text.len().min(at + dice.pick(&[0, 0, 1, 1, 10]));
        text.splice(at..end, dice.pick(&SCRAPS).chars());
    }
    String::from_iter(text)
}
