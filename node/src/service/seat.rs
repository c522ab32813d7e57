//! The calls that are about one game.

use broadside_core::{events, view::GameView};
use broadside_proto::v1::{self, player_command::Command, player_event::Event};
use broadside_rules::battleship::Action;
use parking_lot::{Mutex, MutexGuard};
use tonic::Status;

use super::{refusal, state};
use crate::{Events, Node};

#[derive(Debug)]
pub(super) struct ServedSeat {
    pub(super) node: Node,
    known: Mutex<Known>,
}

/// The events that have been read, folded. A call reads only what is new.
#[derive(Debug)]
struct Known {
    events: Events,
    view: GameView,
    rounds: Vec<v1::RoundResolved>,
}

impl ServedSeat {
    pub(super) fn new(node: Node) -> Self {
        let known = Known { events: node.events(), view: GameView::default(), rounds: Vec::new() };
        Self { node, known: known.into() }
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        let mut known = self.known.lock();
        while let Some(event) = known.events.try_next().and_then(|told| told.event) {
            known.view.fold(&event);
            events::revise(&mut known.rounds, &event);
            if let Event::RoundResolved(round) = event {
                known.rounds.push(round);
            }
        }
        known
    }

    pub(super) fn state(&self) -> v1::NodeState {
        let known = self.known();
        state::describe(&known.view, &known.rounds)
    }

    pub(super) async fn command(&self, command: Command) -> Result<Option<Event>, Status> {
        match self.node.command(command).await.and_then(|answer| answer.event) {
            // A member's node stops at the end.
            Some(Event::Refused(_)) if self.node.game_over().is_some() => {
                Err(refusal("gameOver", "the game is over"))
            }
            Some(Event::Refused(refused)) => Err(refusal(&refused.code, &refused.reason)),
            answer => Ok(answer),
        }
    }

    pub(super) async fn place(&self, mut fleet: v1::Fleet) -> Result<v1::Fleet, Status> {
        let confirmed = || state::fleet(&self.known().view);
        if fleet.ships.is_empty() && !confirmed().ships.is_empty() {
            return Ok(confirmed());
        }
        if fleet.ships.is_empty()
            && let Some(Event::Suggested(random)) = self.command(Command::Suggest(true)).await?
        {
            fleet = random;
        }
        self.command(Command::Place(fleet.clone())).await?;
        // On a full disk the node has yet to tell of it.
        Ok(Some(confirmed()).filter(|told| !told.ships.is_empty()).unwrap_or(fleet))
    }

    pub(super) async fn fire(&self, asked: v1::FireRequest) -> Result<v1::FireResponse, Status> {
        let (open, mut events) = {
            let known = self.known();
            (known.view.table.round, known.events.clone())
        };
        let (cell, mut round) = (action_text(&asked)?, if asked.round > 0 { asked.round } else { open });
        let command = if asked.round > 0 {
            Command::FireIn(v1::Fired { round, cell: cell.clone(), weapon: None })
        } else {
            Command::Fire(cell.clone())
        };
        let fired = self.command(command).await;
        while let Some(told) = events.try_next() {
            if let (Some(Event::Fired(taken)), 0) = (told.event, asked.round) {
                round = taken.round;
            }
        }
        let result = || self.known().rounds.iter().rfind(|landed| landed.round == round).cloned();
        // The game's last shots may be sent again too, when no node is left to judge that.
        let is_repeated =
            || asked.round > 0 && result().is_some_and(|landed| self.has_action(&landed, &cell));
        fired.or_else(|refused| if is_repeated() { Ok(None) } else { Err(refused) })?;
        while asked.wait && result().is_none() && self.known().view.over.is_none() {
            if events.next().await.is_none() {
                break;
            }
        }
        Ok(v1::FireResponse { round, result: result().filter(|_| asked.wait) })
    }

    /// The player did just this in that round.
    fn has_action(&self, landed: &v1::RoundResolved, text: &str) -> bool {
        let view = &self.known().view;
        let (viewpoint, Some(grid)) = (view.viewpoint(), view.grid()) else { return false };
        let done = viewpoint
            .sighting_from(landed, grid)
            .zip(viewpoint.seat)
            .map(|(seen, seat)| seen.salvo[seat.index()]);
        let turn = viewpoint.options.turn(landed.round, viewpoint.options.arsenal());
        Action::parse(text, grid, turn).is_ok_and(|action| Some(action) == done)
    }
}

/// As a player would type it.
fn action_text(asked: &v1::FireRequest) -> Result<String, Status> {
    let cells = asked.cells.join(" ");
    Ok(match events::weapon_from(asked.weapon()) {
        Some(weapon) if weapon.turns() => {
            format!("{weapon} {cells} {}", if asked.vertical { "v" } else { "h" })
        }
        Some(weapon) => format!("{weapon} {cells}"),
        None if asked.weapon == 0 => cells,
        None => return Err(refusal("badAim", "there is no such weapon")),
    })
}
