//! The first argument may be a command or a map, so clap cannot tell what a typo in it was meant to be.

use std::env;
use std::path::Path;

use clap::Command;
use clap::error::{ContextKind, Error, ErrorKind};

/// Exits if the first argument is no file, and is one letter away from a command.
pub fn refuse_misspelt_command(mut cli: Command) {
    let Some(first) = env::args_os().nth(1).and_then(|first| first.into_string().ok()) else { return };
    let is_meant = |name: &&str| strsim::damerau_levenshtein(&first, name) == 1;
    let meant = cli.get_subcommands().map(Command::get_name).find(is_meant).map(String::from);
    if let Some(meant) = meant.filter(|_| !Path::new(&first).exists()) {
        let message = format!("{first:?} is neither a command nor a file; did you mean `{meant}`?");
        cli.error(ErrorKind::InvalidSubcommand, message).exit();
    }
}

/// Clap calls any word after the map a subcommand.
pub fn reworded(error: Error, mut cli: Command) -> Error {
    if error.kind() != ErrorKind::ArgumentConflict || error.get(ContextKind::InvalidSubcommand).is_none() {
        return error;
    }
    let message = "too many arguments: one map is played at a time, and a command comes before its flags";
    cli.error(ErrorKind::UnknownArgument, message)
}
