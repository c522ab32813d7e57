//! A member played by a program: through JSON lines on stdin and stdout, by a bot, or both.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow::{self, Break, Continue},
    pin::pin,
};

use anyhow::{Context, anyhow};
use broadside_node::member::{MemberNews, Membership, own_link, parse_room_command};
use broadside_node::{
    ErrorKind, Node,
    autopilot::{self, Fault},
};
use broadside_proto::{
    printable,
    v1::{self, PlayerEvent, RoomEvent, player_event::Event, room_event, room_request::Request},
};
use broadside_terminal::{
    DISPLACED, own_link_line, remark_line, standings_lines,
    stdin::{self, TypedLine},
    stdout,
};
use serde_json::json;
use tokio::task::JoinSet;

use super::{
    Stay,
    telling::{GameTeller, GameUpdate},
};
use crate::{
    front::unattended::{answer, command_in, next_line, summary},
    options::SeatArgs,
};

struct UnattendedMember<'a> {
    membership: &'a Membership,
    seat: &'a SeatArgs,
    stay: Stay,
    teller: GameTeller,
    pilots: JoinSet<Result<(), Fault>>,
    room: v1::Room,
    /// The room is printed after the end of every game that it has counted.
    is_room_due: bool,
    /// `stand_in` and `displaced`, as they were last printed.
    standing: (bool, bool),
}

pub(super) async fn play(membership: &Membership, seat: &SeatArgs, stay: Stay) -> anyhow::Result<()> {
    // A bot that need start no game leaves a terminal alone: reading it would suspend a background job.
    let takes_commands = stay == Stay::Evening && (membership.you().owner || !io::stdin().is_terminal());
    let mut lines = (seat.reads_shots() || takes_commands).then(stdin::lines);
    let (teller, pilots, room) = (GameTeller::default(), JoinSet::new(), membership.room());
    if stay == Stay::Evening && !seat.json {
        stdout::print([format!("In room {}: {}", printable(&room.code), printable(&room.link))]).await?;
    }
    let mut member = UnattendedMember {
        membership,
        seat,
        stay,
        teller,
        pilots,
        room,
        is_room_due: false,
        standing: (false, false),
    };
    let (mut news, mut closed) = (membership.news(), pin!(stdout::closed()));
    loop {
        member.print_standing().await?;
        member.print_room().await?;
        let flow = tokio::select! {
            // What has happened is printed before the answer to a later command.
            biased;
            told = member.teller.next(&member.room) => member.tell(told).await?,
            news = news.next() => match news? {
                Some(news) => member.hear(news).await?,
                None => Break(()),
            },
            Some(flown) = member.pilots.join_next(), if stay == Stay::Evening => {
                check_pilot(flown).map(Continue)?
            }
            // The program that played this member has gone.
            error = &mut closed, if seat.json => return Err(error.into()),
            line = next_line(&mut lines, seat.reads_shots() && seat.grpc_listen.is_none()), if member.takes_commands() => member.obey(line).await?,
        };
        if flow.is_break() {
            return Ok(());
        }
    }
}

fn check_pilot(flown: Result<Result<(), Fault>, tokio::task::JoinError>) -> anyhow::Result<()> {
    flown.context("the bot has crashed")?.map_err(|fault| anyhow!("the bot {fault}"))
}

