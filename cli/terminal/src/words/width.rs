//! Text measured in the columns that it takes in a terminal.

use broadside_proto::printable;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// A printable name of at most `width` columns. It loses its middle, since long names often differ
/// only at the end.
pub(crate) fn shortened(name: &str, width: usize) -> String {
    let name = printable(name);
    if name.width() <= width {
        return name;
    }
    let Some(room) = width.checked_sub(1) else { return String::new() };
    let tail = &name[name.len() - bytes_within(name.graphemes(true).rev(), room / 3)..];
    let head = &name[..bytes_within(name.graphemes(true), room - tail.width())];
    format!("{head}…{tail}")
}

/// Lines of at most `width` columns, broken between words where that is possible.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text;
    loop {
        let fits = bytes_within(rest.graphemes(true), width);
        if fits == 0 {
            return lines;
        }
        let at_a_gap = fits == rest.len() || rest[fits..].starts_with(' ');
        let end =
            if at_a_gap { fits } else { rest[..fits].rfind(' ').filter(|&gap| gap > 0).unwrap_or(fits) };
        lines.push(rest[..end].trim_end());
        rest = rest[end..].trim_start();
    }
}

fn bytes_within<'a>(graphemes: impl Iterator<Item = &'a str>, mut room: usize) -> usize {
    graphemes
        .map_while(|grapheme| {
            room = room.checked_sub(grapheme.width())?;
            Some(grapheme.len())
        })
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_keeps_both_ends() {
        assert_eq!(shortened("Admiral of the fleet 7", 10), "Admira…t 7");
        assert_eq!(shortened("艦隊一二三四五六七", 10), "艦隊一…七");
        assert_eq!(shortened("Ana", 3), "Ana");
        assert_eq!(shortened("Ana", 1), "…");
        assert_eq!(shortened("Ana", 0), "");
    }

    #[test]
    fn lines_break_between_words_and_inside_a_word_that_is_too_long() {
        assert_eq!(wrapped("Bo hit your carrier", 6), ["Bo hit", "your", "carrie", "r"]);
        assert_eq!(wrapped("艦隊一二三", 5), ["艦隊", "一二", "三"]);
        assert_eq!(wrapped("艦", 1), [""; 0]);
    }
}
