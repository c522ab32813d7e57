//! A fleet's name.

use std::{fmt, str::FromStr};

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::{
    limits::{NAME_BYTES, NAME_CHARACTERS},
    text::is_control,
};

/// A valid name, trimmed and in composed form. Two names are equal when they differ only in
/// letter case, Unicode form or characters that cannot be seen.
#[derive(Clone, Debug)]
pub struct FleetName {
    text: String,
    folded: String,
}

/// Why a text is no name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// It shows nothing.
    #[error("a fleet's name cannot be empty")]
    Empty,
    /// It has too many characters or bytes.
    #[error("a fleet's name has at most {NAME_CHARACTERS} characters")]
    TooLong,
    /// It could move a cursor, break a line or reorder text.
    #[error("a fleet's name cannot hold control characters")]
    Control,
}

impl FleetName {
    /// The name as it is shown.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The same for all names that are equal.
    pub fn key(&self) -> &str {
        &self.folded
    }

    /// Whether the two differ only in letter case, Unicode form, spacing or characters that show
    /// nothing. This is checked when a seat is taken. Logs are read with `==`, which is narrower,
    /// since stored games may hold such a pair.
    pub fn looks_like(&self, other: &Self) -> bool {
        self.visible().eq(other.visible())
    }

    /// Whether a reader would see no name at all. Like `looks_like`, it is for new seats alone.
    pub fn shows_nothing(&self) -> bool {
        self.visible().next().is_none()
    }

    fn visible(&self) -> impl Iterator<Item = char> {
        // Accents that a blank character kept apart may now need sorting.
        self.folded.chars().filter(|&character| !is_blank(character)).nfd()
    }
}

/// Spaces, Unicode's default ignorable code points, and the symbols that are drawn as a gap.
fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || is_invisible(character)
        || matches!(
            character,
            '\u{17b4}'..='\u{17b5}'
                | '\u{180b}'..='\u{180f}'
                | '\u{2065}'..='\u{206f}'
                | '\u{2800}'
                | '\u{fff0}'..='\u{fffc}'
                | '\u{13441}'..='\u{13442}'
                | '\u{1bca0}'..='\u{1bca3}'
                | '\u{1d159}'
                | '\u{1d173}'..='\u{1d17a}'
                | '\u{e0000}'..='\u{e0fff}'
        )
}

/// Joiners and selectors belong in emoji and in several scripts, but cannot tell names apart. Stored
/// logs and seats depend on this list, so it never grows.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{115f}'..='\u{1160}'
            | '\u{180e}'
            | '\u{200b}'..='\u{200f}'
            | '\u{2060}'..='\u{2064}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
    )
}

impl FromStr for FleetName {
    type Err = NameError;

    fn from_str(typed: &str) -> Result<Self, NameError> {
        let typed = typed.trim();
        // Decomposed text is at most three times as long; refuse the rest before normalising it.
        if typed.len() > 3 * NAME_BYTES {
            return Err(NameError::TooLong);
        }
        let text: String = typed.nfc().collect();
        if text.chars().any(is_control) {
            return Err(NameError::Control);
        }
        if text.len() > NAME_BYTES || text.graphemes(true).count() > NAME_CHARACTERS {
            return Err(NameError::TooLong);
        }
        // Unicode's compatibility caseless match (D146).
        let folded = text.nfd().default_case_fold().nfkd().default_case_fold().nfkd();
        let folded: String = folded.filter(|&character| !is_invisible(character)).collect();
        match folded.trim() {
            "" => Err(NameError::Empty),
            folded => Ok(Self { text, folded: folded.to_owned() }),
        }
    }
}

impl PartialEq for FleetName {
    fn eq(&self, other: &Self) -> bool {
        self.folded == other.folded
    }
}

impl Eq for FleetName {}

impl fmt::Display for FleetName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> FleetName {
        text.parse().unwrap()
    }

    #[test]
    fn case_form_and_spaces_do_not_make_another_name() {
        for (one, other) in [
            ("Zoé", " ZOE\u{301} "),
            ("Straße", "STRASSE"),
            ("Ana", "Ａｎａ"),
            ("Bo", "B\u{200b}o"),
            ("ΟΔΟΣ", "οδος"),
        ] {
            assert_eq!(name(one), name(other));
        }
        assert_ne!(name("Zoé"), name("Zoe"));
        assert_eq!(name(" Zoe\u{301}\u{a0}").as_str(), "Zoé");
    }

    #[test]
    fn names_that_look_alike_stay_unequal_so_that_stored_games_open() {
        for other in ["Bo  Li", "BoLi", "bo\u{2800}li", "Bo Li\u{e0041}", "Bo \u{200b} Li", "B\u{180b}o Li"] {
            assert!(name("Bo Li").looks_like(&name(other)), "{other:?}");
            assert_ne!(name("Bo Li"), name(other));
        }
        assert!(!name("Bo Li").looks_like(&name("Bo Lí")));
        for blank in ["\u{2800}", "\u{e0020} \u{17b4}", "\u{1d159}", "\u{206a}"] {
            assert!(name(blank).shows_nothing(), "{blank:?}");
        }
        assert!(!name("\u{2800}.").shows_nothing());
    }

    #[test]
    fn any_script_fits_up_to_24_characters() {
        for character in ["a", "艦", "ش", "कि", "👨‍👩‍👧‍👦"] {
            assert!(character.repeat(24).parse::<FleetName>().is_ok());
            assert_eq!(character.repeat(25).parse::<FleetName>(), Err(NameError::TooLong));
        }
    }

    #[test]
    fn empty_and_control_names_are_refused() {
        for text in ["", "  ", "\u{200b}", "\u{3164}"] {
            assert_eq!(text.parse::<FleetName>(), Err(NameError::Empty));
        }
        for text in ["a\nb", "\u{1b}[31m", "a\u{202e}b", "a\u{9b}"] {
            assert_eq!(text.parse::<FleetName>(), Err(NameError::Control));
        }
    }
}
