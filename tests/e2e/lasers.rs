//! Tests the exports for laser cutters: DXF files, the width of the narrowest part of any piece
//! (its "neck"), each piece's outline, the spread, and the order of the lines.

use jigsvg_tests::{Scratch, root};
use kurbo::{Affine, BezPath, ParamCurve, ParamCurveNearest, Point, Rect, Shape};
use serde_json::{Value, json};

use crate::exports::paths;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Parses the DXF file `name` with Python's ezdxf, and returns a JSON summary of its contents.
fn read_dxf(here: &Scratch, name: &str) -> Value {
    let script = root().join("tests/e2e/read_dxf.py");
    let line = format!("'{}' '{}' {name}", env!("EZDXF_PYTHON"), script.display());
    serde_json::from_str(&here.ok(&line)).unwrap()
}

/// Returns whether the DXF summary `dxf` has the same lines as `svg`, in the same order and with
/// the same positions and lengths. `unit` is the number of DXF units per SVG unit.
fn has_same_lines(dxf: &Value, svg: &str, unit: f64) -> bool {
    let document = roxmltree::Document::parse(svg).unwrap();
    let view = document.root_element().attribute("viewBox").unwrap();
    let height: f64 = view.split(' ').next_back().unwrap().parse().unwrap();
    let upwards = Affine::new([unit, 0.0, 0.0, -unit, 0.0, height * unit]);
    let (lines, paths) = (dxf["lines"].as_array().unwrap(), paths(svg));
    let (mut ours, mut theirs) = (0.0, 0.0);
    let mut is_same = lines.len() == paths.len();
    for (line, (colour, path)) in lines.iter().zip(paths) {
        let path = upwards * path;
        let (place, length) = (path.bounding_box(), path.perimeter(1e-6));
        let sides = [place.x0, place.y0, place.x1, place.y1];
        is_same &= (0..4).all(|side| (number(&line["box"][side]) - sides[side]).abs() < 0.01);
        is_same &= (number(&line["length"]) / length - 1.0).abs() < 1e-3;
        is_same &= match &*colour {
            "#ff0000" => line["layer"] == "border" && line["colour"] == 1 && line["closed"] == true,
            "#00ff00" => line["layer"] == "marks" && line["colour"] == 3,
            _ => line["layer"] == "edges" && line["colour"] == 5,
        };
        (ours, theirs) = (ours + length, theirs + number(&line["length"]));
    }
    println!("the SVG has {ours:.2} mm of line, and the DXF {theirs:.2} mm");
    is_same
}

#[test]
#[cfg_attr(without = "ezdxf", ignore = "needs ezdxf")]
fn ezdxf_finds_the_lines_of_the_svg_in_the_dxf() {
    let here = Scratch::default();
    let ring = root().join("tests/masks/ring.svg").display().to_string();
    here.ok(&format!("jigsvg cut photo.png --pieces 24 --cells voronoi --mask {ring}"));
    for (flags, unit) in [
        ("--size 680x480mm --pieces 1000", 1.0),
        ("--size 12x8in --pieces 96 --cells hex --tabs classic --marks", 25.4),
        ("puzzle.svg --size 30cm --marks", 10.0),
    ] {
        here.ok(&format!(
            "for name in a.svg a.dxf; do jigsvg export {flags} --cut-lines $name; done"
        ));
        let dxf = read_dxf(&here, "a.dxf");
        assert_eq!((&dxf["units"], &dxf["faults"]), (&json!(4), &json!(0)), "{flags}");
        assert!(has_same_lines(&dxf, &here.text("a.svg"), unit), "{flags}");
    }
    here.ok("jigsvg export puzzle.svg --size 30.01cm --marks --cut-lines larger.svg");
    assert!(!has_same_lines(&read_dxf(&here, "a.dxf"), &here.text("larger.svg"), 10.0));
}

