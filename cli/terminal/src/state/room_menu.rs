//! The menus of the room's screen.

use broadside_proto::v1::{self, GameOptions, MemberKind, Phase, room_request::Request};

use super::{
    action::ScreenAction,
    menu::{Menu, MenuEffect, MenuItem, item},
    room::RoomScreen,
};
use crate::words::width::shortened;

const NAME_WIDTH: usize = 24;

impl RoomScreen {
    pub(crate) fn main_menu(&self) -> Menu {
        let mut items = vec![item("Back to the room", MenuEffect::Close)];
        items.extend(self.own_game.map(|_| item("Show the game", MenuEffect::Act(ScreenAction::ShowGame))));
        items.extend(self.may_watch().then(|| item("Watch the game", MenuEffect::Act(ScreenAction::Watch))));
        // What has a letter is here too, for a keyboard whose letters are not known.
        items.extend([("Chat", 'c'), ("Show the invitation", 'i'), ("Help", '?')].map(press));
        if self.you.owner {
            items.extend(
                self.may_start().then(|| ask("Start with those who are ready", Request::Start(true))),
            );
            items.extend([("The next game", 'o'), ("Add a bot", 'b'), ("Members", 'm')].map(press));
            let locked = self.room.locked;
            let lock = ask(if locked { "Unlock the room" } else { "Lock the room" }, Request::Lock(!locked));
            items.extend((!self.you.stand_in).then_some(lock));
            items.extend(self.room.playing.iter().flat_map(steering_items));
        }
        if self.you.member > 0 && !self.you.displaced {
            items.push(ask("Move to another device", Request::OwnLink(true)));
        }
        items.push(confirm("Leave the room for good", Request::Leave(true)));
        items.push(item("Quit, and come back later", MenuEffect::Act(ScreenAction::Quit)));
        Menu::new("Menu", items)
    }

    /// Those who ask to come back are first. A stand-in has no say over the others.
    pub(crate) fn members_menu(&self) -> Menu {
        let returns = self.room.returns.iter().map(|wish| {
            let answers = vec![ask("No", Request::Decline(wish.id)), ask("Yes", Request::Approve(wish.id))];
            open(&format!("Let {} come back?", shortened(&wish.name, NAME_WIDTH)), answers)
        });
        let others =
            self.room.members.iter().filter(|member| member.id != self.you.member && !self.you.stand_in);
        let others = others.map(|member| open(&shortened(&member.name, NAME_WIDTH), member_items(member)));
        Menu::new("Members", returns.chain(others).chain([item("Back", MenuEffect::Close)]).collect())
    }

    pub(crate) fn options_menu(&self) -> Menu {
        let now = self.room.options.clone().unwrap_or_default();
        let mut items = vec![words("Game", now.game(), ["battleship", "curuk"], |set| &mut set.game)];
        if now.game() == "curuk" {
            let cutoff = GameOptions { cutoff: Some(!now.cutoff()), ..Default::default() };
            items.extend([
                numbers("Seconds each", now.clock_seconds(), "", &[60, 180, 300, 600], |set| {
                    &mut set.clock_seconds
                }),
                ask(if now.cutoff() { "Cutoff: on" } else { "Cutoff: off" }, Request::Set(cutoff)),
            ]);
        } else {
            items.extend([
                words("Rules", now.rules(), ["party", "classic"], |set| &mut set.rules),
                numbers("Shots a round", now.shots(), "by the rules", &[0, 1, 2, 3, 4, 5], |set| {
                    &mut set.shots
                }),
                numbers("Grid", now.side(), "by the players", &[0, 8, 10, 12, 15, 18, 22], |set| {
                    &mut set.side
                }),
                numbers("Seconds a round", now.turn_seconds(), "no limit", &[0, 10, 20, 30, 60], |set| {
                    &mut set.turn_seconds
                }),
            ]);
        }
        if now.players() > 0 {
            items
                .push(numbers("Players", now.players(), "", &Vec::from_iter(2..=10), |set| &mut set.players));
        }
        items.push(item("Back", MenuEffect::Close));
        Menu::new("The next game", items)
    }
}

fn press((label, key): (&str, char)) -> MenuItem {
    item(label, MenuEffect::Press(key))
}

fn ask(label: &str, request: Request) -> MenuItem {
    item(label, MenuEffect::Act(ScreenAction::Ask(request)))
}

fn confirm(label: &str, request: Request) -> MenuItem {
    item(label, MenuEffect::confirming(&format!("{label}?"), ScreenAction::Ask(request)))
}

fn open(label: &str, items: Vec<MenuItem>) -> MenuItem {
    item(label, MenuEffect::Open(Menu::new(label, items)))
}

fn member_items(member: &v1::RoomMember) -> Vec<MenuItem> {
    let mut items = vec![item("Back", MenuEffect::Close)];
    if member.kind() != MemberKind::Bot {
        items.push(match member.muted {
            true => ask("Unmute", Request::Unmute(member.id)),
            false => ask("Mute", Request::Mute(member.id)),
        });
    }
    if member.kind() == MemberKind::Person && member.online {
        items.push(confirm("Hand the room over", Request::HandOver(member.id)));
    }
    items.push(confirm("Remove from the room", Request::Remove(member.id)));
    items
}

/// For an owner who may not be playing.
fn steering_items(game: &v1::RoomGame) -> Vec<MenuItem> {
    let each = |make: fn(&str, &String) -> MenuItem| {
        let seats = game.seats.iter().map(|seat| make(&shortened(&seat.fleet, NAME_WIDTH), &seat.fleet));
        [item("Back", MenuEffect::Close)].into_iter().chain(seats).collect()
    };
    let mut items = Vec::new();
    if game.phase() == Phase::Playing {
        items.extend([
            ask("Pause all deadlines", Request::Pause(true)),
            ask("End the pause", Request::Pause(false)),
            open("Skip a player this round", each(|name, fleet| ask(name, Request::Skip(fleet.clone())))),
        ]);
    }
    let drops = each(|name, fleet| confirm(&format!("Drop {name}"), Request::Drop(fleet.clone())));
    items.extend([open("Drop a player", drops), confirm("Abandon the game", Request::Abandon(true))]);
    items
}

fn words(
    label: &str,
    now: &str,
    all: [&str; 2],
    field: fn(&mut GameOptions) -> &mut Option<String>,
) -> MenuItem {
    choices(label, &now.to_owned(), &all.map(str::to_owned), |word| shortened(word, NAME_WIDTH), field)
}

fn numbers(
    label: &str,
    now: u32,
    zero: &str,
    all: &[u32],
    field: fn(&mut GameOptions) -> &mut Option<u32>,
) -> MenuItem {
    choices(label, &now, all, |&number| if number == 0 { zero.to_owned() } else { number.to_string() }, field)
}

fn choices<T: Clone + PartialEq>(
    label: &str,
    now: &T,
    all: &[T],
    name: impl Fn(&T) -> String,
    field: fn(&mut GameOptions) -> &mut Option<T>,
) -> MenuItem {
    let items = all.iter().map(|value| {
        let mut options = GameOptions::default();
        *field(&mut options) = Some(value.clone());
        ask(&name(value), Request::Set(options))
    });
    let chosen = all.iter().position(|value| value == now).unwrap_or(0);
    item(
        &format!("{label}: {}", name(now)),
        MenuEffect::Open(Menu { chosen, ..Menu::new(label, items.collect()) }),
    )
}
