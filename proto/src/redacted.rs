//! Messages that hold a secret show only their name in `Debug`, so that no log line can leak one.

use std::fmt;

use crate::v1::{Fire, Hello, Opening, OwnLink, Revealed, RoomHello, SeatTicket, Seeded};

macro_rules! redact {
    ($($message:ident),*) => {$(
        impl fmt::Debug for $message {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($message)).finish_non_exhaustive()
            }
        }
    )*};
}

redact!(Fire, Hello, Opening, OwnLink, Revealed, RoomHello, SeatTicket, Seeded);
