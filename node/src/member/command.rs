//! A room's commands as a person or a program types them.

use broadside_proto::{
    FleetName, quoted,
    v1::{self, Arrangements, GameOptions, Reaction, room_request::Request},
};

use crate::options::OPTIONS;

/// What any member may type.
pub const MEMBER_COMMANDS: &str =
    "say TEXT, react applause|laugh|wow|ouch|fire|hurry, ready, unready, own-link, leave";
/// What the owner may type as well.
pub const OWNER_COMMANDS: &str = "start, final, new-season, set KEY VALUE, add-bot LEVEL, abandon, pause, resume, lock, unlock, \
    and with a NAME: remove, mute, unmute, hand-over, approve, decline, skip, drop";
/// The part of that which is left to somebody to whom the room is lent.
pub const STAND_IN_COMMANDS: &str = "start, final, set KEY VALUE, add-bot LEVEL, abandon, pause, resume, and with a NAME: approve, decline, skip, drop";

/// Reads one line, in any letter case. `None` if its first word is none of a room's.
pub fn parse_room_command(line: &str, room: &v1::Room) -> Option<Result<Request, v1::Refused>> {
    let (verb, rest) = first_word(line.trim_start_matches('\u{feff}'));
    let members = || room.members.iter().map(|member| (member.id, &member.name));
    let returns = || room.returns.iter().map(|wish| (wish.id, &wish.name));
    let member = || id_of(rest, members(), "there is no member named");
    let returning = || id_of(rest, returns(), "nobody has asked to come back as");
    let alone =
        |request| if rest.is_empty() { Ok(request) } else { Err(bad(format!("{verb} stands alone"))) };
    let text =
        |what| if rest.is_empty() { Err(bad(format!("{verb} needs {what}"))) } else { Ok(rest.to_owned()) };
    Some(match verb.as_str() {
        "say" => text("something to say").map(Request::Say),
        "react" => reaction(rest),
        "ready" => alone(Request::Ready(true)),
        "unready" => alone(Request::Ready(false)),
        "own-link" => alone(Request::OwnLink(true)),
        "leave" => alone(Request::Leave(true)),
        "start" => alone(Request::Start(true)),
        "final" => alone(Request::Final(true)),
        "new-season" => alone(Request::NewSeason(true)),
        "abandon" => alone(Request::Abandon(true)),
        "pause" => alone(Request::Pause(true)),
        "resume" => alone(Request::Pause(false)),
        "lock" => alone(Request::Lock(true)),
        "unlock" => alone(Request::Lock(false)),
        "set" => setting(rest),
        "add-bot" => Ok(Request::AddBot(if rest.is_empty() { "medium" } else { rest }.to_lowercase())),
        "remove" => member().map(Request::Remove),
        "mute" => member().map(Request::Mute),
        "unmute" => member().map(Request::Unmute),
        "hand-over" => member().map(Request::HandOver),
        "approve" => returning().map(Request::Approve),
        "decline" => returning().map(Request::Decline),
        "skip" => text("a name").map(Request::Skip),
        "drop" => text("a name").map(Request::Drop),
        _ => return None,
    })
}

/// In lower case, with `-` for `_`.
fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word.to_ascii_lowercase().replace('_', "-"), rest.trim())
}

fn bad(reason: String) -> v1::Refused {
    v1::Refused { reason, code: "badRequest".to_owned(), ..Default::default() }
}

fn id_of<'a>(
    typed: &str,
    mut among: impl Iterator<Item = (u32, &'a String)>,
    missing: &str,
) -> Result<u32, v1::Refused> {
    let name = typed.parse::<FleetName>().ok();
    let found = among.find(|(_, known)| name.is_some() && known.parse::<FleetName>().ok() == name);
    found.map(|(id, _)| id).ok_or_else(|| v1::Refused {
        code: "noSuchMember".to_owned(),
        ..bad(format!("{missing} {}", quoted(typed)))
    })
}

fn reaction(typed: &str) -> Result<Request, v1::Refused> {
    let known = Reaction::from_str_name(&format!("REACTION_{}", typed.to_ascii_uppercase()));
    known
        .map(|reaction| Request::React(reaction.into()))
        .ok_or_else(|| bad("a reaction is applause, laugh, wow, ouch, fire or hurry".to_owned()))
}

/// The room judges the value.
fn setting(typed: &str) -> Result<Request, v1::Refused> {
    let (key, value) = first_word(typed);
    let switch = || match value.to_ascii_lowercase().as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err(bad(format!("{key} takes on or off"))),
    };
    let mut change = Arrangements::default();
    match key.as_str() {
        "title" => change.title = Some(value.to_owned()),
        "table-size" => {
            change.table_size = Some(value.parse().map_err(|_| bad(format!("{key} takes a number")))?);
        }
        "auto" => change.auto = Some(switch()?),
        "listed" => change.listed = Some(switch()?),
        _ => return options(&key, value).map(Request::Set),
    }
    Ok(Request::Arrange(change))
}

fn options(key: &str, value: &str) -> Result<GameOptions, v1::Refused> {
    let Some(option) = OPTIONS.iter().find(|option| option.name == key) else {
        let names: Vec<_> = OPTIONS.iter().map(|option| option.name).collect();
        return Err(bad(format!(
            "set takes one of {}, title, table-size, auto, listed, and then a value",
            names.join(", ")
        )));
    };
    let mut options = GameOptions::default();
    option.set(&mut options, value).map_err(|error| bad(error.to_string()))?;
    Ok(options)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Option<Result<Request, String>> {
        let member = v1::RoomMember { id: 7, name: "Red October".into(), ..Default::default() };
        let room = v1::Room { members: vec![member], ..Default::default() };
        parse_room_command(line, &room).map(|read| read.map_err(|refused| refused.reason))
    }

    #[test]
    fn commands_are_read_as_people_type_them() {
        assert_eq!(read("\u{feff}SAY  Well played\r\n"), Some(Ok(Request::Say("Well played".into()))));
        assert_eq!(read("Hand_Over red october"), Some(Ok(Request::HandOver(7))));
        let options = GameOptions { turn_seconds: Some(20), ..Default::default() };
        assert_eq!(read("set Turn-Seconds 20"), Some(Ok(Request::Set(options))));
        let title = Arrangements { title: Some("Friday Fleet".into()), ..Default::default() };
        assert_eq!(read("set TITLE Friday Fleet"), Some(Ok(Request::Arrange(title))));
        assert_eq!(read("new_season"), Some(Ok(Request::NewSeason(true))));
        assert_eq!(read("fire B7"), None);
    }

    #[test]
    fn a_line_that_is_nearly_a_command_says_what_is_wrong() {
        for (line, cause) in [
            ("leave me alone", "stands alone"),
            ("mute Bo", "no member named"),
            ("approve Red October", "nobody has asked"),
            ("set side wide", "takes a number"),
            ("set auto maybe", "on or off"),
            ("set table-size big", "takes a number"),
            ("set colour red", "turn-seconds"),
        ] {
            assert!(read(line).unwrap().unwrap_err().contains(cause), "{line}");
        }
    }
}
