//! Where the grids and the panel go at each size of terminal.

use broadside_rules::battleship::Grid;
use ratatui::layout::Rect;

use super::{
    board,
    canvas::{centred, take_left, take_top},
};

const NARROWEST_PANEL: u16 = 20;
const ROOMY_PANEL: u16 = 30;
const WIDEST_PANEL: u16 = 48;
const GAP: u16 = 3;
/// The rows of a panel under two grids: the least that is of use, and the most.
const PANEL_ROWS: (u16, u16) = (8, 18);

pub(super) struct ScreenAreas {
    /// The first row, if the panel does not begin there.
    pub(super) header: Option<Rect>,
    pub(super) grid: Rect,
    pub(super) second_grid: Option<Rect>,
    pub(super) panel: Rect,
}

/// A grid with its caption.
fn rows_of(grid: Grid) -> u16 {
    board::height(grid) + 1
}

/// One grid, and the panel beside it.
pub(super) fn one_grid(area: Rect, grid: Grid) -> ScreenAreas {
    let [wide, narrow] = board::widths(grid);
    let width = if wide + 1 + ROOMY_PANEL <= area.width { wide } else { narrow };
    let mut rest = centred(area, width + GAP + WIDEST_PANEL, rows_of(grid).max(28));
    let room = rest.width.saturating_sub(1 + NARROWEST_PANEL).max(rest.width / 2);
    let grid = take_left(&mut rest, width.min(room));
    let gap = if rest.width >= GAP + ROOMY_PANEL { GAP } else { 1 };
    take_left(&mut rest, gap);
    ScreenAreas { header: None, grid, second_grid: None, panel: rest }
}

/// Two grids over the panel, or beside it; or else one.
pub(super) fn two_grids(area: Rect, grid: Grid) -> ScreenAreas {
    let fitting =
        |beside: u16| board::widths(grid).into_iter().find(|width| 2 * width + GAP + beside <= area.width);
    let above_panel = 1 + rows_of(grid);
    if let Some(width) = fitting(0).filter(|_| above_panel + PANEL_ROWS.0 <= area.height) {
        let mut panel = centred(area, (2 * width + GAP).max(76), above_panel + PANEL_ROWS.1);
        let header = take_top(&mut panel, 1);
        let spare_rows = area.height - above_panel - PANEL_ROWS.0;
        take_top(&mut panel, u16::from(spare_rows > 4));
        let mut grids = take_top(&mut panel, rows_of(grid) + u16::from(spare_rows > 1));
        let half = (grids.width + GAP) / 2;
        let first = Rect { width, ..take_left(&mut grids, half) };
        return ScreenAreas {
            header: Some(header),
            grid: first,
            second_grid: Some(Rect { width, ..grids }),
            panel,
        };
    }
    let Some(width) = fitting(GAP + ROOMY_PANEL) else { return one_grid(area, grid) };
    let mut panel = centred(area, 2 * (width + GAP) + WIDEST_PANEL, rows_of(grid).max(28));
    let [first, second] = [(); 2].map(|()| Rect { width, ..take_left(&mut panel, width + GAP) });
    ScreenAreas { header: None, grid: first, second_grid: Some(second), panel }
}
