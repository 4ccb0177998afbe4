//! Why a plain grid is refused.

/// A place in the file, and what the grammar does not decide there.
#[derive(Clone, Copy)]
pub struct Doubt<'a>(pub &'a str, pub &'static str);

/// In a table, the bars part the cells and the second line is no row. In a maze they are walls.
pub fn markdown<'a>(lines: &[&'a str]) -> Option<Doubt<'a>> {
    let is_rule = |line: &&&str| line.contains('-') && line.bytes().all(|byte| b"|-: ".contains(&byte));
    let rule = lines.get(1).filter(is_rule).filter(|_| lines.iter().all(|line| line.starts_with('|')))?;
    Some(Doubt(rule, "this looks like a Markdown table; take out this line and the bars"))
}
