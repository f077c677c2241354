//! `Game`, and loading one.

use std::ffi::CString;

use pocketlud_catalog::{Catalog, Variant};
use pocketlud_engine::Concept;
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use super::{State, game_error, positive};
use crate::play::{self, Rules};

/// The game, its options, its ruleset, the user's Ludii and the limit of plies.
type Request = (String, Vec<String>, Option<String>, Option<String>, Option<i64>);

/// The rules of one game. `pocketlud.load` makes it.
#[pyclass(frozen, module = "pocketlud")]
pub struct Game {
    pub rules: Rules,
    pub start: play::State,
    request: Request,
    /// Tells games whose states cannot be exchanged.
    pub checksum: u32,
}

/// The names of the bundled games.
#[pyfunction]
pub fn games() -> Vec<&'static str> {
    Catalog::bundled().collect()
}

#[pyfunction]
pub fn compile(py: Python<'_>, request: Request) -> PyResult<Game> {
    let (name, options, ruleset, ludii, max_plies) = request.clone();
    let max_plies = max_plies.map(|plies| positive("max_plies", plies)).transpose()?;
    let game = py.detach(|| {
        let catalog = ludii.map_or_else(|| Ok(Catalog::default()), Catalog::with_ludii);
        let entry = catalog.and_then(|it| it.load(&name, &Variant { options, ruleset }));
        let rules = Rules::new(entry.map_err(refusal)?, max_plies)?;
        let checksum = pocketlud_engine::format::checksum(rules.entry().compiled.image());
        PyResult::Ok(Game { start: play::State::start(&rules)?, checksum, rules, request })
    })?;
    for warning in game.rules.entry().compiled.warnings() {
        let message = CString::new(warning.to_string().replace('\0', " "))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 3)?;
    }
    Ok(game)
}

/// The catalog's advice is for the command line.
fn refusal(error: pocketlud_catalog::Error) -> PyErr {
    let message = error.to_string().replace("`pocketlud games`", "`pocketlud.games()`");
    game_error(message.replace("pass --ludii", "pass `ludii`"))
}

#[pymethods]
impl Game {
    #[getter]
    fn name(&self) -> &str {
        &self.rules.entry().name
    }

    #[getter]
    fn num_players(&self) -> usize {
        self.rules.game().players()
    }

    #[getter]
    fn num_actions(&self) -> usize {
        self.rules.actions.len()
    }

    #[getter]
    fn max_outcomes(&self) -> usize {
        play::max_outcomes(self.rules.game())
    }

    #[getter]
    fn max_plies(&self) -> usize {
        self.rules.max_plies
    }

    #[getter]
    fn has_secrets(&self) -> bool {
        self.rules.game().has_secrets()
    }

    #[getter]
    fn is_simultaneous(&self) -> bool {
        self.rules.game().concepts().contains(Concept::Simultaneous)
    }

    #[getter]
    fn is_zero_sum(&self) -> bool {
        self.rules.is_zero_sum
    }

    #[getter]
    fn observation_shape(&self) -> (usize, usize, usize) {
        self.rules.planes.shape().into()
    }

    #[getter]
    fn planes(&self) -> Vec<String> {
        self.rules.planes.names.clone()
    }

    #[getter]
    fn cells(&self) -> Vec<Option<(usize, usize)>> {
        self.rules.planes.cells.clone()
    }

    #[getter]
    fn facts(&self) -> &[String] {
        self.rules.facts()
    }

    fn new_state(game: Py<Self>) -> State {
        State { state: game.get().start.clone(), game }
    }

    #[getter]
    fn _checksum(&self) -> u32 {
        self.checksum
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let reload = py.import("pocketlud._loading")?.getattr("reload")?;
        let (name, options, ruleset, ludii, max_plies) = self.request.clone();
        let options = pyo3::types::PyTuple::new(py, options)?;
        Ok((reload, ((name, options, ruleset, ludii, max_plies), self.checksum)))
    }

    fn __repr__(&self) -> String {
        format!("<pocketlud.Game {}>", self.name())
    }
}
