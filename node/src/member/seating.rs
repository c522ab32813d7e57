//! A node for each of a member's tickets, which is kept until its game is over.

use std::time::Duration;

use crate::{
    ErrorKind, FleetChoice, FullDisk, Node, NodeConfig, NodeError, Player, Seating, has_seat,
    has_unfinished_seat,
    seat_store::set_seat_aside,
    seating::{SEAT_ELSEWHERE, code_of},
    supervise, transcript_path,
};
use broadside_proto::{
    FleetName, GameCode,
    v1::{self, SeatTicket, player_command::Command, player_event::Event, room_request::Request},
};
use hex::FromHex;
use tokio::{
    sync::{mpsc, watch},
    task::JoinSet,
    time::{sleep, timeout},
};

use tokio_util::sync::CancellationToken;

use super::{MembershipConfig, RoomChoice, news::MemberLog, saved::MemberFile};

/// The longest that a member who is going waits for the others to be told.
pub(super) const LAST_WORDS: Duration = Duration::from_secs(2);
/// For the opening of a fleet that has just been dropped to get on its way.
const OPENING: Duration = Duration::from_millis(300);

pub(super) struct OwnSeats {
    config: MembershipConfig,
    file: MemberFile,
    log: watch::Sender<MemberLog>,
    /// The tickets that have been seen to, for as long as the room lists them.
    used: Vec<SeatTicket>,
    /// Those of them whose game the site did not have. The next visit may find it repaired.
    missing: Vec<SeatTicket>,
    /// The games whose seats are supervised.
    running: Vec<String>,
    /// Each node that a supervisor has started.
    started: (mpsc::UnboundedSender<Node>, mpsc::UnboundedReceiver<Node>),
    endings: JoinSet<(SeatTicket, Result<(), NodeError>)>,
}

impl OwnSeats {
    pub(super) fn new(mut config: MembershipConfig, file: MemberFile, log: watch::Sender<MemberLog>) -> Self {
        // The same command leads back to the room, after a game that has revealed its fleet.
        if matches!(config.room, RoomChoice::Opened { .. }) && log.borrow().room.games > 0 {
            retire_fleet_file(&mut config);
        }
        let (used, missing, running) = Default::default();
        Self {
            config,
            file,
            log,
            used,
            missing,
            running,
            started: mpsc::unbounded_channel(),
            endings: JoinSet::new(),
        }
    }

    /// Until a seat fails in a way that the next one would too.
    pub(super) async fn follow_tickets(&mut self) -> NodeError {
        let (mut log, mut last_visit) = (self.log.subscribe(), None);
        loop {
            let (tickets, visit) = {
                let log = log.borrow_and_update();
                (log.you.tickets.clone(), log.visits)
            };
            self.used.retain(|used| tickets.contains(used));
            let outcome = match tickets.into_iter().find(|ticket| !self.used.contains(ticket)) {
                _ if last_visit.replace(visit) != Some(visit) => self.take_up_earlier_games().await,
                Some(ticket) => self.use_ticket(ticket).await,
                None => tokio::select! {
                    _ = log.changed() => Ok(()),
                    heard = self.hear_of_a_seat() => heard.map(drop),
                },
            };
            if let Err(error) = outcome {
                return error;
            }
        }
    }

    /// A game that closed while this process or the site was down still has a result to tell.
    async fn take_up_earlier_games(&mut self) -> Result<(), NodeError> {
        let missing = std::mem::take(&mut self.missing);
        self.used.retain(|used| !missing.contains(used));
        // An own room's first game may be older than this file, or have been lost and found.
        if let RoomChoice::Opened { room, .. } = self.config.room
            && has_unfinished_seat(&self.config.data, room, &self.config.name)
        {
            self.note_game(room.to_string())?;
        }
        let you = self.log.borrow().you.clone();
        for game in self.file.saved().games.clone() {
            if !self.running.contains(&game) && you.tickets.iter().all(|ticket| ticket.game != game) {
                self.sit_down(SeatTicket { game, name: you.name.clone(), ..Default::default() }, None)
                    .await?;
            }
        }
        Ok(())
    }

    async fn use_ticket(&mut self, ticket: SeatTicket) -> Result<(), NodeError> {
        self.used.push(ticket.clone());
        if ticket.kept && self.config.player == Player::Page {
            return Ok(());
        }
        if ticket.token.is_empty() {
            let place = if ticket.kept { "on the server, for a browser to play" } else { "lost" };
            let cause = format_args!("your fleet in game {} is {place}: you can play the next", ticket.game);
            self.log.send_modify(|log| log.note_seat(Err(NodeError::new(ErrorKind::Other, cause))));
            return Ok(());
        }
        // A game with open seats can give a second ticket, as it frees the seat of the first.
        while self.running.contains(&ticket.game) {
            self.hear_of_a_seat().await?;
        }
        if self.has_played_out(&ticket) {
            let cause = format_args!(
                "game {} was played to its end, but the site has gone back to an older copy of it",
                ticket.game
            );
            self.give_up_seat(&ticket, &NodeError::new(ErrorKind::Tampered, cause));
            return Ok(());
        }
        let replaced = ticket.replaces.parse().ok().and_then(|game| self.log.borrow().node_in(game));
        self.sit_down(ticket, replaced.as_ref().and_then(unused_fleet)).await
    }

