//! The owner's settings.

use super::menu::{Answer, Menu, Row};
use super::{cycle, pages, self_test};
use crate::graphics::Canvas;
use crate::hardware::Hardware;
use crate::shell::Shell;
use crate::{Screen, Status};

const BRIGHTNESS_STEP: u8 = 20;

const CONTROLS: [pages::Section<'static>; 2] = [
    (
        "On the board",
        "D-pad: move the cursor\nA: choose\nB: put a piece back, or see the last move again\n\
         Y: go to the next legal choice\nX: undo, hint, rules and more",
    ),
    ("In the library", "Left, right: change shelf\nY, B: next or previous letter"),
];

/// Every copy of the font must carry it.
const FONT_LICENCE: [pages::Section<'static>; 1] = [("", include_str!("../../LICENSE-FONT"))];

/// Changes the settings, each of which is saved at once.
pub async fn edit(shell: &mut Shell<impl Hardware>, behind: &dyn Fn(&mut Canvas<'_>)) {
    let mut menu = Menu::new("Settings", 5);
    loop {
        let mut settings = shell.settings();
        menu.fill(|row| match row {
            0 => Row::setting("Brightness", format_args!("{}%", settings.brightness)),
            1 => Row::setting("Animation", if settings.animate { "On" } else { "Off" }),
            2 => Row::new("Buttons"),
            3 => Row::new("Self-test"),
            _ => Row::new("Font licence"),
        });
        let answer = menu.ask(shell, behind, Status::new(Screen::Menu, "", "")).await;
        match (answer, menu.selected) {
            (Answer::Moved, _) => {}
            (Answer::Cancelled, _) => return,
            (Answer::Adjusted(step), 0) => {
                let level = (settings.brightness / BRIGHTNESS_STEP).saturating_sub(1);
                let level = cycle(level.into(), step, (100 / BRIGHTNESS_STEP).into());
                settings.brightness = (level as u8 + 1) * BRIGHTNESS_STEP;
            }
            (Answer::Adjusted(_), _) => settings.animate ^= true,
            (Answer::Chose, 2) => pages::read(shell, "Buttons", &CONTROLS).await,
            (Answer::Chose, 3) => self_test(shell).await,
            (Answer::Chose, _) => pages::read(shell, "Font licence", &FONT_LICENCE).await,
        }
        if answer == Answer::Chose {
            menu.invalidate();
        }
        shell.set_settings(settings);
    }
}
