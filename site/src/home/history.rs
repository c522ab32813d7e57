//! The latest finished games, wherever they were played: the newest transcripts in the data folder.

use std::{cmp::Reverse, time::SystemTime};

use broadside_node::{Transcript, has_seat};
use broadside_proto::{
    GameCode,
    v1::{Settings, Standing},
};
use parking_lot::Mutex;

use super::{Home, Place, place::entries};

const RECENT_GAMES: usize = 10;

#[derive(Clone, Debug)]
pub(crate) struct RecentGame {
    pub(crate) game: GameCode,
    pub(crate) settings: Settings,
    pub(crate) ended: SystemTime,
    /// How the user did, if they played, and their place from 1. Equal results share a place.
    pub(crate) result: Option<(Standing, usize)>,
}

/// Remembers the last list, since each result takes an audit.
#[derive(Debug, Default)]
pub(super) struct RecentGames(Mutex<Vec<RecentGame>>);

impl Home {
    /// The last to end comes first. It blocks.
    pub(crate) fn recent(&self) -> Vec<RecentGame> {
        let mut saved = Vec::from_iter(entries(&self.data.join("transcripts")).filter_map(|path| {
            let game: GameCode = path.file_stem()?.to_str()?.parse().ok()?;
            Some((path.metadata().ok()?.modified().ok()?, game, path))
        }));
        saved.sort_by_key(|&(ended, ..)| Reverse(ended));
        let (places, mut known) = (Place::all(&self.data), self.recent.0.lock());
        let games = saved.into_iter().filter_map(|(ended, game, path)| {
            let audit = || self.audit(game, ended, &Transcript::read(path).ok()?, &places);
            known.iter().find(|known| known.game == game).cloned().or_else(audit)
        });
        *known = games.take(RECENT_GAMES).collect();
        known.clone()
    }

    fn audit(
        &self,
        game: GameCode,
        ended: SystemTime,
        transcript: &Transcript,
        places: &[Place],
    ) -> Option<RecentGame> {
        let replay = transcript.replay();
        let (settings, standings) = (replay.joined?.settings?, replay.game_over?.standings);
        // A partner has a seat here too, and a seat is deleted long before its transcript.
        let likeness = |standing: &&Standing| {
            let is_seated = standing.fleet.parse().is_ok_and(|name| has_seat(&self.data, game, &name));
            (is_seated, places.iter().any(|place| place.name.as_str() == standing.fleet))
        };
        let own = standings.iter().max_by_key(likeness).filter(|own| likeness(own) != (false, false));
        let rank = |standing: &Standing| (standing.winner, standing.score, standing.survivor);
        let result =
            own.map(|own| (own.clone(), 1 + standings.iter().filter(|one| rank(one) > rank(own)).count()));
        Some(RecentGame { game, settings, ended, result })
    }
}
