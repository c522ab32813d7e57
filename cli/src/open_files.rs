//! The system's limit on open files.

/// Every connection is an open file. Gives the limit that now holds, if there is one.
#[cfg(unix)]
pub(crate) fn raise_open_files_limit() -> Option<u64> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    /// macOS reports no maximum, but refuses more than this.
    const OPEN_MAX: u64 = 10_240;
    let limit = getrlimit(Resource::Nofile);
    let raised = limit.maximum.unwrap_or(OPEN_MAX).max(limit.current?);
    setrlimit(Resource::Nofile, Rlimit { current: Some(raised), ..limit })
        .map_or(limit.current, |()| Some(raised))
}

#[cfg(not(unix))]
pub(crate) fn raise_open_files_limit() -> Option<u64> {
    None
}
