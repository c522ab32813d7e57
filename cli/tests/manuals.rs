//! The completions and the man pages know every command's flags.

use std::{fs, process::Command};

fn printed(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_broadside")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_shell_gets_its_completions() {
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        assert!(printed(&["completions", shell]).contains("turn-seconds"), "{shell}");
    }
}

#[test]
fn there_is_a_man_page_for_each_command() {
    assert!(printed(&["man"]).contains(r"broadside\-host(1)"));
    let folder = tempfile::tempdir().unwrap();
    let pages = folder.path().join("man1");
    printed(&["man", pages.to_str().unwrap()]);
    assert!(fs::read_to_string(pages.join("broadside-host.1")).unwrap().contains("7466"));
}