    /// Its node would only tell the old result again, while the game waited for it.
    fn has_played_out(&self, ticket: &SeatTicket) -> bool {
        let (Ok(game), Ok(name)) = (ticket.game.parse(), ticket.name.parse()) else { return false };
        let data = &self.config.data;
        !self.file.saved().games.contains(&ticket.game)
            && has_seat(data, game, &name)
            && transcript_path(data, game).exists()
    }

    fn give_up_seat(&self, ticket: &SeatTicket, cause: &NodeError) {
        self.log.send_modify(|log| {
            log.ask(Request::LostSeat(ticket.game.clone()));
            log.note_seat(Err(NodeError::new(cause.kind(), format_args!("your seat is lost: {cause}"))));
        });
    }

    /// Until the seat has a node, or has failed, so that games are told in their order. `fleet` is confirmed
    /// again if it fits.
    async fn sit_down(&mut self, ticket: SeatTicket, fleet: Option<v1::Fleet>) -> Result<(), NodeError> {
        let (mut config, game, started) =
            (self.node_config(&ticket)?, ticket.game.clone(), self.started.0.clone());
        if !self.claim(code_of(config.seating), &config.name)? {
            let cause = format_args!(
                "your saved seat in game {game} is not from this room, so it is not played here"
            );
            self.log.send_modify(|log| log.note_seat(Err(NodeError::new(ErrorKind::Invalid, cause))));
            return Ok(());
        }
        let draws_fleet = fleet.is_some() && config.fleet == FleetChoice::Random;
        if draws_fleet {
            config.fleet = FleetChoice::Ask;
        }
        let attend = move |node: Node| {
            let (fleet, started) = (fleet.clone(), started.clone());
            async move {
                if let Some(fleet) = fleet {
                    carry_over(&node, fleet, draws_fleet).await;
                }
                // Its receiver outlives this task.
                _ = started.send(node.clone());
                node.await_the_end().await;
            }
        };
        self.running.push(game.clone());
        self.endings.spawn(async move {
            (ticket, supervise(config, FullDisk::Told, &CancellationToken::new(), attend).await)
        });
        while self.hear_of_a_seat().await? != game {}
        Ok(())
    }

    /// Takes note of the next node that starts, or seat that ends, and gives its game. Cancel-safe.
    async fn hear_of_a_seat(&mut self) -> Result<String, NodeError> {
        tokio::select! {
            biased;
            Some(node) = self.started.1.recv() => {
                let game = node.game().to_string();
                self.note_game(game.clone())?;
                self.log.send_modify(|log| log.note_seat(Ok(node)));
                Ok(game)
            }
            Some(Ok((ticket, end))) = self.endings.join_next() => {
                let game = ticket.game.clone();
                self.after_seat(ticket, end).map(|()| game)
            }
        }
    }

    fn note_game(&mut self, game: String) -> Result<(), NodeError> {
        self.file.change(|saved| {
            if !saved.games.contains(&game) {
                saved.games.push(game);
            }
        })
    }

    /// Whether the seat is this member's to play. A server could name any seat of the data folder, and so get its token.
    fn claim(&mut self, game: GameCode, name: &FleetName) -> Result<bool, NodeError> {
        let (saved, code) = (self.file.saved(), game.to_string());
        if matches!(self.config.room, RoomChoice::Opened { .. }) {
            Ok(true)
        } else if has_seat(&self.config.data, game, name) {
            Ok(saved
                .claims
                .get(&code)
                .map_or(saved.games.contains(&code), |claimed| claimed == name.as_str()))
        } else {
            self.file.change(|saved| _ = saved.claims.insert(code, name.to_string())).map(|()| true)
        }
    }

    fn node_config(&self, ticket: &SeatTicket) -> Result<NodeConfig, NodeError> {
        let unreadable = || NodeError::new(ErrorKind::Invalid, "the room's ticket cannot be read");
        let game: GameCode = ticket.game.parse().map_err(|_| unreadable())?;
        // A second seat with new keys could never answer for the fleet of the first.
        let is_taken = self.file.saved().games.contains(&ticket.game);
        let seating = if is_taken { Seating::Resume(game) } else { Seating::Join(game) };
        let own = &self.config;
        let mut config =
            NodeConfig::new(own.address.clone(), ticket.name.parse().map_err(|_| unreadable())?, seating);
        config.seat_token = <[u8; 32]>::from_hex(&ticket.token).ok().map(Into::into);
        (config.data, config.transcript) = (Some(own.data.clone()), own.transcript.clone());
        (config.fleet, config.player, config.shares_screen) =
            (own.fleet.clone(), own.player, own.shares_screen);
        Ok(config)
    }

