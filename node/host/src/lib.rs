//! Games on this machine: an embedded coordinator with its bots and guests.
