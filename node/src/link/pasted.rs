//! Reads whatever a friend pastes: an invitation, a link or a bare address.

use std::{net::IpAddr, str::FromStr};

use broadside_proto::{GameCode, v1::OwnLink};

use crate::{Address, ErrorKind, Fingerprint, NodeError};

/// Where an invitation or a bare address leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Destination {
    /// The coordinator, with its fingerprint if one was given.
    pub address: Address,
    /// The game, if one was named.
    pub game: Option<GameCode>,
}

/// A destination, with what its form says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastedLink {
    /// In a room's link, the code is the room's.
    pub destination: Destination,
    /// Its form.
    pub kind: LinkKind,
    /// The key after `#place=`, in a member's own link.
    pub place: Option<OwnLink>,
}

/// The forms that people paste.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    /// `HOST:PORT/CODE/FINGERPRINT`, or the start of that.
    Invitation,
    /// `SITE/join/CODE`, which a host gives to phones.
    Guest,
    /// `SITE/r/CODE`, or its big screen's `SITE/tv/CODE`.
    Room,
}

impl FromStr for Destination {
    type Err = NodeError;

    fn from_str(pasted: &str) -> Result<Self, NodeError> {
        pasted.parse().map(|link: PastedLink| link.destination)
    }
}

impl FromStr for PastedLink {
    type Err = NodeError;

    fn from_str(pasted: &str) -> Result<Self, NodeError> {
        Self::read(pasted).map_err(|error| without_password(pasted, error))
    }
}

impl PastedLink {
    fn read(pasted: &str) -> Result<Self, NodeError> {
        let place = place_in(pasted);
        // The scheme stays with the host: `https://` insists on TLS.
        let (scheme, text) = address_in(pasted);
        let parts: Vec<_> = text.split('/').collect();
        let kind_at = |index: usize| match &*parts[index].to_ascii_lowercase() {
            "r" | "tv" => Some((index, LinkKind::Room)),
            "join" => Some((index, LinkKind::Guest)),
            _ => None,
        };
        // The last one, since a site's sub-path may have the same words.
        if let Some((index, kind)) = (1..parts.len() - 1).rev().find_map(kind_at) {
            let address = site(scheme, &parts[..index].join("/"))?;
            return Ok(Self {
                destination: Destination { address, game: Some(code(parts[index + 1])?) },
                kind,
                place,
            });
        }
        let (host, game, fingerprint) = match parts[..] {
            [host] => (host, None, None),
            [host, game] => (host, Some(game), None),
            [host, game, fingerprint] => (host, Some(game), Some(fingerprint)),
            _ => {
                let cause = "a room's link ends in /r/CODE, and an invitation is HOST:PORT/CODE/FINGERPRINT";
                return Err(NodeError::new(ErrorKind::Invalid, cause));
            }
        };
        let fingerprint = fingerprint.map(Fingerprint::from_str).transpose()?;
        let address =
            fingerprint.into_iter().fold(format!("{scheme}{host}").parse()?, Address::with_fingerprint);
        let destination = Destination { address, game: game.map(code).transpose()? };
        Ok(Self { destination, kind: LinkKind::Invitation, place })
    }

    /// A site at which to open a room: its own address, or the link of any room there.
    pub fn site(pasted: &str) -> Result<Self, NodeError> {
        let (scheme, text) = address_in(pasted);
        let address = match pasted.parse() {
            Ok(Self { destination, kind: LinkKind::Room, .. }) => destination.address,
            _ => site(scheme, text).map_err(|error| without_password(pasted, error))?,
        };
        Ok(Self { destination: Destination { address, game: None }, kind: LinkKind::Room, place: None })
    }

    /// Whether it is for the whole evening. With an invitation, a program plays one game.
    pub fn is_for_a_member(&self) -> bool {
        self.kind == LinkKind::Room || self.place.is_some()
    }
}

fn place_in(pasted: &str) -> Option<OwnLink> {
    let (_, rest) = pasted.split_once("#place=")?;
    Some(OwnLink { key: rest.chars().take_while(|&c| c.is_ascii_alphanumeric() || c == '-').collect() })
}

/// An error quotes the part that it is about, and a password with a `/` in it can end up in any part.
fn without_password(pasted: &str, error: NodeError) -> NodeError {
    let cause = "that link cannot be read: a room's is https://USER:PASSWORD@SITE/r/CODE, and a password has \
        %2F, %3F and %23 for /, ? and #";
    if pasted.contains('@') { NodeError::new(ErrorKind::Invalid, cause) } else { error }
}

