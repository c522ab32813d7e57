//! Computer players that see only what a player sees.
