//! From the IR to an image.

mod conditions;
mod emitter;
mod expressions;
mod image;
mod instructions;
mod layout;
mod listing;
mod peephole;
mod pool;
mod queue;
mod sets;
mod statements;

use pocketlud_engine::format::{self, Header, Instruction, Needs, Section};
use pocketlud_language::{Error, Result, Span};

use crate::equipment::Equipment;
use crate::ir::{Op, Program};
use emitter::Emitter;
pub(crate) use image::Image;
pub(crate) use layout::{Capacities, Plan, Planes};

/// Assembles `program` for positions laid out by `plan`. `span` is blamed if it is too large.
pub(crate) fn assemble(
    program: &Program,
    equipment: &Equipment,
    plan: &Plan,
    span: Span,
) -> Result<Image> {
    let too_large = |what: &str| Error::too_large(span, format!("the game needs more than {what}"));
    let mut emitter = Emitter::new(program, plan, equipment.sites);
    let start = emitter.entry(&program.start);
    let generate = emitter.entry(&program.generate);
    let entries: Vec<_> = (program.points.iter())
        .map(|point| {
            let check = (!point.check.is(1)).then(|| emitter.check(&point.check));
            (emitter.entry(&point.play), check)
        })
        .collect();
    let faces =
        equipment.dice.iter().flat_map(|die| [vec![die.faces.len() as i32], die.faces.clone()]);
    let dice_table = emitter.pool.numbers(&faces.flatten().collect::<Vec<_>>());
    let output = emitter.finish().map_err(too_large)?;

    let mut labels: Vec<&str> = Vec::new();
    let mut points = Vec::new();
    for (point, (play, check)) in program.points.iter().zip(entries) {
        let label = point.offer.label.as_deref().map_or(0, |label| {
            if !labels.contains(&label) {
                labels.push(label);
            }
            1 + labels.iter().take_while(|&&known| known != label).count()
        });
        points.push(format::Point {
            play: output.address(play),
            check: check.map_or(0, |check| output.address(check)),
            kind: point.offer.kind,
            label: label.try_into().map_err(|_| too_large("255 named choices"))?,
        });
    }

    let looks_ahead = program.has(|op| matches!(op, Op::CanMove | Op::Longest));
    let header = Header {
        players: equipment.players as u8,
        board_sites: equipment.board_sites() as u16,
        sites: equipment.sites as u16,
        dice: equipment.dice.len() as u8,
        dice_table,
        start: output.address(start),
        generate: output.address(generate),
        layout: plan.layout(program).ok_or_else(|| too_large("64 KB for a position"))?,
        needs: Needs {
            registers: output.registers,
            sets: output.sets,
            frames: if looks_ahead { Header::MAX_FRAMES } else { 1 },
            ..plan.capacities.needs
        },
        ..Header::default()
    };
    let mut image = Image::new(header, plan.pool());
    image.set(Section::Code, output.code.iter().copied().flat_map(Instruction::encode).collect());
    image.set(Section::Points, bytemuck::cast_slice(&points).to_vec());
    image.set(Section::Tables, bytemuck::cast_slice(&output.tables).to_vec());
    image.set(Section::Sets, bytemuck::cast_slice(&output.fixed_sets).to_vec());
    image.set(Section::Owners, equipment.pieces.iter().map(|piece| piece.owner as u8).collect());
    let lines = labels.iter().map(|label| label.replace(['\n', '\r'], " ") + "\n");
    image.set(Section::Labels, lines.collect::<String>().into_bytes());
    Ok(image)
}
