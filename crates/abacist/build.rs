//! Links the packaged program with the code of ordinary calls side by side. docs/packaging.md says why.

use std::env::{var, var_os};
use std::path::PathBuf;

fn main() {
    println!("cargo::rerun-if-changed=code_order.ld");
    // Other builds must work with any linker, and some read no such script. Cargo names the profile only in this path.
    let output = PathBuf::from(var_os("OUT_DIR").unwrap_or_default());
    let is_dist = output.ancestors().any(|folder| folder.ends_with("dist/build"));
    if is_dist && var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        println!("cargo::rustc-link-arg-bins=-T{}/code_order.ld", env!("CARGO_MANIFEST_DIR"));
    }
}
