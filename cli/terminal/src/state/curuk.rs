//! A game of Curuk, and the presses that the player has made towards a move.

use broadside_proto::v1::{self, Hand, Illegal, Target, player_event::Event};

use super::scrubber::Scrubber;

#[derive(Debug, Default)]
pub(crate) struct CurukView {
    pub(crate) settings: v1::CurukSettings,
    pub(super) has_said_ready: bool,
    start: Option<v1::CurukPosition>,
    pub(crate) moves: Vec<v1::MoveMade>,
    /// The player's latest turn, which may be over.
    last_turn: Option<v1::TurnOpened>,
    /// As the table says.
    pub(super) may_move: bool,
    /// The presses so far; the rest is unspecified.
    pub(crate) pressed: v1::CurukMove,
    /// Set once the game is over.
    pub(crate) scrubber: Option<Scrubber>,
}

impl CurukView {
    pub(crate) fn new(settings: v1::CurukSettings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub(crate) fn fold(&mut self, event: &Event) {
        match event {
            Event::Rolled(rolled) => self.start.clone_from(&rolled.position),
            Event::TurnOpened(turn) => self.last_turn = Some(turn.clone()),
            Event::Hint(hint) if self.may_move => self.pressed = hint.r#move.unwrap_or_default(),
            Event::MoveMade(made) => {
                self.pressed = v1::CurukMove::default();
                self.moves.push(made.clone());
            }
            Event::GameOver(_) => {
                self.pressed = v1::CurukMove::default();
                self.scrubber = Some(Scrubber::at_end(self.moves.len()));
            }
            _ => {}
        }
    }

    /// Set while the player may move.
    pub(crate) fn turn(&self) -> Option<&v1::TurnOpened> {
        self.last_turn.as_ref().filter(|_| self.may_move)
    }

    pub(crate) fn allows_hints(&self) -> bool {
        self.last_turn.as_ref().is_some_and(|turn| turn.hint_allowed)
    }

    /// How many moves the screen shows as made.
    pub(crate) fn step(&self) -> usize {
        self.scrubber.map_or(self.moves.len(), |scrubber| scrubber.step)
    }

    pub(crate) fn position(&self) -> Option<&v1::CurukPosition> {
        self.moves[..self.step()].last().map_or(self.start.as_ref(), |made| made.position.as_ref())
    }

    /// The node's choices that begin with some presses.
    pub(crate) fn choices_after(&self, pressed: v1::CurukMove) -> impl Iterator<Item = &v1::Choice> {
        self.turn().into_iter().flat_map(|turn| &turn.choices).filter(move |choice| {
            let whole = choice.r#move.unwrap_or_default();
            whole.hand == pressed.hand
                && (pressed.target() == Target::Unspecified || whole.target == pressed.target)
                && (pressed.give == 0 || whole.give == pressed.give)
        })
    }

    /// Why no legal move begins with some presses.
    pub(crate) fn obstacle(&self, pressed: v1::CurukMove) -> Option<Illegal> {
        let reasons = || self.choices_after(pressed).map(v1::Choice::illegal);
        if reasons().any(|reason| reason == Illegal::Unspecified) { None } else { reasons().next() }
    }

    /// The move that the presses make, once they make a whole one.
    pub(crate) fn preview(&self) -> Option<&v1::Choice> {
        let mut choices = self.choices_after(self.pressed);
        choices.find(|choice| choice.r#move == Some(self.pressed) && choice.illegal() == Illegal::Unspecified)
    }

    /// A hand of four is reviving a fist.
    pub(crate) fn offers_give(&self) -> bool {
        self.pressed.target() == Target::MyOther
            && self.choices_after(v1::CurukMove { give: 1, ..self.pressed }).next().is_some()
    }

    pub(crate) fn with_hand(hand: Hand) -> v1::CurukMove {
        v1::CurukMove { hand: hand.into(), ..v1::CurukMove::default() }
    }

    pub(crate) fn with_target(&self, target: Target) -> v1::CurukMove {
        v1::CurukMove { hand: self.pressed.hand, target: target.into(), give: 0 }
    }

    /// Undoes the last press, and says whether there was one.
    pub(crate) fn take_back(&mut self) -> bool {
        let pressed = &mut self.pressed;
        std::mem::take(&mut pressed.give) != 0
            || std::mem::take(&mut pressed.target) != 0
            || std::mem::take(&mut pressed.hand) != 0
    }
}
