//! Fleet files as people save them, and as they get them wrong.

use broadside_rules::battleship::{FLEET_FILE_BYTES, Fleet};

use crate::grid;

const PLAIN: &str = "carrier B2 h\nbattleship B2 v\ncruiser F5 h\nsubmarine J1 v\ndestroyer D9 h\n";

/// The plain form, or the message.
fn read(file: impl AsRef<[u8]>) -> String {
    Fleet::from_file(file.as_ref(), grid(10))
        .map_or_else(|error| error.to_string(), |fleet| fleet.to_string())
}

fn each_line(rewrite: impl Fn(&str) -> String) -> String {
    PLAIN.lines().map(rewrite).collect()
}

#[test]
fn every_spelling_gives_the_same_fleet() {
    for file in [
        PLAIN.trim_end().to_owned(),
        PLAIN.to_uppercase(),
        PLAIN.lines().rev().collect::<Vec<_>>().join("\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace(' ', "\t"),
        PLAIN.replace(' ', " ; "),
        PLAIN.replace(' ', "\u{a0}"),
        PLAIN.replace(" h\n", " Horizontal\n").replace(" v\n", " vertical\n"),
        each_line(|line| format!("\"{}\",,\n,,,\n\n", line.replace(' ', "\",\""))),
        each_line(|line| format!("  “{line}” # not cruiser A1 h\n")),
        each_line(|line| line.split(' ').rev().collect::<Vec<_>>().join(",") + "\n"),
        each_line(|line| format!("1. {line}, a note\n")),
        format!("\u{feff}{PLAIN}"),
        format!("sep=;\nship;cell;direction (h or v)\n{PLAIN}"),
        format!("Battleship fleet v2\n==========\n{PLAIN}"),
        format!("Battleship\n{PLAIN}\nGood luck!\n"),
    ] {
        assert_eq!(read(&file), PLAIN, "{file:?}");
    }
}

#[test]
fn every_encoding_gives_the_same_fleet() {
    let quoted = each_line(|line| format!("“{}”\r\n", line.replace(' ', "\u{a0}")));
    let with_notes = each_line(|line| format!("{line} наш вірний\r\n"));
    for text in [PLAIN.to_owned(), format!("\u{feff}艦隊\r\n{PLAIN}"), format!("Fleet\n{quoted}"), with_notes]
    {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(read(text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()), PLAIN);
        }
    }
    assert_eq!(read([b"Flotte d'\xe9t\xe9\n", PLAIN.as_bytes()].concat()), PLAIN);
    for text in [PLAIN.replace(' ', "\u{a0}"), each_line(|line| format!("{line};vérifié\n"))] {
        let latin_1: Vec<u8> = text.chars().map(|character| character as u8).collect();
        assert_eq!(read(latin_1), PLAIN, "{text}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (line, faulty, message) in [
        ("cruiser F5 h", "", "the fleet has no cruiser"),
        ("cruiser F5 h", "carrier F5 h", "line 3: the fleet has a second carrier"),
        (
            "cruiser F5 h",
            "cruiser I5 h",
            "line 3: the cruiser at I5 sticks out to the right of the 10 x 10 grid",
        ),
        ("cruiser F5 h", "cruiser F9 v", "line 3: the cruiser at F9 sticks out below the 10 x 10 grid"),
        ("cruiser F5 h", "cruiser K5 v", "line 3: K5 is outside the 10 x 10 grid"),
        ("cruiser F5 h", "cruiser 5F h", "line 3: \"5F\" is not a cell"),
        ("cruiser F5 h", "cruiser F5 up", "line 3: \"up\" is not a direction"),
        ("cruiser F5 h", "cruiser F5", "line 3: give one ship, its top-left cell and h or v"),
        ("cruiser F5 h", "cruiser F5 H5 h", "line 3: give one ship"),
        ("cruiser F5 h", "cruiser F5 h v", "line 3: give one ship, its top-left cell and h or v"),
        ("cruiser F5 h", "\u{1b}[2J F5 h", r#"line 3: "\u{1b}[2J" is not a ship"#),
        // The first line is no title when it is a mistyped ship, or a sixth.
        ("carrier B2 h", "carrier B2", "line 1: give one ship"),
        ("carrier B2 h", "carier B2 h", "line 1: \"carier\" is not a ship"),
        ("carrier B2 h", "canoe A1 h\ncarrier B2 h", "line 1: \"canoe\" is not a ship"),
    ] {
        for ending in ["\n", "\r\n", "\r"] {
            let answer = read(PLAIN.replace(line, faulty).replace('\n', ending));
            assert!(answer.starts_with(message), "{faulty:?}: {answer}");
        }
    }
}

#[test]
fn a_file_that_is_no_fleet_says_so() {
    assert!(read("").starts_with("no ship found"));
    assert!(read(b"PK\x03\x04\x14\0\0\0").ends_with("in plain text or CSV"));
}

#[test]
fn the_size_has_a_limit() {
    let largest = PLAIN.to_owned() + &" ".repeat(FLEET_FILE_BYTES - PLAIN.len());
    assert_eq!(read(&largest), PLAIN);
    assert_eq!(read(largest + " "), "a fleet file may have at most 64 KiB");
}

#[test]
fn the_plain_form_has_one_spelling() {
    assert!(Fleet::from_plain(PLAIN, grid(10)).is_ok());
    for text in [PLAIN.trim_end().to_owned(), PLAIN.to_lowercase(), PLAIN.replace("B2", "B02")] {
        let message = Fleet::from_plain(&text, grid(10)).unwrap_err().to_string();
        assert_eq!(message, "the fleet is not in its plain form");
    }
}
