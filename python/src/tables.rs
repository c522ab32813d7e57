//! Many games of one kind, stepped together without the GIL. Arrays are by game, and then by agent.

use broadside_rules::battleship::{Fleet, Grid, MAX_SEATS, Rules};
use numpy::{
    PyArray1, PyArray2, PyArray3, PyArray5, PyArrayMethods, PyReadonlyArray3, PyUntypedArrayMethods,
};
use pyo3::{exceptions::PyRuntimeError, prelude::*};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{
    actions::Actions,
    refusal,
    table::{Role, Table},
    view::PLANES,
};

type Observed<'py> = (Bound<'py, PyArray5<u8>>, Bound<'py, PyArray3<i8>>);
type Stepped<'py> = (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray2<bool>>, Bound<'py, PyArray1<bool>>);

#[pyclass(module = "broadside._native")]
pub struct Tables {
    actions: Actions,
    roles: Vec<Role>,
    /// The games, and the agents of each.
    shape: [usize; 2],
    /// Each has its own generator, so that its deals do not depend on how the others go.
    tables: Vec<(Table, ChaCha8Rng)>,
}

#[pymethods]
impl Tables {
    #[new]
    fn new(
        games: usize,
        seats: Vec<Option<String>>,
        rules: &str,
        side: Option<u32>,
        shots: Option<u32>,
    ) -> PyResult<Self> {
        if !(2..=MAX_SEATS).contains(&seats.len()) {
            return Err(refusal(format!("a game has 2 to {MAX_SEATS} players")));
        }
        let called = Rules::called(rules);
        let usual = called
            .ok_or_else(|| refusal(format!("the rules are classic, party or storm, not {rules:?}")))?
            .usual();
        let options = shots.map_or(Ok(usual), |shots| usual.with_shots(shots)).map_err(refusal)?;
        let grid = side.map_or(Ok(options.usual_grid(seats.len() as u32)), Grid::new).map_err(refusal)?;
        let role = |seat: &Option<String>| match seat.as_deref() {
            None => Ok(Role::Agent),
            Some("idle") => Ok(Role::Idle),
            Some(name) => name
                .parse()
                .map(Role::Bot)
                .map_err(|_| refusal(format!("a bot is easy, medium, hard or idle, not {name:?}"))),
        };
        let roles = seats.iter().map(role).collect::<PyResult<Vec<_>>>()?;
        let agents = roles.iter().filter(|&&role| role == Role::Agent).count();
        if agents == 0 {
            return Err(refusal("bots have every seat: leave one for an agent"));
        }
        Ok(Self { actions: Actions { grid, options }, roles, shape: [games, agents], tables: Vec::new() })
    }

    #[getter]
    fn side(&self) -> usize {
        self.actions.side()
    }

    #[getter]
    fn numbers(&self) -> usize {
        self.actions.count()
    }

    #[getter]
    fn width(&self) -> usize {
        self.actions.width()
    }

    fn reset(&mut self, py: Python<'_>, seed: u64, fleets: Option<Vec<String>>) -> PyResult<()> {
        if fleets.as_ref().is_some_and(|fleets| fleets.len() != self.roles.len()) {
            return Err(refusal(format!("give a fleet for each of the {} seats", self.roles.len())));
        }
        let read = |text: &String| Fleet::from_file(text.as_bytes(), self.actions.grid).map_err(refusal);
        let fleets = fleets.iter().flatten().map(read).collect::<PyResult<Vec<_>>>()?;
        let deal = |game: usize| {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            rng.set_stream(game as u64);
            (Table::deal(self.actions, &self.roles, &fleets, &mut rng), rng)
        };
        self.tables = py.detach(|| (0..self.shape[0]).map(deal).collect());
        Ok(())
    }

    /// Gives the points, which agents have just played their last round, and which games have none left.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray3<'py, i64>,
        restart: bool,
    ) -> PyResult<Stepped<'py>> {
        if self.tables.is_empty() {
            return Err(PyRuntimeError::new_err("call reset() before step()"));
        }
        let ([games, agents], width) = (self.shape, actions.shape()[2]);
        if actions.shape()[..2] != self.shape || width == 0 {
            return Err(refusal(format!(
                "give actions for {games} games x {agents} agents, not {:?}",
                actions.shape()
            )));
        }
        // A copy, since another thread may write to the array once the GIL is free.
        let numbers = actions.to_vec()?;
        let (mut rewards, mut ended, mut over) = (Vec::new(), Vec::new(), Vec::new());
        py.detach(|| {
            numbers.chunks(width).try_for_each(|action| self.actions.check(action)).map_err(refusal)?;
            for ((table, rng), numbers) in self.tables.iter_mut().zip(numbers.chunks(agents * width)) {
                let first = ended.len();
                ended.extend(table.agents().map(|(seat, _)| table.game.may_fire(seat)));
                table.step(self.actions, numbers.chunks(width), &mut rewards);
                let mut is_over = true;
                for (ends, (seat, _)) in ended[first..].iter_mut().zip(table.agents()) {
                    let plays_on = table.is_playing(seat);
                    *ends &= !plays_on;
                    is_over &= !plays_on;
                }
                over.push(is_over);
                if is_over && restart {
                    *table = Table::deal(self.actions, &self.roles, &[], rng);
                }
            }
            PyResult::Ok(())
        })?;
        Ok((
            PyArray1::from_vec(py, rewards).reshape(self.shape)?,
            PyArray1::from_vec(py, ended).reshape(self.shape)?,
            PyArray1::from_vec(py, over),
        ))
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Observed<'py>> {
        let (games, agents, actions) = (self.tables.len(), self.shape[1], self.actions);
        let mut planes = Vec::with_capacity(games * agents * PLANES.len() * actions.cells());
        let mut masks = Vec::with_capacity(games * agents * actions.count());
        py.detach(|| {
            for (table, _) in &self.tables {
                for (seat, view) in table.agents() {
                    let turn = table.game.turn(seat);
                    view.write(turn, &mut planes);
                    actions.write_mask(table.is_playing(seat).then_some(turn), &mut masks);
                }
            }
        });
        Ok((
            PyArray1::from_vec(py, planes).reshape([
                games,
                agents,
                PLANES.len(),
                actions.side(),
                actions.side(),
            ])?,
            PyArray1::from_vec(py, masks).reshape([games, agents, actions.count()])?,
        ))
    }
}
