use image::{ImageFormat, RgbImage};
use skycaster::{Result, Sheet};

use super::*;

fn load(bytes: &[u8]) -> Result<Texture> {
    load_part(bytes, None)
}

fn load_part(bytes: &[u8], rect: Option<[u32; 4]>) -> Result<Texture> {
    let file = tempfile::NamedTempFile::with_suffix(".jpg").unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    let mut sheet = Sheet::default();
    sheet.rect = rect;
    Texture::load(file.path(), sheet)
}

fn encoded(format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    RgbImage::from_pixel(8, 4, [128; 3].into()).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// The header of a 24-bit TGA image, with no pixels after it.
fn tga_header(width: u16, height: u16) -> Vec<u8> {
    [&[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0][..], &width.to_le_bytes(), &height.to_le_bytes(), &[24, 0]]
        .concat()
}

#[test]
fn every_format_loads_whatever_its_extension_and_is_refused_when_cut_off() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Pnm, Tga};
    for format in [Png, Jpeg, Bmp, Tga, Pnm, Gif] {
        let bytes = encoded(format);
        let texture = load(&bytes).unwrap();
        assert_eq!((texture.width(), texture.height(), texture.mean_color()), (8, 4, 0x808080), "{format:?}");
        assert!(load(&bytes[..bytes.len() / 2]).is_err(), "{format:?}");
    }
    let plain_tga = [tga_header(1, 1), vec![3, 2, 1]].concat();
    assert_eq!(load(&plain_tga).unwrap().mean_color(), 0x010203);
}

#[test]
fn xpm_loads_as_it_is_really_saved() {
    let clean = sample("checks.xpm");
    for (from, to) in [
        ("", ""),
        ("\n", "\r\n"),
        ("checks_xpm", "my wall (1).xpm"),
        ("/* XPM */", "\u{feff}/*XPM*/\n// by \"me\""),
        ("static char *", "static const char * const"),
        ("\"2 2 3 1\",", "/* columns \"rows\" */\n\"2 2 3 1 \",\n/* colors */"),
        ("\"};", "\",\n}\nleftovers"),
        ("#FF0000", "#ffff00000000"),
        ("#FF0000", "#F00"),
        ("#FF0000", "Red"),
        ("c None", "s background c none"),
        ("c blue", "c blue1 m black"),
        ("c blue", "g blue"),
        ("c None", "c transparent"),
        ("2 2 3 1", "2 2 3 1 0 0 XPMEXT"),
        ("\"};", "\",\n\"XPMEXT a b\",\n\"XPMENDEXT\"};"),
    ] {
        let text = clean.replace(from, to);
        let texel = |x, y| load_part(text.as_bytes(), Some([x, y, 1, 1])).unwrap().mean_color();
        assert_eq!([texel(0, 0), texel(0, 1)], [0xff0000, 0x0000ff], "{to}");
    }
    let named =
        |name| load_part(clean.replace("blue", name).as_bytes(), Some([0, 1, 1, 1])).unwrap().mean_color();
    assert_eq!(["gray50", "light gray", "DarkSlateGray"].map(named), [0x7f7f7f, 0xd3d3d3, 0x2f4f4f]);
}

#[test]
fn an_unknown_xpm_colour_of_two_words_is_an_error() {
    let error = load(sample("checks.xpm").replace("blue", "baby blue").as_bytes()).unwrap_err();
    assert!(error.to_string().contains("unknown colour"));
}

#[test]
fn a_header_that_claims_a_huge_size_is_refused() {
    let xpm = sample("checks.xpm").replace("2 2 3 1", "60000 60000 3 1");
    for bytes in [&tga_header(4097, 1)[..], b"P6 60000 60000 255 ", xpm.as_bytes()] {
        assert!(load(bytes).unwrap_err().to_string().contains("limit of 4096×4096"));
    }
    assert!(load(sample("checks.xpm").replace("2 2 3 1", "2 2 4000000000 8").as_bytes()).is_err());
}

#[test]
fn too_much_texture_is_refused_before_any_is_decoded() {
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<String> = (0..17).map(|number| format!("{number}.tga")).collect();
    for name in &names {
        std::fs::write(folder.path().join(name), tga_header(4096, 4096)).unwrap();
    }
    let error = Map::parse(&format!("[map]\ngrid = '0'\ntextures = {names:?}"), folder.path().join("a.toml"))
        .unwrap_err();
    assert_eq!(error.problems().len(), 1);
    assert!(error.to_string().contains("limit of 1 GiB"));
}
