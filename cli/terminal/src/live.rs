//! A game on the full screen.

use std::time::Instant;

use broadside_node::Node;
use broadside_proto::v1::{player_command::Command, player_event::Event};

use super::{
    Exit, Extras,
    feed::{Feed, ends_turn},
    plain,
    screen::Screen,
    standings_lines,
    state::{Action, App},
    words::lines::farewell,
};

pub(super) async fn play(nodes: Vec<Node>, extras: Extras) -> anyhow::Result<Exit> {
    let (mut feed, joined) = Feed::open(nodes).await?;
    let mut app = App::new(joined)?;
    (app.invitation, app.adds_bots) = (extras.invitation, extras.add_bot.is_some());
    let mut screen = Screen::take()?;
    let exit = loop {
        while let Some((seat, event)) = feed.try_next() {
            fold(&feed, &mut app, seat, event);
        }
        if let Some(request) = app.next_request() {
            send(&feed, &mut app, request).await;
        }
        tokio::select! {
            event = feed.next() => match event? {
                Some((seat, event)) => fold(&feed, &mut app, seat, event),
                None => return Ok(Exit::Quit),
            },
            action = screen.interact(&mut app) => match action? {
                Some(Action::Send(command)) => send(&feed, &mut app, command).await,
                Some(Action::AddBot(level)) => match extras.add_bot.as_ref().map(|host| host.try_send(level)) {
                    Some(Ok(())) => {}
                    _ => app.warn("no bot can be added just now"),
                },
                Some(Action::Rematch) => break Exit::Rematch,
                Some(Action::Quit) => break Exit::Quit,
                None => {}
            },
        }
    };
    // The result stays behind in the terminal's history.
    drop(screen);
    plain::print(
        app.view().over.as_ref().map_or_else(|| vec![farewell(&app.view().joined)], standings_lines),
    )?;
    Ok(exit)
}

fn fold(feed: &Feed, app: &mut App, seat: usize, event: Event) {
    let is_the_end = matches!(event, Event::GameOver(_));
    app.fold(seat, event, Instant::now());
    if is_the_end {
        app.view_mut().reveal(feed.revealed_rounds());
    }
}

async fn send(feed: &Feed, app: &mut App, command: Command) {
    let (seat, ends_turn) = (app.active(), ends_turn(&command));
    match feed.send(seat, command).await {
        Some(answer) => app.fold(seat, answer, Instant::now()),
        None if ends_turn => app.view_mut().end_turn(),
        None => {}
    }
}
