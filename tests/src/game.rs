//! A game of Battleship between real processes, in which every event must be the referee's.

use std::{net::SocketAddr, process::Command};

use broadside_proto::v1::{self, GameOver, player_event::Event};
use rand::Rng;

use crate::{Layout, NAMES, PlayerProcess, Referee, TableRules};

#[derive(Debug)]
pub struct RefereedGame {
    pub code: String,
    pub players: Vec<PlayerProcess>,
    pub referee: Referee,
    side: u32,
    layouts: Vec<Layout>,
    /// By round from 0, then by seat. The last round is the open one.
    picks: Vec<Vec<Option<String>>>,
    progress: Vec<Progress>,
}

/// How far a player's present process has been followed.
#[derive(Clone, Debug, Default)]
struct Progress {
    greeted: bool,
    /// In the referee's story.
    told: usize,
    resolved: u32,
    opened: u32,
    /// The last round in which any process of this player said that the shot was saved.
    fired: u32,
    gone: bool,
    never_opens: bool,
}

impl RefereedGame {
    /// One player for each fleet, on a grid of this side. `flags` go to the creator.
    pub fn start(coordinator: SocketAddr, side: u32, layouts: &[Layout], flags: &[&str]) -> Self {
        let side_flag = side.to_string();
        Self::start_via(
            &vec![coordinator; layouts.len()],
            layouts,
            &[&["--side", &side_flag], flags].concat(),
        )
    }

    /// Each player dials an address of their own. The grid is the usual one unless `flags` say otherwise.
    pub fn start_via(addresses: &[SocketAddr], layouts: &[Layout], flags: &[&str]) -> Self {
        let (mut players, count) = (Vec::<PlayerProcess>::new(), layouts.len().to_string());
        for ((&address, name), layout) in addresses.iter().zip(NAMES).zip(layouts) {
            let game = players.first_mut().map(|creator| creator.joined().game);
            let flags = match &game {
                Some(game) => vec!["--game", game],
                None => [&["--new", &count], flags].concat(),
            };
            let mut player = PlayerProcess::start_with_fleet(address, name, layout, &flags);
            player.joined();
            players.push(player);
        }
        Self::between(players, layouts)
    }

    /// The players have been started, in seat order, and none of their events has been read.
    pub fn between(mut players: Vec<PlayerProcess>, layouts: &[Layout]) -> Self {
        let v1::Joined { game: code, side, settings, .. } = players[0].joined();
        let rules = TableRules::of(settings.unwrap());
        let names: Vec<_> = players.iter().map(|player| player.name.as_str()).collect();
        let (referee, count) = (Referee::new(side, rules, &names, layouts), players.len());
        let (picks, progress) = (vec![vec![None; count]], vec![Progress::default(); count]);
        Self { code, players, referee, side, layouts: layouts.to_vec(), picks, progress }
    }

    /// Waits until the seat may fire in the open round.
    #[track_caller]
    pub fn await_turn(&mut self, seat: usize) {
        self.follow(seat);
        while self.progress[seat].opened < self.referee.round() {
            self.check_next_event(seat);
        }
    }

    /// Types the shot or the weapon, and does not wait for any answer.
    #[track_caller]
    pub fn pull_trigger(&mut self, seat: usize, cell: &str) {
        self.await_turn(seat);
        self.note_pick(seat, cell);
        let verb = if cell.starts_with(char::is_lowercase) { "" } else { "fire " };
        self.players[seat].send(&format!("{verb}{cell}"));
    }

    /// Returns once the shot is saved.
    #[track_caller]
    pub fn fire(&mut self, seat: usize, cell: &str) {
        self.pull_trigger(seat, cell);
        while self.progress[seat].fired < self.referee.round() {
            self.check_next_event(seat);
        }
    }

    /// For a shot that was fired in some other way.
    pub fn note_pick(&mut self, seat: usize, cell: &str) {
        self.picks[self.referee.round() as usize - 1][seat] = Some(cell.to_owned());
    }

