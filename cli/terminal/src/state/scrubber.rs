//! A place in a finished game.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scrubber {
    /// The rounds or moves that have been played.
    pub(crate) step: usize,
    pub(crate) last: usize,
    pub(crate) playing: bool,
}

impl Scrubber {
    pub(crate) fn at_end(last: usize) -> Self {
        Self { step: last, last, playing: false }
    }

    pub(crate) fn is_at_end(self) -> bool {
        self.step == self.last
    }

    pub(crate) fn go_to(&mut self, step: usize) {
        (self.step, self.playing) = (step.min(self.last), false);
    }

    pub(crate) fn go_by(&mut self, steps: isize) {
        self.go_to(self.step.saturating_add_signed(steps));
    }

    pub(crate) fn play_or_pause(&mut self) {
        if self.is_at_end() {
            self.step = 0;
        }
        self.playing = !self.playing && !self.is_at_end();
    }

    pub(crate) fn tick(&mut self) {
        if self.playing {
            self.step += 1;
            self.playing = !self.is_at_end();
        }
    }
}
