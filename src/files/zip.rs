//! The files in a zip.

use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use super::path::inner_path;
use super::program::zip_in_program;
use crate::error::{Error, ErrorKind, Result, quote};
use crate::limits;

/// Whether a file starts as a zip does, ends as one with no comment does, or is a program with one in it.
pub fn is_zip(file: &mut (impl Read + Seek)) -> bool {
    let mut has = |place, mark: &[u8; 4]| {
        let mut found = [0; 4];
        file.seek(place).and_then(|_| file.read_exact(&mut found)).is_ok() && found == *mark
    };
    has(SeekFrom::Start(0), b"PK\x03\x04")
        || has(SeekFrom::End(-22), b"PK\x05\x06")
        || zip_in_program(file).is_some()
}

pub fn too_large() -> Error {
    let (entries, mebibytes) = (limits::PACK_ENTRIES, limits::PACK_BYTES >> 20);
    Error::too_large(format!("the zip holds more than the limit of {entries} entries or {mebibytes} MiB"))
}

/// A zip of files by their paths. It holds no time or owner, so the same files give the same bytes.
#[cfg(feature = "game")]
pub fn pack(files: &std::collections::BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>> {
    use std::io::Write;

    let write = || -> std::result::Result<_, rawzip::Error> {
        let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
        for (path, bytes) in files {
            let entry = archive.new_file(path.as_str()).compression_method(CompressionMethod::DEFLATE);
            let entry = entry.last_modified(rawzip::time::UtcDateTime::from_unix(EARLIEST_TIME));
            let (mut entry, config) = entry.unix_permissions(0o100_644).start()?;
            let mut writer = config.wrap(flate2::write::DeflateEncoder::new(&mut entry, Default::default()));
            writer.write_all(bytes)?;
            let (encoder, descriptor) = writer.finish()?;
            encoder.finish()?;
            entry.finish(descriptor)?;
        }
        archive.finish()
    };
    /// 1980-01-02, which is a valid date for a zip in every time zone.
    const EARLIEST_TIME: i64 = 315_619_200;
    write().map_err(|cause| Error::new(format!("the zip cannot be made: {cause}")).caused_by(cause))
}

/// Each file's path and bytes. The whole directory is checked before anything is unpacked.
pub fn unpack(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>> {
    let end = zip_in_program(&mut std::io::Cursor::new(bytes)).map_or(bytes.len(), |zip| zip.end as usize);
    let archive = ZipArchive::from_slice(&bytes[..end]).map_err(damaged)?;
    let (mut entries, mut total) = (Vec::new(), 0_u64);
    for (number, entry) in archive.entries().enumerate() {
        let entry = entry.map_err(damaged)?;
        // Entries may share their packed bytes, so those count each time too.
        total = total.saturating_add(entry.uncompressed_size_hint().max(entry.compressed_size_hint()));
        if number == limits::PACK_ENTRIES || total > limits::PACK_BYTES {
            return Err(too_large());
        }
        // The format's own encoding is CP437, and many programs write UTF-8 without saying so.
        let name = entry.file_path().as_bytes();
        let name = str::from_utf8(name).map_or_else(|_| yore::code_pages::CP437.decode(name), Into::into);
        let Some(path) = inner_path(Path::new(&*name)).filter(|_| !entry.mode().is_symlink()) else {
            return Err(Error::new(format!(
                "the zip's entry {} is a link or leads outside it",
                quote(&name)
            )));
        };
        // macOS adds a folder of its own notes.
        if !name.ends_with(['/', '\\']) && !path.starts_with("__MACOSX/") {
            entries.push((path, entry));
        }
    }
    entries
        .into_iter()
        .map(|(path, entry)| contents(&archive, &path, &entry).map(|bytes| (path, bytes)))
        .collect()
}

fn contents(archive: &ZipSliceArchive<&[u8]>, path: &str, entry: &ZipFileHeaderRecord) -> Result<Vec<u8>> {
    let stored = archive.get_entry(entry.wayfinder()).map_err(damaged)?;
    let unpacked: Box<dyn Read> = match (entry.compression_method(), entry.flags().is_encrypted()) {
        (CompressionMethod::STORE, false) => Box::new(stored.data()),
        (CompressionMethod::DEFLATE, false) => Box::new(DeflateDecoder::new(stored.data())),
        _ => {
            let message =
                format!("the zip's entry {} has a password, or is not packed with Deflate", quote(path));
            return Err(Error::new(message).of_kind(ErrorKind::Unsupported));
        }
    };
    let mut bytes = Vec::new();
    let mut checked = stored.verifying_reader(unpacked.take(entry.uncompressed_size_hint() + 1));
    checked.read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}

fn damaged(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::new(format!("the zip is cut off or damaged: {cause}")).caused_by(cause)
}
