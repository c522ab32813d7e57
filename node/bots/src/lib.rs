//! Computer players that see only what a player sees.

mod level;

pub use level::{Level, LevelError};
