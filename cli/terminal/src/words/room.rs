//! A room in words.

use broadside_proto::{
    printable,
    v1::{self, Reaction, RoomNoticeKind, room_event::Event},
};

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
        RoomNoticeKind::Left => "has left",
        RoomNoticeKind::Removed => "was removed",
        RoomNoticeKind::Returned => "is back, on another device",
        RoomNoticeKind::Owner => "now owns the room",
        RoomNoticeKind::Abandoned => "has abandoned the game, which counts for nothing",
        RoomNoticeKind::DroppedOut => "has dropped out of the game",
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
