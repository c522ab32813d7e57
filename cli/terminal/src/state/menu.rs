//! The menu. Its items are fixed when it opens, so that none moves under the player's finger.

use broadside_bots::Level;
use broadside_proto::v1::player_command::Command;

use super::{Action, App, Game, View};

#[derive(Debug)]
pub(crate) struct Menu {
    pub(crate) title: String,
    pub(crate) items: Vec<(String, Effect)>,
    pub(crate) chosen: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Effect {
    Close,
    Act(Action),
    /// Asks this question first, because the command cannot be undone.
    Confirm(String, Command),
    /// Does what this key does.
    Press(char),
}

impl Menu {
    fn new(title: &str, items: Vec<(String, Effect)>) -> Self {
        Self { title: title.to_owned(), items, chosen: 0 }
    }

    pub(crate) fn main(app: &App) -> Self {
        let view = app.view();
        let mut items = vec![item("Back to the game", Effect::Close), item("Help", Effect::Press('?'))];
        if view.over.is_some() {
            items.extend((!app.is_replay).then(|| item("Rematch", Effect::Act(Action::Rematch))));
            items.push(item("Quit", Effect::Act(Action::Quit)));
            return Self::new("Menu", items);
        }
        if !view.started {
            items.push(item("Show the invitation", Effect::Press('i')));
            items.extend(app.adds_bots.then(|| item("Add a bot", Effect::Press('b'))));
        } else if matches!(view.game, Game::Battleship(_)) && view.opponents().all(|seat| seat.bot) {
            items.push(item("Heat map on or off", Effect::Press('#')));
        }
        if view.joined.creator {
            items.extend(creator_items(view));
        }
        let resign =
            |label, question: &str| item(label, Effect::Confirm(question.into(), Command::Resign(true)));
        if !view.started {
            items.push(resign("Leave the lobby", "Give up your seat?"));
        } else if view.own_seat().is_some_and(|seat| !seat.out) {
            items.push(resign("Resign", &format!("Resign as {}?", view.narrator.name(&view.joined.fleet))));
        }
        let is_host = app.invitation.is_some();
        let quit = if is_host { "Quit: everybody waits until you resume" } else { "Quit, and resume later" };
        items.push(item(quit, Effect::Act(Action::Quit)));
        Self::new("Menu", items)
    }

    pub(crate) fn bots() -> Self {
        let levels = [Level::Easy, Level::Medium, Level::Hard];
        Self::new(
            "Add a bot",
            levels.map(|level| (level.to_string(), Effect::Act(Action::AddBot(level)))).into(),
        )
    }

    pub(crate) fn confirming(question: &str, command: Command) -> Self {
        Self::new(question, vec![item("No", Effect::Close), item("Yes", Effect::Act(Action::Send(command)))])
    }

    pub(crate) fn move_by(&mut self, items: isize) {
        self.chosen = (self.chosen as isize + items).rem_euclid(self.items.len() as isize) as usize;
    }
}

fn item(label: &str, effect: Effect) -> (String, Effect) {
    (label.to_owned(), effect)
}

fn creator_items(view: &View) -> Vec<(String, Effect)> {
    let send = |command| Effect::Act(Action::Send(command));
    let (mut items, mut removals) = (Vec::new(), Vec::new());
    if view.started {
        let label = if view.table.paused { "End the pause" } else { "Pause all deadlines" };
        items.push(item(label, send(Command::Pause(!view.table.paused))));
    }
    for seat in view.opponents().filter(|seat| !seat.out) {
        let (name, fleet) = (view.narrator.name(&seat.fleet), seat.fleet.clone());
        if !view.started {
            removals.push((format!("Free the seat of {name}"), Command::Free(fleet)));
            continue;
        }
        if seat.awaited && matches!(view.game, Game::Battleship(_)) {
            items.push((format!("Skip {name} this round"), send(Command::Skip(fleet.clone()))));
        }
        removals.push((format!("Drop {name}"), Command::Drop(fleet)));
    }
    let confirmed =
        |(label, command): (String, Command)| (label.clone(), Effect::Confirm(label + "?", command));
    items.extend(removals.into_iter().map(confirmed));
    items
}
