//! What the terminal knows: each seat's events, folded, and what the player is in the middle of.

mod action;
mod aim;
mod app;
mod battleship;
mod curuk;
mod draft;
mod menu;
mod review;
mod room;
mod room_menu;
mod scrubber;
mod view;
mod weapons;

pub(crate) use action::ScreenAction;
pub(crate) use app::{Overlay, ScreenState};
pub(crate) use battleship::{BattleshipScreen, HeatLayer};
pub(crate) use curuk::CurukScreen;
pub(crate) use draft::FleetDraft;
pub(crate) use menu::{Menu, MenuEffect, Surroundings};
pub(crate) use review::{RevealedFleet, Review};
pub(crate) use room::{OwnGame, RoomScreen};
pub(crate) use scrubber::Scrubber;
pub(crate) use view::{GameScreen, SeatView};
pub(crate) use weapons::key_of;
