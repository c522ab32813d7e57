//! What the screen adds to a game of Curuk: the presses towards a move, and the move that is shown.

use broadside_core::view::GameView;
use broadside_proto::v1::{self, Hand, Illegal, Target, player_event::Event};

use super::scrubber::Scrubber;

#[derive(Debug, Default)]
pub(crate) struct CurukScreen {
    pub(crate) settings: v1::CurukSettings,
    pub(super) has_said_ready: bool,
    /// The presses so far; the rest is unspecified.
    pub(crate) pressed: v1::CurukMove,
    /// Set once the game is over.
    pub(crate) scrubber: Option<Scrubber>,
}

impl CurukScreen {
    pub(crate) fn new(settings: v1::CurukSettings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// `known` has folded the event already.
    pub(crate) fn follow(&mut self, event: &Event, known: &GameView) {
        match event {
            Event::Hint(hint) if known.may_act() => self.pressed = hint.r#move.unwrap_or_default(),
            Event::MoveMade(_) => self.pressed = v1::CurukMove::default(),
            Event::GameOver(_) => {
                self.pressed = v1::CurukMove::default();
                self.scrubber = Some(Scrubber::at_end(known.curuk.moves.len()));
            }
            _ => {}
        }
    }

    /// How many moves the screen shows as made.
    pub(crate) fn step(&self, known: &GameView) -> usize {
        self.scrubber.map_or(known.curuk.moves.len(), |scrubber| scrubber.step)
    }

    /// The move that the presses make, once they make a whole one.
    pub(crate) fn preview<'a>(&self, known: &'a GameView) -> Option<&'a v1::Choice> {
        let mut choices = known.choices_after(self.pressed);
        choices.find(|choice| choice.r#move == Some(self.pressed) && choice.illegal() == Illegal::Unspecified)
    }

    /// A hand of four is reviving a fist.
    pub(crate) fn offers_give(&self, known: &GameView) -> bool {
        self.pressed.target() == Target::MyOther
            && known.choices_after(v1::CurukMove { give: 1, ..self.pressed }).next().is_some()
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
