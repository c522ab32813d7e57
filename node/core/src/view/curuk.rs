//! A game of Curuk as one player knows it.

use broadside_proto::v1::{self, Illegal, Target, player_event::Event};

use super::GameView;

/// The positions so far.
#[derive(Debug, Default)]
pub struct CurukView {
    /// Of both players, in order.
    pub moves: Vec<v1::MoveMade>,
    start: Option<v1::CurukPosition>,
    /// The player's latest turn, which may be over.
    last_turn: Option<v1::TurnOpened>,
}

impl CurukView {
    pub(super) fn fold(&mut self, event: &Event) {
        match event {
            Event::Rolled(rolled) => self.start.clone_from(&rolled.position),
            Event::TurnOpened(turn) => self.last_turn = Some(turn.clone()),
            Event::MoveMade(made) => self.moves.push(made.clone()),
            _ => {}
        }
    }

    /// The position after so many moves, or after all if there are fewer. `None` before the roll.
    pub fn position_after(&self, moves: usize) -> Option<&v1::CurukPosition> {
        self.moves.iter().take(moves).next_back().map_or(self.start.as_ref(), |made| made.position.as_ref())
    }

    /// The node answers `hint`.
    pub fn allows_hints(&self) -> bool {
        self.last_turn.as_ref().is_some_and(|turn| turn.hint_allowed)
    }
}

impl GameView {
    /// In Curuk, while the player may move.
    pub fn turn(&self) -> Option<&v1::TurnOpened> {
        self.curuk.last_turn.as_ref().filter(|_| self.may_act())
    }

    /// The choices of this turn that begin with some presses.
    pub fn choices_after(&self, pressed: v1::CurukMove) -> impl Iterator<Item = &v1::Choice> {
        self.turn().into_iter().flat_map(|turn| &turn.choices).filter(move |choice| {
            let whole = choice.r#move.unwrap_or_default();
            whole.hand == pressed.hand
                && (pressed.target() == Target::Unspecified || whole.target == pressed.target)
                && (pressed.give == 0 || whole.give == pressed.give)
        })
    }

    /// Why no legal move begins with some presses.
    pub fn obstacle(&self, pressed: v1::CurukMove) -> Option<Illegal> {
        let reasons = || self.choices_after(pressed).map(v1::Choice::illegal);
        if reasons().any(|reason| reason == Illegal::Unspecified) { None } else { reasons().next() }
    }
}
