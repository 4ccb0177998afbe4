use super::*;

const LEGEND: &str = r##"
"#" = { wall = 1, top = 3 }
"l" = { wall = 1, top = 0.8 }
"S" = { wall = 1, top = 3, push = true }
"." = {}
"D" = { door = "door", lock = "gold" }
"|" = { pane = "glass", ceiling_height = 2 }
"f" = { pane = "fence", ceiling_height = 0.5 }
"^" = { lift = 2 }
"2" = { floor_height = 2 }
"_" = { floor_height = -5 }
"=" = { ceiling = 1, ceiling_height = 0.5, top = 3 }
"##;

fn inspect(text: &str) -> (Option<Map>, Vec<Problem>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), text).unwrap();
    Map::inspect(file.path())
}

fn corridor(cells: &str) -> String {
    let wall = "#".repeat(cells.len() + 2);
    format!(
        "[map]\nstart = {{ x = 1.5, y = 1.5 }}\ngrid = '''\n{wall}\n#{cells}#\n{wall}\n'''\n[legend]{LEGEND}"
    )
}

#[test]
fn only_areas_that_cannot_be_reached_are_told() {
    for cells in [".D.", ".S.", ".l.", ".f.", ".^2.", ".__.", "._", ".2", ".22#"] {
        assert_eq!(inspect(&corridor(cells)).1, [], "{cells}");
    }
    for cells in [".#..", ".|..", ".=..", ".2..", ". .."] {
        let problems = inspect(&corridor(cells)).1;
        let told: Vec<_> =
            problems.iter().map(|problem| (problem.is_error(), problem.cell(), problem.line())).collect();
        assert_eq!(told, [(false, Some((3, 1)), Some(5))], "{cells}");
        assert!(problems[0].message().contains("2 cells"));
    }
}

#[test]
fn a_plain_grids_sealed_room_is_only_a_note() {
    let problems = inspect("11111\n10101\n11111").1;
    assert!(problems.len() == 1 && !problems[0].is_warning() && problems[0].message().contains("(3, 1)"));
}

#[test]
fn a_map_with_errors_still_has_a_plan() {
    let (map, problems) = inspect(&corridor("#?."));
    assert_eq!(plan(&map.unwrap()), "#####/##..#/#####");
    assert_eq!(problems.iter().map(Problem::cell).collect::<Vec<_>>(), [Some((1, 1)), Some((2, 1))]);
    assert!(problems.iter().all(Problem::is_error));
}
