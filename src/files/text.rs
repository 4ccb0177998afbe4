//! A file's bytes as text.

pub struct Text {
    pub text: String,
    /// Whether some bytes were not UTF-8, and are now U+FFFD.
    pub is_lossy: bool,
}

impl Text {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(bytes: &[u8]) -> Self {
        let (text, _, is_lossy) = encoding_rs::UTF_8.decode(bytes);
        Self { text: text.into_owned(), is_lossy }
    }
}
