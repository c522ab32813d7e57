//! What holds in every game. Small grids make ships overlap and shots collide.

use broadside_rules::battleship::{Action, Defence, Fleet, Game, Grid, Ship};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{Rng, RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::{grid, shot_at, shots};

fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

/// About one seat in seven passes.
fn salvo(grid: Grid, seats: usize, rng: &mut impl Rng) -> Vec<Action> {
    let mut pick = || grid.cell(rng.random_range(0..=grid.side()), rng.random_range(0..grid.side()));
    (0..seats).map(|_| shot_at(pick())).collect()
}

proptest! {
    #![proptest_config(config())]

    /// A fleet goes through a salvo by seat, so other seats mean another order.
    #[test]
    fn the_order_of_the_shots_never_matters(side in 5..=8_u32, seats in 2..=10_usize, seed: u64) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let fleet = Fleet::random(grid(side), &mut rng);
        let mut former_seat: Vec<usize> = (0..seats).collect();
        former_seat.shuffle(&mut rng);
        let (mut defence, mut reseated) = (Defence::new(former_seat[0], fleet), Defence::new(0, fleet));

        for _ in 0..shots(1).max_rounds(grid(side)) {
            let salvo = salvo(grid(side), seats, &mut rng);
            let shuffled: Vec<_> = former_seat.iter().map(|&seat| salvo[seat]).collect();
            let reports = defence.resolve(&salvo).reports;
            let expected: Vec<_> = former_seat.iter().map(|&seat| reports[seat]).collect();
            prop_assert_eq!(reseated.resolve(&shuffled).reports, expected);
            prop_assert_eq!(reseated.is_afloat(), defence.is_afloat());
        }
    }

    /// The points conceded are worked out from nothing but the damage that the owners see.
    #[test]
    fn the_points_conceded_equal_the_points_won(side in 5..=8_u32, seats in 2..=10_usize, seed: u64) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut game = Game::new(grid(side), shots(1), (0..seats).map(|_| Fleet::random(grid(side), &mut rng)));
        let mut conceded_to = vec![0; seats];
        while !game.is_over() {
            for owner in game.land(&salvo(grid(side), seats, &mut rng)) {
                for hit in &owner.damage {
                    let sharers = owner.damage.iter().filter(|other| other.ship == hit.ship).count() as u32;
                    conceded_to[hit.by] += 10 + if hit.sunk { 30 / sharers } else { 0 };
                }
            }
            prop_assert_eq!(&(0..seats).map(|seat| game.score(seat)).collect::<Vec<_>>(), &conceded_to);
        }
    }

    #[test]
    fn a_lone_gunner_wins_17_hits_and_5_bonuses(side in 5..=26_u32, seed: u64) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut defence = Defence::new(0, Fleet::random(grid(side), &mut rng));
        let mut cells: Vec<_> = grid(side).cells().chain(grid(side).cells()).collect();
        cells.shuffle(&mut rng);
        let volleys = cells.into_iter().map(|cell| shot_at(Some(cell)));
        let reports: Vec<_> = volleys.map(|volley| defence.resolve(&[Action::PASS, volley]).reports[1]).collect();

        prop_assert_eq!(reports.iter().map(|report| report.points()).sum::<u32>(), 320);
        for ship in Ship::ALL {
            prop_assert_eq!(reports.iter().filter(|report| report.sunk[ship.index()].is_some()).count(), 1);
        }
        prop_assert!(!defence.is_afloat());
    }

    #[test]
    fn a_fleet_survives_its_plain_form(side in 5..=26_u32, seed: u64) {
        let fleet = Fleet::random(grid(side), &mut ChaCha8Rng::seed_from_u64(seed));
        prop_assert_eq!(Fleet::from_plain(&fleet.to_string(), grid(side)), Ok(fleet));
    }

    #[test]
    fn any_bytes_get_one_clean_line(prefix in "(carrier [a-z][0-9]? )?", noise: Vec<u8>) {
        let error = Fleet::from_file(&[prefix.as_bytes(), &noise].concat(), grid(10)).unwrap_err();
        prop_assert!(!error.to_string().contains(char::is_control));
    }
}
