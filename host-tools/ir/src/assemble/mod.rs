//! From the IR to an image.

mod conditions;
mod emitter;
mod expressions;
mod image;
mod instructions;
mod layout;
mod limit;
mod listing;
mod peephole;
mod pool;
mod queue;
mod sets;
mod statements;

use pocketlud_engine::format::{self, Header, Instruction, Needs, Section};

use self::emitter::Emitter;
use self::layout::PositionLayout;
use crate::{Dimensions, Op, Program};

pub use image::Image;
pub use layout::Capacities;
pub use limit::Limit;

/// Assembles a program that [`finish`](crate::finish) has made ready, or says which limit it passes.
pub fn assemble(
    program: &Program,
    dimensions: &Dimensions,
    capacities: Capacities,
) -> Result<Image, Limit> {
    let layout = &PositionLayout::new(program, dimensions, capacities);
    let mut emitter = Emitter::new(program, layout, dimensions.sites);
    let in_play = program.rules.iter().any(|rule| program.tape_of(&rule.play).is_some());
    let tape = program.entries().find_map(|entry| program.tape_of(entry));
    let awaiting =
        |tape| Instruction::AwaitDraws { in_play, tape: layout.locate(tape).offset as u16 };
    let secrets = (dimensions.planes.secrets)
        .then(|| Instruction::Secrets { table: emitter.pool.numbers(&layout.secrets()) });
    let generate = emitter.entry(secrets.into_iter().chain(tape.map(awaiting)), &program.generate);
    let entries: Vec<_> = (program.rules.iter())
        .map(|rule| {
            let check = (!rule.check.is(1)).then(|| emitter.check(&rule.check));
            (emitter.entry(None, &rule.play), check)
        })
        .collect();
    // The start runs only once, so it is the last to be given registers for its constants.
    let start = emitter.entry(None, &program.start);
    let faces = dimensions.dice.iter().flat_map(|faces| [vec![faces.len() as i32], faces.clone()]);
    let dice_table = emitter.pool.numbers(&faces.flatten().collect::<Vec<_>>());
    let actions = layout.capacities.needs.actions.max(emitter.pool.actions_for_propnets());
    let output = emitter.finish()?;

    let mut labels: Vec<&str> = Vec::new();
    let mut rules = Vec::new();
    for (rule, (play, check)) in program.rules.iter().zip(entries) {
        let label = rule.info.label.as_deref().map_or(0, |label| {
            if !labels.contains(&label) {
                labels.push(label);
            }
            1 + labels.iter().take_while(|&&known| known != label).count()
        });
        rules.push(format::MoveRule {
            play: output.address(play),
            check: check.map_or(0, |check| output.address(check)),
            kind: rule.info.kind,
            label: label.try_into().map_err(|_| Limit::LABELS)?,
        });
    }

    let looks_ahead = program
        .has(|op| matches!(op, Op::CanMove | Op::LongestTurn | Op::Foresee | Op::Longest(_)));
    let header = Header {
        players: dimensions.players as u8,
        board_sites: dimensions.board_sites as u16,
        sites: dimensions.sites as u16,
        dice: dimensions.dice.len() as u8,
        dice_table,
        start: output.address(start),
        generate: output.address(generate),
        layout: layout.for_engine(program).ok_or(Limit::POSITION)?,
        needs: Needs {
            registers: output.registers,
            sets: output.sets,
            actions,
            frames: if looks_ahead || tape.is_some() { Header::MAX_FRAMES } else { 1 },
            ..layout.capacities.needs
        },
        ..Header::default()
    };
    let mut image = Image::new(header, layout.pool());
    image.set(Section::Code, output.code.iter().copied().flat_map(Instruction::encode).collect());
    image.set(Section::MoveRules, bytemuck::cast_slice(&rules).to_vec());
    image.set(Section::Tables, bytemuck::cast_slice(&output.tables).to_vec());
    image.set(Section::Sets, bytemuck::cast_slice(&output.fixed_sets).to_vec());
    image.set(Section::Owners, dimensions.owners.iter().map(|&owner| owner as u8).collect());
    let lines = labels.iter().map(|label| label.replace(['\n', '\r'], " ") + "\n");
    image.set(Section::Labels, lines.collect::<String>().into_bytes());
    Ok(image)
}
