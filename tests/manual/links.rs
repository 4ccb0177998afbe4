//! The links and pictures of the README and of every page in `docs/`.

use super::*;

fn pages() -> Vec<PathBuf> {
    let is_page = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "md");
    entries("docs").into_iter().filter(is_page).chain([root().join("README.md")]).collect()
}

fn prose(page: &Path) -> String {
    passages(&read(page)).iter().map(|passage| passage.prose).collect()
}

/// Where a page's Markdown links and HTML pictures lead, unless that is to another site.
fn relative_links(page: &Path) -> Vec<String> {
    let prose = prose(page);
    let targets =
        |opening, closing| prose.split(opening).skip(1).filter_map(move |rest| rest.split(closing).next());
    targets("](", ')')
        .chain(targets("src=\"", '"'))
        .filter(|link| !link.contains("://"))
        .map(Into::into)
        .collect()
}

/// The names by which GitHub lets a link reach a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches('#').trim().replace(' ', "-").to_lowercase();
        kept.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
    target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|known| known == anchor))
}

#[test]
fn every_relative_link_and_picture_exists() {
    let (mut count, mut broken) = (0, Vec::new());
    for page in pages() {
        for link in relative_links(&page) {
            count += 1;
            if !leads_somewhere(&page, &link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(count > 30, "only {count} links were found");
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_pictures_stay_small() {
    let size = |path: &PathBuf| path.metadata().unwrap().len();
    assert!(size(&root().join("docs/images/demo.gif")) < 3_000_000);
    assert!(entries("docs/images").iter().map(size).sum::<u64>() < 5_000_000);
}
