//! What a finished game adds to the tally, to tonight's standings and to the season.

use std::cmp::{Ordering, Reverse};

use broadside_proto::v1::{self, Forfeit, RoomNoticeKind, Standing, Verdict};
use serde::{Deserialize, Serialize};
use skillratings::{
    MultiTeamOutcome,
    weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team},
};

use super::{
    RoomState,
    game::UnclosedGame,
    member::{Member, MemberId},
    view::shown_member,
};
use crate::limits::FINISHED_SHOWN;

/// Tonight begins anew after so many seconds without a game.
const NIGHT_BREAK: u32 = 8 * 3600;

/// What must be stored together with the room that has counted it.
#[derive(Clone, Debug)]
pub enum NewHistory {
    /// A game's result.
    Game(v1::FinishedGame),
    /// The last standings of a season.
    Season(v1::Season),
}

/// All of a member's results, added up as they come. It goes with them when they leave and come back.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct MemberTally {
    /// Their first id, under which their results are stored.
    pub(super) record: u32,
    pub(super) games: u32,
    pub(super) points: u32,
    pub(super) survivor: u32,
    pub(super) top_scorer: u32,
    pub(super) wins: u32,
    pub(super) games_tonight: u32,
    pub(super) place_points: f64,
    pub(super) season_games: u32,
    /// Weng-Lin's mean and deviation, from their first game of the season on.
    skill: Option<(f64, f64)>,
}

impl MemberTally {
    pub(super) fn of(first_id: MemberId) -> Self {
        Self { record: first_id.0, ..Self::default() }
    }

    fn add(&mut self, standing: &Standing, place_points: f64) {
        (self.games, self.games_tonight) = (self.games + 1, self.games_tonight + 1);
        self.place_points += place_points;
        if standing.verdict() != Verdict::Cheated {
            self.points = self.points.saturating_add(standing.score);
        }
        if standing.verdict() == Verdict::Honest {
            self.survivor += u32::from(standing.survivor);
            self.top_scorer += u32::from(standing.top_scorer);
            self.wins += u32::from(standing.winner);
        }
    }

    /// Higher is better. Sums that show as equal are equal.
    pub(super) fn tonights_rank(&self) -> u64 {
        (100.0 * self.place_points).round() as u64
    }

    /// A cautious estimate, so that a few lucky games do not lead the season.
    pub(super) fn rating(&self) -> u32 {
        self.skill
            .map_or(0, |(mean, deviation)| (1000.0 + 40.0 * (mean - 3.0 * deviation)).round().max(1.0) as u32)
    }
}

/// For each standing, its place and its place points.
fn places(standings: &[Standing]) -> Vec<(u32, f64)> {
    let merit = |one: &Standing| {
        let is_clean = one.verdict() == Verdict::Honest && one.forfeit() == Forfeit::Unspecified;
        (is_clean, one.winner, one.score)
    };
    let place = |own| {
        let count =
            |order| standings.iter().filter(|other| merit(other).cmp(&merit(own)) == order).count() as f64;
        let beaten = count(Ordering::Less) + (count(Ordering::Equal) - 1.0) / 2.0;
        (1 + count(Ordering::Greater) as u32, 100.0 * beaten / (standings.len() - 1).max(1) as f64)
    };
    standings.iter().map(place).collect()
}

/// To the hundredth, as it is shown.
pub(super) fn rounded(place_points: f64) -> f64 {
    (100.0 * place_points).round() / 100.0
}

/// The standings of a season, from everybody who has been in the room.
pub(crate) fn season_of(number: u32, everybody: impl Iterator<Item = v1::RoomMember>) -> v1::Season {
    let mut members = Vec::from_iter(everybody.filter(|member| member.season_games > 0));
    members.sort_by_key(|member| Reverse(member.rating));
    v1::Season { number, members }
}

impl RoomState {
    /// What has been counted since the last call.
    pub fn take_new_history(&mut self) -> Vec<NewHistory> {
        std::mem::take(&mut self.new_history)
    }

