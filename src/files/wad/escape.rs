//! A lump's name as a part of a path.

/// With `%` and two digits for each byte that is not plain or `kept`, as in a URL.
pub fn escaped(bytes: &[u8], kept: &[u8]) -> String {
    let spelt =
        |&byte: &u8| match byte.is_ascii_alphanumeric() || b"-_".contains(&byte) || kept.contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
    bytes.iter().map(spelt).collect()
}

pub fn unescaped(text: &str) -> Vec<u8> {
    let mut parts = text.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        let byte = part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(byte.unwrap_or(b'%'));
        bytes.extend(&part.as_bytes()[if byte.is_some() { 2 } else { 0 }..]);
    }
    bytes
}
