//! What a command checks and keeps before it writes.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use skycaster::Draft;

use crate::{Result, report};

/// Fails now if `output` could not be written later, or is one of `inputs` under any name or link.
pub fn check<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result {
    // Comparing two files opens them, which would block on a pipe.
    let same = |input: &Path| input.is_file() && same_file::is_same_file(output, input).unwrap_or(false);
    // An input in a zip is that zip.
    if output.is_file()
        && inputs.into_iter().any(|input| input.ancestors().find(|it| it.exists()).is_some_and(same))
    {
        return Err(report::in_file(output, "this command reads that file; give the output another name"));
    }
    Ok(Draft::new(output).map(drop)?)
}

/// The same for the six faces that a cube is saved as.
pub fn check_cube(folder: &Path, inputs: &[PathBuf]) -> Result {
    // A folder can be made wherever a file can.
    match folder.ancestors().take_while(|it| !it.as_os_str().is_empty() && !it.exists()).last() {
        Some(missing) => check(&missing.components().collect::<PathBuf>(), inputs),
        None if !folder.is_dir() => Err(report::in_file(folder, "cannot be made a folder: it is a file")),
        None => ["px", "nx", "py", "ny", "pz", "nz"]
            .iter()
            .try_for_each(|face| check(&folder.join(format!("{face}.png")), inputs)),
    }
}

/// Lets `fill` write a [`Draft`].
pub fn write_whole<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut draft = Draft::new(path)?;
    let made = fill(&mut draft)
        .map_err(|cause| report::in_file(path, format_args!("cannot be written: {cause}")))?;
    draft.commit()?;
    Ok(made)
}

/// Copies a file that differs from its `replacement` to the first free name beside it, and says so.
pub fn keep_if_different(path: &Path, replacement: &[u8]) -> Result {
    if !path.is_file() {
        return Ok(());
    }
    let old = fs::read(path).map_err(|cause| report::in_file(path, cause))?;
    let name =
        |number| path.with_added_extension(if number == 1 { "bak".into() } else { format!("bak{number}") });
    let holds_old = |copy: &PathBuf| copy.is_file() && fs::read(copy).is_ok_and(|kept| kept == old);
    let copy = (1_u32..).map(name).find(|copy| copy.symlink_metadata().is_err() || holds_old(copy));
    let Some(copy) = copy.filter(|_| old != replacement && !old.is_empty()) else { return Ok(()) };
    write_whole(&copy, |file| Ok(file.write_all(&old)?))?;
    fs::set_permissions(&copy, path.metadata()?.permissions())?;
    let [path, copy] = [path, &copy].map(report::file_name);
    report::message(format_args!("note: {path} held something else, which is kept as {copy}"));
    Ok(())
}
