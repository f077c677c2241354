//! The land that each side has surrounded, once a game that counts it is over.

use pocketlud_engine::{Error, Piece, Placed};

use super::Play;
use crate::hardware::Hardware;
use crate::memory::take;

/// Stands for the pieces of both sides.
const MIXED: u8 = u8::MAX;

impl<H: Hardware> Play<'_, H> {
    #[inline(never)]
    pub(super) fn mark_territory(&mut self) {
        let Self { session, stage, scratch, .. } = self;
        if stage.guide.borders.is_empty() || session.engine.position().ending().is_none() {
            return;
        }
        let _then_no_land_is_shown = session.aside(|engine, _| {
            let pieces = engine.position().piece_numbers();
            // For each site, the piece that an empty path leads to.
            let reached: &mut [u8] =
                take(&mut &mut **scratch, pieces.len()).ok_or(Error::MemoryTooSmall)?;
            reached.copy_from_slice(pieces);
            let mut has_spread = true;
            while core::mem::take(&mut has_spread) {
                let steps = stage
                    .guide
                    .borders
                    .clone()
                    .flat_map(|[one, other]| [[one, other], [other, one]]);
                for [from, to] in steps.map(|step| step.map(usize::from)) {
                    if let (Some(&piece @ 1..), Some(0)) = (reached.get(from), pieces.get(to))
                        && ![piece, MIXED].contains(&reached[to])
                    {
                        (reached[to], has_spread) =
                            (if reached[to] == 0 { piece } else { MIXED }, true);
                    }
                }
            }
            for (site, &number) in
                reached.iter().enumerate().filter(|(_, number)| **number != MIXED)
            {
                if let piece @ Some(_) = Piece::new(number.into()) {
                    engine.set_contents(site, &[Placed { piece, count: 1, state: 0, value: 0 }])?;
                }
            }
            stage.show_territory(engine.position().words());
            Ok(())
        });
    }
}
