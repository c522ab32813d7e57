//! The menus of the room's screen.

use broadside_node::options::{GameOption, OPTIONS};
use broadside_proto::v1::{self, Arrangements, GameOptions, MemberKind, Phase, room_request::Request};

use super::{
    action::ScreenAction,
    menu::{Menu, MenuEffect, MenuItem, item},
    room::RoomScreen,
};
use crate::words::{listed, width::shortened};

const NAME_WIDTH: usize = 24;

impl RoomScreen {
    pub(crate) fn main_menu(&self) -> Menu {
        let mut items = vec![item("Back to the room", MenuEffect::Close)];
        items.extend(self.own_game.map(|_| item("Show the game", MenuEffect::Act(ScreenAction::ShowGame))));
        items.extend(self.may_watch().then(|| press(("Watch a game", 'w'))));
        // What has a letter is here too, for a keyboard whose letters are not known.
        items.extend([("Chat", 'c'), ("Show the invitation", 'i'), ("Help", '?')].map(press));
        if self.you.owner {
            items.extend(
                self.may_start().then(|| ask("Start with those who are ready", Request::Start(true))),
            );
            items.extend([("The next game", 'o'), ("Add a bot", 'b'), ("Members", 'm')].map(press));
            items.push(open("Tables and seasons", self.arranging_items()));
            let locked = self.room.locked;
            let lock = ask(if locked { "Unlock the room" } else { "Lock the room" }, Request::Lock(!locked));
            items.extend((!self.you.stand_in).then_some(lock));
            items.extend(steering_items(&self.room));
        }
        if self.you.member > 0 && !self.you.displaced {
            items.push(ask("Move to another device", Request::OwnLink(true)));
        }
        items.push(confirm("Leave the room for good", Request::Leave(true)));
        items.push(item("Quit, and come back later", MenuEffect::Act(ScreenAction::Quit)));
        Menu::new("Menu", items)
    }

    /// A stand-in has only the tables.
    fn arranging_items(&self) -> Vec<MenuItem> {
        let (now, same) = (self.room.arrangements.clone().unwrap_or_default(), Arrangements::default);
        let arrange = |label: &str, change| ask(label, Request::Arrange(change));
        let sizes = broadside_proto::limits::PLAYERS
            .map(|size| arrange(&size.to_string(), Arrangements { table_size: Some(size), ..same() }));
        let mut items = vec![
            item("Back", MenuEffect::Close),
            open(&format!("Most at a table: {}", now.table_size()), sizes.collect()),
            ask("Start a final of tonight's best", Request::Final(true)),
        ];
        if !self.you.stand_in {
            let auto = if now.auto() { "Stop starting games by itself" } else { "Start games by itself" };
            let listed = if now.listed() { "Take off the front page" } else { "List on the front page" };
            items.push(press(("Give the room a title", 't')));
            items.push(arrange(auto, Arrangements { auto: Some(!now.auto()), ..same() }));
            let list = arrange(listed, Arrangements { listed: Some(!now.listed()), ..same() });
            items.extend(self.room.may_be_listed.then_some(list));
            items.push(confirm("Begin a new season", Request::NewSeason(true)));
        }
        items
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

    pub(crate) fn tables_menu(&self) -> Menu {
        let tables = self.room.tables.iter().zip(1..).map(|(table, number)| {
            let fleets = listed(table.seats.iter().map(|seat| seat.fleet.clone()));
            let label = format!("Table {number}: {}", shortened(&fleets, 2 * NAME_WIDTH));
            item(&label, MenuEffect::Act(ScreenAction::Watch(table.game.clone())))
        });
        Menu::new("Watch", tables.chain([item("Back", MenuEffect::Close)]).collect())
    }

    pub(crate) fn options_menu(&self) -> Menu {
        let now = self.room.options.clone().unwrap_or_default();
        let options = OPTIONS.iter().filter(|option| option.applies_to(&now));
        let items = options.map(|option| option_item(option, &option.get(&now).unwrap_or_default()));
        Menu::new("The next game", items.chain([item("Back", MenuEffect::Close)]).collect())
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
fn steering_items(room: &v1::Room) -> Vec<MenuItem> {
    let Some(shown) = room.tables.iter().position(|table| Some(table) == room.playing.as_ref()) else {
        return Vec::new();
    };
    let each = |make: fn(&str, &String) -> MenuItem| {
        let seats = room
            .tables
            .iter()
            .flat_map(|table| &table.seats)
            .map(|seat| make(&shortened(&seat.fleet, NAME_WIDTH), &seat.fleet));
        [item("Back", MenuEffect::Close)].into_iter().chain(seats).collect()
    };
    let mut items = Vec::new();
    if room.tables.iter().any(|table| table.phase() == Phase::Playing) {
        items.extend([
            ask("Pause all deadlines", Request::Pause(true)),
            ask("End the pause", Request::Pause(false)),
            open("Skip a player this round", each(|name, fleet| ask(name, Request::Skip(fleet.clone())))),
        ]);
    }
    let drops = each(|name, fleet| confirm(&format!("Drop {name}"), Request::Drop(fleet.clone())));
    let game = if room.tables.len() > 1 { format!("table {}", shown + 1) } else { "the game".to_owned() };
    items.extend([open("Drop a player", drops), confirm(&format!("Abandon {game}"), Request::Abandon(true))]);
    items
}

fn option_item(option: &GameOption, now: &str) -> MenuItem {
    let name = |value: &str| shortened(option.meaning(value).unwrap_or(value), NAME_WIDTH);
    let choices = option.choices();
    let items = choices.iter().filter_map(|value| {
        let mut change = GameOptions::default();
        option.set(&mut change, value).ok()?;
        Some(ask(&name(value), Request::Set(change)))
    });
    let chosen = choices.iter().position(|value| value == now).unwrap_or(0);
    let menu = Menu { chosen, ..Menu::new(option.label, items.collect()) };
    item(&format!("{}: {}", option.label, name(now)), MenuEffect::Open(menu))
}
