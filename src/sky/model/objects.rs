//! The tree of a `.x` file's objects.

use super::tokens::{Token, Tokens};

const DEPTH: usize = 64;
const OBJECTS: usize = 200_000;

#[derive(Default)]
pub struct Object {
    /// Its template's name in lower case, such as `mesh`. A reference to another object has none.
    pub kind: String,
    pub name: String,
    pub numbers: Vec<f64>,
    /// Only the last is kept, which is a file's name wherever one matters.
    pub string: String,
    pub children: Vec<Object>,
}

impl Object {
    pub fn child(&self, kind: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.kind == kind)
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_end_matches('\0').into()
}

/// An object of no kind that holds all the others.
pub fn parse(mut tokens: Tokens) -> Result<Object, String> {
    let (mut outer, mut current, mut count) = (Vec::new(), Object::default(), 0);
    // What has been read since the last brace or value, which heads the next object.
    let mut heading: Vec<String> = Vec::new();
    while let Some(token) = tokens.next() {
        match token {
            Token::Name(name) if heading.len() < 2 => heading.push(text(name)),
            Token::Name(_) => {}
            // An object's name may look like a number.
            Token::Number(number) if heading.len() == 1 || current.kind.is_empty() && heading.is_empty() => {
                heading.push(number.to_string());
            }
            Token::Number(number) => current.numbers.push(number),
            Token::String(string) => current.string = text(string),
            Token::Open => {
                count += 1;
                if outer.len() == DEPTH || count > OBJECTS {
                    return Err(format!("has more than the limit of {OBJECTS} objects, nested {DEPTH} deep"));
                }
                let mut words = heading.drain(..);
                let (kind, name) = (words.next().unwrap_or_default().to_lowercase(), words.next());
                let inner = Object { kind, name: name.unwrap_or_default(), ..Object::default() };
                outer.push(std::mem::replace(&mut current, inner));
            }
            Token::Close => {
                let parent = outer.pop().ok_or_else(|| format!("has a stray `}}` at {}", tokens.place()))?;
                let mut inner = std::mem::replace(&mut current, parent);
                if let Some(name) = heading.drain(..).next().filter(|_| inner.kind.is_empty()) {
                    inner.name = name;
                }
                current.children.extend((inner.kind != "template").then_some(inner));
            }
        }
    }
    if outer.is_empty() { Ok(current) } else { Err(format!("is cut off at {}", tokens.place())) }
}
