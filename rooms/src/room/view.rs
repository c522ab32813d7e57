//! The room as its visitors see it, and as its games must follow it.

use std::fmt;

use broadside_proto::{
    FleetName, GameCode,
    chain::Hash,
    v1::{self, MemberKind, Phase, Settings},
};
use broadside_rules::battleship::Rules;

use super::{
    HeldBy, RoomState, TokenHash,
    game::{Entrant, GameStage, UnclosedGame},
    member::{Member, MemberRole},
    results::rounded,
    tables::table_sizes,
};
use crate::limits::REPLAYS_KEPT;

/// What should be so of one game that has not closed.
#[derive(Clone, Debug, PartialEq)]
pub struct GameOrders {
    /// The game's code.
    pub game: GameCode,
    /// Its settings.
    pub settings: Settings,
    /// No seat is reserved.
    pub open: bool,
    /// It is the first game of its room, and anybody who asks the coordinator is told of it.
    pub listed: bool,
    /// The coordinator must have the game already.
    pub is_made: bool,
    /// Nobody is in its room, and it is private or has yet to fill. Its bots need no nodes then, and would
    /// make a lobby that was left behind look attended.
    pub asleep: bool,
    /// It should end now.
    pub abandoned: bool,
    /// It should be cancelled, unless round 1 has opened.
    pub cancelled: bool,
    /// Its open seats are only for those who are ordered.
    pub locked: bool,
    /// Whoever it stands still for past the grace period is to be dropped.
    pub unattended: bool,
    /// The fleet of the room's owner, if they play.
    pub steering: Option<FleetName>,
    /// Who plays.
    pub seats: Vec<OrderedSeat>,
}

/// One seat of [`GameOrders`].
#[derive(Clone, PartialEq)]
pub struct OrderedSeat {
    /// The id of the member who plays it.
    pub member: u32,
    /// The fleet's name.
    pub name: FleetName,
    /// The token with which its node sits down.
    pub token: Hash,
    /// Whose node that is.
    pub held_by: HeldBy,
    /// It should be freed, or dropped once the game has started.
    pub withdrawn: bool,
}

/// What only one token is shown.
#[derive(Clone)]
pub struct PrivateView {
    /// Its place and its tickets.
    pub you: v1::You,
    /// The kept seats that it may follow, by game and seat token: also one that is out, or whose game has just ended.
    pub kept_seats: Vec<(GameCode, Hash)>,
}

impl RoomState {
    /// For each game that has not closed.
    pub fn orders(&self) -> Vec<GameOrders> {
        let owner = self.acting_owner().and_then(|owner| owner.token);
        let orders = self.saved.unclosed.iter().map(|game| {
            let seats = game.entrants.iter().map(|entrant| OrderedSeat {
                member: entrant.member.0,
                name: entrant.name.clone(),
                token: entrant.token,
                held_by: entrant.held_by,
                withdrawn: entrant.withdrawn,
            });
            GameOrders {
                game: game.code,
                settings: game.settings,
                open: game.open,
                listed: game.open && self.saved.finished.is_empty(),
                is_made: game.is_made || matches!(game.stage, GameStage::Playing | GameStage::Closing),
                asleep: self.deserted_since.is_some()
                    && (self.limits.private || (game.open && game.stage == GameStage::Placing)),
                abandoned: game.stage == GameStage::Abandoned,
                cancelled: game.remake.is_some(),
                unattended: self.saved.arrangements.auto,
                locked: game.open && self.saved.locked,
                steering: game
                    .entrants
                    .iter()
                    .find(|one| owner.is_some() && one.taken_by == owner)
                    .map(|one| one.name.clone()),
                seats: seats.collect(),
            }
        });
        orders.collect()
    }

    /// What anybody with the code may see.
    pub fn shown(&self) -> v1::Room {
        let next_players = self.next_players();
        let members = self.saved.members.iter().map(|one| shown_member(one, next_players.contains(&one.id)));
        let closing = self.saved.unclosed.iter().filter(|game| game.stage == GameStage::Closing);
        let open = self.open_game();
        let most = if open.is_some() { self.saved.next_game.most_players() } else { self.table_size() };
        let next_tables = table_sizes(next_players.len(), most);
        let first_table = next_tables.first().copied().unwrap_or_default();
        let table_size = open.map_or(first_table, |game| game.settings.players as usize);
        let returns = self.returns.iter().filter_map(|wish| {
            Some(v1::ReturnRequest { id: wish.id, name: self.member(wish.member)?.name.to_string() })
        });
        let acting = self.acting_owner();
        let lender = self.owner().filter(|owner| acting.is_some_and(|acting| acting.id != owner.id));
        let former = self.saved.former.iter().filter(|one| one.tally.games > 0);
        v1::Room {
            code: self.saved.code.to_string(),
            link: String::new(),
            owner: acting.map(|owner| owner.name.to_string()).unwrap_or_default(),
            lent_by: lender.map(|owner| owner.name.to_string()).unwrap_or_default(),
            ownerless: self.owner().is_none(),
            former: former.map(|one| v1::RoomMember { online: false, ..shown_member(one, false) }).collect(),
            games: self.games_counted(),
            members: members.collect(),
            locked: self.saved.locked,
            options: Some(self.saved.next_game.shown(open.map_or(0, |game| game.settings.players))),
            next: Some(self.saved.next_game.settings(first_table)),
            party_estimate: Some(self.saved.next_game.estimate(table_size, Rules::Party)),
            classic_estimate: Some(self.saved.next_game.estimate(table_size, Rules::Classic)),
            storm_estimate: Some(self.saved.next_game.estimate(table_size, Rules::Storm)),
            playing: self.tables().next().map(shown_game),
            tables: self.tables().map(shown_game).collect(),
            next_tables: next_tables.into_iter().map(|size| size as u32).collect(),
            arrangements: Some(self.shown_arrangements()),
            season: self.saved.past_seasons + 1,
            replays_kept: REPLAYS_KEPT,
            may_be_listed: self.may_be_listed(),
            closing: closing.map(shown_game).collect(),
            finished: self.saved.finished.iter().cloned().collect(),
            returns: returns.collect(),
            keeps_seats: self.limits.keeps_seats,
            private: self.limits.private,
        }
    }

