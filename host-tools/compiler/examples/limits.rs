//! Measures the compiler on growing boards and on descriptions past its limits, on Linux.
//!
//! Each case runs in a process of its own, so that its peak memory is its own.

#[allow(dead_code, reason = "the test also checks the reasons")]
#[path = "../tests/robustness/oversized.rs"]
mod oversized;

use std::error::Error;
use std::process::Command;
use std::{env, fs};

use pocketlud_compiler::{Settings, compile};
use pocketlud_language::{Library, Source};

fn main() -> Result<(), Box<dyn Error>> {
    let mut cases = Vec::new();
    for side in [8, 26, 36] {
        let step = "(move Step (to if:(is Empty (to))))";
        let text = oversized::game(&format!("(square {side})"), step, "(forEach Piece)");
        cases.push((format!("Steps and lines on {} cells", side * side), text));
    }
    cases.extend(oversized::cases().into_iter().map(|case| (case.name.to_owned(), case.text)));
    if let Some(index) = env::args().nth(1) {
        let (name, text) = cases.get(index.parse::<usize>()?).ok_or("there is no such case")?;
        return measure(name, text);
    }
    println!("| Description | Outcome | CPU time | Peak memory |\n| --- | --- | --: | --: |");
    for index in 0..cases.len() {
        Command::new(env::current_exe()?).arg(index.to_string()).status()?;
    }
    Ok(())
}

fn measure(name: &str, text: &str) -> Result<(), Box<dyn Error>> {
    let before = cpu_milliseconds()?;
    let outcome =
        compile(&Source::new("large.lud", text), &Library::default(), &Settings::default());
    let time = cpu_milliseconds()? - before;
    let outcome =
        outcome.map_or("refused".into(), |game| format!("{} KB", game.image().len() / 1024));
    println!("| {name} | {outcome} | {time} ms | {} MB |", peak_megabytes()?);
    Ok(())
}

fn cpu_milliseconds() -> Result<u64, Box<dyn Error>> {
    Ok(first_number(&fs::read_to_string("/proc/self/schedstat")?)? / 1_000_000)
}

fn peak_megabytes() -> Result<u64, Box<dyn Error>> {
    let status = fs::read_to_string("/proc/self/status")?;
    Ok(first_number(status.split_once("VmHWM:").unwrap_or_default().1)? / 1024)
}

fn first_number(text: &str) -> Result<u64, Box<dyn Error>> {
    Ok(text.split_whitespace().next().unwrap_or_default().parse()?)
}
