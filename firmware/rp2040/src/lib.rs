//! The RP2040 handhelds. A board is a program that passes its [`Wiring`] to [`run`].

#![no_std]

pub use pocketlud_rp::*;
