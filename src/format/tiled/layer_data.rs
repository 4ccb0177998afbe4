//! A tile layer's data, in any encoding, held to the size that it claims.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::element::Element;
use super::tilesets::Gid;
use crate::error::{Problem, quote};
use crate::format::report::Report;
use crate::limits::GRID_SIDE;

/// The cells that all of a map's layers may have together.
pub const CELLS: usize = 6 * GRID_SIDE * GRID_SIDE;
/// How far from the origin an infinite map's chunks may lie, in cells.
pub const REACH: f64 = 16e6;

/// A rectangle of a layer. A finite map's layers have one each.
pub struct Chunk {
    pub corner: [i32; 2],
    pub width: usize,
    /// In rows.
    pub tiles: Vec<Gid>,
}

/// `room` is how many more cells the map's layers may have.
pub fn read(layer: &Element, map: &Element, room: &mut usize, report: &Report) -> Option<Vec<Chunk>> {
    let name = quote(layer.get("name").unwrap_or_default());
    let Some(data) = layer.child("data") else {
        return report.refuse_at(layer.place, Problem::error(format!("the layer {name} has no data")));
    };
    let is_whole = !map.flag("infinite") && data.child("chunk").is_none();
    let chunk = |piece: &Element| {
        let size = |key| piece.count(key).or(layer.count(key)).or(map.count(key)).unwrap_or(0) as usize;
        let ([width, height], corner) = (["width", "height"].map(size), piece.pair(["x", "y"]));
        let fits = [width, height].iter().all(|side| (1..=GRID_SIDE).contains(side));
        if !fits || width * height > *room || !corner.iter().all(|at| at.abs() < REACH) {
            let limit =
                format!("from 1×1 to the limit of {GRID_SIDE}×{GRID_SIDE} cells, and {CELLS} in all layers");
            return report
                .refuse_at(layer.place, Problem::too_large(format!("the layer {name} is not {limit}")));
        }
        *room -= width * height;
        let tiles = match data.get("encoding") {
            Some("base64") => base64(&piece.text, data.get("compression"), width * height),
            _ => csv(&piece.text, width * height),
        };
        let Some(tiles) = tiles.filter(|tiles| tiles.len() == width * height) else {
            let problem =
                Problem::error(format!("the data of the layer {name} is not {width}×{height} tiles"));
            return report.refuse_at(piece.place, problem.help("save the map again from Tiled"));
        };
        Some(Chunk { corner: corner.map(|at| at as i32), width, tiles })
    };
    is_whole.then_some(data).into_iter().chain(data.all("chunk")).map(chunk).collect()
}

fn csv(text: &str, count: usize) -> Option<Vec<Gid>> {
    let (mut tiles, mut number) = (Vec::with_capacity(count.min(text.len())), None::<u32>);
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' => {
                number = Some(number.unwrap_or(0).checked_mul(10)?.checked_add((byte - b'0').into())?)
            }
            b',' | b' ' | b'\t' | b'\n' | b'\r' if tiles.len() <= count => {
                tiles.extend(number.take().map(Gid))
            }
            _ => return None,
        }
    }
    tiles.extend(number.map(Gid));
    Some(tiles)
}

/// It unpacks no more than shows that there are too many tiles.
fn base64(text: &str, compression: Option<&str>, count: usize) -> Option<Vec<Gid>> {
    let packed = BASE64_STANDARD.decode(text.split_ascii_whitespace().collect::<String>()).ok()?;
    let reader: Box<dyn Read> = match compression {
        None => Box::new(&packed[..]),
        Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
        Some("zstd") => Box::new(StreamingDecoder::new(&packed[..]).ok()?),
        Some(_) => return None,
    };
    let mut bytes = Vec::new();
    reader.take(4 * count as u64 + 4).read_to_end(&mut bytes).ok()?;
    Some(bytes.as_chunks().0.iter().map(|&tile| Gid(u32::from_le_bytes(tile))).collect())
}
