//! What the user asks for when they start a game.

use std::path::PathBuf;

use broadside_bots::Level;
use broadside_node::{Address, ErrorKind, FleetChoice, NodeError};
use broadside_proto::{FleetName, v1::Settings};

use crate::{
    destination::Destination,
    names::bot_names,
    saved_party::{SeatHolder, SeatRole},
};

/// A new game, or a new seat.
#[derive(Clone, Debug)]
pub enum GamePlan {
    /// Against bots, out of the network's reach.
    Play {
        /// The game.
        settings: Settings,
        /// The opponents.
        bots: Vec<Level>,
    },
    /// Two people at this computer.
    OneScreen {
        /// The game.
        settings: Settings,
        /// The other person.
        partner: FleetName,
    },
    /// A new game at somebody else's coordinator.
    Create {
        /// The game.
        settings: Settings,
        /// Where to create it.
        coordinator: Address,
    },
    /// A seat in a game of either kind.
    Join(Destination),
    /// A seat in a game of Curuk, and in no other.
    JoinCuruk(Destination),
}

/// How the user wants their own seat.
#[derive(Clone, Debug)]
pub struct OwnSeat {
    /// The user's name in the game.
    pub name: FleetName,
    /// Where the fleet comes from.
    pub fleet: FleetChoice,
    /// Labels the seat as a program's.
    pub bot: bool,
    /// One more place for the transcript.
    pub transcript: Option<PathBuf>,
    /// It holds for a partner at the same screen too.
    pub played_from: PlayedFrom,
}

/// The front end of a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayedFrom {
    /// The seat is away while no page shows it, and says when it is ready for Curuk.
    Page,
    /// The full-screen terminal, which says when it is ready for Curuk.
    Terminal,
    /// Lines of text or a bot, which are always ready.
    Program,
}

impl OwnSeat {
    /// A person at a page, who places the fleet by hand.
    pub fn on_a_page(name: FleetName) -> Self {
        Self { name, fleet: FleetChoice::Ask, bot: false, transcript: None, played_from: PlayedFrom::Page }
    }

    /// For a rematch. Everybody has just seen the fleet of a fleet file.
    pub(crate) fn again(&self) -> Self {
        let fleet = if self.fleet == FleetChoice::Random { FleetChoice::Random } else { FleetChoice::Ask };
        Self { fleet, transcript: None, ..self.clone() }
    }
}

/// Whether these settings make a game, with a seat for the user beside these bots.
pub(crate) fn check_table(settings: Settings, bots: &[Level]) -> Result<(), NodeError> {
    settings.check().map_err(|error| NodeError::new(ErrorKind::Invalid, error))?;
    if bots.len() >= settings.players as usize {
        let cause = format!("a table of {} has no room for {} bots", settings.players, bots.len());
        return Err(NodeError::new(ErrorKind::Invalid, cause));
    }
    Ok(())
}

impl GamePlan {
    /// Who sits down with the user. What is refused here leaves no half-made game behind.
    pub(crate) fn company(&self, user: &FleetName) -> Result<Vec<SeatHolder>, NodeError> {
        match self {
            Self::Play { settings, bots } => {
                check_table(*settings, bots)?;
                let names = bot_names(settings.game_kind()).into_iter().filter(|name| !name.looks_like(user));
                Ok(names
                    .zip(bots)
                    .map(|(name, &level)| SeatHolder::new(name, SeatRole::Bot(level)))
                    .collect())
            }
            Self::OneScreen { partner, .. } if partner.looks_like(user) => {
                Err(NodeError::new(ErrorKind::NameTaken, "the two players need different names"))
            }
            Self::OneScreen { partner, .. } => Ok(vec![SeatHolder::new(partner.clone(), SeatRole::Partner)]),
            Self::Create { .. } | Self::Join(_) | Self::JoinCuruk(_) => Ok(Vec::new()),
        }
    }
}
