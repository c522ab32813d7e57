//! A user's text, as an error message repeats it.

const CHARACTERS: usize = 40;

/// The start of the text in quotes, with everything that could disturb a terminal escaped.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(CHARACTERS) {
        Some((end, _)) => format!("\"{}...\"", text[..end].escape_debug()),
        None => format!("\"{}\"", text.escape_debug()),
    }
}
