//! A member's evening on the full screen: the room, and in front of it the latest game.

use std::{future, iter};

use broadside_node::Node;
use broadside_node::member::{MemberNews, Membership, own_link};
use broadside_proto::v1::{self, player_event::Event, room_event, room_request::Request};
use broadside_rules::battleship::Placement;

use super::game::LiveGame;
use crate::{
    feed::SeatFeed,
    invitation::ShownInvitation,
    scene::Scene,
    screen::Screen,
    state::{Overlay, OwnGame, RoomScreen, ScreenAction, Surroundings},
    stdout,
    words::room,
};

struct Evening {
    membership: Membership,
    room: RoomScreen,
    game: Option<LiveGame>,
    shows_game: bool,
    /// The last game's code, and the fleet as it lay there before round 1.
    draft: Option<(String, Vec<Placement>)>,
    invitation_to: fn(String) -> ShownInvitation,
}

pub(crate) async fn play_in_room(
    membership: Membership,
    invitation: ShownInvitation,
    invitation_to: fn(String) -> ShownInvitation,
) -> anyhow::Result<()> {
    let (mut news, room) = (membership.news(), RoomScreen::new(membership.room(), invitation));
    let mut evening = Evening { membership, room, game: None, shows_game: false, draft: None, invitation_to };
    let mut screen = Screen::take()?;
    let mut refusals = Vec::new();
    let has_left = loop {
        evening.catch_up().await;
        let (feed, scene) = evening.in_view();
        tokio::select! {
            news = news.next() => match news {
                Ok(Some(news)) => {
                    // These also come just before the end, when the screen shows them for no time at all.
                    refusals.extend(refusal_line(&news, |refused| refused.code == "unanswered"));
                    evening.hear(news).await;
                }
                Ok(None) => break Ok(true),
                Err(error) => break Err(error),
            },
            event = next_event(feed) => evening.fold(event),
            action = screen.interact(scene) => match action? {
                Some(ScreenAction::Quit) => break Ok(false),
                Some(ScreenAction::Ask(Request::Leave(_))) => break Ok(true),
                Some(action) => evening.act(action).await,
                None => {}
            },
        }
    };
    drop(screen);
    let has_left = match has_left {
        Ok(true) => evening.membership.leave().await.map(|()| true),
        stays => {
            evening.membership.finish_sending().await;
            stays
        }
    };
    refusals.extend(iter::from_fn(|| news.try_next()).filter_map(|news| refusal_line(&news, |_| true)));
    stdout::print(refusals).await?;
    // The tally stays behind in the terminal's history, also when the room was closed.
    let room = &evening.room.room;
    stdout::print(room::tally(room)).await?;
    Ok(stdout::print([room::farewell(room, has_left?)]).await?)
}

fn refusal_line(news: &MemberNews, is_wanted: fn(&v1::Refused) -> bool) -> Option<String> {
    let MemberNews::Remark(remark) = news else { return None };
    matches!(&**remark, room_event::Event::Refused(refused) if is_wanted(refused))
        .then(|| room::remark_line(remark))?
}

/// `None` once the node has stopped. Why it has comes with the member's news.
async fn next_event(feed: Option<&mut SeatFeed>) -> Option<(usize, Event)> {
    match feed {
        Some(feed) => feed.next().await.ok().flatten(),
        None => future::pending().await,
    }
}

/// Only the room knows that a game was cancelled. Any other may have opened its fleets, unseen by this screen.
fn carried_over<S>(draft: Option<(String, Vec<S>)>, you: &v1::You, game: &str) -> Vec<S> {
    let ticket = you.tickets.iter().find(|ticket| ticket.game == game);
    let draft = draft.filter(|(earlier, _)| ticket.is_some_and(|ticket| ticket.replaces == *earlier));
    draft.map(|(_, ships)| ships).unwrap_or_default()
}

impl Evening {
    async fn catch_up(&mut self) {
        self.room.you = self.membership.you();
        if let Some(game) = &mut self.game {
            game.app.is_host = self.room.you.owner;
            game.catch_up().await;
        }
        self.room.own_game = self.game.as_ref().map(|game| OwnGame::of(game.app.view()));
    }

    fn in_view(&mut self) -> (Option<&mut SeatFeed>, &mut dyn Scene) {
        let Some(LiveGame { feed, app }) = &mut self.game else { return (None, &mut self.room) };
        let feed = app.view().known.over.is_none().then_some(feed);
        (feed, if self.shows_game { app } else { &mut self.room })
    }

