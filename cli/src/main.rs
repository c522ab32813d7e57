//! The `broadside` binary: commands and their wiring.

mod bench;
mod commands;
mod environment;
mod files;
mod folders;
mod front;
mod listening;
mod logging;
mod open_files;
mod option_flags;
mod options;
mod rules_args;
mod runtime;
mod server;
mod signals;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use broadside_core::TranscriptError;
use broadside_proto::printable;
use clap::Parser;
use commands::Cli;

/// The exit code for arguments, or a transcript, that cannot be read.
const UNREADABLE: u8 = 2;

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(mut error) if error.use_stderr() => {
            environment::blame_variable(&mut error);
            return fail(&usage_in_one_line(&error), UNREADABLE);
        }
        Err(help) => help.exit(),
    };
    match cli.run() {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever read our output, such as `head`, has had enough.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => fail(&format!("{error:#}"), if error.is::<TranscriptError>() { UNREADABLE } else { 1 }),
    }
}

fn fail(cause: &str, code: u8) -> ExitCode {
    // With stderr gone too, the exit code is all that is left to say.
    let _ = writeln!(io::stderr(), "error: {}", printable(cause));
    ExitCode::from(code)
}

/// The cause and any tip, without the usage that clap adds.
fn usage_in_one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let lines: Vec<_> = lines.map(str::trim).filter(|line| !line.is_empty()).collect();
    format!("{} (see --help)", lines.join(" ").trim_start_matches("error: ").replace(" tip: ", "; "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tip_is_set_apart_from_the_cause() {
        let error = Cli::try_parse_from(["broadside", "play", "--trminal"]).unwrap_err();
        assert_eq!(
            usage_in_one_line(&error),
            "unexpected argument '--trminal' found; a similar argument exists: '--terminal' (see --help)"
        );
    }
}
