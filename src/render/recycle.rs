//! Keeping a vector's memory from frame to frame, though its items borrow from one frame's world.

/// The vector, emptied. `T` and `U` differ only in a lifetime, so collecting happens in place.
pub fn recycled<T, U>(mut items: Vec<T>) -> Vec<U> {
    items.clear();
    items.into_iter().filter_map(|_| None).collect()
}
