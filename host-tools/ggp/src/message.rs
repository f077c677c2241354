//! What a referee says.

use std::collections::HashMap;
use std::time::Duration;

use pocketlud_catalog::Source;
use pocketlud_gdl::kif::{self, Expression};

const MAX_CLOCK_SECONDS: f64 = 1e7;

const FORMS: [&str; 7] = [
    "(info)",
    "(ping)",
    "(preview (RULES) CLOCK)",
    "(start ID ROLE (RULES) STARTCLOCK PLAYCLOCK)",
    "(play ID MOVES)",
    "(stop ID MOVES)",
    "(abort ID)",
];

/// A message. Its words are in lower case.
pub enum Message {
    Info,
    Ping,
    Preview,
    Start(Start),
    /// The match, and what each role did. Before the first move, that is nothing.
    Play(String, Vec<String>),
    Stop(String, Vec<String>),
    Abort(String),
}

pub struct Start {
    pub id: String,
    pub role: String,
    /// A sentence on each line.
    pub rules: String,
    pub spelling: Spelling,
    pub start_clock: Duration,
    pub play_clock: Duration,
}

impl Message {
    pub fn read(text: &str) -> Result<Self, String> {
        let expressions = kif::read(text)
            .map_err(|error| Source::new("message", text).report(error).summary())?;
        let unknown = || format!("a message is one of {}", FORMS.join(", "));
        let [message] = &expressions[..] else { return Err(unknown()) };
        let (head, arguments) = message.items().split_first().ok_or_else(unknown)?;
        Ok(match (head.word().unwrap_or_default(), arguments) {
            ("info", []) => Self::Info,
            ("ping", []) => Self::Ping,
            ("preview", [_, _]) => Self::Preview,
            // The protocol leaves room for more arguments.
            ("start", [id, role, rules, start_clock, play_clock, ..]) => Self::Start(Start {
                id: id.to_string(),
                role: role.to_string(),
                rules: texts(rules).join("\n"),
                spelling: Spelling::of(text, rules),
                start_clock: clock(start_clock)?,
                play_clock: clock(play_clock)?,
            }),
            ("play", [id, moves]) => Self::Play(id.to_string(), joint(moves)?),
            ("stop", [id, moves]) => Self::Stop(id.to_string(), joint(moves)?),
            ("abort", [id]) => Self::Abort(id.to_string()),
            _ => return Err(unknown()),
        })
    }
}

fn texts(list: &Expression) -> Vec<String> {
    list.items().iter().map(Expression::to_string).collect()
}

fn joint(moves: &Expression) -> Result<Vec<String>, String> {
    match moves.word() {
        None | Some("nil") => Ok(texts(moves)),
        Some(_) => Err("the moves are `nil`, or a list with one for each role".into()),
    }
}

fn clock(seconds: &Expression) -> Result<Duration, String> {
    let seconds = seconds.word().and_then(|word| word.parse().ok());
    let seconds = seconds.filter(|seconds| (0.0..=MAX_CLOCK_SECONDS).contains(seconds));
    let refusal = || format!("a clock is a number of seconds from 0 to {MAX_CLOCK_SECONDS}");
    seconds.map(Duration::from_secs_f64).ok_or_else(refusal)
}

/// How the referee first wrote each word of the rules. GDL ignores case, but GGP Base does not.
pub struct Spelling(HashMap<String, String>);

impl Spelling {
    fn of(text: &str, rules: &Expression) -> Self {
        let (mut words, mut waiting) = (HashMap::new(), vec![rules]);
        while let Some(expression) = waiting.pop() {
            if let Some(word) = expression.word() {
                words
                    .entry(word.to_owned())
                    .or_insert_with(|| text[expression.span.bytes()].into());
            }
            waiting.extend(expression.items().iter().rev());
        }
        Self(words)
    }

    /// A term that is in lower case, as the referee would write it.
    pub fn restore(&self, term: &str) -> String {
        const MARKS: [char; 3] = ['(', ')', ' '];
        let parts = term.split_inclusive(MARKS).flat_map(|part| {
            let (word, mark) = part.split_at(part.trim_end_matches(MARKS).len());
            [self.0.get(word).map_or(word, String::as_str), mark]
        });
        parts.collect()
    }
}
