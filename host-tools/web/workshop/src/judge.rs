//! Evaluating and timing a description.

use std::cell::RefCell;

use js_sys::Function;
use pocketlud_analysis::{Effort, Evaluation};
use pocketlud_arena::Speed;
use pocketlud_arena::seed::Random;
use rand::SeedableRng;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::{Draft, Workshop};

thread_local! {
    /// An evaluation reports from any thread, and a function of JavaScript belongs to one.
    static ON_PROGRESS: RefCell<Option<Function>> = const { RefCell::new(None) };
}

#[wasm_bindgen]
impl Workshop {
    /// The report of `pocketlud evaluate --effort`, as HTML.
    ///
    /// `on_progress` is told each further share of the whole that is done.
    pub fn evaluate(
        &self,
        draft: Ts<Draft>,
        effort: f64,
        #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] on_progress: Function,
    ) -> Result<String, JsError> {
        let (entry, effort) =
            (self.build(&draft.to_rust()?)?, Effort { scale: effort, ..Effort::default() });
        ON_PROGRESS.set(Some(on_progress));
        let tell = |share: f64| {
            let call = |function: &Function| function.call1(&JsValue::NULL, &share.into());
            ON_PROGRESS.with_borrow(|function| drop(function.as_ref().map(call)));
        };
        let evaluation = Evaluation::of(&entry.info.title, entry.compiled.game(), &effort, &tell)?;
        Ok(evaluation.html(&entry.compiled))
    }

    /// What `pocketlud bench` prints.
    pub fn bench(&self, draft: Ts<Draft>, seconds: f64) -> Result<String, JsError> {
        let (entry, mut random) = (self.build(&draft.to_rust()?)?, Random::seed_from_u64(1));
        Ok(Speed::measure(entry.compiled.game(), seconds, &mut random)?.to_string())
    }
}
