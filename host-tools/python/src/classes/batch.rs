//! `Batch`.

use std::num::NonZero;
use std::thread;

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

use super::{Game, State, game_error, positive};
use crate::play::{self, Error, Rules};

/// Waking a thread for fewer games costs more than it gives.
const GAMES_PER_THREAD: usize = 512;
/// Far more would exhaust the memory, which ends the interpreter.
const MAX_GAMES: usize = 1 << 20;

type Flags<'py> = Bound<'py, PyArray1<bool>>;

/// Many games that are stepped in one call, without the GIL.
#[pyclass(module = "pocketlud")]
pub struct Batch {
    #[pyo3(get)]
    game: Py<Game>,
    batch: play::Batch,
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (game, size, *, seed=0, threads=None))]
    fn new(game: Bound<'_, Game>, size: i64, seed: u64, threads: Option<i64>) -> PyResult<Self> {
        let size = positive("size", size)?;
        if size > MAX_GAMES {
            return Err(PyValueError::new_err(format!("a batch has at most {MAX_GAMES} games")));
        }
        let threads = match threads {
            Some(threads) => positive("threads", threads)?.min(size),
            None => {
                thread::available_parallelism().map_or(1, NonZero::get).min(size / GAMES_PER_THREAD)
            }
        };
        // Rayon's own pool would be left without its threads in a process that was forked.
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        let (pool, Game { rules, start, .. }) = (pool.transpose().map_err(game_error)?, game.get());
        let batch =
            game.py().detach(|| play::Batch::new(rules, start.clone(), size, seed, pool))?;
        Ok(Self { game: game.unbind(), batch })
    }

    #[pyo3(signature = (actions=None))]
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<(Bound<'py, PyArray2<f32>>, Flags<'py>, Flags<'py>)> {
        let (size, actions) = (self.batch.len(), actions.map(integers).transpose()?);
        if let Some(given) = actions.as_ref().map(Vec::len).filter(|&given| given != size) {
            return Err(PyValueError::new_err(format!("{given} actions for {size} games")));
        }
        let outcomes = self.detached(py, |batch, rules| batch.step(rules, actions.as_deref()))?;
        let rewards =
            outcomes.rewards.into_pyarray(py).reshape([size, self.rules().game().players()])?;
        Ok((rewards, outcomes.terminated.into_pyarray(py), outcomes.truncated.into_pyarray(py)))
    }

    fn players<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        Ok(self.detached(py, play::Batch::players)?.into_pyarray(py))
    }

    fn legal_masks<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let shape = [self.batch.len(), self.rules().actions.len()];
        self.detached(py, play::Batch::masks)?.into_pyarray(py).reshape(shape)
    }

    fn observations<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray4<f32>>> {
        let [planes, rows, columns] = self.rules().planes.shape();
        let shape = [self.batch.len(), planes, rows, columns];
        self.detached(py, play::Batch::observations)?.into_pyarray(py).reshape(shape)
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        Ok(self.detached(py, play::Batch::random_actions)?.into_pyarray(py))
    }

    fn __len__(&self) -> usize {
        self.batch.len()
    }

    fn __getitem__(&mut self, py: Python<'_>, index: isize) -> PyResult<State> {
        let size = self.batch.len();
        let place = if index < 0 { size.wrapping_add_signed(index) } else { index as usize };
        if place >= size {
            return Err(PyIndexError::new_err(format!("no game {index} in a batch of {size}")));
        }
        let state = self.batch.state(&self.game.get().rules, place)?;
        Ok(State { game: self.game.clone_ref(py), state })
    }
}

impl Batch {
    fn rules(&self) -> &Rules {
        &self.game.get().rules
    }

    fn detached<T: Send>(
        &mut self,
        py: Python<'_>,
        work: impl FnOnce(&mut play::Batch, &Rules) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let (batch, rules) = (&mut self.batch, &self.game.get().rules);
        Ok(py.detach(|| work(batch, rules))?)
    }
}

/// Takes any sequence of integers, and NumPy's usual one without a call for each.
fn integers(sequence: &Bound<'_, PyAny>) -> PyResult<Vec<i64>> {
    match sequence.extract::<PyReadonlyArray1<'_, i64>>() {
        Ok(array) => Ok(array.as_array().to_vec()),
        Err(_) => sequence.extract(),
    }
}
