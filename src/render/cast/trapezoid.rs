//! Parts of the screen. A level edge of a wall is a straight line there, so every part is a
//! trapezoid with upright sides, and casting costs the same at any frame size.

use std::ops::Range;

use crate::math;
use crate::render::view::first_row;

pub type Columns = Range<i32>;

/// A value that changes evenly from column to column: a row, or the scale along a wall.
#[derive(Clone, Copy, PartialEq)]
pub struct Linear {
    /// At column 0.
    pub start: f64,
    pub slope: f64,
}

/// The pixels of some columns whose centres are from `top` down to before `bottom`.
#[derive(Clone, Copy)]
pub struct Trapezoid {
    pub left: i32,
    pub right: i32,
    pub top: Linear,
    pub bottom: Linear,
}

/// A line laid across a trapezoid.
#[derive(Clone)]
pub struct Divider {
    line: Linear,
    /// Where it leaves some of the trapezoid above it, and where it leaves some below.
    has_above: Columns,
    has_below: Columns,
}

pub fn shared(one: &Columns, other: &Columns) -> Columns {
    one.start.max(other.start)..one.end.min(other.end)
}

impl Linear {
    pub fn level(start: f64) -> Self {
        Self { start, slope: 0.0 }
    }

    pub fn at(self, column: i32) -> f64 {
        self.start + self.slope * f64::from(column)
    }

    /// Those of some columns where it is greater than `other`. They reach one end, or there are none.
    pub fn exceeds(self, other: Self, Range { start, end }: Columns) -> Columns {
        let excess = Self { start: self.start - other.start, slope: self.slope - other.slope };
        let crossing = || (math::nearest(0.5 - excess.start / excess.slope)).max(start + 1).min(end - 1);
        match (excess.at(start) > 0.0, excess.at(end - 1) > 0.0) {
            (true, true) => start..end,
            (true, false) => start..crossing(),
            (false, true) => crossing()..end,
            (false, false) => end..end,
        }
    }
}

impl Trapezoid {
    pub fn rectangle(columns: Columns, rows: Range<f64>) -> Self {
        Self {
            left: columns.start,
            right: columns.end,
            top: Linear::level(rows.start),
            bottom: Linear::level(rows.end),
        }
    }

    pub fn columns(&self) -> Columns {
        self.left..self.right
    }

    pub fn overlaps(&self, columns: &Columns) -> bool {
        self.left < columns.end && columns.start < self.right
    }

    /// The part in some of its own columns.
    pub fn only(&self, columns: Columns) -> Self {
        Self { left: columns.start, right: columns.end, ..*self }
    }

    /// What is left of it on each side of some of its own columns.
    pub fn beside(&self, columns: &Columns) -> impl Iterator<Item = Self> + use<> {
        let sides = [self.only(self.left..columns.start), self.only(columns.end..self.right)];
        sides.into_iter().filter(|side| side.left < side.right)
    }

    /// From the highest row that it may reach to the lowest.
    pub fn rows(&self) -> Range<i32> {
        let ends = |line: Linear| [first_row(line.at(self.left)), first_row(line.at(self.right - 1))];
        let (tops, bottoms) = (ends(self.top), ends(self.bottom));
        tops[0].min(tops[1])..bottoms[0].max(bottoms[1])
    }

    pub fn divider(&self, line: Linear) -> Divider {
        let (has_above, has_below) =
            (line.exceeds(self.top, self.columns()), self.bottom.exceeds(line, self.columns()));
        Divider { line, has_above, has_below }
    }

    pub fn top_divider(&self) -> Divider {
        Divider { line: self.top, has_above: self.right..self.right, has_below: self.columns() }
    }

    pub fn bottom_divider(&self) -> Divider {
        Divider { line: self.bottom, has_above: self.columns(), has_below: self.right..self.right }
    }

    /// The part between two of its dividers, as three trapezoids at most.
    pub fn between(&self, upper: &Divider, lower: &Divider, mut part: impl FnMut(Self)) {
        let Range { start: mut left, end } = shared(&lower.has_above, &upper.has_below);
        // The line that bounds a part from `left` on, and the column at which that changes.
        let bound = |left: i32, inside: &Columns, line: Linear, own: Linear| match left {
            _ if left < inside.start => (own, inside.start),
            _ if left < inside.end => (line, inside.end),
            _ => (own, end),
        };
        while left < end {
            let (top, top_end) = bound(left, &upper.has_above, upper.line, self.top);
            let (bottom, bottom_end) = bound(left, &lower.has_below, lower.line, self.bottom);
            let right = top_end.min(bottom_end).min(end);
            part(Self { left, right, top, bottom });
            left = right;
        }
    }
}

impl Divider {
    pub fn has_above(&self) -> bool {
        !self.has_above.is_empty()
    }

    pub fn has_below(&self) -> bool {
        !self.has_below.is_empty()
    }
}
