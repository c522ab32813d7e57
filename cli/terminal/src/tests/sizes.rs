use KeyCode::{Down, End, Enter, Esc, Right};

use super::{
    battleship::{invitation, placing, playing},
    curuk::{finished, moving},
    review::replaying,
    *,
};

#[test]
fn ten_long_names_leave_the_whole_grid_in_80_by_24() {
    let mut desk = playing(23, &long_names());
    let rows = desk.rows();
    assert!(rows[0].starts_with("   A B C D E F G H I J K L M N O P Q R S T U V W "), "{}", rows[0]);
    assert!(rows[23].starts_with(&format!("23{} ", " ·".repeat(23))), "{}", rows[23]);
    // Each name keeps its last character, which tells it from its twin.
    for ending in ["ش1", "W2", "👨3", "א4", "艦5", "ش6", "W7", "👨8", "א9"] {
        desk.sees(ending);
    }
    desk.sees("Score 0");
    desk.sees("Fire at L12");
    desk.sees("Esc menu");
    desk.types("q7");
    assert_eq!(desk.press(Enter), fire(1, "Q7"));
}

#[test]
fn the_largest_grid_scrolls_and_holds_still_for_the_second_click() {
    let mut desk = playing(26, &long_names());
    desk.sees("↓  A B C");
    desk.types("z26");
    desk.sees("↑  A B C");
    assert_eq!(desk.cell("Z26"), Position::new(53, 23));
    let cell = desk.cell("A4");
    desk.click(cell);
    assert_eq!(desk.click(cell), fire(1, "A4"));
}

#[test]
fn ten_standings_fit_with_the_titles_and_the_cheat() {
    let mut desk = replaying(23, &long_names());
    desk.presses([End]);
    for text in ["א9", "Top scorer:", "Survivor: nobody.", "cheated:", "q quit"] {
        desk.sees(text);
    }
}

/// The one thing asserted beyond the absence of a panic is that nothing clickable lies off the screen.
#[test]
fn every_screen_is_drawn_at_any_size() {
    let names = long_names();
    let mut hosting = placing(10, &names);
    hosting.app.invitation = Some(invitation());
    hosting.hear(json!({"placed": {"ships": ships()}}));
    let mut sunk = party::at_a_party(5);
    sunk.hear(json!({"eliminated": {"round": 1}}));
    let mut armed = storm::in_a_storm(&names, 5);
    armed.types("-");
    let battleship =
        [hosting, placing(26, &names), playing(5, &names), playing(26, &names), replaying(26, &names)];
    for mut desk in battleship.into_iter().chain([moving(&names), finished(&names), sunk, armed]) {
        for keys in
            [&[Right, Down][..], &[KeyCode::Char('?')], &[Down, KeyCode::Char('i')], &[Down, Esc], &[Esc]]
        {
            desk.presses(keys.iter().copied());
            for width in [0, 1, 2, 3, 5, 13, 40, 79, 160] {
                for height in [0, 1, 2, 3, 9, 23, 41] {
                    desk.size = (width, height);
                    let screen = desk.buffer().area;
                    let spots = desk.drawn.spots.iter().map(|(area, _)| *area);
                    assert!(spots.filter(|area| !area.is_empty()).all(|area| screen.union(area) == screen));
                }
            }
        }
    }
}
