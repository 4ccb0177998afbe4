//! The `skycaster` program. It uses only the library's public API.

mod animation;
mod cli;
mod commands;
mod failure;
mod interrupt;
mod level;
mod output;
mod packed;
mod play;
mod report;
mod timing;

use std::process::ExitCode;

use failure::{Failure, Result};

fn main() -> ExitCode {
    commands::run(cli::Cli::read()).unwrap_or_else(|failure| {
        report::failure(&failure);
        ExitCode::FAILURE
    })
}
