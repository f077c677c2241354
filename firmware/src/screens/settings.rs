//! The owner's settings.

use super::menu::{Answer, Menu, Row};
use super::{cycle, pages, self_test};
use crate::graphics::Canvas;
use crate::hardware::Hardware;
use crate::shell::Shell;
use crate::{Screen, Status};

const BRIGHTNESS_STEP: u8 = 20;

const CONTROLS: [pages::Section<'static>; 3] = [
    (
        "On the board",
        "D-pad: move the cursor\nA: choose\nB: put a piece back, or see the last move again\n\
         Y: go to the next legal choice\nX: undo, hint, rules and more",
    ),
    (
        "In the library",
        "Left, right: change shelf\nY, B: next or previous letter\nX: find, favourites and more",
    ),
    (
        "In a review",
        "Left, right: one step\nUp, down: ten steps\nY: find the worst mistake\nA: play on from here",
    ),
];

/// Every copy of the font must carry it.
const FONT_LICENCE: [pages::Section<'static>; 1] = [("", include_str!("../../LICENSE-FONT"))];

#[derive(Clone, Copy)]
enum Item {
    Brightness,
    Animation,
    Sound,
    Pieces,
    Buttons,
    SelfTest,
    Licence,
}

const ITEMS: [Item; 7] = [
    Item::Brightness,
    Item::Animation,
    Item::Sound,
    Item::Pieces,
    Item::Buttons,
    Item::SelfTest,
    Item::Licence,
];

/// Changes the settings, each of which is saved at once.
pub async fn edit(shell: &mut Shell<impl Hardware>, behind: &dyn Fn(&mut Canvas<'_>)) {
    let mut menu = Menu::new("Settings", ITEMS.len());
    let switch = |label, is_on: bool| Row::setting(label, if is_on { "On" } else { "Off" });
    loop {
        let (mut settings, mut style) = (shell.settings(), shell.style());
        menu.fill(|row| match ITEMS[row] {
            Item::Brightness => {
                Row::setting("Brightness", format_args!("{}%", settings.brightness))
            }
            Item::Animation => switch("Animation", settings.animate),
            Item::Sound => switch("Sound", !style.is_muted),
            Item::Pieces => {
                Row::setting("Sides", if style.has_shapes { "By shape too" } else { "By colour" })
            }
            Item::Buttons => Row::new("Buttons"),
            Item::SelfTest => Row::new("Self-test"),
            Item::Licence => Row::new("Font licence"),
        });
        let answer = menu.ask(shell, behind, Status::new(Screen::Menu, "", "")).await;
        match (answer, ITEMS[menu.selected]) {
            (Answer::Moved, _) => {}
            (Answer::Cancelled, _) => return,
            (Answer::Adjusted(step), Item::Brightness) => {
                let level = (settings.brightness / BRIGHTNESS_STEP).saturating_sub(1);
                let level = cycle(level.into(), step, (100 / BRIGHTNESS_STEP).into());
                settings.brightness = (level as u8 + 1) * BRIGHTNESS_STEP;
            }
            (_, Item::Brightness) => {}
            (_, Item::Animation) => settings.animate ^= true,
            (_, Item::Sound) => style.is_muted ^= true,
            (_, Item::Pieces) => style.has_shapes ^= true,
            (_, Item::Buttons) => pages::read(shell, "Buttons", &CONTROLS).await,
            (_, Item::SelfTest) => self_test(shell).await,
            (_, Item::Licence) => pages::read(shell, "Font licence", &FONT_LICENCE).await,
        }
        if answer == Answer::Chose {
            menu.invalidate();
        }
        shell.set_settings(settings);
        shell.set_style(style);
    }
}
