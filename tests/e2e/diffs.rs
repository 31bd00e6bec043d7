//! Comparing pictures and folders.

use jigsvg::{Area, Diff, Tolerance};
use jigsvg_tests::{Scratch, gradient, paint, svg};
use serde_json::json;

#[test]
fn transparency_is_a_colour_of_its_own() {
    let differ = |a: [u8; 4], b: [u8; 4]| {
        !Diff::new(&paint(1, 1, |_, _| a), &paint(1, 1, |_, _| b), Tolerance::default()).matches
    };
    assert!(
        differ([0; 4], [0, 0, 0, 255])
            && differ([255, 255, 255, 0], [255; 4])
            && differ([9, 9, 9, 1], [9, 9, 10, 1])
    );
    assert!(!differ([1, 2, 3, 0], [200, 100, 0, 0]));
}

#[test]
fn one_level_and_a_grey_seam_are_found_and_boxed() {
    let halves = |seam: u8| {
        paint(100, 80, |x, _| {
            [[0, seam, 255][usize::from(x >= 50) + usize::from(x > 50)], 0, 0, 255]
        })
    };
    assert_eq!(
        Diff::new(&halves(0), &halves(128), Tolerance::default()).areas,
        [Area::new(50, 0, 1, 80)]
    );

    let (before, mut after) = (gradient(300, 200), gradient(300, 200));
    after.pixels_mut()[7][1] += 1;
    after.pixels_mut()[199 * 300][2] ^= 4;
    let diff = |levels, pixels| Diff::new(&before, &after, Tolerance::new(levels, pixels));
    assert_eq!(diff(0, 0).areas, [Area::new(7, 0, 1, 1), Area::new(0, 199, 1, 1)]);
    assert_eq!(
        [diff(1, 0), diff(4, 0), diff(1, 1), diff(0, 1)].map(|diff| diff.matches),
        [false, true, true, false]
    );
}

#[test]
fn different_sizes_are_a_finding_whatever_the_tolerance() {
    let here = Scratch::default();
    here.save(
        "wider.png",
        &here.picture("photo.png").fit(242, 160, jigsvg::Fit::None, &Default::default()).unwrap(),
    );
    let diff = here
        .json("jigsvg diff photo.png wider.png --tolerance 255 --max-pixels 999 -o marked.png", 1);
    assert_eq!((&diff["pixels"], &diff["sizes"]), (&json!(320), &json!([[240, 160], [242, 160]])));
    assert_eq!(here.picture("marked.png").pixel(241, 0), [255, 0, 64, 255]);
}

#[test]
fn folders_report_added_removed_and_changed_pictures() {
    let here = Scratch::default();
    let square = |side: u32| svg(9, 9, &format!(r#"<rect width="{side}" height="{side}"/>"#));
    for (name, side) in [
        ("a/same.svg", 1),
        ("b/same.svg", 1),
        ("a/in/grown.svg", 1),
        ("b/in/grown.svg", 2),
        ("a/old.svg", 1),
        ("b/new.SVG", 1),
    ] {
        here.write(name, square(side));
    }
    here.write("b/notes.txt", "no picture");
    let expected = json!({ "matches": false, "added": ["new.SVG"], "removed": ["old.svg"], "changed": ["in/grown.svg"], "same": 1, "pixels": 3 });
    assert_eq!(here.json("jigsvg diff a b", 1), expected);
    here.ok("jigsvg diff a a");
    here.write("b/same.svg", "<svg");
    here.refused("jigsvg diff a b", "same.svg");
}
