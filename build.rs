//! Sets `cfg(optimized)`, under which the renderer forces its vector code inline.
//!
//! Full speed needs that. But without optimisation it gives stack frames of many megabytes, and
//! with debug assertions or a fuzzer's counters it takes many minutes to compile.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimized)");
    let is_checked =
        ["CARGO_CFG_DEBUG_ASSERTIONS", "CARGO_CFG_FUZZING"].iter().any(|name| env::var_os(name).is_some());
    if env::var("OPT_LEVEL").is_ok_and(|level| level != "0") && !is_checked {
        println!("cargo::rustc-cfg=optimized");
    }
}
