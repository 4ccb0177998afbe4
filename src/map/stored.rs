//! A map's parts in a snapshot.

use super::rules::Rules;
use super::trigger::{Approach, Crosser, Occasion};
use super::{Cells, Name, Storey, Wave};
use crate::codec::{Codec, Reader, Writer, by_proxy, damaged, ensure, record, variants};
use crate::error::Result;
use crate::files::Bytes;
use crate::limits;
use crate::math::Axis;
use crate::sound::{Origin, Sound};

variants!(Axis { X, Y });
variants!(Wave { Pulse, Strobe, Blink, Flicker });
variants!(Occasion { Start, Enter, Use, Shoot, Death, Cross, Stay, Bump });
variants!(Approach { Front, Back, North, East, South, West });
variants!(Crosser { Player, Enemies, Anyone });
record!(Rules {
    has_tables,
    player,
    weapons,
    kinds,
    triggers,
    intro,
    music,
    sounds,
    skills,
    face,
    game,
    ..Rules::default()
});
record!(Storey { base, cells });
by_proxy!(Name as String: |name| name.as_str().into(), |text| Self::new(&text));

impl Codec for Cells {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.origin).put(&[self.width, self.height]).put(&self.indices).put(&self.kinds);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let (origin, [width, height]): ([i32; 2], _) = reader.get()?;
        let is_on_grid =
            |at: i32, side: usize| at >= 0 && side > 0 && at as u64 + side as u64 <= limits::GRID_SIDE as u64;
        ensure(is_on_grid(origin[0], width) && is_on_grid(origin[1], height))?;
        let mut cells = Self::new(width, height, reader.get()?, reader.get()?);
        cells.origin = origin;
        let is_known = |&kind: &u32| kind == Self::VOID || (kind as usize) < cells.kinds.len();
        ensure(cells.indices.len() == width * height && cells.indices.iter().all(is_known))?;
        Ok(cells)
    }
}

/// A built-in one is its name, and any other its path and its file.
impl Codec for Sound {
    fn write(&self, writer: &mut Writer) {
        let bytes: &[u8] = self.bytes.as_ref();
        match &self.origin {
            Origin::BuiltIn(name) => _ = writer.put(&Some(name.to_string())),
            Origin::File(path) => {
                writer
                    .put(&None::<String>)
                    .shared(bytes.as_ptr().addr(), |writer| _ = writer.put(path).list(bytes));
            }
        }
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        match reader.get::<Option<String>>()? {
            Some(name) => Self::built_in(&name).ok_or_else(damaged),
            None => reader.shared(|reader| {
                Ok(Self { origin: Origin::File(reader.get()?), bytes: Bytes::new(reader.get::<Vec<u8>>()?) })
            }),
        }
    }
}
