//! The library's menu behind X.

use core::fmt::Write;

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::shelf::{SHELVES, Shelf, Stock};
use super::{Library, Way, finder, likeness};
use crate::hardware::Hardware;
use crate::pack::Entry;
use crate::screens::menu::{Answer, Menu, Row};
use crate::screens::{notice, pages, settings};
use crate::shell::Shell;
use crate::{Screen, Status};

#[derive(Clone, Copy)]
enum Item {
    Find,
    Surprise,
    Alike,
    Favourite,
    Results,
    Settings,
}

const ITEMS: [(&str, Item); 6] = [
    ("Find a game", Item::Find),
    ("Surprise me", Item::Surprise),
    ("More like this", Item::Alike),
    ("Favourite", Item::Favourite),
    ("Results", Item::Results),
    ("Settings", Item::Settings),
];

impl<'a> Library<'a> {
    /// It gives [`Way::More`] to stay on the shelf.
    pub(super) async fn offer_more(
        &mut self,
        shell: &mut Shell<impl Hardware>,
        stock: &mut Stock<'_>,
    ) -> Way<'a> {
        let Some(entry) = self.game.and_then(|game| self.pack.get(game)) else { return Way::More };
        let view = self.view(shell, stock.on(SHELVES[self.shelf], &self.alike));
        let item = {
            let mut menu = Menu::new(entry.label().map_or("", |label| label.title), ITEMS.len());
            loop {
                let is_favourite = shell.progress(entry.key()).is_favourite;
                menu.fill(|row| match ITEMS[row] {
                    (label, Item::Favourite) => {
                        Row::setting(label, if is_favourite { "Yes" } else { "No" })
                    }
                    (label, _) => Row::new(label),
                });
                match menu
                    .ask(shell, &|canvas| view.draw(canvas), Status::new(Screen::Menu, "", ""))
                    .await
                {
                    Answer::Moved => {}
                    Answer::Cancelled => return Way::More,
                    Answer::Chose => break ITEMS[menu.selected].1,
                    Answer::Adjusted(_) => {
                        match shell.change_progress(entry.key(), &|it| it.is_favourite ^= true) {
                            Ok(()) => stock.set_favourite(entry.index(), !is_favourite),
                            Err(error) => {
                                notice(shell, "Not saved", &error).await;
                                return Way::More;
                            }
                        }
                    }
                }
            }
        };
        let all = stock.on(Shelf::All, &self.alike);
        match item {
            Item::Find => finder::narrow(shell, self.pack, all)
                .await
                .map_or(Way::More, |game| Way::Jump(Shelf::All, game)),
            Item::Surprise => {
                let lot = SplitMix64::seed_from_u64(shell.hardware.entropy()).next_u32() as usize;
                all.get(lot % all.len().max(1))
                    .map_or(Way::More, |it| Way::Jump(Shelf::All, it.index()))
            }
            Item::Alike => {
                self.alike = likeness::nearest(self.pack, all, entry);
                self.alike.first().map_or(Way::More, |&game| Way::Jump(Shelf::Alike, game.into()))
            }
            Item::Results => {
                show_results(shell, entry).await;
                Way::More
            }
            Item::Settings | Item::Favourite => {
                settings::edit(shell, &|canvas| view.draw(canvas)).await;
                Way::More
            }
        }
    }
}

async fn show_results(shell: &mut Shell<impl Hardware>, entry: Entry<'_>) {
    let (progress, mut text) = (shell.progress(entry.key()), heapless::String::<400>::new());
    let played = progress.results.iter().zip(1..).filter(|(results, _)| **results != [0; 3]);
    for ([won, drawn, lost], level) in played {
        let _too_long = writeln!(text, "Level {level}: {won} - {drawn} - {lost}");
    }
    let _too_long = match progress.suggested {
        0 => write!(text, "You have not yet finished a game against the computer."),
        level => write!(text, "Suggested: level {level}"),
    };
    let solved = text!("{} solved", progress.solved.count_ones());
    let sections = [
        ("Won - drawn - lost", &*text),
        ("Puzzles", if progress.solved == 0 { "" } else { &solved }),
    ];
    pages::read(shell, entry.label().map_or("", |label| label.title), &sections).await;
}
