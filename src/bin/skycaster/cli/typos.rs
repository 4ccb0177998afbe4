//! The first argument may be a command or a map, so clap cannot tell what a typo in it was meant to be.

use std::env;
use std::path::Path;

use clap::CommandFactory;
use clap::error::{ContextKind, Error, ErrorKind};

use super::Cli;

/// Exits if the first argument is no file, and is one letter away from a command.
pub fn refuse_misspelt_command() {
    let Some(first) = env::args_os().nth(1).and_then(|first| first.into_string().ok()) else { return };
    let cli = Cli::command();
    let mut names = cli.get_subcommands().map(|command| command.get_name());
    let meant = names.find(|name| strsim::damerau_levenshtein(&first, name) == 1);
    if let Some(meant) = meant.filter(|_| !Path::new(&first).exists()) {
        let message = format!("{first:?} is neither a command nor a file; did you mean `{meant}`?");
        Cli::command().error(ErrorKind::InvalidSubcommand, message).exit();
    }
}

/// Clap calls any word after the map a subcommand.
pub fn reworded(error: Error) -> Error {
    if error.kind() != ErrorKind::ArgumentConflict || error.get(ContextKind::InvalidSubcommand).is_none() {
        return error;
    }
    let message = "too many arguments: one map is played at a time, and a command comes before its flags";
    Cli::command().error(ErrorKind::UnknownArgument, message)
}
