//! Comparing what is hidden from each seat.

use std::collections::BTreeMap;

use pocketlud_engine::Viewers;

use crate::recording::{Changes, Contents};
use crate::replay::Replay;

/// The flags of all that is hidden, by the site's name, its level and the seat.
#[derive(Clone, Default, PartialEq)]
pub struct Hidden(BTreeMap<(String, usize, usize), u8>);

impl Hidden {
    /// Whether this name in a trial stands for a seat's view of a site.
    pub fn is_view(name: &str) -> bool {
        name.contains('@')
    }

    /// Takes the views among `changes`.
    pub fn change(&mut self, changes: &Changes) {
        for (name, contents) in changes {
            let view =
                name.split_once('@').and_then(|(site, seat)| Some((site, seat.parse().ok()?)));
            let Some((site, seat)) = view else { continue };
            self.0.retain(|key, _| (&*key.0, key.2) != (site, seat));
            if let Some(Contents::Stack(levels)) = contents {
                let key = |level: i32| (site.to_owned(), level as usize, seat);
                self.0.extend(levels.iter().map(|&[level, flags, _]| (key(level), flags as u8)));
            }
        }
    }
}

impl Replay<'_> {
    pub fn compare_views(&self, theirs: &Hidden) -> Result<(), String> {
        let (game, position, mut ours) =
            (self.engine.game(), self.engine.position(), BTreeMap::new());
        for site in (0..game.sites()).filter(|_| game.has_secrets()) {
            for level in 0..if game.has_stacks() { position.count(site) } else { 1 } {
                for seat in game.seats() {
                    if let flags @ 1.. = position.hidden(site, level, Viewers::only(seat)) {
                        ours.insert((self.equipment.site_name(site), level, seat.number()), flags);
                    }
                }
            }
        }
        let differs = |key: &&(String, usize, usize)| ours.get(*key) != theirs.0.get(*key);
        let Some(key) = ours.keys().chain(theirs.0.keys()).find(differs) else { return Ok(()) };
        let ([ours, theirs], (site, level, seat)) =
            ([&ours, &theirs.0].map(|all| all.get(key).unwrap_or(&0)), key);
        Err(format!("site {site}, level {level} hides {ours} from seat {seat}, in Ludii {theirs}"))
    }
}
