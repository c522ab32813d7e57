//! What a site's operator can do: its gRPC service, and backups.

mod admin;
#[cfg(unix)]
mod admin_socket;
mod backup;
mod restore;

#[cfg(unix)]
pub use self::admin_socket::AdminSocket;
pub use self::{admin::serve_admin, backup::back_up, restore::restore};
