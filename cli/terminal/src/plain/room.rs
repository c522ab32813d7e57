//! A member's evening in plain lines: the room between games, and its chat during them.

use std::{
    collections::VecDeque,
    io::{self, IsTerminal},
};

use broadside_node::Node;
use broadside_node::member::{MemberNews, Membership, NewsReader, parse_room_command};
use broadside_proto::{
    printable,
    v1::{self, room_event::Event, room_request::Request},
};

use super::{
    PlainGame,
    command::{Keyboard, PlainCommand},
    lines,
};
use crate::{
    invitation::ShownInvitation,
    seats::TerminalSeats,
    stdout,
    words::{room, sentence},
};

pub(super) struct PlainRoom {
    membership: Membership,
    news: NewsReader,
    room: v1::Room,
    /// The last sentence that was printed on the state of the room.
    state: String,
    pub(super) seats: VecDeque<Node>,
    pub(super) has_left: bool,
}

pub(crate) async fn play_in_room(
    membership: Membership,
    invitation: ShownInvitation,
    for_one_game: bool,
) -> anyhow::Result<()> {
    let (news, room) = (membership.news(), membership.room());
    let mut greeting =
        vec![format!("{}. Friends open: {}", room::heading(&room), printable(&invitation.link))];
    greeting.push(format!("Players with broadside run: {}", printable(&invitation.line)));
    greeting.extend(invitation.advice().into_iter().chain(room::tally(&room)));
    let mut room =
        PlainRoom { membership, news, room, state: String::new(), seats: VecDeque::new(), has_left: false };
    stdout::print(greeting.into_iter().chain([room.commands()])).await?;
    let is_spent = tokio::select! {
        error = stdout::closed() => return Err(error.into()),
        stayed = room.stay(for_one_game) => stayed?,
    };
    if room.has_left {
        room.membership.leave().await?;
    }
    // The answers to the last lines of a script.
    room.membership.finish_sending().await;
    let last_news = std::iter::from_fn(|| room.news.try_next()).filter_map(|news| match news {
        MemberNews::Remark(remark) => line_for(&room.room, &remark),
        _ => None,
    });
    stdout::print(Vec::from_iter(last_news)).await?;
    let farewell = (room.has_left || !is_spent).then(|| room::farewell(&room.room, room.has_left));
    Ok(stdout::print(farewell).await?)
}

fn line_for(room: &v1::Room, remark: &Event) -> Option<String> {
    match remark {
        Event::OwnLink(link) => Some(room::own_link_line(room, link)),
        remark => room::remark_line(remark),
    }
}

impl PlainRoom {
    /// Whether the room has had the one game that it was made for, and so is not there to come back to.
    async fn stay(&mut self, for_one_game: bool) -> anyhow::Result<bool> {
        let (mut keyboard, mut is_spent) = (Keyboard::default(), false);
        while !self.has_left && !keyboard.has_quit {
            if let Some(node) = self.seats.pop_front() {
                // A node's failure comes with the member's news.
                let Ok(mut game) = PlainGame::open(TerminalSeats::of(node)).await else { continue };
                let played = game.run(&mut keyboard, Some(self)).await;
                stdout::print(std::mem::take(&mut game.unprinted)).await?;
                played?;
                is_spent = game.is_over() && for_one_game;
                keyboard.has_quit |= is_spent || game.is_over() && keyboard.has_ended();
                continue;
            }
            let printed = tokio::select! {
                heard = self.hear() => heard?,
                line = keyboard.next_line() => self.obey(&line.unwrap_or_default(), &mut keyboard).await,
            };
            let unreadable = keyboard.held.take_if(|held| matches!(held, PlainCommand::Unreadable(_)));
            stdout::print(
                printed.into_iter().chain(unreadable.map(|_| lines::refusal("that line is too long"))),
            )
            .await?;
            let is_due_a_game =
                self.room.members.iter().any(|one| one.id == self.membership.you().member && one.ready);
            keyboard.has_quit |=
                keyboard.has_ended() && !is_due_a_game && self.membership.you().tickets.is_empty();
        }
        Ok(is_spent)
    }

    /// Between games.
    async fn obey(&mut self, line: &str, keyboard: &mut Keyboard) -> Vec<String> {
        if let Some(printed) = self.take_command(line).await {
            return printed;
        }
        match PlainCommand::read(line) {
            PlainCommand::Blank => {}
            PlainCommand::Quit => keyboard.has_quit = true,
            PlainCommand::Help => return vec![self.commands()],
            PlainCommand::Unreadable(reason) => return vec![lines::refusal(&reason)],
            _ if io::stdin().is_terminal() => return vec![lines::refusal("you are in no game just now")],
            // A script's shots are written ahead.
            command => keyboard.held = Some(command),
        }
        Vec::new()
    }

    /// What to print for a line that is a room's command, and otherwise `None`.
    pub(super) async fn take_command(&mut self, line: &str) -> Option<Vec<String>> {
        // The full screen and the manual put a slash before these.
        let line = line.trim_start().strip_prefix('/').unwrap_or(line);
        if line.trim().eq_ignore_ascii_case("who") {
            let you = self.membership.you();
            return Some(
                self.room.members.iter().map(|member| room::member_line(member, &self.room, &you)).collect(),
            );
        }
        match parse_room_command(line, &self.membership.room())? {
            Ok(Request::Leave(_)) => self.has_left = true,
            Ok(request) => self.membership.send(request),
            Err(refused) => return Some(vec![lines::refusal(&refused.reason)]),
        }
        Some(Vec::new())
    }

    /// Waits for the next news, and gives what to print. Cancel-safe.
    pub(super) async fn hear(&mut self) -> anyhow::Result<Vec<String>> {
        let mut printed = Vec::new();
        match self.news.next().await? {
            None => self.has_left = true,
            Some(MemberNews::Seat(node)) => self.seats.push_back(node),
            Some(MemberNews::SeatFailed(error)) => printed.push(sentence(&error.to_string())),
            Some(MemberNews::Remark(remark)) => printed.extend(line_for(&self.room, &remark)),
            Some(MemberNews::Reconnecting(true)) => {
                printed.push("The room does not answer. Reconnecting.".into())
            }
            Some(MemberNews::Reconnecting(false)) => printed.push("In the room again.".into()),
            Some(MemberNews::Room(room)) => printed = self.changes(*room),
        }
        Ok(printed)
    }

    fn changes(&mut self, room: v1::Room) -> Vec<String> {
        let (before, you) = (std::mem::replace(&mut self.room, room), self.membership.you());
        let mut printed =
            if self.room.games == before.games { Vec::new() } else { room::tally_since(&before, &self.room) };
        for wish in self.room.returns.iter().filter(|wish| you.owner && !before.returns.contains(wish)) {
            printed
                .push(format!("{0} asks to come back: approve {0}, or decline {0}.", printable(&wish.name)));
        }
        let state = format!("{} {}", room::state(&self.room, &you), room::next_game(&self.room));
        if (you.tickets.is_empty() || you.displaced) && state != self.state {
            printed.push(state.clone());
            self.state = state;
        }
        printed
    }

    pub(super) fn commands(&self) -> String {
        format!("In the room: who, quit, help, {}", room::commands(&self.membership.you()))
    }
}
