//! Follows a seat's JSON events, to give a policy the observations that it was trained on.

use broadside_bots::battleship::Seat;
use broadside_core::{
    events::{self, Viewpoint},
    grid_of, options_of,
};
use broadside_proto::v1::{NoticeKind, PlayerEvent, RoundResolved, player_event::Event};
use broadside_rules::battleship::{Action, Fleet, Turn};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;

use crate::{
    actions::Actions,
    refusal,
    view::{PLANES, View},
};

/// A room's events are no `PlayerEvent`s, and a later release may have further ones.
const READ: [&str; 7] =
    ["joined", "placed", "started", "roundOpened", "roundResolved", "fogLifted", "notice"];

type Observed<'py> = (Bound<'py, PyArray3<u8>>, Bound<'py, PyArray1<i8>>);

#[pyclass(module = "broadside._native")]
#[derive(Default)]
pub struct Follower {
    actions: Option<Actions>,
    name: String,
    names: Vec<String>,
    fleet: Option<Fleet>,
    rounds: Vec<RoundResolved>,
    forfeited: Vec<String>,
    /// With the number of rounds that it has taken in. News of the past drops it.
    view: Option<(View, usize)>,
    turn: Option<Turn>,
}

#[pymethods]
impl Follower {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Takes in a line, and gives the observation if it opens a round.
    fn tell<'py>(&mut self, py: Python<'py>, line: &str) -> PyResult<Option<Observed<'py>>> {
        if !line.split('"').nth(1).is_some_and(|key| READ.contains(&key)) {
            return Ok(None);
        }
        let told: PlayerEvent = serde_json::from_str(line).map_err(|error| {
            refusal(format!("cannot read an event: are the module and the command of one release? ({error})"))
        })?;
        let Some(event) = told.event else { return Ok(None) };
        if events::revise(&mut self.rounds, &event) {
            self.view = None;
        }
        match event {
            Event::Joined(joined) => {
                let game = joined.settings.and_then(|settings| settings.battleship());
                let game = game.ok_or_else(|| refusal("a policy plays only Battleship"))?;
                let actions = Some(Actions { grid: grid_of(game), options: options_of(game) });
                *self = Self { actions, name: joined.fleet, ..Self::default() };
            }
            Event::Placed(fleet) => {
                self.fleet = self.actions.and_then(|actions| events::fleet_from(&fleet, actions.grid).ok());
            }
            Event::Started(started) => self.names = started.fleets,
            Event::RoundResolved(resolved) => self.rounds.push(resolved),
            Event::Notice(notice) if notice.kind() == NoticeKind::Forfeited => {
                self.forfeited.push(notice.fleet);
            }
            Event::RoundOpened(opened) => {
                let turn = *self.turn.insert(events::turn_from(&opened));
                let (actions, view) =
                    self.catch_up().ok_or_else(|| refusal("these events are not one game from its start"))?;
                let (mut planes, mut mask) = (Vec::new(), Vec::new());
                view.write(turn, &mut planes);
                actions.write_mask(Some(turn), &mut mask);
                let planes =
                    PyArray1::from_vec(py, planes).reshape([PLANES.len(), actions.side(), actions.side()])?;
                return Ok(Some((planes, PyArray1::from_vec(py, mask))));
            }
            _ => {}
        }
        Ok(None)
    }

    /// The line that plays these numbers in the open round.
    fn command(&self, numbers: Vec<i64>) -> PyResult<String> {
        let (actions, turn) = self.actions.zip(self.turn).ok_or_else(|| refusal("no round is open"))?;
        actions.check(&numbers).map_err(refusal)?;
        Ok(match actions.read(&numbers, turn) {
            Action::Volley(volley) => format!("fire {volley}"),
            Action::Weapon(aimed) => aimed.to_string(),
        })
    }
}

impl Follower {
    fn catch_up(&mut self) -> Option<(Actions, &View)> {
        let (actions, fleet) = (self.actions?, self.fleet?);
        let viewpoint = Viewpoint { names: &self.names, seat: None, options: actions.options };
        let seat =
            Seat { grid: actions.grid, players: self.names.len(), index: viewpoint.seat_of(&self.name)? };
        let (view, taken) = self.view.get_or_insert_with(|| (View::new(seat, &fleet), 0));
        for resolved in &self.rounds[*taken..] {
            view.observe(&viewpoint.sighting_from(resolved, actions.grid)?);
        }
        *taken = self.rounds.len();
        for fleet in &self.forfeited {
            view.observe_forfeit(viewpoint.seat_of(fleet)?);
        }
        Some((actions, view))
    }
}
