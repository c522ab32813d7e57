//! Commands as a person or a program types them.

use broadside_proto::{
    quoted,
    v1::{CurukMove, Hand, Target, player_command::Command},
};
use broadside_rules::battleship::Weapon;

use crate::refusal::{Reason, Refusal};

/// The longest line that is read as a command.
pub const COMMAND_BYTES: usize = 4096;

/// Reads one line, such as `fire B7`, in any letter case.
pub fn parse_command(line: &str) -> Result<Command, Refusal> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let rest = rest.trim();
    Ok(match (verb.to_ascii_lowercase().as_str(), rest) {
        ("resign", "") => Command::Resign(true),
        ("pause", "") => Command::Pause(true),
        ("resume", "") => Command::Pause(false),
        ("heat", "") => Command::HeatMap(true),
        ("hint", "") => Command::Hint(true),
        ("ready", "") => Command::Ready(true),
        ("fire", "") => return Err(Reason::NeedsCell.into()),
        ("skip" | "drop" | "free", "") => return Err(Reason::NeedsFleet { command: verb.to_owned() }.into()),
        ("fire", cell) => Command::Fire(cell.to_owned()),
        _ if Weapon::called(verb).is_some() => Command::Fire(line.to_owned()),
        ("skip", fleet) => Command::Skip(fleet.to_owned()),
        ("drop", fleet) => Command::Drop(fleet.to_owned()),
        ("free", fleet) => Command::Free(fleet.to_owned()),
        ("move", presses) => Command::Move(parse_move(presses).ok_or(Reason::NeedsMove)?),
        _ => return Err(Reason::UnknownCommand { line: quoted(line) }.into()),
    })
}

fn parse_move(text: &str) -> Option<CurukMove> {
    let text = text.to_ascii_lowercase();
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, '-' | '_'));
    let words: Vec<_> = words.filter(|word| !matches!(*word, "" | "my" | "hand")).collect();
    let (hand, rest) = match words[..] {
        ["left", ref rest @ ..] => (Hand::Left, rest),
        ["right", ref rest @ ..] => (Hand::Right, rest),
        _ => return None,
    };
    let (target, give) = match *rest {
        ["their", "left"] => (Target::TheirLeft, 0),
        ["their", "right"] => (Target::TheirRight, 0),
        ["other"] => (Target::MyOther, 0),
        ["other", give] => (Target::MyOther, give.parse().ok()?),
        _ => return None,
    };
    Some(CurukMove { hand: hand.into(), target: target.into(), give })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_read_as_people_type_them() {
        assert_eq!(parse_command("\u{feff}FIRE\t b7\r"), Ok(Command::Fire("b7".into())));
        assert_eq!(parse_command(" Strike b7 "), Ok(Command::Fire("Strike b7".into())));
        assert_eq!(parse_command(" Drop  Red October "), Ok(Command::Drop("Red October".into())));
        let revive = CurukMove { hand: Hand::Right.into(), target: Target::MyOther.into(), give: 2 };
        assert_eq!(parse_command("move right other 2"), Ok(Command::Move(revive)));
        assert_eq!(parse_command("Move my right my other hand 2"), Ok(Command::Move(revive)));
    }

    #[test]
    fn a_line_that_only_starts_with_resign_does_not_resign() {
        for line in ["resign never", "resigned", "fire", "move left", "move left right", "skip"] {
            assert!(parse_command(line).is_err(), "{line}");
        }
    }
}
