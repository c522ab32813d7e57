//! `broadside completions` and `broadside man`: the flags, in the forms that a shell and `man` read.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Context;
use clap_complete::Shell;
use clap_mangen::Man;

#[derive(Debug, clap::Args)]
#[command(after_help = "For bash, put this in ~/.bashrc: source <(broadside completions bash)")]
pub(crate) struct CompletionsArgs {
    /// The shell that you use.
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(Debug, clap::Args)]
pub(crate) struct ManArgs {
    /// Write broadside.1 and a page for each command into this folder, such as ~/.local/share/man/man1.
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub(crate) fn completions(args: CompletionsArgs, mut cli: clap::Command) -> anyhow::Result<()> {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut cli, "broadside", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub(crate) fn man(args: ManArgs, cli: clap::Command) -> anyhow::Result<()> {
    let Some(folder) = args.folder else { return Ok(Man::new(cli).render(&mut io::stdout())?) };
    fs::create_dir_all(&folder)
        .and_then(|()| clap_mangen::generate_to(cli, &folder))
        .with_context(|| format!("cannot write the pages into {}", folder.display()))
}
