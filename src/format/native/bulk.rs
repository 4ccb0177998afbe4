//! Bounds the memory that parsing TOML would take, before it is taken.
//!
//! The parser keeps every token and a tree node for every table, so a file well within the size
//! limit could cost gigabytes. A grid is one string, and costs nothing here.

/// What the parser keeps for each, in bytes.
const TOKEN: usize = 56;
const TABLE: usize = 1200;
/// A list of two numbers, with its tokens.
const POINT: usize = 480;
/// Enough for the most things that a map may have, each with every key.
const BUDGET: usize = 720 << 20;

/// The most keys, and the most elements of lists and inline tables. A thing has up to 14 of each.
const ENTRIES: usize = 1_600_000;

pub fn is_excessive(text: &str) -> bool {
    // In a key, each dot opens a table.
    let (mut cost, mut dots) = (0, 0);
    let (mut keys, mut elements, mut last) = (0, 0, b'\n');
    let mut rest = text;
    while let Some(&first) = rest.as_bytes().first() {
        if let Some(length) = point_length(rest).filter(|_| matches!(last, b'[' | b',')) {
            (rest, cost, last) = (&rest[length..], cost + POINT, b']');
            continue;
        }
        last = if first.is_ascii_whitespace() || first == b'#' { last } else { first };
        let length = match first {
            b'#' => rest.find('\n').unwrap_or(rest.len()),
            b'\'' | b'"' => string_length(rest),
            b' ' | b'\t' => rest.len() - rest.trim_start_matches([' ', '\t']).len(),
            _ => {
                rest.bytes().position(|byte| b"#'\" \t\n.,=[]{}".contains(&byte)).unwrap_or(rest.len()).max(1)
            }
        };
        rest = &rest[length..];
        cost += TOKEN;
        match first {
            b'.' => dots += 1,
            b'=' | b']' => cost += TABLE * std::mem::take(&mut dots),
            b',' | b'\n' => dots = 0,
            b'{' => cost += TABLE,
            b'[' if !rest.starts_with('[') => cost += TABLE,
            _ => {}
        }
        keys += usize::from(first == b'=');
        elements += usize::from(first == b',');
        if cost > BUDGET || keys.max(elements) > ENTRIES {
            return true;
        }
    }
    false
}

/// The length of the pair of numbers in brackets that `text` starts with, if it does.
fn point_length(text: &str) -> Option<usize> {
    let inner = text.strip_prefix('[')?;
    let length = inner.bytes().take(80).position(|byte| !b"0123456789+-.e, ".contains(&byte))?;
    (inner[length..].starts_with(']') && inner[..length].matches(',').count() == 1).then_some(length + 2)
}

/// The length of the string that `text` starts with, quotes included.
fn string_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let quote = bytes[0];
    let fence: &[u8] = if bytes.starts_with(&[quote; 3]) { &bytes[..3] } else { &bytes[..1] };
    let mut at = fence.len();
    while let Some(&byte) = bytes.get(at) {
        if byte == quote && bytes[at..].starts_with(fence) {
            // A long string may end in up to two quotes of its own.
            let own =
                bytes[at + fence.len()..].iter().take(fence.len() - 1).take_while(|&&byte| byte == quote);
            return at + fence.len() + own.count();
        }
        if byte == b'\n' && fence.len() == 1 {
            return at;
        }
        let is_escape = byte == b'\\' && quote == b'"' && matches!(bytes.get(at + 1), Some(b'"' | b'\\'));
        at += 1 + usize::from(is_escape);
    }
    text.len()
}
