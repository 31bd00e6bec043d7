//! Tests alpha coverage measurements against values calculated by hand.

use std::f64::consts::PI;

use jigsvg_tests::{Scratch, svg};
use serde_json::json;

#[track_caller]
fn assert_covers(here: &Scratch, flags: &str, expected: f64) {
    let found = here.json(&format!("jigsvg coverage {flags}"), 0)["coverage"].as_f64().unwrap();
    assert!((found - expected).abs() <= 0.005 * expected, "{flags}: {found} is not {expected}");
}

#[test]
fn shapes_cover_what_geometry_says() {
    let here = Scratch::default();
    here.write(
        "shapes.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400" viewBox="-50 -50 200 200">
          <circle id="circle" r="40"/><rect id="square" x="100" y="-50" width="50" height="50" opacity=".5"/>
          <clipPath id="half"><rect x="-99" y="-99" width="99" height="198"/></clipPath>
          <g transform="translate(80 90)"><g transform="rotate(45)" clip-path="url(#half)">
            <g id="nested" transform="scale(2)"><rect x="-15" y="-15" width="30" height="30"/></g>
          </g></g>
          <path id="line" d="M-40 120h40" stroke="red" stroke-width="4"/><rect id="gone" width="9" height="9" display="none"/>
        </svg>"#,
    );
    assert_covers(&here, "shapes.svg --id circle", PI / 4.0);
    assert_covers(&here, "shapes.svg --id square", 0.5);
    assert_covers(&here, "shapes.svg --id nested", 0.25);
    assert_covers(&here, "shapes.svg --id nested --rect 0,0,400,400", 1800.0 / 40_000.0);
    assert_covers(&here, "shapes.svg --id line", 1.0);
    assert_covers(&here, "shapes.svg --id gone", 0.0);
    assert_covers(&here, "shapes.svg", (PI * 1600.0 + 1250.0 + 1800.0 + 160.0) / 40_000.0);
    let square = here.json("jigsvg coverage shapes.svg --rect 280,-10,60,30", 0);
    assert_eq!(
        (&square["opaque"], &square["partial"], &square["empty"]),
        (&json!(0), &json!(800), &json!(1000))
    );
    assert_eq!(square["painted"], json!({ "x": 300, "y": 0, "width": 40, "height": 20 }));
    here.json("jigsvg coverage shapes.svg --id square --min 0.6", 1);
    here.json("jigsvg coverage shapes.svg --id square --max 0.4", 1);
    here.refused("jigsvg coverage shapes.svg --id triangle", "triangle");
    here.ok("jigsvg render shapes.svg --id square -o square.png");
    assert_eq!(here.picture("square.png").width(), 100);
}

#[test]
fn a_chart_is_measured_by_class_by_what_shows_and_against_its_background() {
    let here = Scratch::default();
    let bars = r#"<rect width="100" height="100" fill="white"/><g><rect class="bar a" width="20" height="100"/><rect class="bar" x="80" width="20" height="100"/></g>
        <g opacity=".5"><path d="M0 0h100v50H0z" fill="red"/></g>"#;
    here.write("chart.svg", svg(100, 100, bars));
    assert_covers(&here, "chart.svg --select bar", 0.4);
    assert_covers(&here, "chart.svg --select 'g > .a'", 1.0);
    assert_covers(&here, "chart.svg --select path", 0.5);
    assert_covers(&here, "chart.svg --select .bar --visible", 0.3);
    assert_covers(&here, "chart.svg --background white", 0.7);
    here.ok("jigsvg render chart.svg -o chart.png");
    assert_covers(&here, "chart.png --background '#fff' --rect 0,50,100,50", 0.4);
}
