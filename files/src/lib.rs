//! Files and folders for whoever stores: for their user's eyes only, for one process at a time,
//! and whole after a crash at any instant.

#![warn(missing_docs)]

mod atomic;
mod private;

pub use atomic::{check_writable, remove_unfinished_writes, rewrite, sync_folder, write};
pub use private::{create_private_folder, folder_of, lock_private_folder, open_private_file};
