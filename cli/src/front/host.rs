//! Hosts a room from the command line, or goes back to the one that the same command opened.

use broadside_node::{Seating, has_unfinished_seat, member::MemberNews};
use broadside_proto::{GameCode, v1::Phase};
use broadside_rooms::FirstGame;
use broadside_site::{Farewell, Hosting, OwnSeat, Place, PlaceKind, TakenPlace};

use super::{FrontEnd, announce, room, room::Stay};
use crate::options::ResumeArgs;

impl FrontEnd<'_> {
    pub(crate) async fn host(self, game: FirstGame, resuming: &ResumeArgs) -> anyhow::Result<()> {
        let home = self.home.clone();
        let hosting = home.hosting().await?;
        let goes_on = |place: &Place| self.has_game_left(hosting, place) || self.seat.player.has_a_screen();
        let earlier = match resuming.game {
            Some(code) => {
                let room = hosting.room_with(code).map(|room| room.code);
                let place = self.own_places().find(|place| room.as_deref() == Some(place.code.as_str()));
                if !place.as_ref().is_some_and(goes_on) {
                    return self.retell(hosting, code, place).await;
                }
                place
            }
            None if resuming.fresh => None,
            None => self.own_places().find(|place| {
                is_for(place, &game)
                    && goes_on(place)
                    && (self.has_game_left(hosting, place) || place.is_of_this_evening(home.data()))
            }),
        };
        if let Some(place) = earlier {
            let farewell = Farewell::prepare(hosting, &place).await;
            // A person can go on in the room, whatever has become of its game.
            let taken = if self.seat.player.is_person() || place.unfinished_game(home.data()).is_none() {
                announce::resuming(place.code);
                Some(home.take(place, &self.seat).await?)
            } else {
                self.take_up(place).await?
            };
            if let Some(taken) = taken {
                return self.play_as_host(hosting, taken, farewell).await;
            }
        }
        let place = home.open_hosted(Some(&game), &self.seat).await?;
        let farewell = Farewell::prepare(hosting, &place).await;
        let taken = home.take(place, &self.seat).await?;
        self.play_as_host(hosting, taken, farewell).await
    }

    /// A program is told its finished game again.
    async fn retell(self, hosting: &Hosting, game: GameCode, place: Option<Place>) -> anyhow::Result<()> {
        let name = place.map_or_else(|| self.seat.name.clone(), |place| place.name);
        let seat = OwnSeat { name, ..self.seat.clone() };
        let taken = self.home.sit_down(hosting.address(), Seating::Resume(game), &seat).await?;
        self.play(taken, Stay::OneGame).await
    }

    /// Whether the user has a game there to finish, or to begin.
    fn has_game_left(&self, hosting: &Hosting, place: &Place) -> bool {
        let Some(room) = hosting.room_with(place.code) else { return false };
        let is_theirs = room.tables.iter().any(|game| {
            let is_seated = game.seats.iter().any(|seat| seat.fleet == place.name.as_str());
            is_seated || (game.phase() == Phase::Lobby && room.games == 0)
        });
        let own = room
            .finished
            .iter()
            .rfind(|game| game.standings.iter().any(|one| one.fleet == place.name.as_str()));
        let mut ended = room.closing.iter().map(|game| &game.game).chain(own.map(|game| &game.game));
        is_theirs
            || ended.any(|game| {
                game.parse().is_ok_and(|game| has_unfinished_seat(self.home.data(), game, &place.name))
            })
    }

    async fn play_as_host(
        mut self,
        hosting: &Hosting,
        taken: TakenPlace,
        farewell: Farewell,
    ) -> anyhow::Result<()> {
        let (place, member) = (taken.place.clone(), taken.members()[0].clone());
        // The host has a seat before anybody is invited.
        let mut news = member.news();
        while member.you().tickets.iter().any(|ticket| !ticket.token.is_empty())
            && !matches!(news.next().await?, None | Some(MemberNews::Seat(_) | MemberNews::SeatFailed(_)))
        {
        }
        let (room, path) = (member.room(), format!("/join/{}", place.code));
        let invitation = announce::shown_invitation(hosting.invitation(&room, &path));
        if !self.flags.terminal {
            let waiting = room.playing.filter(|game| game.open).map_or(room.code, |game| game.game);
            announce::hosting(&waiting, &invitation, self.flags)?;
        }
        if self.page.is_some() {
            // It must go offline when its page does.
            drop((member, news));
            return self.play(taken, Stay::Evening).await;
        }
        let (flags, service) = (self.flags, std::mem::take(&mut self.service));
        let front_end = async {
            room::play(member, flags, Stay::OneGame, Some(invitation)).await?;
            farewell.wait().await;
            // A person who quits may come back to their game.
            if !(self.seat.player.has_a_screen() || (flags.terminal && self.has_game_left(hosting, &place))) {
                self.home.spend(place).await?;
            }
            Ok(())
        };
        service.beside(taken.into(), flags, Stay::OneGame, front_end).await
    }
}

/// Whether the room was opened for such a game.
fn is_for(place: &Place, game: &FirstGame) -> bool {
    let PlaceKind::Hosted { first_game, bots, .. } = &place.kind else { return false };
    *first_game == Some(game.settings) && bots.as_ref().is_none_or(|bots| *bots == game.levels())
}