    /// The latest lines of chat and notices, oldest first.
    pub fn chat(&self) -> impl Iterator<Item = &v1::RoomEvent> {
        self.saved.chat.iter()
    }

    /// What each token with a place, a seat or a wish to come back alone may see.
    pub fn private_views(&self) -> impl Iterator<Item = (TokenHash, PrivateView)> {
        let members = self.saved.members.iter().filter_map(|member| Some((member.token?, member)));
        let displaced =
            self.displaced.iter().filter_map(|&token| Some((token, self.displaced_member(token)?)));
        let returning =
            || PrivateView { you: v1::You { returning: true, ..Default::default() }, kept_seats: Vec::new() };
        let placed = members.chain(displaced).map(|(token, member)| (token, self.view_for(token, member)));
        placed.chain(self.returns.iter().map(move |wish| (wish.token, returning())))
    }

    /// The seats for which this token has a ticket.
    pub(super) fn seats_of(&self, token: TokenHash) -> impl Iterator<Item = (&UnclosedGame, &Entrant)> {
        let games = self.saved.unclosed.iter().filter(|game| game.stage != GameStage::Abandoned);
        games.filter_map(move |game| {
            let entrant = game.entrants.iter().find(|entrant| entrant.taken_by == Some(token))?;
            (entrant.lost || !entrant.withdrawn).then_some((game, entrant))
        })
    }

    fn view_for(&self, token: TokenHash, member: &Member) -> PrivateView {
        let tickets = self.seats_of(token).map(|(game, entrant)| {
            let kept = entrant.held_by == HeldBy::Server;
            v1::SeatTicket {
                game: game.code.to_string(),
                settings: Some(game.settings),
                name: entrant.name.to_string(),
                token: if kept || entrant.lost { String::new() } else { hex::encode(entrant.token) },
                kept,
                lost: entrant.lost,
                replaces: game.replaces.map(|code| code.to_string()).unwrap_or_default(),
            }
        });
        let kept_seats = self.ended.iter().chain(&self.saved.unclosed).flat_map(|game| {
            let own = game
                .entrants
                .iter()
                .filter(|one| one.taken_by == Some(token) && one.held_by == HeldBy::Server);
            own.map(|entrant| (game.code, entrant.token))
        });
        let displaced = member.token != Some(token);
        let owner = !displaced && self.acting_owner().is_some_and(|owner| owner.id == member.id);
        let you = v1::You {
            member: member.id.0,
            name: member.name.to_string(),
            owner,
            stand_in: owner && self.saved.owner != Some(member.id),
            returning: false,
            displaced,
            tickets: tickets.collect(),
        };
        PrivateView { you, kept_seats: kept_seats.collect() }
    }
}

pub(super) fn shown_member(member: &Member, plays_next: bool) -> v1::RoomMember {
    let (kind, level) = match member.role {
        MemberRole::Person => (MemberKind::Person, String::new()),
        MemberRole::Program => (MemberKind::Program, String::new()),
        MemberRole::Screen => (MemberKind::Screen, String::new()),
        MemberRole::Bot(level) => (MemberKind::Bot, level.to_string()),
    };
    v1::RoomMember {
        id: member.id.0,
        name: member.name.to_string(),
        kind: kind.into(),
        level,
        online: member.is_online(),
        ready: member.ready.is_some(),
        kept: member.kept,
        muted: member.muted,
        plays_next,
        games: member.tally.games,
        points: member.tally.points,
        survivor: member.tally.survivor,
        top_scorer: member.tally.top_scorer,
        wins: member.tally.wins,
        record: member.tally.record,
        place_points: rounded(member.tally.place_points),
        games_tonight: member.tally.games_tonight,
        rating: member.tally.rating(),
        season_games: member.tally.season_games,
    }
}

fn shown_game(game: &UnclosedGame) -> v1::RoomGame {
    let phase = match game.stage {
        GameStage::Placing => Phase::Lobby,
        GameStage::Playing => Phase::Playing,
        GameStage::Closing | GameStage::Abandoned => Phase::Opening,
    };
    let seats = game.entrants.iter().map(|entrant| v1::RoomSeat {
        fleet: entrant.name.to_string(),
        member: entrant.member.0,
        kept: entrant.held_by == HeldBy::Server,
        awaited: phase != Phase::Playing && !entrant.done,
    });
    let (settings, open) = (Some(game.settings), game.has_open_seats());
    v1::RoomGame {
        game: game.code.to_string(),
        settings,
        phase: phase.into(),
        seats: seats.collect(),
        open,
        r#final: game.is_final,
    }
}

impl fmt::Debug for PrivateView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.you.fmt(f)
    }
}

impl fmt::Debug for OrderedSeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OrderedSeat").field("name", &self.name).finish_non_exhaustive()
    }
}
