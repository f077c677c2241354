//! Any text is compiled and played, or refused.

#![no_main]

#[allow(dead_code, reason = "each target uses its own part")]
#[path = "../../host-tools/compiler/tests/robustness/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    exercise::description(text);
});
