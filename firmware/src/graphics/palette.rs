//! The colours of the interface. Those of boards and pieces come with each game.

use embedded_graphics::prelude::RgbColor;

use super::{Colour, canvas};

/// The colour that CSS would write as `#RRGGBB`.
pub const fn rgb(hex: u32) -> Colour {
    Colour::new((hex >> 19) as u8 & 31, (hex >> 10) as u8 & 63, (hex >> 3) as u8 & 31)
}

pub const BAR: Colour = rgb(0x10_14_1A);
pub const TABLE: Colour = rgb(0x21_2A_35);
pub const PANEL: Colour = rgb(0x18_1E_28);
pub const RAISED: Colour = rgb(0x3A_48_5A);
pub const PAPER: Colour = rgb(0xF8_F4_E8);
pub const MUTED: Colour = rgb(0x9C_AA_BA);
pub const WOOD: Colour = rgb(0xC8_A0_68);
pub const INK: Colour = rgb(0x10_10_14);
/// Where the buttons act.
pub const FOCUS: Colour = rgb(0xFF_CC_3A);
/// What is picked up.
pub const HELD: Colour = rgb(0xF8_70_10);
/// What may be chosen.
pub const LEGAL: Colour = rgb(0x28_D8_88);
/// What has just happened.
pub const TRAIL: Colour = rgb(0x38_98_FF);
/// What was lost.
pub const LOSS: Colour = rgb(0xF0_40_38);

/// Ink or paper, whichever shows better on `ground`.
pub fn against(ground: Colour) -> Colour {
    let light = 5 * u32::from(ground.r()) + 5 * u32::from(ground.g()) + u32::from(ground.b());
    if light > 190 { INK } else { PAPER }
}

/// `from`, moved `amount` 32nds of the way to `to`.
pub fn towards(from: Colour, to: Colour, amount: i32) -> Colour {
    canvas::mix(from, to, amount)
}
