//! Finding a cube's faces among a folder's files, by their names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Convention;
use super::cube::SIDES;
use crate::error::{Error, Result};
use crate::files::{self, Assets};

/// A way to name the faces.
struct Scheme {
    /// The words for right, left, top, bottom, front and back. Messages use the first of each.
    words: [&'static [&'static str]; 6],
    usual: Convention,
}

const UP: &[&str] = &["top", "up"];
const DOWN: &[&str] = &["bottom", "down", "dn"];
const SCHEMES: [Scheme; 6] = [
    Scheme { words: [&["px"], &["nx"], &["py"], &["ny"], &["pz"], &["nz"]], usual: Convention::OpenGl },
    Scheme {
        words: [&["posx"], &["negx"], &["posy"], &["negy"], &["posz"], &["negz"]],
        usual: Convention::OpenGl,
    },
    Scheme {
        words: [&["xpos"], &["xneg"], &["ypos"], &["yneg"], &["zpos"], &["zneg"]],
        usual: Convention::OpenGl,
    },
    Scheme { words: [&["+x"], &["-x"], &["+y"], &["-y"], &["+z"], &["-z"]], usual: Convention::OpenGl },
    Scheme { words: [&["right"], &["left"], UP, DOWN, &["front"], &["back"]], usual: Convention::OpenGl },
    Scheme {
        words: [&["rt"], &["lf"], &["up", "top"], &["dn", "down", "bottom"], &["ft"], &["bk"]],
        usual: Convention::Quake,
    },
];

/// The scheme of plain words, which some names give beside an axis.
const PLAIN_WORDS: usize = 4;

/// The name under which a face is saved.
pub fn file_name(face: usize) -> String {
    format!("{}.png", SCHEMES[0].words[face][0])
}

/// The files of the one cube in a folder.
pub struct Faces {
    /// Right, left, top, bottom, front and back. Only the top and the bottom may be missing.
    pub paths: [Option<PathBuf>; 6],
    /// The convention that such names usually follow.
    pub usual: Convention,
}

pub fn find_faces(assets: &Assets, folder: &Path) -> Result<Faces> {
    let names = image_names(assets, folder)?;
    let mut families = families(&names, str::to_owned);
    if families.iter().all(|family| family.missing_side().is_some()) {
        // Where a name has both an axis and a word, the axis is the one to trust, and it comes first.
        let loose = self::families(&names, without_other_labels);
        let mut whole = loose.into_iter().filter(|family| family.missing_side().is_none()).peekable();
        if let Some(scheme) = whole.peek().map(|family| family.scheme) {
            families = whole.filter(|family| std::ptr::eq(family.scheme, scheme)).collect();
        }
    }
    let ambiguous = |what, one, other| {
        Error::in_file(folder, format!("is ambiguous: {one:?} and {other:?} {what}; move one of them away"))
    };
    let family = match families.iter().filter(|family| family.missing_side().is_none()).collect::<Vec<_>>()[..]
    {
        [family] => family,
        [one, other, ..] => {
            return Err(ambiguous("belong to two different cubes", one.files[0][0], other.files[0][0]));
        }
        [] => return Err(incomplete(folder, &families)),
    };
    if let Some(rivals) = family.files.iter().find(|files| files.len() > 1) {
        return Err(ambiguous("name the same face", rivals[0], rivals[1]));
    }
    let paths = family.files.each_ref().map(|files| files.first().map(|name| folder.join(name)));
    Ok(Faces { paths, usual: family.scheme.usual })
}

/// The folder's images in order of name, without hidden files such as macOS's `._px.png`.
fn image_names(assets: &Assets, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut names = assets.names(folder, usize::MAX)?;
    names.retain(|name| {
        // This passes over an editor's `px.png.meta`.
        let is_image = name.extension().is_none() || files::is_image_name(name);
        is_image && !name.to_string_lossy().starts_with('.') && !assets.is_folder(&folder.join(name))
    });
    Ok(names)
}

/// Files whose names differ only in one scheme's word for the face.
struct Family<'a> {
    scheme: &'static Scheme,
    /// What stands before the word in the first file's name, and what follows it, extension included.
    around: (String, String),
    files: [Vec<&'a Path>; 6],
}

impl Family<'_> {
    fn missing_side(&self) -> Option<usize> {
        SIDES.into_iter().find(|&face| self.files[face].is_empty())
    }

    fn face_count(&self) -> usize {
        self.files.iter().filter(|files| !files.is_empty()).count()
    }
}

/// Part of a name without a face's serial number or second label, as in `x_right1` and `Sky_2_Left+X`.
fn without_other_labels(part: &str) -> String {
    let words = SCHEMES[PLAIN_WORDS].words.iter().copied().flatten();
    words.fold(part.replace(|c: char| c.is_ascii_digit(), ""), |part, word| part.replace(word, ""))
}

/// Every reading of every name, grouped by what `rest` makes of the text around the face's word.
/// `desert_ft` is also `dese`, `rt`, `_ft`, but no other file joins that family.
fn families(names: &[PathBuf], rest: fn(&str) -> String) -> Vec<Family<'_>> {
    let mut families = BTreeMap::new();
    for name in names {
        let whole = name.to_string_lossy();
        let stem = name.file_stem().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        for (number, scheme) in SCHEMES.iter().enumerate() {
            for (face, words) in scheme.words.iter().enumerate() {
                for (start, word) in words.iter().flat_map(|word| stem.match_indices(word)) {
                    let end = start + word.len();
                    let key = (number, rest(&stem[..start]), rest(&stem[end..]));
                    let family = families.entry(key).or_insert_with(|| Family {
                        scheme,
                        around: (whole[..start].to_owned(), whole[end..].to_owned()),
                        files: Default::default(),
                    });
                    family.files[face].push(name.as_path());
                }
            }
        }
    }
    families.into_values().collect()
}

/// Names the face that the fullest family lacks.
fn incomplete(folder: &Path, families: &[Family]) -> Error {
    let fullest =
        families.iter().filter(|family| family.face_count() > 1).max_by_key(|family| family.face_count());
    let Some((family, face)) = fullest.and_then(|family| Some((family, family.missing_side()?))) else {
        let schemes = SCHEMES.map(|scheme| scheme.words.map(|words| words[0]).join(" ")).join(", or ");
        let formats = files::FORMATS;
        return Error::in_file(
            folder,
            format!("holds no cube: its faces must be {formats} files named {schemes}"),
        );
    };
    let (before, after) = &family.around;
    let expected = folder.join(format!("{before}{}{after}", family.scheme.words[face][0]));
    Error::in_file(&expected, "is missing, and a cube needs all four of its sides")
}