    /// The referee plays the round with the picks so far. The players are not asked yet.
    pub fn judge(&mut self) {
        self.referee.land(&self.picks[self.referee.round() as usize - 1]);
        self.picks.push(vec![None; self.players.len()]);
    }

    /// Every player must tell of the round as the referee does.
    #[track_caller]
    pub fn land(&mut self) {
        self.judge();
        self.follow_all();
    }

    /// A cell or a volley for each fleet afloat and each ghost, in order.
    #[track_caller]
    pub fn play_round(&mut self, cells: &[&str]) {
        let shooters = self.referee.shooters();
        assert_eq!(shooters.len(), cells.len());
        shooters.iter().for_each(|&seat| self.await_turn(seat));
        shooters.iter().zip(cells).for_each(|(&seat, cell)| self.pull_trigger(seat, cell));
        self.land();
    }

    #[track_caller]
    pub fn play_random_round(&mut self, rng: &mut impl Rng) {
        let cells: Vec<_> =
            self.referee.shooters().into_iter().map(|seat| self.referee.aim(seat, rng)).collect();
        self.play_round(&cells.iter().map(String::as_str).collect::<Vec<_>>());
    }

    #[track_caller]
    pub fn play_to_the_end(&mut self, rng: &mut impl Rng) -> GameOver {
        while !self.referee.is_over() {
            self.play_random_round(rng);
        }
        self.finish()
    }

    /// The command must be refused. Gives the reason.
    #[track_caller]
    pub fn refusal(&mut self, seat: usize, command: impl AsRef<[u8]>) -> String {
        self.refused(seat, command).reason
    }

    #[track_caller]
    pub fn refused(&mut self, seat: usize, command: impl AsRef<[u8]>) -> v1::Refused {
        self.players[seat].process.send(command);
        loop {
            if let Event::Refused(refused) = self.players[seat].peek().clone() {
                self.players[seat].next_event();
                return refused;
            }
            self.check_next_event(seat);
        }
    }

    /// Kills the player's node. Unless it is restarted, it is taken never to open its fleet.
    pub fn vanish(&mut self, seat: usize) {
        self.leave(seat);
        self.progress[seat].never_opens = true;
    }

    /// Kills the node of a player who has handed in an opening.
    pub fn leave(&mut self, seat: usize) {
        self.players[seat].process.kill();
        self.progress[seat].gone = true;
    }

    /// Kills the player's node, and has the creator skip it so that nobody waits for the fog.
    #[track_caller]
    pub fn fog(&mut self, seat: usize) {
        self.vanish(seat);
        self.players[0].wait_for_table(|table| table.seats[seat].offline && !table.seats[seat].in_fog);
        self.players[0].send(&format!("skip {}", NAMES[seat]));
        self.referee.fog(seat);
        self.follow_all();
    }

    /// Starts the player's node again, which must then tell the whole story again.
    pub fn restart(&mut self, seat: usize) {
        self.restart_as(seat, &mut self.players[seat].comeback(&self.code));
    }

    pub fn restart_as(&mut self, seat: usize, command: &mut Command) {
        self.players[seat].restart_as(command);
        self.progress[seat] = Progress { fired: self.progress[seat].fired, ..Default::default() };
    }

    /// After a restart, types a shot again if the node died before it had saved it.
    #[track_caller]
    pub fn repeat_lost_shot(&mut self, seat: usize) {
        self.follow(seat);
        if let Some(cell) = self.picks[self.referee.round() as usize - 1][seat].clone()
            && matches!(self.players[seat].peek(), Event::RoundOpened(_))
        {
            self.pull_trigger(seat, &cell);
        }
    }

