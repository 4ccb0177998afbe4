//! Skies from DirectX `.x` models: bytes, tokens, objects, triangles, and at last a cube.

mod bake;
mod gaps;
mod mesh;
mod mszip;
mod objects;
mod skins;
mod tokens;

use std::io::Read;
use std::path::{Path, PathBuf};

use image::RgbImage;

use crate::error::{Error, Result};
use crate::files::Assets;
use crate::limits;
use tokens::{Syntax, Tokens};

const SIGNATURE: &[u8; 4] = b"xof ";

pub fn is_model(assets: &Assets, path: &Path) -> bool {
    let mut head = Vec::new();
    let read = assets.open(path).map(|file| file.take(64).read_to_end(&mut head));
    read.is_ok() && unpadded(&head).starts_with(SIGNATURE)
}

/// Without what a text editor may have put before the signature.
fn unpadded(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start()
}

/// The faces +X −X +Y −Y +Z −Z, and every file that they came from.
pub fn load(assets: &Assets, path: &Path) -> Result<([RgbImage; 6], Vec<PathBuf>)> {
    let in_file = |fault| Error::in_file(path, fault);
    let mesh = parse(&assets.bytes(path, limits::MODEL_BYTES)?).map_err(in_file)?;
    let (skins, textures) = skins::load(assets, path, &mesh.materials)?;
    let faces = bake::cube(&mesh.triangles, &skins).map_err(in_file)?;
    Ok((faces, [vec![path.into()], textures].concat()))
}

/// An error, here and in the modules below, is in words that follow the file's name.
fn parse(bytes: &[u8]) -> std::result::Result<mesh::Mesh, String> {
    // The signature, a version, a format and the bits of a float take four bytes each.
    let (header, body) = unpadded(bytes).split_at_checked(16).ok_or("is cut off in its header")?;
    let syntax = match &header[8..12] {
        b"txt " | b"tzip" => Syntax::Text,
        b"bin " | b"bzip" => Syntax::Binary { has_doubles: &header[12..] == b"0064" },
        _ => return Err("is a `.x` model in a format other than text or binary".into()),
    };
    let unpacked = header[9..].starts_with(b"zip").then(|| mszip::unpack(body)).transpose()?;
    mesh::gather(&objects::parse(Tokens::new(unpacked.as_deref().unwrap_or(body), syntax))?)
}
