//! A room in words.

use std::{collections::HashMap, time::Duration};

use broadside_node::member::{MEMBER_COMMANDS, OWNER_COMMANDS, STAND_IN_COMMANDS, own_link};
use broadside_proto::{
    GameKind, printable,
    v1::{self, MemberKind, Phase, Reaction, RoomNoticeKind, room_event::Event},
};

use super::{
    clock, counted, listed,
    story::{Note, Tone},
};

/// For a member who may only play their seats out.
pub const DISPLACED: &str = "Another device has your place. You can finish your game here.";
pub(crate) const OWN_LINK_WARNING: &str =
    "Show it to nobody. It works once, and the device that opens it takes your place from this one.";

/// `Room K7QM2X: Friday Fleet`
pub(crate) fn heading(room: &v1::Room) -> String {
    printable(&match room.arrangements.as_ref().map_or("", v1::Arrangements::title) {
        "" => format!("Room {}", room.code),
        title => format!("Room {}: {title}", room.code),
    })
}

/// By tonight's place points, then by rating, by the tally, and in the order of their arrival.
pub(crate) fn ranked(room: &v1::Room) -> Vec<&v1::RoomMember> {
    let mut members: Vec<_> = room.members.iter().chain(&room.former).collect();
    let rest = |member: &v1::RoomMember| (member.rating, member.points, member.wins);
    members.sort_by(|a, b| b.place_points.total_cmp(&a.place_points).then(rest(b).cmp(&rest(a))));
    members
}

/// The room's state in a sentence, for this member.
pub(crate) fn state(room: &v1::Room, you: &v1::You) -> String {
    let awaited = |game: &v1::RoomGame| {
        listed(game.seats.iter().filter(|seat| seat.awaited).map(|seat| printable(&seat.fleet)))
    };
    let ready = room.members.iter().filter(|member| member.plays_next).count() as u32;
    let is_ready = room.members.iter().any(|member| member.id == you.member && member.ready);
    let owner = if room.owner.is_empty() { "an owner".to_owned() } else { printable(&room.owner) };
    let is_auto = room.arrangements.as_ref().is_some_and(v1::Arrangements::auto);
    let under_way = match room.tables.len() {
        0 | 1 => "A game is under way.".to_owned(),
        tables => format!("{tables} tables are playing."),
    };
    let next = match &room.playing {
        _ if you.returning => format!("Waiting for {owner} to let you come back."),
        _ if you.displaced => DISPLACED.to_owned(),
        Some(game) if game.open => {
            format!("{} of {} seats are taken.", game.seats.len(), game.settings.unwrap_or_default().players)
        }
        Some(game) if game.phase() == Phase::Lobby && !awaited(game).is_empty() => {
            format!("A game is starting, and waits for {}.", awaited(game))
        }
        Some(_) if you.owner && ready >= 2 && !is_auto => {
            format!("{under_way} {ready} more players are ready: you can start.")
        }
        Some(_) => under_way,
        None if !is_ready => format!("Say that you are ready, to play the next game ({ready} so far)."),
        None if ready < 2 => "You are ready. A game needs one more player.".to_owned(),
        None if is_auto => "You are ready. The room starts its games by itself.".to_owned(),
        None if you.owner => format!("{ready} players are ready: you can start."),
        None => format!("{ready} players are ready. Waiting for {owner} to start."),
    };
    match room.closing.iter().map(awaited).rfind(|names| !names.is_empty()) {
        Some(names) => format!("{next} The last audit waits for {names}."),
        None => next,
    }
}

/// `Next: party Battleship, 2 shots, 12 x 12, 0:30 a round.`
pub(crate) fn next_game(room: &v1::Room) -> String {
    let time = |seconds: u32| clock(Duration::from_secs(seconds.into()));
    match room.next.unwrap_or_default().game_kind() {
        GameKind::Curuk(game) => {
            let clocks =
                if game.has_clocks() { time(game.clock_seconds) + " each" } else { "no clock".to_owned() };
            format!("Next: Curuk, {clocks}{}.", if game.cutoff { ", cutoff" } else { "" })
        }
        GameKind::Battleship(game) => {
            let options = broadside_core::options_of(game);
            let shots = options.fixed_shots().map(|shots| counted(shots as u32, "shot", "shots"));
            let (rules, shots) =
                (options.rules().name(), shots.unwrap_or_else(|| format!("{} rounds", game.max_rounds)));
            let limit = if game.turn_seconds == 0 {
                "no time limit".to_owned()
            } else {
                time(game.turn_seconds) + " a round"
            };
            format!("Next: {rules} Battleship, {shots}, {0} x {0}, {limit}.", game.side)
        }
    }
}

/// ` (you, owner)`, or nothing.
pub(crate) fn roles(member: &v1::RoomMember, room: &v1::Room, you: &v1::You) -> String {
    let level = format!("{} bot", printable(&member.level));
    let roles = [
        (member.id == you.member, "you"),
        (
            member.name == room.owner,
            if room.lent_by.is_empty() && !room.ownerless { "owner" } else { "stand-in" },
        ),
        (member.name == room.lent_by, "owner"),
        (member.kind() == MemberKind::Bot, &level),
        (member.kind() == MemberKind::Program, "program"),
        (member.kept, "kept seat"),
        (member.muted, "muted"),
    ];
    let roles: Vec<_> = roles.into_iter().filter(|(holds, _)| *holds).map(|(_, role)| role).collect();
    if roles.is_empty() { String::new() } else { format!(" ({})", roles.join(", ")) }
}

