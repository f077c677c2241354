//! A player for the match protocol of General Game Playing.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! | Module | Runs on | Does |
//! | --- | --- | --- |
//! | `http` | A thread for each connection | Reads one request, within limits of size and time |
//! | `message` | The same | Reads the referee's message |
//! | `desk` | The same | Knows the match in hand, and answers by the clock with the best so far |
//! | `mind` | A thread for each match | Compiles, learns, follows the game and searches |
//!
//! A thread that owes an answer only ever waits, so no slow game can make it late. Nor does it
//! write the log, which could block.

mod desk;
mod http;
mod message;
mod mind;

use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use desk::Desk;

/// How to play.
#[derive(Clone, Debug)]
pub struct Options {
    /// The name that `(info)` gives.
    pub name: String,
    /// How long before the end of a clock to answer, but at most half of the clock.
    pub margin: Duration,
    /// Among how many threads a search is split.
    pub threads: u8,
    /// Whether to learn during the start clock.
    pub learns: bool,
    /// The seed of the studies and the searches.
    pub seed: u64,
}

/// Answers the requests that come to `listener` until the program ends. Gives the lines of the log.
pub fn serve(listener: TcpListener, options: Options) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    let desk = Desk::new(options, Log(sender.clone()));
    thread::spawn(move || {
        http::serve(&listener, &Log(sender), &|body, arrived| desk.answer(body, arrived));
    });
    lines
}

#[derive(Clone)]
struct Log(Sender<String>);

impl Log {
    fn note(&self, line: impl ToString) {
        // A log that nobody reads is no reason to stop.
        let _ = self.0.send(line.to_string());
    }
}
