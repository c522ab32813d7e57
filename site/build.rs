//! `include_dir!` cannot tell cargo which files it has read.

fn main() {
    println!("cargo::rerun-if-changed=../page");
}
