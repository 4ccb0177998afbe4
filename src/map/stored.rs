//! A map's parts in a snapshot.

use super::{Atmosphere, Cell, CellKey, Cells, Light, Name, Shape, Start, Storey, Thing};
use crate::codec::{Codec, Reader, Writer, by_fields, by_proxy, by_variants, ensure};
use crate::error::Result;
use crate::limits;
use crate::math::Axis;

by_variants!(Axis { 0 X, 1 Y });
by_variants!(CellKey {
    0 Wall(sides), 1 Floor(texture), 2 Ceiling(texture), 3 FloorHeight(height), 4 CeilingHeight(height), 5 Top(height),
    6 Side(texture), 7 Roof(texture), 8 Light(level), 9 Pane(texture), 10 Door(texture), 11 Along(axis), 12 Lock(name),
    13 Push(flag), 14 Lift(height), 15 Name(name), 16 Damage(health),
});
by_fields!(Cell {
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
by_fields!(Shape { points, keys, outline, base, void });
by_fields!(Storey { base, cells });
by_fields!(Thing {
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
by_fields!(Light { x, y, z, color, radius, intensity, flicker, pulse, period, name });
by_proxy!(Name as String: |name| name.as_str().into(), |text| Self::new(&text));
by_fields!(Atmosphere { ambient, fog, fog_distance });
by_fields!(Start { x, y, heading, z });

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