/// Checks the reported neck width independently with the outline offsetting library: shrinking a
/// piece first splits it in two at its narrowest point.
#[test]
fn the_narrowest_neck_is_where_shrinking_first_parts_a_piece() {
    let here = Scratch::default();
    for cut in ["--tabs classic", "--cells voronoi", "--cells hex --seed 3"] {
        here.ok(&format!("jigsvg cut photo.png --pieces 96 {cut}"));
        let export = "jigsvg export puzzle.svg --outlines out";
        let neck = number(&here.json(export, 0)["neck"]["width"]);
        here.ok(&format!("{export} --kerf -{}", neck - 0.03));
        here.refused(&format!("{export} --kerf -{}", neck + 0.03), "in one part");
    }
}

#[test]
fn a_thin_neck_gives_a_warning() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --pieces 24 --size 300mm");
    let export = "jigsvg export puzzle.svg --cut-lines laser.svg";
    let [large, small] =
        ["300mm", "30mm"].map(|size| here.json(&format!("{export} --size {size}"), 0));
    let width = number(&large["neck"]["width"]);
    assert!((width / 10.0 - number(&small["neck"]["width"])).abs() < 0.01);
    let is_thin = |warning: &Value| warning["kind"] == "thin-neck";
    assert!(
        large["warnings"] == json!([]) && small["warnings"].as_array().unwrap().iter().any(is_thin)
    );

    let said = here.run(&format!("{export} --least-neck 1in"));
    assert!(said.stdout.is_empty() && said.stderr.contains(&format!("neck is {width:.2} mm")));
    assert!(said.stderr.contains("warning: laser.svg: ") && said.stderr.contains("under 25.4 mm"));
    here.refused(&format!("rm laser.svg; {export} --least-neck 1in --strict"), "may break");
    assert!(!here.path("laser.svg").exists());

    let squares = "jigsvg export --cut-lines laser.svg --size 30x20mm --grid 3x2 --tabs none";
    assert_eq!(here.json(squares, 0)["neck"], Value::Null);
}

