//! Why a plain grid is refused.

/// A place in the file, and what the grammar does not decide there.
#[derive(Clone, Copy)]
pub struct Doubt<'a>(pub &'a str, pub &'static str);
