//! `State`.

use numpy::{IntoPyArray, PyArray1, PyArray3, PyArrayMethods};
use pocketlud_arena::Snapshot;
use pocketlud_engine::{Position, Seat};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::{Game, game_error};
use crate::play::{self, Due, Progress, Rules};

/// A site, and the name, count and state of what is on it.
type Heap = (usize, Option<String>, u16, u8);
/// A snapshot, and the progress of play.
type Parts = (Vec<u32>, Vec<u32>, usize, usize, Vec<u8>);

/// One game in play. `Game.new_state` makes it.
#[pyclass(module = "pocketlud")]
pub struct State {
    #[pyo3(get)]
    pub game: Py<Game>,
    pub state: play::State,
}

#[pymethods]
impl State {
    #[getter]
    fn player(&self) -> Option<usize> {
        if let Due::Choice(player) = self.state.due { Some(player) } else { None }
    }

    #[getter]
    fn is_chance(&self) -> bool {
        self.state.outcomes().is_some()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.state.is_over()
    }

    #[getter]
    fn is_truncated(&self) -> bool {
        self.state.due == Due::Stopped
    }

    #[getter]
    fn plies(&self) -> usize {
        self.state.progress.plies
    }

    #[getter]
    fn seats(&self) -> Vec<usize> {
        self.by_player(|_, seat| seat.index())
    }

    #[getter]
    fn scores(&self) -> Vec<i32> {
        self.by_player(|position, seat| position.match_score(seat).unwrap_or(position.score(seat)))
    }

    #[getter]
    fn dice(&self) -> Vec<i16> {
        self.state.read(self.rules(), |_, position| position.unused_dice().collect())
    }

    #[getter]
    fn returns(&self) -> Vec<f64> {
        self.state.returns(self.rules())
    }

    fn legal_actions(&self) -> Vec<u32> {
        let mut actions = match self.state.outcomes() {
            Some(outcomes) => (0..outcomes as u32).collect(),
            None => self.state.listing.actions.clone(),
        };
        actions.sort_unstable();
        actions
    }

    fn legal_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let mut mask = vec![false; self.rules().actions.len()];
        self.state.listing.actions.iter().for_each(|&action| mask[action as usize] = true);
        mask.into_pyarray(py)
    }

    fn step(&mut self, action: i64) -> PyResult<()> {
        let (index, Self { game, state }) = (self.state.find(action)?, self);
        Ok(game.get().rules.on_bench(state.room, |bench| state.step(bench, index))?)
    }

    fn clone(&self, py: Python<'_>) -> Self {
        Self { game: self.game.clone_ref(py), state: self.state.clone() }
    }

    fn action_name(&self, action: i64) -> PyResult<String> {
        Ok(self.state.action_name(self.rules(), self.state.find(action)?))
    }

    #[pyo3(signature = (player=None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        player: Option<i64>,
    ) -> PyResult<Bound<'py, PyArray3<f32>>> {
        let nobody = || PyValueError::new_err("nobody is to move, so name the player who observes");
        let player = self.checked(player)?.or(self.player()).ok_or_else(nobody)?;
        let mut planes = vec![0.0; self.rules().planes.len()];
        self.state.observe(self.rules(), player, &mut planes);
        planes.into_pyarray(py).reshape(self.rules().planes.shape())
    }

    #[pyo3(signature = (player=None))]
    fn pieces(&self, player: Option<i64>) -> PyResult<Vec<Heap>> {
        let rules = self.rules();
        self.look(player, |_, position| {
            let heaps = rules.equipment().cells(position).map(|(site, placed)| {
                let name = placed.piece.and_then(|piece| rules.piece_name(piece));
                (site, name, placed.count, placed.state)
            });
            heaps.collect()
        })
    }

    fn facts(&self) -> Vec<&str> {
        let rules = self.rules();
        let name = |fact: usize| rules.facts()[fact].as_str();
        self.state.read(rules, |_, position| rules.true_facts(position).map(name).collect())
    }

    #[pyo3(signature = (player=None))]
    fn picture<'py>(
        &self,
        py: Python<'py>,
        player: Option<i64>,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let pixels = self.look(player, |game, view| Rules::picture(game, view.words()))?;
        let pixels = pixels.ok_or_else(|| game_error("this game has no board to draw"))?;
        pixels.into_pyarray(py).reshape(Rules::PICTURE)
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.clone(py)
    }

    fn __deepcopy__(&self, memo: &Bound<'_, PyAny>) -> Self {
        self.clone(memo.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let play::State { snapshot, progress, .. } = self.state.clone();
        let Progress { plies, page, faces } = progress;
        let parts: Parts = (snapshot.words, snapshot.history, plies, page, faces);
        Ok((self.game.bind(py).getattr("new_state")?, (), parts))
    }

    fn __setstate__(&mut self, parts: Parts) -> PyResult<()> {
        let (words, history, plies, page, faces) = parts;
        let (snapshot, progress) = (Snapshot { words, history }, Progress { plies, page, faces });
        self.state = play::State::restore(self.rules(), snapshot, progress)?;
        Ok(())
    }

    fn __repr__(&self) -> String {
        let due = match self.state.due {
            Due::Choice(player) => format!("player {player} to move"),
            _ if self.is_over() => format!("over with {:?}", self.returns()),
            _ => "chance is due".into(),
        };
        format!("<pocketlud.State of {} at ply {}, {due}>", self.rules().entry().name, self.plies())
    }
}

impl State {
    pub fn rules(&self) -> &Rules {
        &self.game.get().rules
    }

    fn checked(&self, player: Option<i64>) -> PyResult<Option<usize>> {
        let last = self.rules().game().players() as i64 - 1;
        match player {
            Some(player) if !(0..=last).contains(&player) => {
                Err(PyValueError::new_err(format!("the players are 0 to {last}, not {player}")))
            }
            _ => Ok(player.map(|player| player as usize)),
        }
    }

    /// Reads what `player` sees, or without one the whole position.
    fn look<T>(
        &self,
        player: Option<i64>,
        read: impl FnOnce(&pocketlud_engine::Game<'_>, Position<'_>) -> T,
    ) -> PyResult<T> {
        Ok(match self.checked(player)? {
            Some(player) => self.state.view(self.rules(), player, |game, view, _| read(game, view)),
            None => self.state.read(self.rules(), read),
        })
    }

    fn by_player<T>(&self, of_seat: impl Fn(Position<'_>, Seat) -> T) -> Vec<T> {
        self.state.read(self.rules(), |game, position| {
            let mut seats = Vec::from_iter(game.seats());
            seats.sort_by_key(|&seat| position.agent(seat));
            seats.into_iter().map(|seat| of_seat(position, seat)).collect()
        })
    }
}
