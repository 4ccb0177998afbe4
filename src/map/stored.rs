//! A map's parts in a snapshot.

use super::{Atmosphere, Cell, CellKey, Cells, Light, Name, Shape, Start, Storey, Thing};
use crate::codec::{Codec, Reader, Writer, by_proxy, ensure, record, variants};
use crate::error::Result;
use crate::limits;
use crate::math::Axis;

variants!(Axis { X, Y });
variants!(CellKey {
    Wall(sides), Floor(texture), Ceiling(texture), FloorHeight(height), CeilingHeight(height), Top(height),
    Side(texture), Roof(texture), Light(level), Pane(texture), Door(texture), Along(axis), Lock(name),
    Push(flag), Lift(height), Name(name), Damage(health),
});
record!(Cell {
    wall,
    floor,
    has_floor,
    ceiling,
    floor_height,
    ceiling_height,
    top,
    side,
    roof,
    light,
    pane,
    door,
    along,
    lock,
    push,
    lift,
    name,
    damage,
});
record!(Shape { points, keys, outline, base, void });
record!(Storey { base, cells });
record!(Thing {
    sprite,
    x,
    y,
    z,
    height,
    heading,
    flat,
    over_walls,
    opacity,
    frame,
    solid,
    radius,
    kind,
    name,
    flash
});
record!(Light { x, y, z, color, radius, intensity, flicker, pulse, period, name });
by_proxy!(Name as String: |name| name.as_str().into(), |text| Self::new(&text));
record!(Atmosphere { ambient, fog, fog_distance });
record!(Start { x, y, heading, z });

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