    fn everybody_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.saved.members.iter_mut().chain(&mut self.saved.former)
    }

    fn tally_of(&mut self, id: Option<MemberId>) -> Option<&mut MemberTally> {
        self.everybody_mut().find(|member| Some(member.id) == id).map(|member| &mut member.tally)
    }

    pub(super) fn count(&mut self, game: &UnclosedGame, mut standings: Vec<Standing>) {
        standings.iter_mut().for_each(|standing| standing.ships.clear());
        let member_of = |standing: &Standing| {
            game.entrants
                .iter()
                .find(|entrant| entrant.name.as_str() == standing.fleet)
                .map(|entrant| entrant.member)
        };
        let members = Vec::from_iter(standings.iter().map(member_of));
        for ((standing, &id), (_, place_points)) in standings.iter().zip(&members).zip(places(&standings)) {
            self.tally_of(id).into_iter().for_each(|tally| tally.add(standing, place_points));
        }
        self.saved.last_played = self.date;
        let finished = v1::FinishedGame {
            game: game.code.to_string(),
            number: self.games_counted() + 1,
            settings: Some(game.settings),
            standings,
            ended: self.date,
            r#final: game.is_final,
            ..Default::default()
        };
        self.enter_in_the_season(finished, &members);
    }

    /// `members` has who played each of its standings.
    fn enter_in_the_season(&mut self, mut finished: v1::FinishedGame, members: &[Option<MemberId>]) {
        let places = places(&finished.standings);
        let skill = |&id| match self.tally_of(id).and_then(|tally| tally.skill) {
            Some((rating, uncertainty)) => [WengLinRating { rating, uncertainty }],
            None => [WengLinRating::new()],
        };
        let before = Vec::from_iter(members.iter().map(skill));
        let teams = before
            .iter()
            .zip(&places)
            .map(|(team, &(place, _))| (&team[..], MultiTeamOutcome::new(place as usize)));
        let after = weng_lin_multi_team(&Vec::from_iter(teams), &WengLinConfig::new());
        for ((&id, skill), (place, place_points)) in members.iter().zip(after.iter().flatten()).zip(places) {
            let (record, rating) = self.tally_of(id).map_or((0, 0), |tally| {
                (tally.season_games, tally.skill) =
                    (tally.season_games + 1, Some((skill.rating, skill.uncertainty)));
                (tally.record, tally.rating())
            });
            finished.places.push(v1::GamePlace {
                record,
                place,
                place_points: rounded(place_points),
                rating,
            });
        }
        finished.season = self.saved.past_seasons + 1;
        self.new_history.push(NewHistory::Game(finished.clone()));
        self.saved.finished.push_back(finished);
        self.forget_old_games();
    }

    /// Each member can still be shown how their last game ended, however many tables have ended since.
    fn forget_old_games(&mut self) {
        let mut unshown = Vec::from_iter(self.saved.members.iter().map(|member| member.tally.record));
        for (age, index) in (0..self.saved.finished.len()).rev().enumerate() {
            let places = &self.saved.finished[index].places;
            let latest_for =
                unshown.extract_if(.., |record| places.iter().any(|place| place.record == *record));
            if latest_for.count() == 0 && age >= FINISHED_SHOWN {
                self.saved.finished.remove(index);
            }
        }
    }

    pub(super) fn end_a_night_that_is_over(&mut self) {
        if self.saved.last_played > 0 && self.date.saturating_sub(self.saved.last_played) >= NIGHT_BREAK {
            self.saved.last_played = 0;
            self.everybody_mut()
                .for_each(|member| (member.tally.games_tonight, member.tally.place_points) = (0, 0.0));
        }
    }

    fn season(&self) -> v1::Season {
        let everybody = self.saved.members.iter().chain(&self.saved.former);
        season_of(self.saved.past_seasons + 1, everybody.map(|member| shown_member(member, false)))
    }

    /// A second press finds a season without a game, and does nothing.
    pub(super) fn begin_a_new_season(&mut self, owner: impl ToString) {
        let season = self.season();
        if !season.members.is_empty() {
            self.new_history.push(NewHistory::Season(season));
            self.saved.past_seasons += 1;
            self.everybody_mut()
                .for_each(|member| (member.tally.season_games, member.tally.skill) = (0, None));
            self.announce(RoomNoticeKind::NewSeason, owner);
        }
    }

    /// For a room that had only a tally. The games that it still lists count for whoever has their names now.
    pub(super) fn begin_the_first_season(&mut self) {
        self.everybody_mut().for_each(|member| member.tally.record = member.id.0);
        for finished in std::mem::take(&mut self.saved.finished) {
            let member_of = |standing: &Standing| {
                let named = self
                    .everybody_mut()
                    .find(|one| one.tally.games > 0 && one.name.as_str() == standing.fleet);
                named.map(|member| member.id)
            };
            let members = Vec::from_iter(finished.standings.iter().map(member_of));
            self.enter_in_the_season(finished, &members);
        }
    }
}
