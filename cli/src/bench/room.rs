//! A room whose members are always ready, and stay connected to it as their pages would.

use std::time::Duration;

use anyhow::{Context, bail};
use broadside_node::link::RoomLink;
use broadside_node::options;
use broadside_proto::v1::{RoomHello, SeatTicket, room_event::Event, room_request::Request};
use futures_util::future::try_join_all;
use tokio::{
    sync::{mpsc, watch},
    time::timeout,
};
use tokio_util::task::AbortOnDropHandle;

use super::plan::BenchPlan;

/// A room refuses to start until it has seen the last game's end, and past its rate of starts.
const START_RETRY: Duration = Duration::from_millis(250);

pub(super) struct BenchRoom {
    /// The owner first.
    members: Vec<BenchMember>,
    last_game: String,
}

struct BenchMember {
    requests: mpsc::Sender<Request>,
    newest_ticket: watch::Receiver<SeatTicket>,
    _visit: AbortOnDropHandle<()>,
}

impl BenchRoom {
    pub(super) async fn open(plan: &BenchPlan) -> anyhow::Result<Self> {
        let (owner, code) = BenchMember::enter(plan, 1, String::new()).await?;
        owner.requests.send(Request::Set(options::of_settings(plan.settings))).await?;
        let others = (2..=plan.settings.players).map(|number| BenchMember::enter(plan, number, code.clone()));
        let others = try_join_all(others).await?.into_iter().map(|(member, _)| member);
        Ok(Self { members: [owner].into_iter().chain(others).collect(), last_game: String::new() })
    }

    /// Starts a game, and gives each member's ticket.
    pub(super) async fn next_game(&mut self) -> anyhow::Result<Vec<SeatTicket>> {
        let is_new = |ticket: &SeatTicket| ticket.game != self.last_game;
        let owner = &mut self.members[0];
        while !is_new(&owner.newest_ticket.borrow_and_update()) {
            owner.requests.send(Request::Start(true)).await.ok().context("the owner has lost the room")?;
            _ = timeout(START_RETRY, owner.newest_ticket.changed()).await;
        }
        let mut tickets = Vec::new();
        for member in &mut self.members {
            tickets.push(
                member.newest_ticket.wait_for(is_new).await.context("a member has lost the room")?.clone(),
            );
        }
        self.last_game.clone_from(&tickets[0].game);
        Ok(tickets)
    }
}

impl BenchMember {
    /// Without a code it opens the room. It gives the room's code.
    async fn enter(plan: &BenchPlan, number: u32, room: String) -> anyhow::Result<(Self, String)> {
        let mut link = RoomLink::dial(&plan.coordinator, None).await?;
        let (token, name) = (format!("{:032x}", rand::random::<u128>()), format!("Player {number}"));
        let open = room.is_empty();
        link.send(Request::Hello(RoomHello {
            room,
            token,
            name,
            open,
            always_ready: true,
            ..Default::default()
        }));
        let code = loop {
            match link.receive().await? {
                Event::Room(room) => break room.code,
                Event::TurnedAway(refused) => bail!("a member was turned away: {}", refused.reason),
                _ => {}
            }
        };
        let ((requests, inbox), (tickets, newest_ticket)) =
            (mpsc::channel(1), watch::channel(SeatTicket::default()));
        let _visit = AbortOnDropHandle::new(tokio::spawn(stay(link, inbox, tickets)));
        Ok((Self { requests, newest_ticket, _visit }, code))
    }
}

async fn stay(mut link: RoomLink, mut requests: mpsc::Receiver<Request>, tickets: watch::Sender<SeatTicket>) {
    loop {
        tokio::select! {
            Some(request) = requests.recv() => link.send(request),
            event = link.receive() => match event {
                Ok(Event::You(mut you)) => you.tickets.pop().into_iter().for_each(|ticket| drop(tickets.send_replace(ticket))),
                Ok(_) => {}
                Err(_) => return,
            },
        }
    }
}
