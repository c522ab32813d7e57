//! Who plays a seat.

/// The front end of a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// A person at a page. The seat is away while no [`Following`](crate::Following) shows it.
    Page,
    /// A person at the full-screen terminal.
    Terminal,
    /// A person who reads and types lines.
    Lines,
    /// Whatever is behind `--json`.
    Script,
    /// A bot, whose seat is labelled so.
    Bot,
}

impl Player {
    /// Whether somebody decides, after each game, if there is to be another.
    pub fn is_person(self) -> bool {
        matches!(self, Self::Page | Self::Terminal | Self::Lines)
    }

    /// Whether there is a board to come to, so that Curuk waits for `ready`.
    pub fn has_a_screen(self) -> bool {
        matches!(self, Self::Page | Self::Terminal)
    }
}
