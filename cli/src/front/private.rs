//! Plays against bots or on one screen, or goes back to the game that the same command left unfinished.

use broadside_node::{ErrorKind, NodeError};
use broadside_proto::GameCode;
use broadside_site::{Place, PlaceKind, PrivateGame, TakenPlace};

use super::{FrontEnd, announce, room::Stay, table};
use crate::options::ResumeArgs;

impl FrontEnd<'_> {
    pub(crate) async fn play_in_private(
        self,
        game: PrivateGame,
        resuming: &ResumeArgs,
    ) -> anyhow::Result<()> {
        let earlier = match resuming.game {
            Some(code) => Some(self.take_up_game(code).await?),
            None if resuming.fresh => None,
            None => self.take_up_the_same(&game).await?,
        };
        let taken = match earlier {
            Some(taken) => taken,
            None => self.home.take(self.home.open_private(game, &self.seat).await?, &self.seat).await?,
        };
        self.play(taken, Stay::OneGame).await
    }

    async fn take_up_game(&self, game: GameCode) -> Result<TakenPlace, NodeError> {
        let has_it =
            |place: &Place| place.code == game || place.unfinished_game(self.home.data()) == Some(game);
        match self.own_places().find(has_it) {
            Some(place) => self.home.take(place, &self.seat).await,
            None => self.home.retell(game, &self.seat).await,
        }
    }

    /// The newest such game that is unfinished, if there is one and it can go on.
    async fn take_up_the_same(&self, wanted: &PrivateGame) -> Result<Option<TakenPlace>, NodeError> {
        let is_the_same = |place: &Place| matches!(&place.kind, PlaceKind::Private { game, .. } if game.settings == wanted.settings && game.bots == wanted.bots);
        let Some(place) = self.own_places().find(is_the_same) else { return Ok(None) };
        self.take_up(place).await
    }

    /// The place with its unfinished game, if that can go on.
    pub(super) async fn take_up(&self, place: Place) -> Result<Option<TakenPlace>, NodeError> {
        let game = place.unfinished_game(self.home.data()).unwrap_or(place.code);
        let resume = async {
            let taken = self.home.take(place, &self.seat).await?;
            table::next_seat(&mut taken.members()[0].news()).await.map(|_| taken)
        };
        match resume.await {
            // It was abandoned for too long, or an older copy of its data was restored.
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::NoSuchGame | ErrorKind::Tampered | ErrorKind::Removed
                ) =>
            {
                announce::not_resuming(game, &error);
                Ok(None)
            }
            resumed => resumed.inspect(|_| announce::resuming(game)).map(Some),
        }
    }
}
