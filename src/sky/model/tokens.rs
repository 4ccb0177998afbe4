//! The text and the binary form of a `.x` file, as one stream of tokens.
//!
//! Commas and semicolons are dropped. Every list comes after its length, so they add nothing, and
//! real files misplace them.

#[derive(Clone, Copy)]
pub enum Syntax {
    Text,
    Binary { has_doubles: bool },
}

pub enum Token<'a> {
    Name(&'a [u8]),
    String(&'a [u8]),
    Number(f64),
    Open,
    Close,
}

/// It ends early at a token that is cut off, which leaves a brace open.
pub struct Tokens<'a> {
    whole: &'a [u8],
    rest: &'a [u8],
    syntax: Syntax,
    /// The numbers left in a binary list, and whether they are floats.
    list: (u32, bool),
}

impl<'a> Tokens<'a> {
    pub fn new(bytes: &'a [u8], syntax: Syntax) -> Self {
        Self { whole: bytes, rest: bytes, syntax, list: (0, false) }
    }

    /// How far it has read, in words for a message.
    pub fn place(&self) -> String {
        let read = &self.whole[..self.whole.len() - self.rest.len()];
        match self.syntax {
            Syntax::Text => format!("line {}", 1 + read.iter().filter(|&&byte| byte == b'\n').count()),
            Syntax::Binary { .. } => format!("byte {}", 16 + read.len()),
        }
    }

    fn until(&mut self, is_end: impl Fn(&u8) -> bool) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.iter().position(is_end).unwrap_or(self.rest.len()));
        taken
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.rest.split_off(..N)?.try_into().ok()
    }

    fn text(&mut self) -> Option<Token<'a>> {
        let is_gap = |byte: &u8| *byte <= b' ' || b",;>".contains(byte);
        loop {
            self.until(|byte| !is_gap(byte));
            match self.rest {
                [] => return None,
                [b'#', ..] | [b'/', b'/', ..] => drop(self.until(|byte| b"\r\n".contains(byte))),
                [b'<', ..] => drop(self.until(|&byte| byte == b'>')),
                [b'{', ..] => return self.take::<1>().map(|_| Token::Open),
                [b'}', ..] => return self.take::<1>().map(|_| Token::Close),
                [b'"', rest @ ..] => {
                    self.rest = rest;
                    let string = self.until(|&byte| byte == b'"');
                    return self.take::<1>().map(|_| Token::String(string));
                }
                _ => {
                    let word = self.until(|byte| is_gap(byte) || b"{}\"<".contains(byte));
                    return Some(number(word).map_or(Token::Name(word), Token::Number));
                }
            }
        }
    }

    fn binary(&mut self, has_doubles: bool) -> Option<Token<'a>> {
        while self.list.0 == 0 {
            match u16::from_le_bytes(self.take()?) {
                code @ (1 | 2) => {
                    let length = u32::from_le_bytes(self.take()?) as usize;
                    return self.rest.split_off(..length).map(if code == 1 {
                        Token::Name
                    } else {
                        Token::String
                    });
                }
                3 => self.list = (1, false),
                5 => drop(self.take::<16>()?),
                code @ (6 | 7) => self.list = (u32::from_le_bytes(self.take()?), code == 7),
                10 => return Some(Token::Open),
                11 => return Some(Token::Close),
                31 => return Some(Token::Name(b"template")),
                // Punctuation, and the types in a template.
                _ => {}
            }
        }
        self.list.0 -= 1;
        Some(Token::Number(match (self.list.1, has_doubles) {
            (false, _) => u32::from_le_bytes(self.take()?).into(),
            (true, false) => f32::from_le_bytes(self.take()?).into(),
            (true, true) => f64::from_le_bytes(self.take()?),
        }))
    }
}

fn number(word: &[u8]) -> Option<f64> {
    let word = str::from_utf8(word).ok().filter(|word| !word.starts_with(char::is_alphabetic))?;
    // Microsoft's C library prints NaN as `-1.#IND00`, and exporters leave it in normals.
    word.parse().ok().or(word.contains(".#").then_some(f64::NAN))
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        match self.syntax {
            Syntax::Text => self.text(),
            Syntax::Binary { has_doubles } => self.binary(has_doubles),
        }
    }
}
