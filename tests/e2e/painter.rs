//! Compares jigsvg's SVG painter with `resvg::render` on the same usvg tree.

use std::path::Path;

use jigsvg::{Diff, OpenOptions, Svg, Tolerance};
use jigsvg_render::scene::by_both_painters;
use jigsvg_tests::{corpus, files_in, gradient, root};

/// The test files whose pictures or fine patterns resvg renders with aliasing or not at all.
/// `drawing.spec.ts` compares these files with Chromium instead.
const BETTER_THAN_RESVG: [&str; 6] = [
    "filter-rgb.svg",
    "pattern-fine-in-mask.svg",
    "pattern-fine-with-gradient.svg",
    "pattern-hatched-floor-plan.svg",
    "shrink-pattern.svg",
    "shrink-sibling-line.svg",
];

fn difference(file: &Path, options: &OpenOptions) -> Diff {
    let pictures = by_both_painters(&Svg::open(file, options).unwrap()).unwrap();
    let [ours, theirs] = pictures.map(|picture| picture.flatten("white".parse().unwrap()));
    // Allow some difference, since the two renderers sample pictures and clip edges differently.
    Diff::new(&ours, &theirs, Tolerance::new(48, 2))
}

#[test]
fn every_svg_in_the_tests_and_docs_is_painted_as_resvg_paints_it() {
    let mut options = OpenOptions::default();
    options.picture = Some(gradient(60, 40).to_png().unwrap().into());
    let folders =
        ["docs", "tests/diffing", "tests/drawing", "tests/selecting", "tests/fuzz/inputs"];
    for folder in folders.into_iter().chain(["tests/masks", "tests/released", "tests/samples"]) {
        for file in files_in(&root().join(folder), ".svg") {
            let name = file.file_name().unwrap().to_str().unwrap();
            if !name.starts_with("bad-") {
                let diff = difference(&file, &options);
                assert_eq!(diff.matches, !BETTER_THAN_RESVG.contains(&name), "{file:?}: {diff}");
            }
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs JIGSVG_CORPUS")]
fn every_svg_in_the_corpus_is_painted_as_resvg_paints_it() {
    for file in files_in(&corpus(""), ".svg") {
        let diff = difference(&file, &OpenOptions::default());
        assert!(diff.matches, "{file:?}: {diff}");
    }
}
