//! Who sits where in which game.
//!
//! A schedule is a run of cycles, in each of which every entry plays equally often. More games only
//! add cycles, so a game keeps its number.

/// An entry's trial is the fewest cycles in which it plays this many games.
pub(crate) const TRIAL_GAMES: u64 = 6;

/// Which entries meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meetings {
    /// All in every game, with the seats rotating.
    AllAtOnce,
    /// Each by itself, against the same fleets.
    Alone,
    /// A league at tables of this size.
    League(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub(crate) meetings: Meetings,
    pub(crate) entries: usize,
    /// For each entry, or in a league for each pair.
    pub(crate) games: u32,
}

/// One game of a schedule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fixture {
    /// From 1.
    pub(crate) number: u64,
    /// Games of one deal have the same fleets in the same seats.
    pub(crate) deal: u64,
    /// The entry in each seat.
    pub(crate) seats: Vec<usize>,
    /// The entries for whose trial it counts.
    pub(crate) on_trial: Vec<usize>,
}

impl Fixture {
    pub(crate) fn is_trial(&self) -> bool {
        !self.on_trial.is_empty()
    }
}

impl Schedule {
    pub(crate) fn total_games(self) -> u64 {
        self.cycles() * self.games_in_cycle()
    }

    /// How many of the first games are the trial, in which a program that always fails is found out.
    fn trial_games(self) -> u64 {
        let games_of_an_entry = match self.meetings {
            Meetings::AllAtOnce | Meetings::Alone => 1,
            Meetings::League(2) => self.entries - 1,
            Meetings::League(size) => size,
        };
        TRIAL_GAMES.div_ceil(games_of_an_entry as u64) * self.games_in_cycle()
    }

    pub(crate) fn fixtures(self) -> impl Iterator<Item = Fixture> + Send {
        let mut met = vec![0; self.entries];
        let games = (0..self.cycles()).flat_map(move |cycle| self.cycle(cycle, &mut met));
        (1..).zip(games).map(move |(number, (deal, seats))| {
            let on_trial = if number <= self.trial_games() { seats.clone() } else { Vec::new() };
            Fixture { number, deal, seats, on_trial }
        })
    }

    fn cycles(self) -> u64 {
        match self.meetings {
            Meetings::League(size @ 3..) => {
                (u64::from(self.games) * (self.entries as u64 - 1)).div_ceil((size * (size - 1)) as u64)
            }
            _ => self.games.into(),
        }
    }

    fn games_in_cycle(self) -> u64 {
        let entries = self.entries as u64;
        match self.meetings {
            Meetings::AllAtOnce => 1,
            Meetings::League(2) => entries * (entries - 1) / 2,
            Meetings::Alone | Meetings::League(_) => entries,
        }
    }

    /// The deal and the seats of each game.
    fn cycle(self, cycle: u64, met: &mut [u64]) -> Vec<(u64, Vec<usize>)> {
        let entries = self.entries;
        match self.meetings {
            Meetings::AllAtOnce => {
                let mut seats: Vec<_> = (0..entries).collect();
                seats.rotate_right((cycle % entries as u64) as usize);
                vec![(cycle, seats)]
            }
            Meetings::Alone => (0..entries).map(|entry| (cycle, vec![entry])).collect(),
            // Every other cycle repeats the deals of the one before, with the sides changed.
            Meetings::League(2) => {
                let pairs = (0..entries).flat_map(|one| (one + 1..entries).map(move |other| (one, other)));
                let sides =
                    |(one, other)| if cycle.is_multiple_of(2) { vec![one, other] } else { vec![other, one] };
                (cycle / 2 * self.games_in_cycle()..).zip(pairs.map(sides)).collect()
            }
            // One table is moved round the circle of entries, so each of them takes each seat once.
            Meetings::League(size) => {
                let table = least_met_table(size, met);
                let moved = (0..entries).map(|by| table.iter().map(|entry| (entry + by) % entries).collect());
                (cycle * self.games_in_cycle()..).zip(moved).collect()
            }
        }
    }
}

/// Fills a table with those who have met least. `met[gap]` counts the games of any two entries that
/// are so far apart on the circle.
fn least_met_table(size: usize, met: &mut [u64]) -> Vec<usize> {
    let entries = met.len();
    let gaps = |table: &[usize], newcomer: usize| -> Vec<usize> {
        let gaps = table.iter().map(|&seated| seated.abs_diff(newcomer));
        gaps.flat_map(|gap| [gap, entries - gap]).collect()
    };
    let mut table = vec![0];
    while table.len() < size {
        // How much the sum of the squares of `met` would grow, which is least when they are level.
        let strain = |&newcomer: &usize| {
            let gaps = gaps(&table, newcomer);
            let repeats = |gap: &usize| gaps.iter().filter(|&other| other == gap).count() as u64;
            gaps.iter().map(|gap| 2 * met[*gap] + repeats(gap)).sum::<u64>()
        };
        let newcomer = (0..entries).filter(|entry| !table.contains(entry)).min_by_key(strain);
        let newcomer = newcomer.expect("a league has at least one table's entries");
        gaps(&table, newcomer).into_iter().for_each(|gap| met[gap] += 1);
        table.push(newcomer);
    }
    table
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn league(entries: usize, size: usize, games: u32) -> Schedule {
        Schedule { meetings: Meetings::League(size), entries, games }
    }

    #[test]
    fn every_pair_plays_each_of_its_deals_from_both_sides() {
        let mut by_deal: BTreeMap<u64, Vec<Vec<usize>>> = BTreeMap::new();
        for fixture in league(5, 2, 4).fixtures() {
            by_deal.entry(fixture.deal).or_default().push(fixture.seats);
        }
        assert_eq!(by_deal.len(), 10 * 2);
        assert!(by_deal.values().all(|games| games[1..] == [[games[0][1], games[0][0]]]));
    }

    #[test]
    fn more_games_leave_the_first_ones_as_they_are() {
        for size in [2, 4] {
            assert!(
                league(7, size, 3)
                    .fixtures()
                    .zip(league(7, size, 8).fixtures())
                    .all(|(one, other)| one == other)
            );
        }
    }

    #[test]
    fn at_tables_all_take_each_seat_equally_often_and_all_pairs_meet_about_as_often() {
        for (entries, size) in
            [3, 4, 7, 10, 12, 25, 64].into_iter().flat_map(|n| (3..=n.min(10)).map(move |k| (n, k)))
        {
            let schedule = league(entries, size, 20);
            let (mut seated, mut met) = (vec![0; entries * size], vec![0_u32; entries * entries]);
            for Fixture { seats, .. } in schedule.fixtures() {
                for (seat, &entry) in seats.iter().enumerate() {
                    seated[entry * size + seat] += 1;
                    seats.iter().for_each(|&other| met[entry * entries + other] += u32::from(other != entry));
                }
            }
            assert!(seated.iter().all(|&count| count * entries as u64 == schedule.total_games()));
            let pairs = (0..met.len()).filter(|index| index % (entries + 1) != 0).map(|index| met[index]);
            let (least, most) = (pairs.clone().min().unwrap(), pairs.max().unwrap());
            assert!(least >= 18 && most - least <= 4, "{entries} at tables of {size}: {least} to {most}");
        }
    }
}
