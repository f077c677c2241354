//! Finds its way about a board with the d-pad alone, by trying where each press leads.

use std::collections::{HashMap, VecDeque};

use pocketlud_firmware::hardware::Button;
use pocketlud_simulator::Simulator;

const ARROWS: [Button; 4] = [Button::Up, Button::Down, Button::Left, Button::Right];

/// A site, or the button in the footer.
pub type Stop = Option<usize>;

/// What it has learnt of one set of stops.
#[derive(Default)]
pub struct Walker {
    leads_to: HashMap<(Stop, usize), Stop>,
}

impl Walker {
    /// Says whether the d-pad leads to `goal`.
    pub fn walk(&mut self, handheld: &mut Simulator, goal: Stop) -> bool {
        loop {
            let here = handheld.seen().cursor;
            if here == goal {
                return true;
            }
            let known = self.first_step(here, |next| next == Some(goal));
            let Some(arrow) = known.or_else(|| self.first_step(here, |next| next.is_none())) else {
                return false;
            };
            handheld.press(ARROWS[arrow]);
            let there = handheld.seen().cursor;
            let before = self.leads_to.insert((here, arrow), there);
            assert!(before.is_none_or(|before| before == there), "one press led to two places");
        }
    }

    /// The first press of the shortest way to one whose outcome, if it is known, is `wanted`.
    fn first_step(&self, start: Stop, wanted: impl Fn(Option<Stop>) -> bool) -> Option<usize> {
        let mut first_steps = HashMap::from([(start, None)]);
        let mut queue = VecDeque::from([start]);
        while let Some(stop) = queue.pop_front() {
            for arrow in 0..ARROWS.len() {
                let first = first_steps[&stop].or(Some(arrow));
                let next = self.leads_to.get(&(stop, arrow)).copied();
                if wanted(next) {
                    return first;
                }
                if let Some(next) = next.filter(|next| !first_steps.contains_key(next)) {
                    first_steps.insert(next, first);
                    queue.push_back(next);
                }
            }
        }
        None
    }
}
