//! Answers the referee, in time whatever becomes of the thinking.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::message::{Message, Start};
use crate::mind::{self, Answer, Job};
use crate::{Log, Options};

/// A match gives way to a new one after a silence of both its clocks and this.
const GRACE: Duration = Duration::from_secs(60);

/// The protocol has no way to resign. Most games have this move, and for an illegal one a referee
/// plays one at random.
const GUESS: &str = "noop";

pub struct Desk {
    options: Options,
    log: Log,
    current: Mutex<Option<Match>>,
}

struct Match {
    id: String,
    play_clock: Duration,
    longest_silence: Duration,
    last_heard: Instant,
    /// Dropping it dismisses the mind.
    jobs: Sender<Job>,
}

impl Desk {
    pub fn new(options: Options, log: Log) -> Self {
        Self { options, log, current: Mutex::default() }
    }

    /// The answer to a message whose clock began when it `arrived`, or what is wrong with it.
    pub fn answer(&self, text: &str, arrived: Instant) -> Result<String, String> {
        let status =
            |free| if self.current().as_ref().is_some_and(Match::is_live) { "busy" } else { free };
        Ok(match Message::read(text)? {
            Message::Info => {
                format!("((name {}) (status {}))", self.options.name, status("available"))
            }
            Message::Ping => status("available").into(),
            Message::Preview => status("ready").into(),
            Message::Start(start) => self.start(start, arrived)?.into(),
            Message::Play(id, joint) => self.play(&id, joint, arrived)?,
            Message::Stop(id, joint) => self.end(&id, Job::Stop(joint), "done").into(),
            Message::Abort(id) => self.end(&id, Job::Abort, "aborted").into(),
        })
    }

    fn current(&self) -> MutexGuard<'_, Option<Match>> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn deadline(&self, arrived: Instant, clock: Duration) -> Instant {
        arrived + clock - self.options.margin.min(clock / 2)
    }

    fn start(&self, start: Start, arrived: Instant) -> Result<&'static str, String> {
        let Start { id, role, start_clock, play_clock, .. } = &start;
        let mut current = self.current();
        if let Some(other) = current.as_ref().filter(|other| other.is_live() && other.id != *id) {
            self.log.note(format_args!("{id}: declined, since {} is under way", other.id));
            return Ok("busy");
        }
        self.log
            .note(format_args!("{id}: playing {role}, with {start_clock:?} and {play_clock:?}"));
        let (id, play_clock, deadline) =
            (id.clone(), *play_clock, self.deadline(arrived, *start_clock));
        let longest_silence = *start_clock + play_clock + GRACE;
        let (ready, is_ready) = mpsc::channel();
        let jobs = mind::spawn(start, (deadline, ready), self.options.clone(), self.log.clone())
            .map_err(|error| format!("the match cannot be started: {error}"))?;
        *current = Some(Match { id, play_clock, longest_silence, last_heard: arrived, jobs });
        drop(current);
        last_before(deadline, &is_ready);
        Ok("ready")
    }

    fn play(&self, id: &str, joint: Vec<String>, arrived: Instant) -> Answer {
        let (answers, heard) = mpsc::channel();
        let deadline = {
            let mut current = self.current();
            let Some(own) = current.as_mut().filter(|own| own.id == id) else {
                self.log.note(format_args!("{id}: asked for a move, but there is no such match"));
                return Ok("busy".into());
            };
            own.last_heard = arrived;
            let deadline = self.deadline(arrived, own.play_clock);
            // A mind that has given up has said why.
            let _ = own.jobs.send(Job::Play { joint, deadline, answers });
            deadline
        };
        last_before(deadline, &heard).unwrap_or_else(|| {
            self.log.note(format_args!("{id}: no legal move is known, so the answer is {GUESS}"));
            Ok(GUESS.into())
        })
    }

    fn end(&self, id: &str, job: Job, answer: &'static str) -> &'static str {
        let Some(own) = self.current().take_if(|own| own.id == id) else { return "busy" };
        let _ = own.jobs.send(job);
        answer
    }
}

impl Match {
    fn is_live(&self) -> bool {
        self.last_heard.elapsed() < self.longest_silence
    }
}

/// The last that is sent before the sender hangs up, or before `deadline`.
fn last_before<T>(deadline: Instant, receiver: &Receiver<T>) -> Option<T> {
    let next = || receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok();
    std::iter::from_fn(next).last()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mind_that_is_still_thinking_is_not_waited_for() {
        let (thinking, heard) = mpsc::channel();
        assert_eq!(last_before(Instant::now(), &heard), None);
        ["any move", "a better one"].into_iter().for_each(|it| thinking.send(it).unwrap());
        assert_eq!(last_before(Instant::now(), &heard), Some("a better one"));
    }
}