    fn after_seat(&mut self, ticket: SeatTicket, end: Result<(), NodeError>) -> Result<(), NodeError> {
        self.running.retain(|game| *game != ticket.game);
        let ended = ticket.game.parse().ok().and_then(|game| self.log.borrow().node_in(game));
        if ended.is_some_and(|node| node.game_over().is_some()) {
            retire_fleet_file(&mut self.config);
        }
        let was_taken = self.file.saved().games.contains(&ticket.game);
        if let Err(error) = end {
            // Or the same command would come back to it for ever.
            if matches!(self.config.room, RoomChoice::Opened { .. })
                && let ("gameLost", Ok(game)) = (error.code(), ticket.game.parse())
            {
                set_seat_aside(&self.config.data, game, &self.config.name)?;
            }
            match error.kind() {
                ErrorKind::Cancelled => {}
                kind if ticket.token.is_empty() => {
                    let cause = format_args!("game {} has no result to tell: {error}", ticket.game);
                    self.log.send_modify(|log| log.tell(&NodeError::new(kind, cause)));
                }
                ErrorKind::NoSuchGame if !was_taken || error.code() == "gameLost" => {
                    self.missing.push(ticket);
                    self.log.send_modify(|log| log.note_seat(Err(error)));
                    return Ok(());
                }
                ErrorKind::NoSuchGame | ErrorKind::Tampered if was_taken => {
                    self.give_up_seat(&ticket, &error)
                }
                // Two devices have this member's token, and the other one came first.
                kind if kind == ErrorKind::Tampered || error.code() == SEAT_ELSEWHERE => {
                    self.log.send_modify(|log| {
                        log.elsewhere = Some(ticket.clone());
                        log.note_seat(Err(error));
                    })
                }
                ErrorKind::Removed | ErrorKind::GameFull => {
                    self.log.send_modify(|log| log.note_seat(Err(error)));
                }
                _ => return Err(error),
            }
        }
        self.file.change(|saved| {
            saved.games.retain(|game| *game != ticket.game);
            saved.claims.remove(&ticket.game);
        })
    }

    /// A game that has not started need not wait for a member who cannot sit down.
    pub(super) async fn stand_aside(&self) {
        let mut log = self.log.subscribe();
        let is_unseated = |log: &MemberLog| {
            let mut games = log.you.tickets.iter().map(|ticket| &ticket.game);
            games.any(|game| !self.file.saved().games.contains(game))
        };
        let request = match &*log.borrow() {
            log if !is_unseated(log) => return,
            // The name is then free for another attempt, from any data folder.
            log if !log.you.owner
                && !log.room.members.iter().any(|one| one.id == log.you.member && one.games > 0) =>
            {
                Request::Leave(true)
            }
            _ => Request::Ready(false),
        };
        self.log.send_modify(|log| log.ask(request));
        _ = timeout(LAST_WORDS, log.wait_for(|log| !is_unseated(log))).await;
    }

    /// Deletes the member's file if its token `is_spent`.
    pub(super) fn close(self, is_spent: bool) {
        if is_spent {
            self.file.discard();
        }
    }
}

/// Hands in every fleet that is in play, so that no audit has to wait for it.
pub(super) async fn resign(nodes: Vec<Node>) {
    for node in nodes.iter().filter(|node| !node.has_stopped() && has_started(node)) {
        node.command(Command::Resign(true)).await;
        let own = story_so_far(node).find_map(|event| match event {
            Event::Joined(joined) => Some(joined.seat),
            _ => None,
        });
        // Not `eliminated`, which a ghost has heard long ago.
        let is_out = |event: &Event| match event {
            Event::Table(table) => {
                table.seats.iter().any(|one| Some(one.seat) == own && one.out && !one.ghost)
            }
            event => matches!(event, Event::GameOver(_)),
        };
        _ = timeout(LAST_WORDS, node.await_event(is_out)).await;
        sleep(OPENING).await;
    }
}

/// A program may well play one fleet in every game.
fn retire_fleet_file(config: &mut MembershipConfig) {
    if config.player.is_person() {
        config.fleet.retire_file();
    }
}

/// If the fleet does not fit the new grid, the node `draws` another, or asks.
async fn carry_over(node: &Node, fleet: v1::Fleet, draws: bool) {
    if node.command(Command::Place(fleet)).await.is_some()
        && draws
        && let Some(Event::Suggested(fleet)) =
            node.command(Command::Suggest(true)).await.and_then(|answer| answer.event)
    {
        node.command(Command::Place(fleet)).await;
    }
}

fn story_so_far(node: &Node) -> impl Iterator<Item = Event> + use<> {
    let mut events = node.events();
    std::iter::from_fn(move || events.try_next()?.event)
}

fn has_started(node: &Node) -> bool {
    story_so_far(node).any(|event| matches!(event, Event::Started(_) | Event::Rolled(_)))
}

/// A confirmed fleet that no game has revealed, or will.
fn unused_fleet(node: &Node) -> Option<v1::Fleet> {
    let placed = |event| if let Event::Placed(fleet) = event { Some(fleet) } else { None };
    story_so_far(node).find_map(placed).filter(|_| !has_started(node))
}
