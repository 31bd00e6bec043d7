//! Tests exporting cut lines, piece pictures and texture atlases.

use jigsvg::{Area, Options};
use jigsvg_geometry::{Cells, Edge};
use jigsvg_maker::Maker;
use jigsvg_tests::{Scratch, root};
use kurbo::{BezPath, ParamCurveArclen, Shape};
use serde_json::{Value, json};

#[test]
fn the_pieces_add_up_to_the_picture() {
    let here = Scratch::default();
    let photo = here.picture("photo.png");
    for flags in ["--grid 4x3", "--cells voronoi --link photo.png", "--cells hex --tabs classic"] {
        here.ok(&format!("jigsvg cut photo.png --tiles png {flags}; rm -rf out; jigsvg export puzzle.svg --pieces out"));
        let list: Value = serde_json::from_str(&here.text("out/pieces.json")).unwrap();
        let (mut sums, mut partial) = (vec![0u32; 240 * 160], 0);
        for piece in list["pieces"].as_array().unwrap() {
            let [x, y, width, height] =
                ["x", "y", "width", "height"].map(|name| piece[name].as_u64().unwrap() as usize);
            let picture = here.picture(&format!("out/{}", piece["file"].as_str().unwrap()));
            assert_eq!(picture.area(), Area::new(0, 0, width as u32, height as u32));
            for (index, pixel) in picture.pixels().iter().enumerate() {
                let at = (y + index / width) * 240 + x + index % width;
                assert_eq!(pixel[..3], photo.pixels()[at][..3]);
                sums[at] += u32::from(pixel[3]);
                partial += usize::from((1..255).contains(&pixel[3]));
            }
        }
        assert!(
            partial > 500 && sums.iter().all(|sum| sum.abs_diff(255) <= 2),
            "{flags}: {:?}",
            (sums.iter().min(), sums.iter().max())
        );
        assert!(flags != "--grid 4x3" || list["pieces"][5]["neighbours"] == json!([1, 4, 6, 9]));
    }
}

/// Returns each path in the SVG `text`, with the stroke colour of its parent element.
pub fn paths(text: &str) -> Vec<(String, BezPath)> {
    let document = roxmltree::Document::parse(text).unwrap();
    let paths = document.descendants().filter(|node| node.has_tag_name("path"));
    paths
        .map(|path| {
            (
                path.parent().unwrap().attribute("stroke").unwrap().to_owned(),
                BezPath::from_svg(path.attribute("d").unwrap()).unwrap(),
            )
        })
        .collect()
}

#[test]
fn cut_lines_hold_each_edge_once_at_the_size_asked() {
    let here = Scratch::default();
    for cells in [Cells::Grid, Cells::Hex, Cells::Voronoi] {
        here.ok(&format!("jigsvg cut photo.png --pieces 24 --cells {cells}; jigsvg export puzzle.svg --cut-lines laser.svg --size 300x200mm"));
        let maker = Maker::new(
            here.picture("photo.png"),
            None,
            &Options::default().pieces(24).cells(cells),
        );
        let document = maker.unwrap().cut(None, &mut Vec::new()).unwrap();
        let edges: f64 = document
            .game()
            .cut()
            .edges()
            .iter()
            .flat_map(Edge::segments)
            .map(|segment| segment.arclen(1e-6))
            .sum();
        let (text, lines) = (here.text("laser.svg"), paths(&here.text("laser.svg")));
        assert!(
            (lines.iter().map(|(_, path)| path.perimeter(1e-6)).sum::<f64>() - edges * 1.25).abs()
                < 0.01
        );
        let (border, inner) = lines.split_last().unwrap();
        assert!(inner.len() < 30 && inner.iter().all(|(colour, _)| *colour != border.0));
        assert_eq!(border.1.bounding_box(), kurbo::Rect::new(0.0, 0.0, 300.0, 200.0));
        assert!(
            [r#"width="300mm""#, r#"height="200mm""#, r#"viewBox="0 0 300 200""#, r#"fill="none""#]
                .iter()
                .all(|part| text.contains(part))
        );
    }
}

#[test]
fn a_smaller_export_leaves_no_old_pieces_and_nothing_else_is_removed() {
    let here = Scratch::default();
    here.write("out/notes.txt", "mine");
    here.ok("for grid in 4x3 2x1; do jigsvg cut photo.png --grid $grid; jigsvg export puzzle.svg --pieces out; done");
    assert_eq!(here.ok("LC_ALL=C ls -A out"), "notes.txt\npiece-0.png\npiece-1.png\npieces.json\n");
}

#[test]
fn cut_lines_need_no_picture() {
    let here = Scratch::default();
    here.ok("jigsvg export --cut-lines laser.svg --size 12x8in --pieces 96");
    assert!(here.text("laser.svg").contains(r#"width="12in""#));
    assert_eq!(paths(&here.text("laser.svg")).len(), 11 + 7 + 1);
    here.refused("jigsvg export --cut-lines laser.svg --size 12x8", "300x200mm");
}

#[test]
fn a_shaped_puzzle_exports_its_shape_and_an_atlas_keeps_to_its_size() {
    let here = Scratch::default();
    let heart = root().join("docs/examples/heart.svg").display().to_string();
    here.ok(&format!(
        "jigsvg cut photo.png --pieces 20 --mask {heart}; jigsvg solve puzzle.svg -o solved.svg"
    ));
    let coverage =
        |file: &str| here.json(&format!("jigsvg coverage {file}"), 0)["coverage"].as_f64().unwrap();
    assert!((coverage("solved.svg") - coverage(&heart)).abs() < 0.003);
    here.ok("jigsvg export puzzle.svg --atlas atlas.png --sheet-size 128");
    assert!(
        ["atlas.png", "atlas-1.png"].iter().all(|name| here
            .picture(name)
            .width()
            .max(here.picture(name).height())
            <= 128)
    );
    here.refused("jigsvg export puzzle.svg --atlas atlas.png --sheet-size 16", "--sheet-size");
}
