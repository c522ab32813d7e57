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
fn of_several_faulty_lines_the_first_is_named() {
    let all_faulty = PLAIN.replace(" h\n", ",HR\n").replace(" v\n", ",VR\n");
    for (file, message) in [
        (all_faulty.clone(), "line 1: \"HR\" is not a direction"),
        (format!("Battleship\n{all_faulty}Battleship is fun\n"), "line 2: \"HR\" is not"),
        (format!("Battleship fleet v2\n{all_faulty}"), "line 2: \"HR\" is not"),
        (PLAIN.replace("B2 h", "B2").replace("B2 v", "B2"), "line 1: give one ship"),
        (PLAIN.replace("B2 h", "B2").replace("cruiser", "canoe"), "line 1: give one ship"),
        (PLAIN.replace("B2 h", "I2 h").replace("D9 h", "D9"), "line 1: the carrier at I2 sticks out"),
        (format!("Battleship fleet v2\n{}", PLAIN.replace("cruiser F5 h", "")), "the fleet has no cruiser"),
    ] {
        assert!(read(&file).starts_with(message), "{file}: {}", read(&file));
    }
}

const DRAWN: &str = "\
..........
.CCCCC...S
.B.......S
.B.......S
.B...RRR..
.B........
..........
..........
...DD.....
..........
";
const DRAWN_AS_PLAIN: &str = "carrier B2 h\nbattleship B3 v\ncruiser F5 h\nsubmarine J2 v\ndestroyer D9 h\n";

/// Each row with its number, and with this between its cells.
fn each_row(between: &str, rewrite: impl Fn(usize, String) -> String) -> String {
    let spread = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(between);
    (1..).zip(DRAWN.lines()).map(|(number, row)| rewrite(number, spread(row))).collect()
}

#[test]
fn a_drawn_grid_is_a_fleet() {
    let waters = ["~", "-", "0", "1", "#", "x", "o", "_", "*", "·"].into_iter().flat_map(|water| {
        [DRAWN.replace('.', water), each_row(" ", |_, row| row + "\n").replace('.', water)]
    });
    for file in waters.chain([
        DRAWN.to_owned(),
        DRAWN.to_lowercase().replace('\n', "\r\n\r\n"),
        format!("\u{feff}Battleship\n==========\nBoard\n# mine\n{DRAWN}Good luck.\n"),
        each_row("", |_, row| row + " # a row\n"),
        each_row("\",\"", |_, row| format!("\"{row}\",,\r")),
        each_row(" | ", |_, row| format!("+---+---+\n| {row} |\n")),
        each_row("", |number, row| format!("{number}. {row}\n")),
        "   A B C D E F G H I J\n".to_owned() + &each_row(" ", |number, row| format!("{number:2} {row}\n")),
        ";A;B;C;D;E;F;G;H;I;J\n".to_owned()
            + &each_row(";", |number, row| format!("{number};{row}\n").replace('.', "0")),
    ]) {
        assert_eq!(read(&file), DRAWN_AS_PLAIN, "{file}");
    }
}

#[test]
fn a_fault_in_a_drawn_grid_is_named_with_its_line() {
    for (file, message) in [
        (DRAWN.replace("RRR", "..."), "the fleet has no cruiser"),
        (DRAWN.replace("RRR.", "RR.R"), "line 5: the cruiser must be 3 cells of R in one unbroken row"),
        (DRAWN.replace("DD...", "DD.DD"), "line 9: the destroyer must be 2 cells of D"),
        (DRAWN.replace("CCCCC", "CCCC.").replace("DD", "D."), "line 2: the carrier must be 5 cells of C"),
        (DRAWN.replace("CCCCC", "AAAAA"), "line 2: \"A\" is no ship: the letters are C, B, R, S and D"),
        (DRAWN.replacen("........", "XXXXXXXX", 1), "line 1: \"X\" is no ship"),
        (DRAWN.replacen('.', "#REF! in this cell", 1), "line 1: \"#\" is no ship"),
        (DRAWN.replacen('.', "", 1), "line 1: this row has 9 cells, where the others have 10"),
        (DRAWN.replace('.', " "), "line 2: the water of a drawn grid needs a mark"),
        (each_row("", |_, row| format!(".{row}\n")), "line 2: K2 is outside the 10 x 10 grid"),
        (each_row("", |_, row| format!("{row:.<27}\n")), "line 1: a drawn grid is at most 26 x 26"),
    ] {
        assert!(read(&file).starts_with(message), "{file}: {}", read(&file));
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
