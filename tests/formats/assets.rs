//! Files from a folder, from memory and from a zip, and the kinds of error.

use std::error::Error as _;
use std::io::Write;
use std::path::Path;

use rawzip::{CompressionMethod, ZipArchiveWriter};
use skycaster::{Assets, Camera, ErrorKind, Frame, Map, Renderer, SkyOptions, World};

/// A stored zip. Its names are as long as the real ones, which then take their places unchecked.
fn zip(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let stand_in = |number: usize, name: &str| format!("{number:Q>width$}Z", width = name.len() - 1);
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (number, (name, bytes)) in files.iter().enumerate() {
        let name = stand_in(number, name);
        let (mut entry, config) =
            archive.new_file(&name).compression_method(CompressionMethod::STORE).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(bytes).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    let mut bytes = archive.finish().unwrap();
    for (number, (name, _)) in files.iter().enumerate() {
        let old = stand_in(number, name);
        while let Some(place) = bytes.windows(old.len()).position(|window| window == old.as_bytes()) {
            bytes[place..][..old.len()].copy_from_slice(name.as_bytes());
        }
    }
    bytes
}

fn files_in(folder: &Path, files: &mut Vec<(String, Vec<u8>)>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        match path.is_dir() {
            true => files_in(&path, files),
            false => files.push((path.to_str().unwrap().into(), std::fs::read(&path).unwrap())),
        }
    }
}

fn picture(map: &Map) -> Vec<u32> {
    let (world, mut frame) = (World::new(map).unwrap(), Frame::new(64, 48).unwrap());
    Renderer::new().render(&world, &world.start_camera(), &mut frame);
    frame.pixels().to_vec()
}

#[test]
fn every_sample_is_the_same_from_a_folder_from_memory_and_from_a_zip() {
    let mut files = Vec::new();
    ["tests/formats/samples", "tests/skies/samples", "textures"]
        .iter()
        .for_each(|it| files_in(it.as_ref(), &mut files));
    files.push(("tests/skies/samples/art/sky.bmp".into(), std::fs::read("textures/sky/ember.png").unwrap()));
    let sources = [Assets::zip(&zip(&files)).unwrap(), Assets::memory(files.clone())];
    let maps = files.iter().filter_map(|(name, _)| Some((name, Map::load(name).ok()?))).collect::<Vec<_>>();
    assert!(maps.len() >= 12);
    for assets in &sources {
        for (name, expected) in &maps {
            let map = assets.map(name).unwrap();
            assert!(picture(&map) == picture(expected) && map.warnings() == expected.warnings(), "{name}");
        }
        assert_eq!(
            assets.sky("tests/skies/samples/dome.x", &SkyOptions::default()).unwrap().files().len(),
            2
        );
        for name in ["tests/skies/samples/cube", "textures/sky/night.png", "night"] {
            let [mut one, mut other] = [(); 2].map(|()| Frame::new(40, 30).unwrap());
            for (assets, frame) in [(assets, &mut one), (&Assets::default(), &mut other)] {
                let sky = assets.sky(name, &SkyOptions::default()).unwrap();
                Renderer::new().render_sky(&sky, &Camera::new(0.0, 0.0, 0.0), frame);
            }
            assert!(one.pixels() == other.pixels(), "{name}");
        }
    }
}

#[test]
fn a_map_from_memory_reaches_nothing_on_the_disk() {
    let absolute = std::path::absolute("textures/brick.png").unwrap();
    for path in
        ["textures/brick.png", "../textures/brick.png", "a/../../../brick.png", absolute.to_str().unwrap()]
    {
        for text in [
            format!("[map]\ntextures = [{path:?}]\ngrid = '101'"),
            format!("[map]\ngrid = '101'\n[sky]\nimage = {path:?}"),
        ] {
            let error = Assets::memory([("a.toml", text.into_bytes())]).map("a.toml").unwrap_err();
            assert_eq!(error.kind(), ErrorKind::NotFound, "{error}");
            assert!(error.source().is_some());
        }
        let cub = format!("NO {path}\nSO {path}\nWE {path}\nEA {path}\nF 1,1,1\nC 1,1,1\n111\n1N1\n111");
        let map = Assets::memory([("a.cub", cub.into_bytes())]).map("a.cub").unwrap();
        assert!(map.warnings().iter().any(|warning| warning.message().contains("no such file")));
    }
}

