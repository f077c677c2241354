//! An image's code, for a person to read.

use std::fmt;

use pocketlud_engine::format::{Instruction, MoveRule, Orders, Section, register};

use super::image::Image;
use crate::print::orders;

/// The registers that the machine fills for each run.
const NAMES: [&str; 6] = ["mover", "from", "to", "bound0", "bound1", "bound2"];

impl fmt::Display for Image {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        use bytemuck::checked::pod_read_unaligned as read;
        let mut entries =
            vec![(self.header.start, "start".into()), (self.header.generate, "generate".into())];
        for (index, bytes) in
            self.section(Section::MoveRules).chunks(size_of::<MoveRule>()).enumerate()
        {
            let rule: MoveRule = read(bytes);
            entries.push((rule.play, format!("play {index} ({:?})", rule.kind)));
            entries.extend((rule.check != 0).then(|| (rule.check, format!("check {index}"))));
        }
        for (address, bytes) in (0..).zip(self.section(Section::Code).chunks(8)) {
            for (_, name) in entries.iter().filter(|(entry, _)| *entry == address) {
                writeln!(out, "{name}:")?;
            }
            let mut text = format!("{:?}", read::<Instruction>(bytes));
            for (place, value) in register::CONSTANTS.iter().enumerate() {
                text = text.replace(&format!("Register({place})"), &format!("#{value}"));
            }
            for (register, name) in [register::MOVER].iter().chain(&register::MOVE).zip(NAMES) {
                text = text.replace(&format!("{register:?}"), name);
            }
            for when in [Orders::LESS, Orders::EQUAL, Orders::GREATER]
                .into_iter()
                .flat_map(|when| [when, !when])
            {
                text = text.replace(&format!("{when:?}"), &orders(when));
            }
            let text = text.replace("Register(", "r").replace("SetSlot(", "s");
            writeln!(
                out,
                "{address:5} {}",
                text.replace("Target(", "@").replace(['{', '}', ')'], "")
            )?;
        }
        Ok(())
    }
}
