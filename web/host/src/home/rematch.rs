//! From a finished game to the next one.

use std::sync::Arc;

use broadside_node::{ErrorKind, NodeError, Seating};

use super::Home;
use crate::{
    local_seat::LocalSeat,
    party::Party,
    saved_party::{PartyMode, SeatHolder, SeatRole},
};

/// How many cancelled or discarded rematches in a row are passed over.
const SPENT_CODES: usize = 100;

impl Home {
    /// The first game after `last` that is not finished, and the asking seat's place in it. Every call
    /// gives the same game. The user and the bots sit down with whoever asks first; a guest, who may
    /// have gone home, only by asking.
    pub async fn rematch(
        &self,
        last: &Party,
        asking: &LocalSeat,
    ) -> Result<(Arc<Party>, LocalSeat), NodeError> {
        let mut party = self.party_after(last, asking).await?;
        let mut token = asking.token().in_rematch(party.game());
        while party.is_over() {
            party = self.party_after(&party, party.own_seat()).await?;
            token = token.in_rematch(party.game());
        }
        let seat = match asking.role() {
            SeatRole::User => party.own_seat().clone(),
            SeatRole::Partner if let Some(partner) = party.partner() => partner,
            role => party.add(SeatHolder { name: asking.name().clone(), role, token }).await?,
        };
        last.next.send_replace(Some(party.game()));
        if asking.node().rematch_code() == Some(party.game()) {
            asking.node().offer_rematch().await;
        }
        Ok((party, seat))
    }

    /// `seat` is one that has seen the end: the others may be a moment behind.
    async fn party_after(&self, last: &Party, seat: &LocalSeat) -> Result<Arc<Party>, NodeError> {
        let not_over = || NodeError::new(ErrorKind::Invalid, "the game is not over yet").with_code("notOver");
        let mut game = seat.node().rematch_code().ok_or_else(not_over)?;
        let staying = last.saved().others.into_iter().filter(|holder| holder.role != SeatRole::Guest);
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
