//! The menu. Its items are fixed when it opens, so that none moves under the player's finger.

use broadside_bots::Level;
use broadside_proto::v1::{Activity, player_command::Command};

use super::{
    action::ScreenAction,
    view::{GameScreen, SeatView},
    weapons::key_of,
};
use crate::words::storm;

/// What there is beyond the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surroundings {
    /// A table, which can have a rematch.
    Table,
    /// Such a table with no way in, for games against bots or on one screen.
    LocalTable,
    Room,
    /// Nothing: the game is watched or replayed.
    Gallery,
}

pub(crate) type MenuItem = (String, MenuEffect);

#[derive(Debug)]
pub(crate) struct Menu {
    pub(crate) title: String,
    pub(crate) items: Vec<MenuItem>,
    pub(crate) chosen: usize,
}

#[derive(Debug)]
pub(crate) enum MenuEffect {
    Close,
    Act(ScreenAction),
    Open(Menu),
    /// Does what this key does.
    Press(char),
}

impl MenuEffect {
    /// Asks this question first, because the action cannot be undone.
    pub(super) fn confirming(question: &str, action: ScreenAction) -> Self {
        Self::Open(Menu::new(question, vec![item("No", Self::Close), item("Yes", Self::Act(action))]))
    }
}

impl Menu {
    pub(super) fn new(title: &str, items: Vec<MenuItem>) -> Self {
        Self { title: title.to_owned(), items, chosen: 0 }
    }

    pub(crate) fn main(view: &SeatView, is_host: bool, venue: Surroundings) -> Self {
        let mut items =
            vec![item("Back to the game", MenuEffect::Close), item("Help", MenuEffect::Press('?'))];
        items.extend(
            (venue == Surroundings::Room).then(|| item("The room", MenuEffect::Act(ScreenAction::ShowRoom))),
        );
        if view.known.over.is_some() || view.known.is_spectator() {
            let again = if venue == Surroundings::Room { "Play again" } else { "Rematch" };
            let is_offered = view.known.over.is_some() && venue != Surroundings::Gallery;
            items.extend(is_offered.then(|| item(again, MenuEffect::Act(ScreenAction::Rematch))));
            items.push(item("Quit", MenuEffect::Act(ScreenAction::Quit)));
            return Self::new("Menu", items);
        }
        let is_open_lobby = !view.known.started && venue != Surroundings::LocalTable;
        if is_open_lobby {
            items.push(item("Show the invitation", MenuEffect::Press('i')));
            items.extend(
                (is_host && view.known.free_seats() > 0).then(|| item("Add a bot", MenuEffect::Press('b'))),
            );
        }
        // What has a letter is here too, for a keyboard whose letters are not known.
        items.extend(match &view.game {
            GameScreen::Battleship(_) if view.known.is_placing() => {
                Some(item("Place at random", MenuEffect::Press('r')))
            }
            GameScreen::Battleship(_) => {
                (view.known.started && !view.known.battle.is_watching && view.known.is_against_bots())
                    .then(|| item("Heat map on or off", MenuEffect::Press('#')))
            }
            GameScreen::Curuk(_) => {
                view.known.curuk.allows_hints().then(|| item("Hint", MenuEffect::Press('h')))
            }
        });
        if let GameScreen::Battleship(battle) = &view.game {
            let weapons = battle.weapons.left.iter().filter(|_| view.known.started);
            let weapons = weapons.filter(|&weapon| battle.weapons.in_hand != Some(weapon));
            items.extend(
                weapons.map(|weapon| item(&format!("Aim the {weapon}"), MenuEffect::Press(key_of(weapon)))),
            );
        }
        // A seat that is freed where nobody can join would never be taken again.
        if view.known.is_steering() && (view.known.started || is_open_lobby) {
            items.extend(creator_items(view));
        }
        let resign = |label, question: &str| {
            item(label, MenuEffect::confirming(question, ScreenAction::Send(Command::Resign(true))))
        };
        if !view.known.started {
            items.push(resign("Leave the lobby", "Give up your seat?"));
        } else if view.known.own_seat().is_some_and(|seat| !seat.out || seat.ghost) {
            items.push(resign(
                "Resign",
                &format!("Resign as {}?", view.narrator.name(&view.known.joined.fleet)),
            ));
        }
        items.push(item("Quit, and resume later", MenuEffect::Act(ScreenAction::Quit)));
        Self::new("Menu", items)
    }

    pub(crate) fn bots() -> Self {
        Self::new(
            "Add a bot",
            Level::ALL.map(|level| (level.to_string(), MenuEffect::Act(ScreenAction::AddBot(level)))).into(),
        )
    }

    pub(crate) fn move_by(&mut self, items: isize) {
        self.chosen = (self.chosen as isize + items).rem_euclid(self.items.len() as isize) as usize;
    }
}

pub(super) fn item(label: &str, effect: MenuEffect) -> MenuItem {
    (label.to_owned(), effect)
}

fn creator_items(view: &SeatView) -> Vec<MenuItem> {
    let send = |command| MenuEffect::Act(ScreenAction::Send(command));
    let (mut items, mut removals) = (Vec::new(), Vec::new());
    if view.known.started {
        let label = if view.known.table.paused { "End the pause" } else { "Pause all deadlines" };
        items.push(item(label, send(Command::Pause(!view.known.table.paused))));
    }
    for seat in view.known.opponents().filter(|seat| !seat.out || seat.ghost) {
        let (name, fleet) = (view.narrator.name(&seat.fleet), seat.fleet.clone());
        if !view.known.started {
            removals.push((format!("Free the seat of {name}"), Command::Free(fleet)));
            continue;
        }
        if storm::holds_up_the_end(seat) {
            removals.push((format!("End without {name}, who forfeits"), Command::Drop(fleet)));
            continue;
        }
        if view.known.is_storm()
            && seat.awaited
            && (seat.offline && !seat.out || seat.activity() == Activity::Reporting)
        {
            items.push((format!("Skip {name}, into the fog"), send(Command::Skip(fleet.clone()))));
        } else if seat.activity() == Activity::Aiming && matches!(view.game, GameScreen::Battleship(_)) {
            items.push((format!("Skip {name} this round"), send(Command::Skip(fleet.clone()))));
        }
        removals.push((format!("Drop {name}"), Command::Drop(fleet)));
    }
    let confirmed = |(label, command): (String, Command)| {
        (label.clone(), MenuEffect::confirming(&(label + "?"), ScreenAction::Send(command)))
    };
    items.extend(removals.into_iter().map(confirmed));
    items
}
