//! The first argument may be a command or a map, so clap cannot tell what a typo in it was meant to be.

use std::env;
use std::path::Path;

use clap::Command;
use clap::error::{ContextKind, Error, ErrorKind};

/// The commands that release 1 lacked, and so took for the names of maps.
const LATER_COMMANDS: [&str; 2] = ["new", "pack"];

/// The program's arguments. A map with the name of a later command still plays.
pub fn arguments(cli: &Command) -> Vec<std::ffi::OsString> {
    let mut arguments: Vec<_> = env::args_os().collect();
    let is_map = |first: &&std::ffi::OsString| {
        LATER_COMMANDS.iter().any(|name| first == name) && Path::new(first).is_file()
    };
    let play = cli.find_subcommand("play").expect("it is a command");
    if arguments.get(1).filter(is_map).is_some() && play.clone().try_get_matches_from(&arguments).is_ok() {
        arguments.insert(1, "play".into());
    }
    arguments
}

/// Exits if the first argument is no file, and is one letter away from a command.
pub fn refuse_misspelt_command(mut cli: Command) {
    let Some(first) = env::args_os().nth(1).and_then(|first| first.into_string().ok()) else { return };
    let is_meant =
        |name: &&str| strsim::damerau_levenshtein(&first, name) == 1 && !LATER_COMMANDS.contains(name);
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
