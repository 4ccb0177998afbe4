//! One key of a cell with its value, as a shape or a trigger lays it over whatever is there.

/// As [`declare!`](super::key::declare) for `Cell`, where each field with `as` also gives a variant of `CellKey`.
///
/// `floor` and the heights are spelt out here, as the keys that set two fields.
macro_rules! declare_cell {
    (
        $(#[$attribute:meta])*
        pub struct Cell {$(
            $(#[doc = $doc:literal])+
            pub $field:ident $(as $variant:ident)?: $type:ty = $default:expr $(=> $form:expr $(, $mark:ident)*)?;
        )*}
    ) => {
        $crate::map::key::declare! {
            $(#[$attribute])*
            pub struct Cell, plain(), stored(Cell::plain()) {
                $($(#[doc = $doc])+ pub $field: $type = $default $(=> $form $(, $mark)*)?;)*
            }
        }

        /// One field of a [`Cell`], with a value for it. A [`Shape`](crate::Shape) has a list of them.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum CellKey {
            /// [`Cell::floor`]. `None` keeps that, and clears [`Cell::has_floor`].
            Floor(Option<Texture>),
            /// [`Cell::floor_slope`]. A later [`FloorHeight`](Self::FloorHeight) takes it away.
            FloorSlope(Slope),
            /// [`Cell::ceiling_slope`], likewise.
            CeilingSlope(Slope),
            /// [`Cell::top_slope`], likewise.
            TopSlope(Slope),
            $($(#[doc = concat!("[`Cell::", stringify!($field), "`].")] $variant($type),)?)*
        }

        $crate::codec::variants!(CellKey { Floor(floor), $($($variant($field),)?)* FloorSlope(slope), CeilingSlope(slope), TopSlope(slope) });

        impl CellKey {
            /// `name` is that of one of [`Cell::KEYS`], and `value` has its form.
            pub(crate) fn new(name: &str, value: Value) -> Self {
                let slopes = matches!(value, Value::Slope(_));
                match name {
                    "floor" => Self::Floor(value.into_field()),
                    "floor_height" if slopes => Self::FloorSlope(value.into_field()),
                    "ceiling_height" if slopes => Self::CeilingSlope(value.into_field()),
                    "top" if slopes => Self::TopSlope(value.into_field()),
                    $($(stringify!($field) => Self::$variant(value.into_field()),)?)*
                    _ => unreachable!("`{name}` is not declared"),
                }
            }

            /// As a map file spells it.
            pub(crate) fn name(&self) -> &'static str {
                match self {
                    Self::Floor(_) => "floor",
                    Self::FloorSlope(_) => "floor_height",
                    Self::CeilingSlope(_) => "ceiling_height",
                    Self::TopSlope(_) => "top",
                    $($(Self::$variant(_) => stringify!($field),)?)*
                }
            }

            pub(crate) fn value(&self) -> Value {
                match self {
                    Self::Floor(floor) => floor.to_value(),
                    Self::FloorSlope(slope) | Self::CeilingSlope(slope) | Self::TopSlope(slope) => slope.to_value(),
                    $($(Self::$variant(value) => value.to_value(),)?)*
                }
            }

            pub(crate) fn apply(&self, cell: &mut Cell) {
                match self.clone() {
                    Self::Floor(Some(floor)) => (cell.floor, cell.has_floor) = (floor, true),
                    Self::Floor(None) => cell.has_floor = false,
                    Self::FloorSlope(_) | Self::CeilingSlope(_) | Self::TopSlope(_) => {}
                    $($(Self::$variant(value) => cell.$field = value,)?)*
                }
                if let Some((which, slope)) = self.height() {
                    *[&mut cell.floor_slope, &mut cell.ceiling_slope, &mut cell.top_slope][which] = slope.copied().map(Box::new);
                    slope.inspect(|slope| cell.set_height(which, slope.lowest()));
                }
            }

            /// Every key of a cell.
            pub(super) fn all_of(cell: Cell) -> impl Iterator<Item = Self> {
                let slopes = cell.slopes().map(|slope| slope.map(Field::to_value));
                let keys = [Self::Floor(cell.has_floor.then_some(cell.floor)), $($(Self::$variant(cell.$field),)?)*];
                keys.into_iter().map(move |key| {
                    key.height().and_then(|(which, _)| slopes[which].clone()).map_or(key.clone(), |slope| Self::new(key.name(), slope))
                })
            }
        }
    };
}

pub(super) use declare_cell;
