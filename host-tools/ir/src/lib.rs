//! The rule IR of pocketlud, with its verifier, printer, optimiser and assembler.
//!
//! This crate is internal to pocketlud, so its interface may change in any release. It knows no
//! description language and no geometry: a front end turns those into a [`Program`] and its
//! [`Dimensions`], and this crate turns those into an [`Image`] for the engine.
//!
//! | Step | Item | Does |
//! | --- | --- | --- |
//! | Building | [`Code`], [`Names`] | Writes code as if it were Rust, and folds constants on the way |
//! | Checking | [`verify()`] | Finds wrong types and unbound names; it runs after every pass in a debug build |
//! | Optimising | [`finish`] | Runs the passes that the assembler needs, and those that make code fast |
//! | Assembling | [`assemble()`] | Lays out a position, assigns registers, and pools the constant data |
//!
//! # Code
//!
//! Every node is a [`Code`], an [`Op`] with arguments, so a pass is a short walk. Control flow is
//! structured and functions do not recurse. Building a node folds it, which is how a front end
//! learns what is known at compile time. Code and programs print as nested lists.
//!
//! | Kind of value | In the running code | In the image | In the position |
//! | --- | --- | --- | --- |
//! | Number, or truth | [`Local`] | [`LookupTable`] | [`Array`] |
//! | List | [`Local`], for a constant one | [`Entry::List`] | [`StoredList`] |
//! | Set of sites | [`SetLocal`] | [`SiteSet`] | [`StoredSet`] |
//!
//! Sets and stored lists are never the value of a node. An [`Op`] names them by their own Rust
//! types, so they cannot be mistaken for a number. Whether a node gives a number, a constant list
//! or only an effect is its [`Type`], which the verifier checks.
//!
//! # Moves
//!
//! A front end writes moves as code that generates each [`PseudoMove`] with all that it does. In a
//! program each of those has become an [`Op::Emit`], which lists the move by its ends and up to
//! three more values, and a [`MoveRule`], which checks and plays it from those values.
//!
//! An action inside [`Op::Defer`] waits for the end of its [`Op::Batch`], so the effects of a move
//! can all be evaluated before any is done. [`Op::Fork`] runs code on a scratch position.
//!
//! # Example
//!
//! Two players take turns to fill a row of five sites.
//!
//! ```
//! use pocketlud_engine::format::Needs;
//! use pocketlud_engine::{Engine, Game, MoveKind};
//! use pocketlud_ir::*;
//!
//! let mut names = Names::default();
//! let site = names.bounded((0, 4));
//! let emit = Code::new(Op::Emit(RuleId(1)), [site.get(), site.get()]);
//! let is_empty = !StoredSet::Occupied.contains(site);
//! let generate = site.over_items(Entry::list(0..5).into(), when(is_empty, emit));
//!
//! let (to, mover) = (Code::leaf(Op::Bound(1, site.bounds)), Code::leaf(Op::Mover(2)));
//! let advance = Code::act(Action::Advance, []);
//! let place = sequence([Code::act(Action::Place, [to, mover, 1.into()]), advance.clone()]);
//! let rule = |kind: MoveKind, play| MoveRule { info: kind.into(), play, check: true.into() };
//! let rules = vec![rule(MoveKind::Pass, advance), rule(MoveKind::Place, place)];
//! let mut program = Program { start: nothing(), generate, rules, functions: [].into(), names };
//!
//! let dimensions = Dimensions::new(2, 5);
//! finish(&mut program, &dimensions, true);
//! // The loop has become one instruction on a whole set.
//! assert!(program.to_string().contains("(emit-set rule1 s2 in-place 0 0)"));
//!
//! let needs = Needs { moves: 8, saved: 1, ..Needs::default() };
//! let image = assemble(&program, &dimensions, Capacities { pool: 0, headroom: 0, needs })?;
//! let words = image.to_words();
//! let game = Game::open(bytemuck::cast_slice(&words)).unwrap();
//! let mut memory = vec![0; game.engine_words()];
//! let mut engine = Engine::new(game, &mut memory).unwrap();
//! engine.turn().unwrap();
//! assert_eq!(engine.moves().len(), 5);
//! # Ok::<(), Limit>(())
//! ```

mod assemble;
mod code;
mod dimensions;
mod optimise;
mod print;
mod types;
mod verify;

pub use assemble::{Capacities, Image, Limit, assemble};
pub use code::*;
pub use dimensions::{Dimensions, Planes, may_keep_kinds};
pub use optimise::{finish, shift_lines};
pub use types::Type;
pub use verify::{Fault, Problem, Stage, verify};
