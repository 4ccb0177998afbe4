//! How long a map takes to load, in cells a second, at two sizes to show that the cost is linear.
//! On Linux it also prints the most memory that the process has held after each size.

use std::fmt::Write;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use skycaster::Map;

/// A walled field of pillars, with `gap` after each cell.
fn grid(side: usize, gap: &str) -> String {
    let mut text = String::new();
    for y in 0..side {
        for x in 0..side {
            let is_wall = x % (side - 1) == 0 || y % (side - 1) == 0 || x % 5 == 0 && y % 3 == 0;
            text.push(if is_wall { '1' } else { '0' });
            text.push_str(gap);
        }
        text.push('\n');
    }
    text
}

fn native(side: usize, tables: &str) -> String {
    format!("version = 1\n[map]\ngrid = '''\n{}'''\n{tables}", grid(side, ""))
}

fn tiled(side: usize) -> String {
    let size = format!("width='{side}' height='{side}'");
    let layer = format!("<layer {size}><data encoding='csv'>{}</data></layer>", grid(side, ","));
    format!("<map {size} tilewidth='1' tileheight='1'><tileset firstgid='1' source='gone.tsx'/>{layer}</map>")
}

/// A format's name, and its text for a square map of a given side.
type Format = (&'static str, fn(usize) -> String);

const FORMATS: [Format; 8] = [
    ("packed", |side| grid(side, "")),
    ("spaced", |side| grid(side, " ")),
    ("csv", |side| grid(side, ",")),
    ("cub3d", |side| format!("F 1,2,3\nC 4,5,6\n{}", grid(side, "").replacen('0', "N", 1))),
    ("native", |side| native(side, "[legend]\n0 = {}\n1 = { wall = 1 }")),
    ("layered", |side| native(side, &format!("[layers]\nceiling = '''\n{}'''", grid(side, "")))),
    ("tiled", tiled),
    ("tiled json", |side| {
        let layer = format!(r#"{{"data": [{}]}}"#, grid(side, ",").trim_end_matches([',', '\n']));
        format!(
            r#"{{"width": {side}, "height": {side}, "tilewidth": 1, "tileheight": 1, "layers": [{layer}]}}"#
        )
    }),
];

fn print_peak_memory() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory so far: {}", peak.trim());
    }
}

fn load(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level");
    let mut group = criterion.benchmark_group("load");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for side in [1024, 4096] {
        group.throughput(Throughput::Elements((side * side) as u64));
        for (name, text) in FORMATS {
            std::fs::write(&path, text(side)).unwrap();
            group.bench_function(BenchmarkId::new(name, side), |bencher| {
                bencher.iter(|| assert_eq!(Map::load(&path).unwrap().width(), side));
            });
        }
        print_peak_memory();
    }

    const THINGS: usize = 100_000;
    let mut things = String::new();
    for index in 0..THINGS {
        writeln!(things, "[[things]]\nsprite = 'barrel'\nx = {}.5\ny = {}.5", index % 400, index / 400)
            .unwrap();
    }
    std::fs::write(&path, native(400, &things)).unwrap();
    group.throughput(Throughput::Elements(THINGS as u64));
    group.bench_function(BenchmarkId::new("things", THINGS), |bencher| {
        bencher.iter(|| assert_eq!(Map::load(&path).unwrap().things.len(), THINGS));
    });
    group.finish();
}

criterion_group!(benches, load);
criterion_main!(benches);
