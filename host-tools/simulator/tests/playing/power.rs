//! Sleep, the backlight and the battery.

use pocketlud_firmware::hardware::Battery;

use crate::{FIRST, Fixture, command, keys};

#[test]
fn an_idle_handheld_sleeps_dims_and_goes_dark() {
    let game = Fixture::bundled("tic-tac-toe");
    let handheld = &mut game.switch_on(&game.started(FIRST, 1, 0));
    let lights = [1_000, 60_000, 300_000].map(|ms| {
        handheld.wait(ms);
        assert!(handheld.is_asleep());
        handheld.backlight()
    });
    assert_eq!(lights, [80, 20, 0]);
}

#[test]
fn a_press_in_the_dark_only_brings_the_light_back() {
    let game = Fixture::bundled("tic-tac-toe");
    let saves = game.started(FIRST, 1, 0);
    let handheld = &mut game.switch_on(&saves);
    keys(handheld, "wait:400000 a");
    assert_eq!((handheld.backlight(), game.events(&saves).len()), (80, 0));
}

#[test]
fn the_brightness_is_kept() {
    let game = Fixture::bundled("tic-tac-toe");
    let saves = game.started(FIRST, 1, 0);
    let handheld = &mut game.switch_on(&saves);
    command(handheld, "Settings");
    keys(handheld, "left*2");
    assert_eq!([handheld.backlight(), game.switch_on(&saves).backlight()], [40, 40]);
}

#[test]
fn the_battery_is_redrawn_as_it_drains_with_no_press() {
    let game = Fixture::bundled("tic-tac-toe");
    let handheld = &mut game.switch_on_lit(&game.started(FIRST, 1, 0));
    let mut pictures = vec![handheld.picture()];
    for (percent, charging) in [(100, false), (50, false), (5, false), (5, true)] {
        handheld.set_battery(Battery { percent, charging });
        handheld.wait(30_000);
        assert!(!pictures.contains(&handheld.picture()));
        pictures.push(handheld.picture());
    }
}
