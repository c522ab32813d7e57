//! Cargo builds a package's binary only for an integration test of that package. This one has it
//! built for the tests of the whole workspace, which run it.

use std::process::Command;

#[test]
fn the_binary_tells_its_version() {
    let output = Command::new(env!("CARGO_BIN_EXE_broadside")).arg("--version").output().unwrap();
    assert!(output.status.success());
    assert_eq!(output.stdout, format!("broadside {}\n", env!("CARGO_PKG_VERSION")).as_bytes());
}
