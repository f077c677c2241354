//! The screen that tests the hardware, and says what failed.

mod card;
mod checks;
mod key_test;

use crate::graphics::{Area, Text};
use crate::hardware::{Button, Hardware};
use crate::shell::Shell;
use crate::{Screen, Status};
use checks::{Finding, Verdict};
use key_test::KeyTest;

const TITLE: &str = "Self-test";
const PARTS: [&str; 5] = ["Flash", "Clock", "Battery", "Cores", "Buttons"];
const CORES: usize = 3;
const BUTTONS: usize = 4;
const REFRESH_MS: u32 = 20;

type Findings = [Finding; PARTS.len()];

/// Tests the hardware, and then the buttons until A and B are down together.
pub async fn self_test(shell: &mut Shell<impl Hardware>) {
    let mut keys = KeyTest::new(shell.held(), shell.hardware.now_ms());
    // The screen is drawn and lit before each step, so that it shows how far a hang let it get.
    let mut findings = PARTS.map(|_| Finding::new(Verdict::Open, "..."));
    show(shell, &findings, &keys);
    shell.input_within(0).await;
    let (readings, battery) = (shell.hardware.examine(), shell.hardware.battery());
    findings[..CORES].clone_from_slice(&[
        checks::flash(readings.flash_works),
        checks::clock(readings.clock),
        checks::battery(readings.battery_millivolts, battery),
    ]);
    show(shell, &findings, &keys);
    findings[CORES] = checks::cores(&mut shell.hardware, readings.has_second_core);
    (0..BUTTONS).for_each(|part| report(part, &findings));

    let mut shown = None;
    while !(shell.held().contains(Button::A) && shell.held().contains(Button::B)) {
        keys.note(shell.held(), shell.hardware.now_ms());
        if shown.replace(keys.lights()) != Some(keys.lights()) {
            findings[BUTTONS] = keys.finding();
            report(BUTTONS, &findings);
            show(shell, &findings, &keys);
        }
        shell.input_within(REFRESH_MS).await;
    }
    shell.forget_presses();
}

fn show(shell: &mut Shell<impl Hardware>, findings: &Findings, keys: &KeyTest) {
    let (verdict, summary) = sum_up(findings);
    let lights = keys.lights();
    shell.paint_bare(Area::SCREEN, &|canvas| {
        card::draw(canvas, findings, lights, verdict, &summary)
    });
    shell.hardware.observe(&Status::new(Screen::Page, TITLE, &summary));
}

fn sum_up(findings: &Findings) -> (Verdict, Text) {
    let with = |verdict| PARTS.iter().zip(findings).filter(move |(_, one)| one.verdict == verdict);
    let failed = with(Verdict::Failed).fold(None, |list: Option<Text>, (part, _)| match list {
        Some(list) => Some(text!("{list}, {part}")),
        None => Some(text!("Failed: {part}")),
    });
    match (failed, with(Verdict::Open).next()) {
        (Some(list), _) => (Verdict::Failed, list),
        (None, Some(_)) => (Verdict::Open, text!("Nothing has failed so far")),
        (None, None) => (Verdict::Passed, text!("All passed")),
    }
}

fn report(part: usize, findings: &Findings) {
    let Finding { verdict, detail } = &findings[part];
    log!("self-test of {=str}: [{=str}] {=str}", PARTS[part], verdict.word(), &**detail);
}