pub(crate) fn member_line(member: &v1::RoomMember, room: &v1::Room, you: &v1::You) -> String {
    let state = match (member.online, member.ready) {
        (false, _) => "offline",
        (true, true) => "ready",
        (true, false) => "here",
    };
    format!("{}{}: {state}, {}", printable(&member.name), roles(member, room, you), record(member))
}

/// Nothing before the first game.
pub(crate) fn tally(room: &v1::Room) -> Vec<String> {
    tally_since(&v1::Room::default(), room)
}

/// Only of those who have played since, or a large room would be listed whole after each of its many games.
pub(crate) fn tally_since(before: &v1::Room, room: &v1::Room) -> Vec<String> {
    let earlier: HashMap<_, _> =
        before.members.iter().chain(&before.former).map(|one| (&one.name, one.games)).collect();
    let players = ranked(room).into_iter().filter(|member| member.games > 0);
    let (unchanged, changed): (Vec<_>, Vec<_>) =
        players.partition(|member| earlier.get(&member.name) == Some(&member.games));
    let part = if unchanged.is_empty() { "" } else { ", for those who have just played" };
    let heading =
        (room.games > 0).then(|| format!("The tally after {}{part}:", counted(room.games, "game", "games")));
    let lines = changed.into_iter().map(|member| {
        let gone = if room.former.contains(member) { " (gone)" } else { "" };
        format!("  {}{gone}: {}", printable(&member.name), record(member))
    });
    heading.into_iter().chain(lines).collect()
}

fn record(member: &v1::RoomMember) -> String {
    let titles =
        [(member.top_scorer, "top scorer"), (member.survivor, "survivor"), (member.wins, "won Curuk")];
    let titles = titles.into_iter().filter(|&(times, _)| times > 0);
    let titles: String =
        titles.map(|(times, title)| format!(", {title} {}", counted(times, "time", "times"))).collect();
    let standing = match member.season_games + member.games_tonight {
        0 => String::new(),
        _ => format!("; {:.0} place points tonight, rating {}", member.place_points, member.rating),
    };
    format!(
        "{} in {}{titles}{standing}",
        counted(member.points, "point", "points"),
        counted(member.games, "game", "games")
    )
}

/// What this member may type.
pub(crate) fn commands(you: &v1::You) -> String {
    match (you.owner, you.stand_in) {
        (_, true) => format!("{MEMBER_COMMANDS}. While the room is lent to you: {STAND_IN_COMMANDS}."),
        (true, _) => format!("{MEMBER_COMMANDS}. As its owner: {OWNER_COMMANDS}."),
        _ => format!("{MEMBER_COMMANDS}."),
    }
}

/// The answer to `own-link`.
pub fn own_link_line(room: &v1::Room, link: &v1::OwnLink) -> String {
    format!("{OWN_LINK_WARNING} Your own link: {}", printable(&own_link(room, link)))
}

pub(crate) fn farewell(room: &v1::Room, has_left: bool) -> String {
    match has_left {
        true => format!("You have left room {}.", printable(&room.code)),
        false => format!(
            "You are still a member of room {}: the same command, without any --fresh, brings you back.",
            printable(&room.code)
        ),
    }
}

pub(crate) fn remark(event: &Event) -> Option<Note> {
    remark_line(event)
        .map(|line| if matches!(event, Event::Said(_)) { Tone::Chat } else { Tone::Plain }.note(line))
}

/// A line of chat, a notice, a reaction or a refusal. Any other event has none.
pub fn remark_line(event: &Event) -> Option<String> {
    let line = match event {
        // The mark keeps chat from passing for anything that the program says.
        Event::Said(said) => format!("<{}> {}", said.name, said.text),
        Event::RoomNotice(notice) => notice_line(notice)?,
        Event::Reacted(reacted) => format!("{} {}.", reacted.name, reaction(reacted.reaction())?),
        Event::Refused(refused) => format!("Refused: {}", refused.reason),
        _ => return None,
    };
    Some(printable(&line))
}

fn notice_line(notice: &v1::RoomNotice) -> Option<String> {
    let what = match notice.kind() {
        RoomNoticeKind::Arrived => "has come in",
        RoomNoticeKind::NewSeason => "has begun a new season",
        RoomNoticeKind::Left => "has left",
        RoomNoticeKind::Removed => "was removed",
        RoomNoticeKind::Returned => "is back, on another device",
        RoomNoticeKind::Owner => "now owns the room",
        RoomNoticeKind::Abandoned => "has abandoned the game, which counts for nothing",
        RoomNoticeKind::DroppedOut => "has dropped out of the game",
        RoomNoticeKind::Renamed => return Some(format!("{} is now called {}.", notice.other, notice.name)),
        RoomNoticeKind::Reclaimed => "is back on the device that had the place before",
        RoomNoticeKind::Moved => "has moved to another device",
        RoomNoticeKind::WillBeLent => &format!("will stand in, unless {} is back in a minute", notice.other),
        RoomNoticeKind::Lent => &format!("stands in until {} is back", notice.other),
        RoomNoticeKind::TakenBack => "has the room back",
        RoomNoticeKind::CalledOff => return Some("The game is called off.".to_owned()),
        RoomNoticeKind::Unspecified => return None,
    };
    Some(format!("{} {what}.", notice.name))
}

fn reaction(reaction: Reaction) -> Option<&'static str> {
    Some(match reaction {
        Reaction::Applause => "applauds",
        Reaction::Laugh => "laughs",
        Reaction::Wow => "is amazed",
        Reaction::Ouch => "winces",
        Reaction::Fire => "is on fire",
        Reaction::Hurry => "says to hurry",
        Reaction::Unspecified => return None,
    })
}
