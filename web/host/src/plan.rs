//! What the user asks for when they start a game.

use broadside_bots::Level;
use broadside_node::{Address, ErrorKind, NodeError};
use broadside_proto::{FleetName, v1::Settings};

use crate::{Destination, Role, names::bot_names, record::SavedMember};

/// A new game, or a new seat.
#[derive(Clone, Debug)]
pub enum Plan {
    Play {
        settings: Settings,
        bots: Vec<Level>,
    },
    OneScreen {
        settings: Settings,
        partner: FleetName,
    },
    Host {
        settings: Settings,
        bots: Vec<Level>,
    },
    Create {
        settings: Settings,
        coordinator: Address,
    },
    Join(Destination),
    /// Without a code, it passes over games of Battleship.
    JoinCuruk(Destination),
}

impl Plan {
    /// Who sits down with the owner. What is refused here leaves no half-made game behind.
    pub(crate) fn company(&self, owner: &FleetName) -> Result<Vec<SavedMember>, NodeError> {
        match self {
            Self::Play { settings, bots } | Self::Host { settings, bots } => {
                if bots.len() >= settings.players as usize {
                    let cause =
                        format!("a table of {} has no room for {} bots", settings.players, bots.len());
                    return Err(NodeError::new(ErrorKind::Invalid, cause));
                }
                let names = bot_names().into_iter().filter(|name| name != owner);
                Ok(names.zip(bots).map(|(name, &level)| SavedMember::new(name, Role::Bot(level))).collect())
            }
            Self::OneScreen { partner, .. } if partner == owner => {
                Err(NodeError::new(ErrorKind::NameTaken, "the two players need different names"))
            }
            Self::OneScreen { partner, .. } => Ok(vec![SavedMember::new(partner.clone(), Role::Partner)]),
            Self::Create { .. } | Self::Join(_) | Self::JoinCuruk(_) => Ok(Vec::new()),
        }
    }
}
