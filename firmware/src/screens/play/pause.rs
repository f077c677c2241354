//! The menu behind X, and the rules.

use heapless::Vec;

use super::{Next, Play};
use crate::hardware::Hardware;
use crate::screens::menu::{Answer, Menu, Row};
use crate::screens::{pages, settings};

#[derive(Clone, Copy)]
enum Item {
    Go(Next),
    Zoom,
    Rules,
    Settings,
}

impl<H: Hardware> Play<'_, H> {
    pub(super) async fn pause(&mut self) -> Next {
        let position = self.session.engine.position();
        let can_hint = position.ending().is_none() && self.session.is_person(position.mover());
        let zoom = if self.stage.camera.is_zoomed() { "Whole board" } else { "Zoom in" };
        let items = [
            self.can_undo().then_some(("Undo", Item::Go(Next::Undo))),
            can_hint.then_some(("Hint", Item::Go(Next::Hint))),
            Some(("Rules", Item::Rules)),
            Some((zoom, Item::Zoom)),
            Some(("New game", Item::Go(Next::NewGame))),
            Some(("Settings", Item::Settings)),
            Some(("Library", Item::Go(Next::Leave))),
        ];
        let items: Vec<_, 7> = items.into_iter().flatten().collect();
        let mut menu = Menu::new(self.label.title, items.len());
        (self.stage.prompt, self.stage.hint) =
            (text!("Level {}", self.session.setup.level), ("B", "Back"));
        loop {
            menu.fill(|row| Row::new(items[row].0));
            match (self.ask(&mut menu).await, items[menu.selected].1) {
                (Answer::Cancelled, _) => return Next::Turn,
                (Answer::Chose, Item::Go(next)) => return next,
                (Answer::Chose, Item::Zoom) => {
                    let zoom = if self.stage.camera.is_zoomed() {
                        1
                    } else {
                        self.stage.scene.zoom.max(2)
                    };
                    self.stage.camera.set_zoom(zoom);
                    return Next::Turn;
                }
                (Answer::Chose, Item::Rules) => self.show_rules().await,
                (Answer::Chose, Item::Settings) => {
                    settings::edit(self.shell, &|canvas| self.stage.draw(canvas)).await;
                }
                _ => continue,
            }
            menu.invalidate();
        }
    }

    pub(super) async fn show_rules(&mut self) {
        let about = self.entry.about().unwrap_or_default();
        let rules = if about.rules.is_empty() {
            "The description gives no rules in words."
        } else {
            about.rules
        };
        let sections = [("Variant", about.variant), ("Origin", about.origin), ("Rules", rules)];
        pages::read(self.shell, self.label.title, &sections).await;
    }
}