#[test]
fn a_bad_zip_is_refused() {
    let one = |name: &str| zip(&[(name.into(), b"111\n101\n111".to_vec())]);
    for name in ["../a.txt", "/etc/a.txt", "b/../../a.txt", "..\\a.txt", "C:\\a.txt"] {
        assert!(Assets::zip(&one(name)).unwrap_err().to_string().contains("leads outside"), "{name}");
    }
    let good = one("maps\\a.txt");
    assert_eq!(Assets::zip(&good).unwrap().map("maps/a.txt").unwrap().width(), 3);
    for place in 0..good.len() {
        let mut damaged = good.clone();
        damaged[place] ^= 0x55;
        let read = Assets::zip(&damaged).and_then(|assets| assets.read("maps/a.txt"));
        assert!(
            read.ok().is_none_or(|bytes| bytes == b"111\n101\n111") && Assets::zip(&good[..place]).is_err()
        );
    }
    // The size that the directory claims for the file.
    let mut bomb = good.clone();
    bomb[good.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap() + 27] = 0x7f;
    assert_eq!(Assets::zip(&bomb).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn an_error_has_the_kind_of_its_cause() {
    let kind = |text: &str, image: &[u8]| {
        let assets = Assets::memory([("a.toml", text.as_bytes().to_vec()), ("a.png", image.to_vec())]);
        assets.map("a.toml").unwrap_err().kind()
    };
    let textured = "[map]\ngrid = '101'\ntextures = ['a.png']";
    assert_eq!(kind("[map]\ngird = '101'", b""), ErrorKind::Invalid);
    assert_eq!(kind("version = 9\n[map]", b""), ErrorKind::Unsupported);
    assert_eq!(kind(textured, b"v/1\x01"), ErrorKind::Unsupported);
    assert_eq!(kind(textured, b"P6 9000 1 255\n"), ErrorKind::TooLarge);
    assert_eq!(kind(textured, b"P6 9 1 255\n"), ErrorKind::Invalid);
    assert_eq!(Frame::new(1, 1).unwrap().save("Cargo.toml/a.png").unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn the_limit_on_textures_counts_the_memory_that_they_take() {
    // Each of these is 2 MiB of texels, in frames whose padding and mip levels more than triple that.
    let image = [&b"P6 4096 128 255\n"[..], &vec![0; 4096 * 128 * 3]].concat();
    let cuts = |count: u32| {
        let list: String =
            (0..count).map(|fps| format!("{{ image = 'a.ppm', frames = 4096, fps = {fps} }},")).collect();
        let text = format!("[map]\ngrid = '101'\ntextures = [{list}]");
        Assets::memory([("a.toml", text.into_bytes()), ("a.ppm", image.clone())]).map("a.toml")
    };
    cuts(1).unwrap();
    let mut kept = None;
    let each = allocation_counter::measure(|| kept = cuts(1).ok()).bytes_current as u32;
    assert!(each > 5 << 20);
    assert_eq!(cuts((1 << 30) / each + 1).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_projects_map_is_found_in_its_folder_and_in_its_zip() {
    let papers = [
        ("Makefile", "NAME = cub3D\nall:\n\tcc src/main.c\n"),
        ("LICENSE", "All rights reserved."),
        ("notes", "Buy milk."),
        ("src/main.c", "int digit[3][3] = {{1, 1, 1}, {1, 0, 1}, {1, 1, 1}};"),
        ("textures/wall.ppm", "P3 1 1 9 9 0 0"),
        ("maps/hall.txt", "11111\n10001\n11111"),
    ];
    for top in ["", "mine/", "download/mine/"] {
        let files = papers.map(|(name, text)| (format!("{top}{name}"), text.as_bytes().to_vec()));
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in &files {
            std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        assert_eq!(Map::load(folder.path()).unwrap().width(), 5, "{top}");
        assert_eq!(Assets::memory([("a.zip", zip(&files))]).map("a.zip").unwrap().width(), 5, "{top}");
    }
}

#[test]
fn a_zips_names_match_in_cp437_and_with_their_accents_apart() {
    let level = ("level.toml".into(), "[map]\ngrid = '0'\n[defaults]\nfloor = 'caf\u{e9}-wall.ppm'".into());
    let with = |name: &str| zip(&[level.clone(), (name.into(), b"P3 1 1 9 9 0 0".into())]);
    let mut dos = with("caf?-wall.ppm");
    while let Some(at) = dos.windows(4).position(|window| window == b"caf?") {
        dos[at + 3] = 0x82;
    }
    for bytes in [dos, with("cafe\u{301}-wall.ppm")] {
        let map = Assets::zip(&bytes).unwrap().map("level.toml").unwrap();
        assert_eq!(map.cell(0, 0).unwrap().floor.mean_color(), 0xff0000);
    }
}
