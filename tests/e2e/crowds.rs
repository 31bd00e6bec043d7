//! Tests `inspect`, `check` and `diff` on pictures whose elements lie on top of each other.

use jigsvg_tests::{Scratch, svg};

use crate::selecting::inspect;

fn scatter(count: usize, shift: f64) -> String {
    let mark = |index: usize| {
        let [x, y] = [0.754_877, 0.569_840].map(|step| 10.0 + 60.0 * (index as f64 * step).fract());
        let fill = ["teal", "#c008", "gold"][index % 3];
        format!("<circle id='m{index}' cx='{:.2}' cy='{y:.2}' r='3' fill='{fill}'/>", x + shift)
    };
    svg(90, 80, &(0..count).map(mark).collect::<String>())
}

#[test]
fn a_mark_measures_the_same_in_a_crowd_as_alone() {
    let text = scatter(300, 0.0);
    for (index, together) in inspect(&text, "circle").iter().enumerate().step_by(13) {
        let alone = &inspect(&text, &format!("#m{index}"))[0];
        assert_eq!((together.bounds, together.colour), (alone.bounds, alone.colour));
        assert!((together.visible - alone.visible).abs() < 0.01, "{together}\n{alone}");
        assert!(
            (together.contrast.unwrap() - alone.contrast.unwrap()).abs() < 0.05,
            "{together}\n{alone}"
        );
    }
}

#[test]
fn a_flood_of_changes_is_counted_and_not_listed() {
    let here = Scratch::default();
    here.write("a.svg", scatter(1200, 0.0));
    here.write("b.svg", scatter(1200, 2.0));
    assert!(here.run("jigsvg diff a.svg b.svg").stdout.contains(" circles moved\n"));
    let elements = &here.json("jigsvg diff a.svg b.svg", 1)["elements"];
    assert_eq!((elements.as_array().unwrap().len(), &elements[0]["moved"]), (1, &true.into()));
    assert!(elements[0]["count"].as_u64() > Some(1100));
}

#[test]
fn a_pile_of_labels_gives_a_few_findings_for_each_label() {
    let here = Scratch::default();
    let labels: String = (0..200)
        .map(|index| format!("<text x='{}' y='30'>Label {index}</text>", index % 9))
        .collect();
    here.write("a.svg", svg(200, 60, &labels));
    let count = here.json("jigsvg check a.svg", 1)["findings"].as_array().unwrap().len();
    assert!((199..=600).contains(&count), "{count}");
}
