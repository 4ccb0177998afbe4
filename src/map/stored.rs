//! A map's parts in a snapshot.

use super::{Cells, Name, Storey};
use crate::codec::{Codec, Reader, Writer, by_proxy, ensure, record, variants};
use crate::error::Result;
use crate::limits;
use crate::math::Axis;

variants!(Axis { X, Y });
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
