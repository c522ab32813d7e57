//! Real sessions at a coordinator that does just what a test says, with no network and no clock.

mod clocks;
mod curuk;
mod script;
mod shots;
mod steering;
mod versions;
mod view;
