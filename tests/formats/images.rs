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

/// Each texel's colour, row by row.
fn texels(bytes: &[u8]) -> Vec<Vec<u32>> {
    let whole = load(bytes).unwrap();
    let texel = |x, y| load_part(bytes, Some([x, y, 1, 1])).unwrap().mean_color();
    (0..whole.height()).map(|y| (0..whole.width()).map(|x| texel(x, y)).collect()).collect()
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
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Pnm, Tga, WebP};
    for format in [Png, Jpeg, Bmp, Tga, Pnm, Gif, WebP] {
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
    assert_eq!(["Web Green", "x11 green", "teal"].map(named), [0x008000, 0x00ff00, 0x008080]);
    assert_eq!(["rgb:01/02/ff", "srgb(1, 2, 255)", "gray(16)"].map(named), [0x0102ff, 0x0102ff, 0x101010]);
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

#[test]
fn a_tga_has_alpha_only_if_its_header_says_so() {
    for (alpha_bits, color) in [(0, 0x010203), (8, 0)] {
        let mut bytes = [tga_header(1, 1), vec![3, 2, 1, 0]].concat();
        (bytes[16], bytes[17]) = (32, alpha_bits);
        let mut frame = skycaster::Frame::new(1, 1).unwrap();
        frame.draw_image(&load(&bytes).unwrap(), 0, [0, 0, 1, 1]);
        assert_eq!(frame.pixels(), [color]);
    }
}

#[test]
fn a_photograph_is_turned_as_its_exif_says() {
    let mut jpeg = std::io::Cursor::new(Vec::new());
    let halves = RgbImage::from_fn(32, 16, |x, _| [if x < 16 { 255 } else { 0 }; 3].into());
    halves.write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let bytes = [&jpeg.get_ref()[..2], exif, &jpeg.get_ref()[2..]].concat();
    let half = |top| load_part(&bytes, Some([0, top, 16, 16])).unwrap().mean_color();
    assert_eq!([half(0), half(16)], [0xffffff, 0]);
}

#[test]
fn an_animation_keeps_its_own_timing_through_conversion() {
    use image::{Delay, Frame, RgbaImage};
    let folder = tempfile::tempdir().unwrap();
    let frames = [([255, 0, 0, 255], 100), ([0, 0, 255, 255], 700)].map(|(color, milliseconds)| {
        Frame::from_parts(
            RgbaImage::from_pixel(2, 2, color.into()),
            0,
            0,
            Delay::from_numer_denom_ms(milliseconds, 1),
        )
    });
    let file = std::fs::File::create(folder.path().join("a.gif")).unwrap();
    image::codecs::gif::GifEncoder::new(file).encode_frames(frames).unwrap();
    for texture in [
        "'a.gif'",
        "{ image = 'a.gif', glow = true }",
        "{ frames = ['#f00', '#00f'], durations = [0.1, 0.7] }",
    ] {
        let text = format!("[map]\ngrid = '''\n111\n101\n111'''\ntextures = [{texture}]");
        let map = Map::parse(&text, folder.path().join("a.toml")).unwrap();
        let again = Map::parse(&map.to_toml(folder.path()).unwrap(), folder.path().join("b.toml")).unwrap();
        for map in [map, again] {
            assert_eq!(
                [0.05, 0.15, 0.75, 0.85].map(|time| ahead(&map, time)),
                [0xff0000, 0xff, 0xff, 0xff0000],
                "{texture}"
            );
        }
    }
}

#[test]
fn a_backslash_is_an_xpm_symbol_like_any_other() {
    let xpm = "/* XPM */\nstatic char *a[] = {\"2 1 2 1\", \"k c red\", \". c blue\", \".k\"};";
    assert_eq!(texels(xpm.replace('k', "\\").as_bytes()), [[0x0000ff, 0xff0000]]);
}

#[test]
fn a_radiance_picture_is_the_same_in_every_orientation_and_in_xyz() {
    let file = |format: &str, size: &str, pixels: &[[u8; 3]]| {
        let mut bytes = format!("#?RADIANCE\nFORMAT=32-bit_rle_{format}\n\n{size}\n").into_bytes();
        bytes.extend(pixels.iter().flat_map(|&[a, b, c]| [a, b, c, 127]));
        texels(&bytes)
    };
    let turned = |size, order: [u8; 6]| file("rgbe", size, &order.map(|at| [130 + 20 * at, 90, 40]));
    let usual = turned("-Y 2 +X 3", [0, 1, 2, 3, 4, 5]);
    assert_ne!(turned("-Y 2 +X 3", [5, 4, 3, 2, 1, 0]), usual);
    for (size, order) in [
        ("-Y 2 -X 3", [2, 1, 0, 5, 4, 3]),
        ("+Y 2 +X 3", [3, 4, 5, 0, 1, 2]),
        ("+Y 2 -X 3", [5, 4, 3, 2, 1, 0]),
        ("+X 3 -Y 2", [0, 3, 1, 4, 2, 5]),
        ("-X 3 -Y 2", [2, 5, 1, 4, 0, 3]),
        ("+X 3 +Y 2", [3, 0, 4, 1, 5, 2]),
        ("-X 3 +Y 2", [5, 2, 4, 1, 3, 0]),
    ] {
        assert_eq!(turned(size, order), usual, "{size}");
    }
    let [rgb, xyz] = [("rgbe", [200, 100, 50]), ("xyze", [143, 123, 60])]
        .map(|(format, pixel)| file(format, "-Y 1 +X 1", &[pixel])[0][0].to_be_bytes());
    assert!(rgb.iter().zip(xyz).all(|(one, other)| one.abs_diff(other) <= 2), "{rgb:?} and {xyz:?}");
}

#[test]
fn an_animated_png_or_webp_plays_with_its_own_timing() {
    for name in ["blink.png", "blink.webp"] {
        let map = parse(&format!(
            "[map]\ngrid = '.#'\nstart = {{ x = 0.5, y = 0.5, heading = 90 }}\n[legend]\n'.' = {{}}\n'#' = {{ wall = '{name}' }}"
        ));
        let [first, second, again] = [0.05, 0.35, 0.45].map(|time| ahead(&map, time).to_be_bytes());
        assert!(
            first[1] > 250 && second[3] > 250 && second[1] < 5 && again == first,
            "{name}: {first:?} {second:?}"
        );
    }
}
