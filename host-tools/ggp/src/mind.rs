//! All the work of one match, on a thread that nobody has to wait for.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use pocketlud_agents::{AgentKind, Budget, Profile, Settings};
use pocketlud_arena::{EngineMemory, Entrant, GrowingEngine, Pace, Player, guard};
use pocketlud_catalog::joint::{self, Choice};
use pocketlud_catalog::{Catalog, Source};
use pocketlud_compiler::{Compiled, Equipment};
use pocketlud_engine::{Seat, Turn};
use pocketlud_learning::{Learnt, learn_until};

use crate::message::{Spelling, Start};
use crate::{Log, Options};

/// As much as a main thread has, since compiling recurses.
const STACK_BYTES: usize = 8 << 20;

/// The searches for a move, each with its share of the time left. The move of the first stands if it
/// proves a win, or if the second is held up.
const IN_COMPANY: [(AgentKind, f64); 2] =
    [(AgentKind::AlphaBeta, 0.1), (AgentKind::Portfolio, 0.95)];
/// The portfolio is here the solver, which cares for no goal but the highest.
const ALONE: [(AgentKind, f64); 2] = [(AgentKind::Portfolio, 0.5), (AgentKind::Mast, 0.95)];

/// A move, or what is wrong with the referee's.
pub type Answer = Result<String, String>;

type Failure = Box<dyn std::error::Error>;

pub enum Job {
    /// To play `joint`, and send ever better moves until `deadline`.
    Play {
        joint: Vec<String>,
        deadline: Instant,
        answers: Sender<Answer>,
    },
    Stop(Vec<String>),
    Abort,
}

/// Begins a match. `ready` is the end of the start clock, and what to drop if that is not needed.
pub fn spawn(
    start: Start,
    ready: (Instant, Sender<()>),
    options: Options,
    log: Log,
) -> io::Result<Sender<Job>> {
    let (sender, jobs) = mpsc::channel();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let mind = Mind { start, options, log };
        let outcome = guard(|| mind.run(ready, &jobs)).unwrap_or_else(|panic| Err(panic.into()));
        if let Err(failure) = outcome {
            mind.note(format_args!(
                "cannot play this game, so the referee must move for us: {failure}"
            ));
        }
    })?;
    Ok(sender)
}

struct Mind {
    start: Start,
    options: Options,
    log: Log,
}

impl Mind {
    fn note(&self, line: impl std::fmt::Display) {
        self.log.note(format_args!("{}: {line}", self.start.id));
    }

    fn run(&self, ready: (Instant, Sender<()>), jobs: &Receiver<Job>) -> Result<(), Failure> {
        let (began, source) = (Instant::now(), Source::new("rules.kif", &self.start.rules));
        let compiled = Catalog::default().build(source, &Default::default())?.compiled;
        self.note(format_args!("compiled in {:.2?}", began.elapsed()));
        compiled
            .warnings()
            .iter()
            .for_each(|it| self.note(format_args!("warning: {}", it.summary())));
        let seat = self.seat(&compiled)?;
        let (is_dismissed, (lessons, learnt)) = (AtomicBool::new(false), mpsc::channel());
        thread::scope(|scope| {
            if self.options.learns {
                scope.spawn(|| self.study(&compiled, ready, &is_dismissed, &lessons));
            } else {
                drop(ready);
            }
            let first = jobs.recv().ok();
            is_dismissed.store(true, Ordering::Relaxed);
            let learnt = learnt.try_iter().last().unwrap_or_default();
            self.play(&compiled, &learnt, seat, first.into_iter().chain(jobs))
        })
    }

    fn seat(&self, compiled: &Compiled) -> Result<Seat, String> {
        let roles = compiled.equipment().vocabulary.iter().flat_map(|it| &it.roles);
        let own = compiled.game().seats().zip(roles).find(|(_, role)| **role == self.start.role);
        own.map(|(seat, _)| seat).ok_or_else(|| format!("it has no role `{}`", self.start.role))
    }

    fn study(
        &self,
        compiled: &Compiled,
        (deadline, _ready): (Instant, Sender<()>),
        is_dismissed: &AtomicBool,
        lessons: &Sender<Learnt>,
    ) {
        let is_wanted = || !is_dismissed.load(Ordering::Relaxed);
        let mut has_finished = false;
        let studied = guard(|| {
            learn_until(compiled, deadline, self.options.seed, &is_wanted, |lesson, known| {
                has_finished = true;
                let verdict = if known.is_some() { "kept" } else { "dropped" };
                let method = lesson.trials[lesson.best].method;
                self.note(format_args!("{verdict} the {method}, after scoring {}", lesson.score));
                known.map(|known| lessons.send(known.clone()));
            })
        });
        match studied {
            Ok(Ok(())) if has_finished => {}
            Ok(Ok(())) => self.note("the start clock was too short to learn"),
            Ok(Err(error)) => self.note(format_args!("cannot learn: {error}")),
            Err(panic) => self.note(format_args!("cannot learn: {panic}")),
        }
    }