    fn fold(&mut self, event: Option<(usize, Event)>) {
        match (event, &mut self.game) {
            (Some((seat, event)), Some(game)) => game.fold(seat, event),
            _ => self.put_game_away(),
        }
    }

    fn put_game_away(&mut self) {
        if let Some(game) = self.game.take() {
            self.draft = Some((game.app.view().known.joined.game.clone(), game.app.view().unplayed_fleet()));
        }
        self.shows_game = false;
    }

    async fn hear(&mut self, news: MemberNews) {
        match news {
            MemberNews::Room(room) => self.room.room = *room,
            MemberNews::Reconnecting(is_reconnecting) => self.room.is_reconnecting = is_reconnecting,
            MemberNews::Seat(node) => self.show(node).await,
            MemberNews::SeatFailed(error) => self.room.warn(&error.to_string()),
            MemberNews::Remark(remark) => match (&*remark, &mut self.game) {
                (room_event::Event::Refused(refused), Some(game)) if self.shows_game => {
                    game.app.warn(&refused.reason)
                }
                (room_event::Event::Refused(refused), _) => self.room.warn(&refused.reason),
                (room_event::Event::OwnLink(link), _) => {
                    let link = (self.invitation_to)(own_link(&self.room.room, link));
                    self.room.overlay = Some(Overlay::OwnLink(link));
                }
                (remark, game) => {
                    let note = room::remark(remark);
                    if let (Some(game), Some(note)) = (game, &note) {
                        game.app.view_mut().overhear(note.clone());
                    }
                    self.room.add_to_chat(note);
                }
            },
        }
    }

    async fn show(&mut self, node: Node) {
        self.put_game_away();
        let draft = carried_over(self.draft.take(), &self.membership.you(), node.game().as_str());
        match LiveGame::open(vec![node]).await {
            Ok(mut game) => {
                (game.app.venue, game.app.invitation) =
                    (Surroundings::Room, Some(self.room.invitation.clone()));
                game.app.view_mut().start_from(draft);
                // The rest of a line of chat must not place a fleet.
                (self.shows_game, self.game) = (self.room.typed.is_none(), Some(game));
                self.room.overlay = None;
            }
            Err(error) => self.room.warn(&error.to_string()),
        }
    }

    async fn act(&mut self, action: ScreenAction) {
        match (action, &mut self.game) {
            (ScreenAction::Send(command), Some(game)) => game.send(command).await,
            (ScreenAction::Ask(request), _) => self.membership.send(request),
            (ScreenAction::AddBot(level), _) => self.membership.send(Request::AddBot(level.to_string())),
            (ScreenAction::Rematch, _) => {
                self.membership.send(Request::Ready(true));
                self.shows_game = false;
            }
            (ScreenAction::ShowRoom, _) => self.shows_game = false,
            (ScreenAction::ShowGame, game) => self.shows_game = game.is_some(),
            (ScreenAction::Watch(game), _) => {
                let Ok(game) = game.parse() else { return };
                match self.membership.watch(game).await {
                    Ok(node) => self.show(node).await,
                    Err(error) => self.room.warn(&error.to_string()),
                }
            }
            (ScreenAction::Send(_) | ScreenAction::Quit, _) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_placement_carries_over_only_into_the_game_that_replaces_its_own() {
        for (replaces, ships) in [("AAAAAA", vec![1]), ("", vec![]), ("CCCCCC", vec![])] {
            let ticket =
                v1::SeatTicket { game: "BBBBBB".into(), replaces: replaces.into(), ..Default::default() };
            let you = v1::You { tickets: vec![ticket], ..Default::default() };
            assert_eq!(carried_over(Some(("AAAAAA".into(), vec![1])), &you, "BBBBBB"), ships);
        }
    }

    #[test]
    fn a_line_that_is_handed_back_is_left_in_the_terminal_and_chat_is_not() {
        let line = |event| refusal_line(&MemberNews::Remark(Box::new(event)), |_| true);
        let refused = v1::Refused { reason: "too fast (you wrote: bye)".into(), ..Default::default() };
        assert_eq!(line(room_event::Event::Refused(refused)).unwrap(), "Refused: too fast (you wrote: bye)");
        assert_eq!(line(room_event::Event::Said(v1::Said::default())), None);
    }
}