/// Returns each piece outline exported to `folder`, translated to the position in the puzzle that
/// `outlines.json` lists for it.
fn outlines(here: &Scratch, folder: &str) -> Vec<BezPath> {
    let list: Value = serde_json::from_str(&here.text(&format!("{folder}/outlines.json"))).unwrap();
    assert_eq!(list["version"], 1);
    let placed = |entry: &Value| {
        let text = here.text(&format!("{folder}/{}", entry["file"].as_str().unwrap()));
        assert!(text.contains(&format!(r#"width="{}mm""#, number(&entry["width"]))));
        Affine::translate((number(&entry["x"]), number(&entry["y"]))) * &paths(&text)[0].1
    };
    list["pieces"].as_array().unwrap().iter().map(placed).collect()
}

/// Returns the signed distance from `point` to `outline`: positive outside, and negative inside.
fn distance(outline: &BezPath, point: Point) -> f64 {
    let squares = outline.segments().map(|segment| segment.nearest(point, 1e-6).distance_sq);
    squares.fold(f64::INFINITY, f64::min).sqrt() * if outline.contains(point) { -1.0 } else { 1.0 }
}

#[test]
fn outlines_add_up_to_the_puzzle() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --pieces 24 --cells hex; jigsvg export puzzle.svg --outlines out --size 12x8in");
    let area: f64 = outlines(&here, "out").iter().map(Shape::area).sum();
    assert!((area - 304.8 * 203.2).abs() < 0.1, "{area}");
}

#[test]
fn a_kerf_moves_outlines_and_holes_by_half_its_width() {
    let here = Scratch::default();
    let ring = root().join("tests/masks/ring.svg").display().to_string();
    for (cut, loops) in [("--pieces 6".to_owned(), 1), (format!("--grid 1x1 --mask {ring}"), 2)] {
        here.ok(&format!("jigsvg cut photo.png {cut}; jigsvg export puzzle.svg --outlines exact"));
        for (kerf, half) in [("0.2", 0.1), ("-0.04cm", -0.2)] {
            here.ok(&format!("jigsvg export puzzle.svg --outlines moved --kerf {kerf}"));
            for (exact, moved) in outlines(&here, "exact").iter().zip(outlines(&here, "moved")) {
                assert_eq!(moved.to_svg().matches('Z').count(), loops);
                for point in moved.segments().map(|segment| segment.eval(0.5)) {
                    let found = distance(exact, point);
                    assert!((found - half).abs() < 0.005, "{cut} {kerf}: {found} at {point}");
                }
            }
        }
    }
}

#[test]
#[cfg_attr(without = "ezdxf", ignore = "needs ezdxf")]
fn a_spread_has_each_offset_outline_apart_from_the_others() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --pieces 40 --figures 2 --size 240mm --kerf 0.3");
    here.ok("jigsvg export puzzle.svg --spread a.dxf");
    let spread = &here.json("jigsvg export puzzle.svg --spread a.svg --outlines out", 0)["spread"];
    let pieces: Vec<_> = paths(&here.text("a.svg")).into_iter().map(|(_, path)| path).collect();
    let outlines = outlines(&here, "out");
    assert_eq!(pieces.len(), outlines.len());
    let sheet =
        Rect::new(0.0, 0.0, number(&spread["size"]["width"]), number(&spread["size"]["height"]));
    for (index, (piece, outline)) in pieces.iter().zip(&outlines).enumerate() {
        assert!((piece.area() - outline.area()).abs() < 0.01);
        let room = piece.bounding_box().inflate(1.99, 1.99);
        assert!(sheet.contains_rect(room));
        assert!(pieces[..index].iter().all(|other| !room.overlaps(other.bounding_box())));
    }
    // The offset adds a strip of half the kerf along every outline.
    let (area, length) = (pieces.iter().map(Shape::area).sum::<f64>(), number(&spread["length"]));
    assert!(((area - 240.0 * 160.0) / length - 0.15).abs() < 0.005, "{area} {length}");

    let dxf = read_dxf(&here, "a.dxf");
    let lines = dxf["lines"].as_array().unwrap();
    assert!(dxf["faults"] == 0 && lines.iter().all(|line| line["closed"] == true));
    assert!((lines.iter().map(|line| number(&line["length"])).sum::<f64>() - length).abs() < 2.0);
}

#[test]
fn the_head_cuts_each_line_once_and_travels_little() {
    let here = Scratch::default();
    for cells in ["grid", "hex", "voronoi"] {
        let export = "jigsvg export --cut-lines a.svg --outlines out --size 300x200mm --pieces 96";
        let reported = number(&here.json(&format!("{export} --cells {cells}"), 0)["length"]);
        let (colours, strokes): (Vec<_>, Vec<_>) = paths(&here.text("a.svg")).into_iter().unzip();
        assert!(colours.is_sorted() && colours.last().unwrap() == "#ff0000");

        let length = |paths: &[BezPath]| paths.iter().map(|path| path.perimeter(1e-4)).sum::<f64>();
        // The outlines have each inner line twice, and the border of 1 m once.
        let once = length(&outlines(&here, "out")).midpoint(1000.0);
        assert!((length(&strokes) - once).abs() < 0.1 && (reported - once).abs() < 1.0);

        let jump = |pair: &[BezPath]| {
            let end = pair[0].segments().last().unwrap().end();
            end.distance(pair[1].segments().next().unwrap().start())
        };
        let travel: f64 = strokes.windows(2).map(jump).sum();
        assert!(travel < 0.3 * once, "{cells}: {travel} mm of travel for {once} mm of cut");
    }
}

#[test]
fn outlines_replace_only_an_earlier_export() {
    let here = Scratch::default();
    let export = "jigsvg export --outlines out --size 300x200mm --grid";
    here.write("out/notes.txt", "mine");
    here.ok(&format!("{export} 4x3; {export} 2x1"));
    assert_eq!(
        here.ok("LC_ALL=C ls -A out"),
        "notes.txt\noutlines.json\npiece-0.svg\npiece-1.svg\n"
    );
    here.write("out/piece-1.svg", jigsvg_tests::svg(9, 9, ""));
    here.refused(&format!("{export} 1x1"), "piece-1.svg: jigsvg did not write");
}