    fn play(
        &self,
        compiled: &Compiled,
        learnt: &Learnt,
        seat: Seat,
        jobs: impl Iterator<Item = Job>,
    ) -> Result<(), Failure> {
        let (learnt, mut memory) = (learnt.to_bytes(), EngineMemory::default());
        let game = compiled.game().with_learnt(&learnt);
        let searches = if game.players() == 1 { ALONE } else { IN_COMPANY };
        let [(scout, scouting), (main, share)] =
            searches.map(|(kind, share)| (Settings::new(kind, &game), share));
        self.note(format_args!("searching with {}", main.kind));
        let sit = |settings| {
            let entrant = Entrant::new(settings, Profile::Host, pace(Duration::ZERO));
            entrant.on_threads(self.options.threads).seat(&game, self.options.seed)
        };
        let mut table = Table {
            engine: GrowingEngine::new(game, &mut memory)?,
            spare: EngineMemory::default(),
            equipment: compiled.equipment(),
            searches: [(sit(scout)?, scouting), (sit(main)?, share)],
            seat,
        };
        for job in jobs {
            match job {
                Job::Play { joint, deadline, answers } => match table.advance(joint) {
                    Ok(()) if table.is_over()? => _ = answers.send(Err("the game is over".into())),
                    Ok(()) => {
                        let searched = table.think(deadline, &self.start.spelling, &answers);
                        searched
                            .unwrap_or_else(|it| self.note(format_args!("a search failed: {it}")));
                    }
                    Err(refusal) => _ = answers.send(Err(refusal)),
                },
                Job::Stop(joint) if table.advance(joint.clone()).is_ok() && table.is_over()? => {
                    let goal = table.engine.position().score(seat);
                    self.note(format_args!("over, with a goal of {goal}"));
                }
                Job::Stop(_) | Job::Abort => self.note("stopped before its end"),
            }
        }
        Ok(())
    }
}

/// The game so far, and who searches it.
struct Table<'a> {
    engine: GrowingEngine<'a>,
    /// For the engine of a search, which makes up the choices of the seats before ours.
    spare: EngineMemory,
    equipment: &'a Equipment,
    /// Each with its share of the time left.
    searches: [(Box<dyn Player>, f64); 2],
    seat: Seat,
}

impl Table<'_> {
    fn is_over(&mut self) -> Result<bool, pocketlud_engine::Error> {
        Ok(self.engine.turn()? == Turn::Over)
    }

    /// Plays what the roles did, if they did anything. What is not legal changes nothing.
    fn advance(&mut self, moves: Vec<String>) -> Result<(), String> {
        if moves.is_empty() || self.is_over().map_err(|error| error.to_string())? {
            return Ok(());
        }
        let choices = Vec::from_iter(moves.into_iter().map(|key| Some(Choice::Key(key))));
        joint::play(&mut self.engine, self.equipment, &choices).map_err(|error| match error {
            joint::Error::Seats(roles) => {
                format!("the game has {roles} roles, and each needs a move")
            }
            joint::Error::Illegal(role) => format!("the move of role {role} is not legal"),
            other => other.to_string(),
        })
    }

    fn think(
        &mut self,
        deadline: Instant,
        spelling: &Spelling,
        answers: &Sender<Answer>,
    ) -> Result<(), Failure> {
        let offer = |key: &str| answers.send(Ok(spelling.restore(key))).is_ok();
        let legal = &joint::legal(&mut self.engine, self.equipment)?[self.seat.index()];
        if !legal.first().is_some_and(|key| offer(key)) || legal.len() == 1 {
            return Ok(());
        }
        let (game, room) = (*self.engine.game(), self.engine.room());
        let mut engine = GrowingEngine::vacant(game, room, &mut self.spare)?;
        engine.resume(self.engine.position().words(), self.engine.history())?;
        engine.retry(|engine| joint::turn_to(engine, self.seat))?;
        for (player, share) in &mut self.searches {
            engine.turn()?;
            let left = deadline.saturating_duration_since(Instant::now());
            player.instruct(pace(left.mul_f64(*share)), None);
            let action = player.choose(&mut engine)?;
            offer(&self.equipment.move_key(&game, action));
            // Only a proof is worth a whole win, unless it rests on a guess at the others' moves.
            if player.finding().value == Some(1.0) && !game.has_secrets() {
                break;
            }
        }
        Ok(())
    }
}

fn pace(time: Duration) -> Pace {
    Pace::EachMove(Budget::Millis(time.as_millis().try_into().unwrap_or(u32::MAX)))
}
