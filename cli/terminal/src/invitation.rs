//! A host's invitation, as text.

use broadside_proto::printable;

/// The light border that the QR standard asks for, in modules.
const QUIET_ZONE: usize = 4;

/// How others get into a hosted game.
#[derive(Clone, Debug, Default)]
pub struct ShownInvitation {
    /// For a player who has broadside.
    pub line: String,
    /// For a guest's browser.
    pub link: String,
    /// The same link on this computer's other addresses.
    pub other_links: Vec<String>,
    /// No other device can reach any of them.
    pub loopback_only: bool,
    /// The link's QR code, row by row: true is dark.
    pub qr: Vec<Vec<bool>>,
}

impl ShownInvitation {
    /// For when the link leads nowhere: the others to try, or why none will work.
    pub fn advice(&self) -> Vec<String> {
        let others =
            self.other_links.iter().map(|link| format!("Or, on another network: {}", printable(link)));
        self.warning().map(str::to_owned).into_iter().chain(others).collect()
    }

    pub(crate) fn warning(&self) -> Option<&'static str> {
        self.loopback_only
            .then_some("Only this computer can join: connect it to a network, or check --listen.")
    }

    /// The QR code in half-blocks, with two rows of modules a line. The light modules are the ink, which
    /// is right without colour on a dark screen; phones read the inverse too.
    pub fn qr_lines(&self) -> Vec<String> {
        let is_dark = |column: usize, row: usize| {
            let module = || self.qr.get(row.checked_sub(QUIET_ZONE)?)?.get(column.checked_sub(QUIET_ZONE)?);
            module() == Some(&true)
        };
        let block = |column, row| match (is_dark(column, row), is_dark(column, row + 1)) {
            (false, false) => '█',
            (false, true) => '▀',
            (true, false) => '▄',
            (true, true) => ' ',
        };
        let side = self.qr.len() + 2 * QUIET_ZONE;
        (0..side).step_by(2).map(|row| (0..side).map(|column| block(column, row)).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_has_four_light_modules_on_every_side() {
        let invitation =
            ShownInvitation { qr: vec![vec![true, true], vec![true, false]], ..Default::default() };
        let light = "██████████";
        assert_eq!(invitation.qr_lines(), [light, light, "████ ▄████", light, light]);
    }
}
