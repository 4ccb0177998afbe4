//! The `skycaster` program. It uses only the library's public API.

mod animation;
mod cli;
mod commands;
mod interrupt;
mod level;
mod output;
mod packed;
mod play;
mod report;
mod timing;

use std::process::ExitCode;

/// Whatever stops a command. It is printed, and the exit status is 1.
type Failure = Box<dyn std::error::Error + Send + Sync>;
type Result<T = ()> = std::result::Result<T, Failure>;

fn main() -> ExitCode {
    commands::run(cli::Cli::read()).unwrap_or_else(|failure| {
        report::failure(&failure);
        ExitCode::FAILURE
    })
}
