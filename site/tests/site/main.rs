//! The page's server over real sockets, as a browser, a guest or a stranger meets it.
