//! A game on the full screen.

use std::time::Instant;

use broadside_proto::v1::{self, player_command::Command, player_event::Event};

use crate::{
    feed::{SeatFeed, ends_turn},
    screen::Screen,
    seats::{AfterGame, TerminalSeats},
    state::{ScreenAction, ScreenState},
    stdout,
    words::{farewell, standings::standings_lines},
};

pub(super) async fn play(
    TerminalSeats { nodes, computer, host }: TerminalSeats,
) -> anyhow::Result<AfterGame> {
    let (mut feed, joined) = SeatFeed::open(nodes).await?;
    let mut app = ScreenState::new(joined)?;
    (app.computer, app.invitation) = (computer, host.as_ref().map(|host| host.invitation.clone()));
    let mut screen = Screen::take()?;
    let exit = loop {
        while let Some((seat, event)) = feed.try_next() {
            fold(&feed, &mut app, seat, event);
        }
        while let Some(request) = app.next_request() {
            send(&feed, &mut app, request).await;
        }
        tokio::select! {
            event = feed.next() => match event? {
                Some((seat, event)) => fold(&feed, &mut app, seat, event),
                None => return Ok(AfterGame::Quit),
            },
            action = screen.interact(&mut app) => match action? {
                Some(ScreenAction::Send(command)) => send(&feed, &mut app, command).await,
                Some(ScreenAction::AddBot(level)) => match host.as_ref().map(|host| host.add_bot.try_send(level)) {
                    Some(Ok(())) => app.computer = Some(level),
                    _ => app.warn("no bot can be added just now"),
                },
                Some(ScreenAction::Rematch) => break AfterGame::Rematch,
                Some(ScreenAction::Quit) => break AfterGame::Quit,
                None => {}
            },
        }
    };
    // The result stays behind in the terminal's history.
    drop(screen);
    stdout::print(
        app.view().over.as_ref().map_or_else(|| vec![farewell(&app.view().joined)], standings_lines),
    )
    .await?;
    Ok(exit)
}

pub(super) async fn replay(replay: v1::Replay) -> anyhow::Result<()> {
    let mut app = ScreenState::replaying(replay, Instant::now())?;
    let mut screen = Screen::take()?;
    while screen.interact(&mut app).await? != Some(ScreenAction::Quit) {}
    Ok(())
}

fn fold(feed: &SeatFeed, app: &mut ScreenState, seat: usize, event: Event) {
    let is_the_end = matches!(event, Event::GameOver(_));
    app.fold(seat, event, Instant::now());
    if is_the_end {
        app.view_mut().reveal(feed.revealed_rounds());
    }
}

async fn send(feed: &SeatFeed, app: &mut ScreenState, command: Command) {
    let (seat, ends_turn) = (app.active(), ends_turn(&command));
    match feed.send(seat, command).await {
        Some(answer) => app.fold(seat, answer, Instant::now()),
        None if ends_turn => app.view_mut().end_turn(),
        None => {}
    }
}
