//! Finding the brace, bracket or quote that was left open. A TOML parser only notices on some later line.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// The first such opening in a text, and what would close it.
pub fn unclosed(text: &str) -> Option<(&str, &'static str)> {
    let mut open: Vec<(&str, &str)> = Vec::new();
    for token in Source::new(text).lex() {
        let word = &text[token.span().start()..token.span().end()];
        let lacks = |quote: &'static str| {
            let is_closed = word.len() >= 2 * quote.len() && word.ends_with(quote);
            (!is_closed).then(|| (&word[..quote.len()], quote))
        };
        let found = match token.kind() {
            TokenKind::BasicString => lacks("\""),
            TokenKind::LiteralString => lacks("'"),
            TokenKind::MlBasicString => lacks("\"\"\""),
            TokenKind::MlLiteralString => lacks("'''"),
            TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => {
                open.push((word, if word == "{" { "}" } else { "]" }));
                None
            }
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => {
                // One that closes nothing at all is the parser's to tell of.
                open.iter().find(|(_, closer)| *closer == word)?;
                open.pop().filter(|(_, closer)| *closer != word)
            }
            _ => None,
        };
        if found.is_some() {
            return found;
        }
    }
    open.pop()
}
