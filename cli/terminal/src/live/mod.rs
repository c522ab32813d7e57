//! The full screen, joined to the nodes and to a room.

mod game;
mod room;

use std::time::Instant;

use broadside_proto::v1;
pub(super) use room::play_in_room;

use self::game::LiveGame;
use crate::{
    screen::Screen,
    seats::{AfterGame, TerminalSeats},
    state::{ScreenAction, ScreenState, Surroundings},
    stdout,
    words::{farewell, standings::standings_lines},
};

pub(super) async fn play(
    TerminalSeats { nodes, computer, is_local }: TerminalSeats,
) -> anyhow::Result<AfterGame> {
    let mut game = LiveGame::open(nodes).await?;
    game.app.computer = computer;
    if is_local {
        game.app.venue = Surroundings::LocalTable;
    }
    let (mut screen, mut has_stopped) = (Screen::take()?, false);
    let exit = loop {
        game.catch_up().await;
        tokio::select! {
            event = game.feed.next(), if !has_stopped => match event? {
                Some((seat, event)) => game.fold(seat, event),
                // A member's node stops at the end, and the result stays up.
                None if game.app.view().known.over.is_some() => has_stopped = true,
                None => return Ok(AfterGame::Quit),
            },
            action = screen.interact(&mut game.app) => match action? {
                Some(ScreenAction::Send(command)) => game.send(command).await,
                Some(ScreenAction::Rematch) => break AfterGame::Rematch,
                Some(ScreenAction::Quit) => break AfterGame::Quit,
                _ => {}
            },
        }
    };
    // The result stays behind in the terminal's history.
    drop(screen);
    let view = game.app.view();
    stdout::print(
        view.known.over.as_ref().map_or_else(|| vec![farewell(&view.known.joined)], standings_lines),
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
