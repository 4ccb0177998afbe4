//! Writing a sky's images.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Layout, Sky, folder};
use crate::error::{Error, Result};
use crate::files;

impl Sky {
    /// Saves a strip or a panorama as an image, in the format that the extension names.
    ///
    /// A cube is saved in the folder `path`, which is made if need be, as `px.png`, `nx.png`, `py.png`,
    /// `ny.png`, `pz.png` and `nz.png`. All six change, or none does. Settings are not saved.
    ///
    /// # Errors
    /// If a file cannot be written, or would replace or join the [`files`](Self::files) that this
    /// sky came from.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let targets = if self.layout() == Layout::Cube { self.face_paths(path)? } else { vec![path.into()] };
        if let Some(own) = targets.iter().find(|target| self.files.iter().any(|file| is_same(file, target))) {
            return Err(Error::in_file(
                own,
                "is an image that this sky was read from; choose another output",
            ));
        }
        let encode =
            |(number, target): (usize, &PathBuf)| files::encode_image(target, &self.texels().upright(number));
        let images: Vec<_> = targets.par_iter().enumerate().map(encode).collect::<Result<_>>()?;
        files::Draft::save_all(
            targets.iter().zip(&images).map(|(target, bytes)| (target.as_path(), &bytes[..])),
        )
    }

    /// Makes the folder for a cube, and names the files in it.
    fn face_paths(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        fs::create_dir_all(folder).map_err(|cause| Error::io(folder, "cannot be made a folder", cause))?;
        // Even under other names, a second cube would leave the first one's folder ambiguous.
        if let [face, _, ..] = &self.files[..]
            && face.parent().is_some_and(|source| is_same(source, folder))
        {
            return Err(Error::in_file(
                folder,
                "is the folder that this sky was read from; choose another output",
            ));
        }
        Ok((0..6).map(|face| folder.join(folder::file_name(face))).collect())
    }
}

fn is_same(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}
