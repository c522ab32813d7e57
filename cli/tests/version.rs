//! Cargo builds a package's binary only for an integration test of that package. The tests across
//! crates ask Cargo for this one, and so get a fresh binary.

use std::process::Command;

#[test]
fn the_binary_tells_its_version() {
    let output = Command::new(env!("CARGO_BIN_EXE_broadside")).arg("--version").output().unwrap();
    assert!(output.status.success());
    assert_eq!(output.stdout, format!("broadside {}\n", env!("CARGO_PKG_VERSION")).as_bytes());
}