    /// All who are still there must end with the referee's standings, one log, and exit code 0.
    #[track_caller]
    pub fn finish(&mut self) -> GameOver {
        self.follow_all();
        let seats_where = |is_such: fn(&Progress) -> bool| {
            (0..self.players.len()).filter(|&seat| is_such(&self.progress[seat])).collect::<Vec<_>>()
        };
        let (present, silent) = (seats_where(|seat| !seat.gone), seats_where(|seat| seat.never_opens));
        let mut ends = Vec::new();
        for seat in present {
            ends.push(loop {
                match self.players[seat].peek() {
                    Event::GameOver(end) => break end.clone(),
                    _ => self.check_next_event(seat),
                }
            });
            self.players[seat].process.finish().assert_success();
        }
        assert!(ends.iter().all(|end| *end == ends[0]), "the players disagree: {ends:#?}");
        let mut standings = ends[0].standings.clone();
        standings.iter_mut().for_each(|standing| standing.reason.clear());
        assert_eq!(standings, self.referee.standings(&silent));
        assert_eq!((ends[0].rounds, &*ends[0].altered), (self.referee.round() - 1, ""));
        ends.swap_remove(0)
    }

    #[track_caller]
    pub fn follow_all(&mut self) {
        (0..self.players.len()).for_each(|seat| self.follow(seat));
    }

    /// Reads the player's events for as long as the referee knows of more.
    #[track_caller]
    pub fn follow(&mut self, seat: usize) {
        if self.progress[seat].gone {
            return;
        }
        if !std::mem::replace(&mut self.progress[seat].greeted, true) {
            self.check_greeting(seat);
        }
        while self.progress[seat].told < self.referee.story(seat).len() {
            self.check_next_event(seat);
        }
    }

    #[track_caller]
    fn check_greeting(&mut self, seat: usize) {
        let fleets = self.players.iter().map(|player| player.name.clone()).collect();
        let player = &mut self.players[seat];
        let joined = player.joined();
        assert_eq!((&joined.game, joined.side, &joined.fleet), (&self.code, self.side, &player.name));
        assert_eq!((joined.seat as usize, joined.creator), (seat + 1, seat == 0));
        let TableRules { shots, party } = self.referee.rules;
        let shots = if shots > 1 && !self.referee.rules.is_storm() { shots as u32 } else { 0 };
        assert_eq!((joined.shots, joined.party), (shots, party));
        player.next_event();
        assert_eq!(player.next_event(), Event::Placed(v1::Fleet { ships: self.layouts[seat].placements() }));
        assert_eq!(player.next_event(), Event::Started(v1::player_event::Started { fleets }));
    }

    #[track_caller]
    fn check_next_event(&mut self, seat: usize) {
        let (mut event, name) = (self.players[seat].next_event(), &self.players[seat].name);
        let (progress, story) = (&mut self.progress[seat], self.referee.story(seat));
        let open_round = progress.resolved + 1;
        match &mut event {
            Event::RoundOpened(opened) => {
                let party = self.referee.rules.party;
                let ends_firing =
                    |told: &Event| matches!(told, Event::Eliminated(out) if !party || out.forfeit != 0);
                let is_out = story[..progress.told].iter().any(ends_firing);
                assert_eq!(*opened, self.referee.turn(seat, open_round), "{name}");
                assert!(progress.opened.max(progress.fired) < open_round, "{name} may fire twice");
                assert!(!is_out, "{name} is out, but may fire");
                return progress.opened = open_round;
            }
            Event::Fired(fired) => {
                let pick = self.picks[progress.resolved as usize][seat].as_ref();
                assert_eq!((fired.round, Some(&fired.cell)), (open_round, pick), "{name}");
                assert_eq!(fired.weapon, self.referee.action(seat, open_round, &fired.cell).used_by(name));
                return progress.fired = open_round;
            }
            Event::RoundResolved(resolved) => {
                // The order of the hits on one's own fleet is not promised.
                let seat_of = |fleet: &str| self.players.iter().position(|player| player.name == fleet);
                resolved.damage.sort_by_key(|damage| (damage.ship, seat_of(&damage.fleet)));
                progress.resolved += 1;
            }
            _ => {}
        }
        assert_eq!(Some(&event), story.get(progress.told), "{name} (left) and the referee (right) disagree");
        progress.told += 1;
    }
}