fn code(text: &str) -> Result<GameCode, NodeError> {
    text.parse().map_err(|error| NodeError::new(ErrorKind::Invalid, error))
}

/// Without a scheme, a domain name alone has HTTPS, and anything else has not.
fn site(scheme: &str, text: &str) -> Result<Address, NodeError> {
    let host = text.split('/').next().and_then(|server| server.rsplit('@').next()).unwrap_or_default();
    let is_domain = host.contains('.') && !host.contains(':') && host.parse::<IpAddr>().is_err();
    let usual = if is_domain { "https://" } else { "http://" };
    Address::site(&format!("{}{text}", if scheme.is_empty() { usual } else { scheme }))
}

/// Any scheme, and what follows it up to a query or a fragment.
fn address_in(pasted: &str) -> (&str, &str) {
    let (scheme, text) = match pasted.split_once("://") {
        Some((before, after)) => {
            let start = before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
            (&pasted[start..pasted.len() - after.len()], after.split_whitespace().next().unwrap_or_default())
        }
        None => ("", without_marks(pasted.rsplit_once("join ").map_or(pasted, |(_, rest)| rest))),
    };
    (scheme, without_marks(text.split(['?', '#']).next().unwrap_or_default()))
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

    #[test]
    fn an_invitation_is_read_however_it_is_pasted() {
        let (fingerprint, game) = (Fingerprint::of(b"a certificate"), "K7QM2X".parse().unwrap());
        let line = format!("broadside join 127.0.0.9:7465/K7QM2X/{fingerprint}");
        let link = "http://127.0.0.9:7467/join/K7QM2X";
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
        let guest: PastedLink = link.parse().unwrap();
        assert_eq!(guest.destination.address.site_url().unwrap(), "http://127.0.0.9:7467");
        assert_eq!("127.0.0.9".parse(), Ok(Destination { address, game: None }));
    }

    #[test]
    fn a_rooms_link_keeps_its_scheme_port_and_sub_path() {
        for (pasted, site) in [
            ("https://play.example.org/r/K7QM2X", "https://play.example.org"),
            ("Join us at <http://192.0.2.1:8080/r/k7qm2x/>, at eight!", "http://192.0.2.1:8080"),
            ("https://example.org/r/Games/r/K7QM2X?utm_source=chat#top", "https://example.org/r/Games"),
            ("“play.example.org/tv/K7QM2X”.", "https://play.example.org"),
            ("broadside join [::1]:8080/r/K7QM2X", "http://[::1]:8080"),
            ("https://example.org/r/K7QM2X/games/AB34CD", "https://example.org"),
        ] {
            let PastedLink { destination: Destination { address, game }, kind, .. } = pasted.parse().unwrap();
            assert_eq!((address.site_url().unwrap(), kind), (site.to_owned(), LinkKind::Room), "{pasted}");
            assert_eq!(game, "K7QM2X".parse().ok(), "{pasted}");
            assert_eq!(PastedLink::site(pasted).unwrap().destination.address, address);
            assert_eq!(PastedLink::site(&format!("{site}/.")).unwrap().destination.address, address);
        }
    }

    #[test]
    fn a_password_and_a_key_are_read_and_never_shown() {
        let link: PastedLink = "(ana:sesame@example.org/r/K7QM2X#place=3-5e5a).".parse().unwrap();
        assert_eq!(link.destination.address, Address::site("https://ana:sesame@example.org").unwrap());
        assert!(!format!("{link:?}").contains("5e5a"));
        assert_eq!(link.place.unwrap().key, "3-5e5a");
        for pasted in [
            "https://ana:sesame#@x/r/K7QM2X",
            "https://ana:12/sesame@x/r/K7QM2X",
            "ana:1/sesame@x",
            "https://x/r/K7#place=sesame",
        ] {
            let error = pasted.parse::<PastedLink>().unwrap_err().to_string();
            assert!(!error.contains("sesame"), "{error}");
        }
    }

    #[test]
    fn a_fingerprint_that_was_cut_short_is_refused_rather_than_ignored() {
        let error = "laptop/K7QM2X/0123abcd".parse::<Destination>().unwrap_err();
        assert!(error.to_string().contains("not a fingerprint"), "{error}");
    }
}
