//! A whole finished game as plain lines.

use broadside_proto::{
    GameKind, printable,
    v1::{Placement, ProgramOutput, Replay, player_event::Event},
};

use super::{curuk, ship, standings::standings_lines, storm, story::Narrator};

pub(crate) fn lines(replay: &Replay) -> Vec<String> {
    let narrator = Narrator::ONLOOKER;
    let over = replay.game_over.clone().unwrap_or_default();
    let mut seats: Vec<_> = over.standings.iter().collect();
    seats.sort_by_key(|standing| standing.seat);

    let mut lines = Vec::new();
    for standing in seats.iter().filter(|standing| !standing.ships.is_empty()) {
        lines.push(format!("{}: {}", printable(&standing.fleet), fleet(&standing.ships)));
    }
    let printed = |round| {
        printed_in(&replay.printed, round, replay.rounds.len()).flat_map(|output| {
            let lines = output.lines.iter().map(|line| format!("    {}", printable(line)));
            [format!("  {} printed:", printable(&output.fleet))].into_iter().chain(lines)
        })
    };
    lines.extend(printed(0));
    for round in &replay.rounds {
        lines.extend(replay.joined.as_ref().and_then(|joined| {
            let (number, wave) = storm::wave_of(joined, round.round)?;
            (wave.first_round == round.round).then(|| storm::new_wave(joined, number, wave))
        }));
        lines.push(format!("Round {}", round.round));
        let notes =
            seats.iter().zip(&round.seats).flat_map(|(seat, round)| narrator.retell(&seat.fleet, round));
        lines.extend(notes.map(|note| format!("  {}", note.text)));
        lines.extend(printed(round.round as usize));
    }
    let roll = replay.rolled.iter().flat_map(|rolled| narrator.tell(&Event::Rolled(rolled.clone())));
    lines.extend(roll.map(|note| note.text));
    if let GameKind::Curuk(settings) =
        replay.joined.as_ref().and_then(|joined| joined.settings).unwrap_or_default().game_kind()
    {
        for made in &replay.moves {
            lines.push(narrator.move_made(made));
            let players = made.position.iter().flat_map(|position| &position.players);
            lines.extend(players.map(|player| format!("  {}", curuk::player(player, settings))));
        }
    }
    lines.extend(standings_lines(&over));
    lines
}

/// What the programs printed in a round. The last round also has all that came after it.
pub(crate) fn printed_in(
    all: &[ProgramOutput],
    round: usize,
    last: usize,
) -> impl Iterator<Item = &ProgramOutput> {
    all.iter().filter(move |output| last.min(output.round as usize) == round)
}

/// The ships as a fleet file has them, on one line.
pub(crate) fn fleet(ships: &[Placement]) -> String {
    let ships = ships.iter().map(|placed| {
        format!(
            "{} {} {}",
            ship(placed.ship()),
            printable(&placed.cell),
            if placed.vertical { 'v' } else { 'h' }
        )
    });
    ships.collect::<Vec<_>>().join(", ")
}
