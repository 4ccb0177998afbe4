//! A tile layer's data, held to the size that it claims before the `tiled` crate sees it.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::xml::{Tag, number};
use crate::error::{Problem, quote};
use crate::format::report::Report;
use crate::limits::GRID_SIDE;

/// How far from the origin an infinite map's chunks may lie, in cells.
const REACH: i64 = 1 << 24;

/// The columns and rows that the layers cover, and how many cells they give in all.
#[derive(Default)]
pub struct Extent {
    sides: Option<[Range<i64>; 2]>,
    cells: usize,
}

impl Extent {
    /// Whether all still fits the limit, with this rectangle added.
    fn admits(&mut self, [x, y, width, height]: [i64; 4]) -> bool {
        let side = 1..=GRID_SIDE as i64;
        if !side.contains(&width)
            || !side.contains(&height)
            || ![x, y].iter().all(|at| (-REACH..REACH).contains(at))
        {
            return false;
        }
        self.cells += (width * height) as usize;
        let sides = self.sides.get_or_insert([x..x, y..y]);
        for (range, (start, length)) in sides.iter_mut().zip([(x, width), (y, height)]) {
            *range = range.start.min(start)..range.end.max(start + length);
        }
        sides.iter().all(|range| side.contains(&(range.end - range.start)))
            && self.cells <= 3 * GRID_SIDE * GRID_SIDE
    }
}

/// A layer's `<data>`, always in chunks, because the crate checks the length of those alone.
pub fn data<'a>(
    layer: &Tag<'a>,
    root: &Tag,
    rest: &mut impl Iterator<Item = Tag<'a>>,
    extent: &mut Extent,
    report: &Report,
) -> Option<String> {
    let children = std::iter::from_fn(|| if layer.is_empty() { None } else { rest.next() });
    let mut children = children.take_while(|tag| tag.name != "/layer").peekable();
    let Some(data) = children.find(|tag| tag.name == "data") else {
        return report
            .refuse_at(layer.text, Problem::error("the layer has no `<data>`").help("is the file cut off?"));
    };
    let encoding = data.get("encoding").unwrap_or("csv");
    let compression = data.get("compression").filter(|name| !name.is_empty());
    let mut xml = format!("<data encoding=\"{}\">", encoding.replace('"', ""));
    let is_whole = root.get("infinite") != Some("1") && children.peek().is_none_or(|tag| tag.name != "chunk");
    let mut whole = is_whole.then_some(data);
    while let Some(piece) = whole.take().or_else(|| children.find(|tag| tag.name == "chunk")) {
        let size = |key| number(&piece, key).or(number(layer, key)).or(number(root, key)).unwrap_or(0);
        let rect @ [x, y, width, height] = [
            number(&piece, "x").unwrap_or(0),
            number(&piece, "y").unwrap_or(0),
            size("width"),
            size("height"),
        ];
        if !extent.admits(rect) {
            let message =
                format!("the layer's size is not from 1×1 to the limit of {GRID_SIDE}×{GRID_SIDE} cells");
            return report.refuse_at(layer.text, Problem::error(message));
        }
        let mut values: String = piece.content.split_ascii_whitespace().collect();
        while let Some(tile) = children.next_if(|tag| matches!(tag.name, "tile" | "/tile")) {
            values.extend(
                (tile.name == "tile").then(|| [tile.get("gid").unwrap_or("0"), ","]).into_iter().flatten(),
            );
        }
        let (values, tiles) = (values.trim_end_matches(','), (width * height) as usize);
        let values = Some(values).filter(|values| is_plausible(values, encoding, tiles)).and_then(|values| {
            compression
                .map_or(Some(Cow::Borrowed(values)), |method| unpacked(values, method, tiles).map(Cow::Owned))
        });
        let Some(values) = values else {
            let name = quote(layer.get("name").unwrap_or_default());
            let message = format!("the data of the layer {name} is not {width}×{height} tiles");
            return report
                .refuse_at(piece.text, Problem::error(message).help("save the map again from Tiled"));
        };
        xml += &format!("<chunk x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">{values}</chunk>");
    }
    Some(xml + "</data>")
}

/// Whether `values` could be that many tiles. A tile is under six characters of base64.
fn is_plausible(values: &str, encoding: &str, tiles: usize) -> bool {
    let is_data = |byte: u8| byte.is_ascii_alphanumeric() || b",+/=".contains(&byte);
    values.bytes().all(is_data)
        && match encoding {
            "csv" => values.bytes().filter(|&byte| byte == b',').count() + 1 == tiles,
            _ => (1..=6 * tiles + 128).contains(&values.len()),
        }
}

/// Compressed base64 as plain base64, if it holds exactly that many tiles. The crate would unpack any amount.
fn unpacked(values: &str, method: &str, tiles: usize) -> Option<String> {
    let (packed, mut bytes) = (BASE64_STANDARD.decode(values).ok()?, Vec::new());
    let reader: Box<dyn Read> = match method {
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).ok()?),
        _ => return None,
    };
    reader.take(4 * tiles as u64 + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() == 4 * tiles).then(|| BASE64_STANDARD.encode(bytes))
}
