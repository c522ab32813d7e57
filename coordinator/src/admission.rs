//! The limits on making games and on guessing their codes.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
    time::{Duration, Instant},
};

use broadside_proto::GameCode;
use parking_lot::Mutex;
use tonic::Status;

use crate::{
    config::Limits,
    metrics::Metrics,
    quota::{Origin, Quota, Reached, Ticket},
    rate::RateByOrigin,
};

/// For this long, an address that has named too many unknown codes learns nothing about any code.
const GUESSER_SHUT_OUT: Duration = Duration::from_secs(60);
/// So many of an address's unknown codes are remembered, since to try one again is no guess.
const MISSES_KEPT: usize = 64;
/// A member's node asks after its game as soon as it has a ticket.
const TICKET_KEPT: Duration = Duration::from_secs(10 * 60);

#[derive(Debug)]
pub(crate) struct Admission {
    limits: Limits,
    metrics: Arc<Metrics>,
    games: Arc<Quota>,
    lobbies: Arc<Quota>,
    new_games: RateByOrigin,
    unknown_codes: RateByOrigin,
    /// Each with the time at which it is let in again.
    guessers: Mutex<HashMap<Origin, Instant>>,
    misses: Mutex<HashMap<Origin, VecDeque<GameCode>>>,
    /// When a room last told a member at that address of their seat in that game.
    ticket_holders: Mutex<HashMap<(Origin, GameCode), Instant>>,
}

/// What a new game holds of the limits.
#[derive(Debug, Default)]
pub(crate) struct GameTickets {
    pub game: Option<Ticket>,
    pub lobby: Option<Ticket>,
}

impl Admission {
    pub(crate) fn new(limits: Limits, metrics: Arc<Metrics>) -> Self {
        Self {
            limits,
            metrics,
            games: Quota::new(limits.games, limits.games_per_address),
            lobbies: Quota::new(u32::MAX, limits.lobbies_per_address),
            new_games: RateByOrigin::per_minute(limits.new_games_per_minute),
            unknown_codes: RateByOrigin::per_minute(limits.unknown_codes_per_minute),
            guessers: Mutex::default(),
            misses: Mutex::default(),
            ticket_holders: Mutex::default(),
        }
    }

    pub(crate) fn admit_game(&self, creator: Origin) -> Result<GameTickets, Status> {
        // Rooms have limits of their own, and games outside them must not keep them from playing.
        if creator == Origin::Uncounted {
            return Ok(GameTickets::default());
        }
        let game = self.games.take(creator).map_err(|reached| match reached {
            Reached::InAll(most) => self
                .metrics
                .limit_hit("games", format!("this coordinator is at its limit of games, which is {most}")),
            Reached::PerOrigin(most) => self.refuse_address("games_per_address", "games", most),
        })?;
        let lobby = self.lobbies.take(creator).map_err(|_| {
            self.refuse_address("lobbies_per_address", "waiting games", self.limits.lobbies_per_address)
        })?;
        if !self.new_games.allows(creator) {
            let most = self.limits.new_games_per_minute;
            return Err(self.refuse_address("new_games_per_minute", "new games a minute", most));
        }
        Ok(GameTickets { game: Some(game), lobby: Some(lobby) })
    }

    pub(crate) fn note_unknown_code(&self, origin: Origin, code: GameCode) {
        let mut misses = self.misses.lock();
        let own = misses.entry(origin).or_default();
        if own.contains(&code) {
            return;
        }
        own.truncate(MISSES_KEPT - 1);
        own.push_front(code);
        if !self.unknown_codes.allows(origin) {
            self.guessers.lock().insert(origin, Instant::now() + GUESSER_SHUT_OUT);
        }
    }

    pub(crate) fn note_ticket(&self, origin: Origin, game: GameCode) {
        self.ticket_holders.lock().insert((origin, game), Instant::now());
    }

    pub(crate) fn has_ticket(&self, origin: Origin, game: &str) -> bool {
        game.parse().is_ok_and(|game| self.ticket_holders.lock().contains_key(&(origin, game)))
    }

    /// Whether the address may be told of a code. A guesser is refused for codes that exist too, or
    /// the refusal would be the answer.
    pub(crate) fn check_guesser(&self, origin: Origin) -> Result<(), Status> {
        if origin == Origin::PastALimit {
            return Err(Status::resource_exhausted("there are too many connections"));
        }
        if self.guessers.lock().get(&origin).is_none_or(|&until| until <= Instant::now()) {
            return Ok(());
        }
        let most = self.limits.unknown_codes_per_minute;
        let message =
            format!("your address has tried more than {most} unknown codes in a minute: wait a minute");
        Err(self.metrics.limit_hit("unknown_codes_per_minute", message))
    }

    /// Frees the memory of the addresses that have kept quiet.
    pub(crate) fn forget_idle(&self) {
        self.new_games.forget_idle();
        self.unknown_codes.forget_idle();
        self.guessers.lock().retain(|_, until| *until > Instant::now());
        self.misses.lock().clear();
        self.ticket_holders.lock().retain(|_, told| told.elapsed() < TICKET_KEPT);
    }

    fn refuse_address(&self, limit: &'static str, what: &str, most: u32) -> Status {
        self.metrics.limit_hit(limit, format!("your address is at its limit of {what}, which is {most}"))
    }
}
