//! Prints a crate's public items, one a line, from the rustdoc JSON file that is its argument.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args_os().nth(1).ok_or("usage: list-api FILE.json")?;
    // Derived and automatic traits stay in, because losing `Send` or `Copy` breaks users too.
    print!("{}", public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?);
    Ok(())
}
