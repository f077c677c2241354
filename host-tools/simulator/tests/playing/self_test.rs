//! The self-test, as far as it goes without a board. The emulator's tests give it faulty ones.

use pocketlud_firmware::hardware::{Button, Buttons};

use crate::{FIRST, Fixture, command, pick};

#[test]
fn the_self_test_waits_for_every_button_and_reports_one_that_sticks() {
    let game = Fixture::bundled("tic-tac-toe");
    let handheld = &mut game.switch_on(&game.started(FIRST, 1, 0));
    command(handheld, "Settings");
    pick(handheld, "Self-test");
    for button in Button::ALL {
        assert_eq!(handheld.seen().text, "Nothing has failed so far");
        for held in [button.into(), Buttons::NONE] {
            handheld.hold(held);
            handheld.wait(100);
        }
    }
    assert_eq!(handheld.seen().text, "All passed");

    handheld.hold(Button::X.into());
    handheld.wait(6000);
    assert_eq!(handheld.seen().text, "Failed: Buttons");

    handheld.hold([Button::A, Button::B].into_iter().collect());
    handheld.wait(100);
    assert_ne!(handheld.seen().title, "Self-test");
}
