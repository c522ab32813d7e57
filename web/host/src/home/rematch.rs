//! From a finished party to the next game.

use std::sync::Arc;

use broadside_node::{ErrorKind, NodeError, Seating};
use broadside_rooms::OpenGame;

use super::Home;
use crate::{
    local_seat::LocalSeat,
    party::Party,
    saved_party::{PartyMode, SeatHolder, SeatRole},
    token::PageToken,
};

/// How many cancelled or discarded rematches in a row are passed over.
const SPENT_CODES: usize = 100;

fn not_over() -> NodeError {
    NodeError::new(ErrorKind::Invalid, "the game is not over yet").with_code("notOver")
}

impl Home {
    /// The asking seat's token in the game after `last`. Every call gives the same game.
    pub async fn rematch(&self, last: &Party, asking: &LocalSeat) -> Result<PageToken, NodeError> {
        if last.mode() == PartyMode::Host {
            return self.move_to_a_room(last, asking).await;
        }
        let party = self.next_party(last, asking).await?;
        let partner = party.partner().filter(|_| asking.role() == SeatRole::Partner);
        Ok(partner.as_ref().unwrap_or(party.own_seat()).token())
    }

    /// The first party after `last` that is not finished. `asking` is a seat that has seen the end.
    pub async fn next_party(&self, last: &Party, asking: &LocalSeat) -> Result<Arc<Party>, NodeError> {
        if last.mode() == PartyMode::Host {
            return Err(NodeError::new(ErrorKind::Invalid, "to play again, open a room with broadside host"));
        }
        let mut party = self.party_after(last, asking).await?;
        while party.is_over() {
            party = self.party_after(&party, party.own_seat()).await?;
        }
        last.next.send_replace(Some(party.game()));
        if asking.node().rematch_code() == Some(party.game()) {
            asking.node().offer_rematch().await;
        }
        Ok(party)
    }

    /// A hosted party is from before there were rooms. Its user and its bots sit down in a room with
    /// whoever asks first; a guest, who may have gone home, only by asking.
    async fn move_to_a_room(&self, last: &Party, asking: &LocalSeat) -> Result<PageToken, NodeError> {
        let game = asking.node().rematch_code().ok_or_else(not_over)?;
        let bots = last.seats().iter().filter_map(|seat| seat.role().bot_level()).collect();
        let (hosting, next) = (self.hosting().await?, OpenGame { settings: last.settings(), bots });
        let owners_token = last.own_seat().token().in_rematch(game);
        let room = hosting.open_room(Some(&next), &last.choices.again(), owners_token).await?;
        let token = asking.token().in_rematch(game);
        hosting.add_guest(room.code.as_str(), asking.name(), token, false).await?;
        Ok(token)
    }

    async fn party_after(&self, last: &Party, seat: &LocalSeat) -> Result<Arc<Party>, NodeError> {
        let mut game = seat.node().rematch_code().ok_or_else(not_over)?;
        let staying = last.saved().others.into_iter();
        let company: Vec<_> = staying.map(|holder| SeatHolder::new(holder.name, holder.role)).collect();
        // Only at its own coordinator can this computer choose another code for everybody.
        let mut spare_codes = if last.mode() == PartyMode::Join { 0 } else { SPENT_CODES };
        loop {
            let seating = Seating::CreateOrJoin(game, last.settings());
            match self
                .seat(last.coordinator.clone(), game, seating, last.choices.again(), company.clone())
                .await
            {
                Err(error) if spare_codes > 0 && is_spent(&error) => {
                    (game, spare_codes) = (self.token().code_instead_of(game), spare_codes - 1);
                }
                seated => return seated,
            }
        }
    }
}

/// The game with that code has been made, and has no seat for the user any more.
fn is_spent(error: &NodeError) -> bool {
    use ErrorKind::{Cancelled, GameFull, NameTaken, NoSuchGame, Removed};
    matches!(error.kind(), Cancelled | GameFull | NameTaken | NoSuchGame | Removed)
}
