//! Reads whatever a friend pastes: an invitation, a link or a bare address.

use std::str::FromStr;

use broadside_node::{Address, ErrorKind, Fingerprint, NodeError};
use broadside_proto::GameCode;

/// Where an invitation or a bare address leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Destination {
    /// The coordinator, with its fingerprint if one was given.
    pub address: Address,
    /// The game, if one was named.
    pub game: Option<GameCode>,
}

impl FromStr for Destination {
    type Err = NodeError;

    fn from_str(pasted: &str) -> Result<Self, NodeError> {
        let text = without_marks(pasted.rsplit_once("join ").map_or(pasted, |(_, rest)| rest));
        // The scheme stays with the host: `https://` insists on TLS.
        let (scheme, text) = text.split_at(text.find("://").map_or(0, |at| at + "://".len()));
        let (host, game, fingerprint) = match text.split('/').collect::<Vec<_>>()[..] {
            // A guest's link has the port of the page; the coordinator is then at its usual one.
            [page, "join", game] => (page.rsplit_once(':').map_or(page, |(host, _)| host), Some(game), None),
            [host] => (host, None, None),
            [host, game] => (host, Some(game), None),
            [host, game, fingerprint] => (host, Some(game), Some(fingerprint)),
            _ => {
                return Err(NodeError::new(
                    ErrorKind::Invalid,
                    "an invitation is HOST:PORT/CODE/FINGERPRINT, or the start of that",
                ));
            }
        };
        let fingerprint = fingerprint.map(Fingerprint::from_str).transpose()?;
        Ok(Self {
            address: fingerprint
                .into_iter()
                .fold(format!("{scheme}{host}").parse()?, Address::with_fingerprint),
            game: game
                .map(GameCode::from_str)
                .transpose()
                .map_err(|error| NodeError::new(ErrorKind::Invalid, error))?,
        })
    }
}

/// Sentences and messengers put quotes, brackets and stops round what is pasted.
fn without_marks(pasted: &str) -> &str {
    let is_mark = |c: char| !c.is_alphanumeric();
    let text = pasted.trim_matches(|c| is_mark(c) && !"[]:".contains(c));
    // Only a bare IPv6 address ends in a bracket or a colon of its own.
    if text.contains("::") && !text.contains('/') { text } else { text.trim_end_matches(is_mark) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Invitation;

    #[test]
    fn an_invitation_is_read_however_it_is_pasted() {
        let (fingerprint, game) = (Fingerprint::of(b"a certificate"), "K7QM2X".parse().unwrap());
        let Invitation { line, link, .. } =
            Invitation::new("127.0.0.9:7465".parse().unwrap(), 7467, fingerprint, game);
        let address: Address = "127.0.0.9:7465".parse().unwrap();
        let whole = Destination { address: address.clone().with_fingerprint(fingerprint), game: Some(game) };
        let bare = line.trim_start_matches("broadside join ");
        for pasted in [&line, bare, &format!(" `{line}`\r\n"), &format!("Run {line}."), &line.to_lowercase()]
        {
            assert_eq!(pasted.parse(), Ok(whole.clone()), "{pasted}");
        }
        for mark in ["/", ".", "/.", ",", "!", "?", ":", ")", "]", "*", "»", "。", "…", "\u{200e}"] {
            assert_eq!(format!("({line}{mark}").parse(), Ok(whole.clone()), "{mark}");
            assert_eq!(format!("{link}{mark}").parse::<Destination>().unwrap().game, Some(game), "{mark}");
        }
        assert_eq!("[::1].".parse::<Destination>().unwrap().address, "[::1]:7465".parse().unwrap());
        assert_eq!(link, "http://127.0.0.9:7467/join/K7QM2X");
        assert_eq!(link.parse(), Ok(Destination { address: address.clone(), game: Some(game) }));
        assert_eq!("127.0.0.9".parse(), Ok(Destination { address, game: None }));
    }

    #[test]
    fn a_fingerprint_that_was_cut_short_is_refused_rather_than_ignored() {
        let error = "laptop/K7QM2X/0123abcd".parse::<Destination>().unwrap_err();
        assert!(error.to_string().contains("not a fingerprint"), "{error}");
    }
}
