//! One key of a cell with its value, as a shape or a trigger lays it over whatever is there.

use super::{Cell, CellKey};

/// As [`declare!`](super::key::declare) for [`Cell`], where each field with `as` also gives a variant of [`CellKey`].
///
/// `floor` is spelt out here, as the one key that sets two fields.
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
            $($(#[doc = concat!("[`Cell::", stringify!($field), "`].")] $variant($type),)?)*
        }

        $crate::codec::variants!(CellKey { Floor(floor), $($($variant($field),)?)* });

        impl CellKey {
            /// `name` is that of one of [`Cell::KEYS`], and `value` has its form.
            pub(crate) fn new(name: &str, value: Value) -> Self {
                match name {
                    "floor" => Self::Floor(value.into_field()),
                    $($(stringify!($field) => Self::$variant(value.into_field()),)?)*
                    _ => unreachable!("`{name}` is not declared"),
                }
            }

            /// As a map file spells it.
            pub(crate) fn name(&self) -> &'static str {
                match self {
                    Self::Floor(_) => "floor",
                    $($(Self::$variant(_) => stringify!($field),)?)*
                }
            }

            pub(crate) fn value(&self) -> Value {
                match self {
                    Self::Floor(floor) => floor.to_value(),
                    $($(Self::$variant(value) => value.to_value(),)?)*
                }
            }

            pub(crate) fn apply(&self, cell: &mut Cell) {
                match self.clone() {
                    Self::Floor(Some(floor)) => (cell.floor, cell.has_floor) = (floor, true),
                    Self::Floor(None) => cell.has_floor = false,
                    $($(Self::$variant(value) => cell.$field = value,)?)*
                }
            }

            /// Every key of a cell.
            pub(super) fn all_of(cell: Cell) -> impl Iterator<Item = Self> {
                [Self::Floor(cell.has_floor.then_some(cell.floor)), $($(Self::$variant(cell.$field),)?)*].into_iter()
            }
        }
    };
}

pub(super) use declare_cell;

impl Cell {
    /// A copy with some keys laid over it.
    pub(crate) fn with(&self, keys: &[CellKey]) -> Self {
        let mut cell = self.clone();
        keys.iter().for_each(|key| key.apply(&mut cell));
        cell
    }

    /// The keys that turn another cell into this one.
    pub(crate) fn keys_over(&self, other: &Self) -> impl Iterator<Item = CellKey> {
        let pairs = CellKey::all_of(self.clone()).zip(CellKey::all_of(other.clone()));
        pairs.filter(|(own, its)| own != its).map(|(own, _)| own)
    }
}