impl UnattendedMember<'_> {
    /// For one game, a command that was written ahead waits until there is a seat.
    fn takes_commands(&self) -> bool {
        self.stay == Stay::Evening || self.teller.node().is_some()
    }

    async fn hear(&mut self, news: MemberNews) -> anyhow::Result<ControlFlow<()>> {
        match (news, self.stay) {
            (MemberNews::Room(room), stay) => {
                (self.room, self.is_room_due) = (*room, stay == Stay::Evening && self.seat.json);
            }
            (MemberNews::Seat(node), _) => {
                if let Some(pilot) = self.seat.bot.clone() {
                    self.pilots.spawn(autopilot::play(node.clone(), pilot));
                }
                self.teller.add(node);
            }
            (MemberNews::SeatFailed(error), Stay::OneGame) => {
                self.give_up_place().await;
                return Err(error.into());
            }
            (MemberNews::SeatFailed(error), Stay::Evening) => {
                tracing::warn!("{error}");
                if self.seat.json {
                    self.print(&Event::Refused(error.into()).into()).await?;
                }
            }
            (MemberNews::Remark(remark), Stay::Evening) => self.print_remark(*remark).await?,
            (MemberNews::Remark(_) | MemberNews::Reconnecting(_), _) => {}
        }
        Ok(Continue(()))
    }

    async fn tell(&mut self, told: GameUpdate) -> anyhow::Result<ControlFlow<()>> {
        let is_last = match told {
            GameUpdate::Event(told) => {
                self.print(&told).await?;
                matches!(told.event, Some(Event::GameOver(_)))
            }
            GameUpdate::LateResult(game, result) if self.seat.json => {
                let late = json!({ "lateResult": { "game": game.as_str(), "gameOver": result } });
                stdout::print([late.to_string()]).await.map(|()| false)?
            }
            GameUpdate::LateResult(_, result) => {
                stdout::print(standings_lines(&result)).await.map(|()| false)?
            }
            GameUpdate::Stopped(node) => self.stay == Stay::OneGame && self.has_left_lobby(&node).await,
        };
        if !is_last || self.stay == Stay::Evening {
            return Ok(Continue(()));
        }
        while let Some(flown) = self.pilots.join_next().await {
            check_pilot(flown)?;
        }
        Ok(Break(()))
    }

    /// Any failure comes with the member's news.
    async fn has_left_lobby(&self, node: &Node) -> bool {
        let end = node.stopped().await;
        match &end {
            Ok(()) if !node.was_told_to_stop() || self.teller.node().is_none() => self.give_up_place().await,
            // The game that this member came for is then the room's next one.
            Err(error) if error.kind() == ErrorKind::Cancelled => self.membership.send(Request::Ready(true)),
            _ => {}
        }
        end.is_ok()
    }

    /// Whoever came for one game and has not played leaves nothing behind, not even their name.
    async fn give_up_place(&self) {
        let you = self.membership.you();
        let has_played = self.room.members.iter().any(|member| member.id == you.member && member.games > 0);
        let is_playing = self.room.tables.iter().any(|game| {
            game.phase() != v1::Phase::Lobby && game.seats.iter().any(|seat| seat.member == you.member)
        });
        if !(you.owner || has_played || is_playing)
            && let Err(error) = self.membership.leave().await
        {
            tracing::warn!("{error}");
        }
    }

    async fn obey(&mut self, typed: TypedLine) -> anyhow::Result<ControlFlow<()>> {
        let line = typed.as_deref().unwrap_or_default();
        let request =
            parse_room_command(line, &self.membership.room()).filter(|_| self.stay == Stay::Evening);
        let answered = match (request, self.teller.node()) {
            (Some(Ok(Request::Leave(_))), _) => {
                // The news ends once it has told what is left.
                self.membership.leave().await?;
                return Ok(if self.membership.you().member == 0 { Break(()) } else { Continue(()) });
            }
            (Some(Ok(request)), _) => {
                self.membership.send(request);
                None
            }
            (Some(Err(refused)), _) => Some(Event::Refused(refused).into()),
            (None, Some(node)) => answer(node, typed).await,
            (None, None) => refusal_without_seat(typed).map(PlayerEvent::from),
        };
        if let Some(PlayerEvent { event: Some(Event::Refused(refused)) }) = answered {
            self.print_remark(room_event::Event::Refused(refused)).await?;
        } else if let Some(answer) = answered {
            self.print(&answer).await?;
        }
        Ok(Continue(()))
    }

    async fn print(&self, told: &PlayerEvent) -> anyhow::Result<()> {
        Ok(stdout::print(if self.seat.json { vec![serde_json::to_string(told)?] } else { summary(told) })
            .await?)
    }

    async fn print_remark(&self, remark: room_event::Event) -> anyhow::Result<()> {
        let line = match (remark, self.seat.json) {
            (room_event::Event::OwnLink(link), true) => Some(
                json!({ "ownLink": { "key": link.key, "link": own_link(&self.room, &link) } }).to_string(),
            ),
            (room_event::Event::OwnLink(link), false) => Some(own_link_line(&self.room, &link)),
            (room_event::Event::You(you), false) => you.displaced.then(|| DISPLACED.to_owned()),
            (remark, true) => Some(serde_json::to_string(&RoomEvent::from(remark))?),
            (remark, false) => remark_line(&remark),
        };
        Ok(stdout::print(line).await?)
    }

    /// Without the tickets, which are secrets.
    async fn print_standing(&mut self) -> anyhow::Result<()> {
        let you = v1::You { tickets: Vec::new(), ..self.membership.you() };
        let standing = (you.stand_in, you.displaced);
        if self.stay == Stay::Evening && std::mem::replace(&mut self.standing, standing) != standing {
            self.print_remark(room_event::Event::You(you)).await?;
        }
        Ok(())
    }

    async fn print_room(&mut self) -> anyhow::Result<()> {
        if self.is_room_due && !self.teller.is_behind(&self.room) {
            self.is_room_due = false;
            self.print_remark(room_event::Event::Room(self.room.clone().into())).await?;
        }
        Ok(())
    }
}

/// A blank line has no answer.
fn refusal_without_seat(typed: TypedLine) -> Option<Event> {
    Some(Event::Refused(command_in(typed)?.err().unwrap_or_else(|| v1::Refused {
        reason: "you are in no game just now".to_owned(),
        code: "noGameUnderWay".to_owned(),
        ..Default::default()
    })))
}
