//! Sets `cfg(optimized)`, under which the renderer forces its vector code inline.
//!
//! Full speed needs that. But without optimisation it gives stack frames of many megabytes, and
//! with debug assertions it takes many minutes to compile.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimized)");
    let has_assertions = env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some();
    if env::var("OPT_LEVEL").is_ok_and(|level| level != "0") && !has_assertions {
        println!("cargo::rustc-cfg=optimized");
    }
}
