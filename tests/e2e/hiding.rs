//! Tests that `verify` detects anything that hides, covers or recolours a piece, and accepts
//! harmless decoration.

use jigsvg::{Check, Count, Finding, OpenOptions, Options, Puzzle, Rotation, verify};
use jigsvg_tests::gradient;

/// Returns a 4×3 puzzle of 100 px pieces, whose element ids start with `p`.
fn puzzle(rotation: Rotation) -> Puzzle {
    let mut options = Options::default();
    (options.count, options.player) = (Count::Grid { columns: 4, rows: 3 }, false);
    (options.id_prefix, options.rotation) = (Some("p".to_owned()), rotation);
    Puzzle::cut(gradient(400, 300), &options).unwrap()
}

fn transform_of(puzzle: &Puzzle, piece: u32) -> String {
    puzzle
        .regions()
        .iter()
        .find(|region| region.pieces.contains(&piece))
        .unwrap()
        .matrix
        .to_string()
}

fn appended(text: &str, markup: &str) -> String {
    text.replace("</svg>", &format!("{markup}</svg>"))
}

fn findings(text: &str) -> Vec<Finding> {
    verify(text, &OpenOptions::default()).unwrap().findings
}

#[track_caller]
fn assert_names_only(piece: u32, text: &str, way: &str) {
    let findings = findings(text);
    let is_named = |finding: &Finding| finding.pieces == [piece] && finding.place.is_some();
    assert!(!findings.is_empty() && findings.iter().all(is_named), "{way}\n{findings:?}");
}

const FLOOD: &str =
    "<filter id='f' x='0' y='0' width='1' height='1'><feFlood flood-color='red'/></filter>";

/// Returns SVG fragments that each hide, cover or recolour only piece 5. That piece's centre is at
/// (150, 150) before `transform` is applied.
fn ways_to_harm(transform: &str) -> Vec<String> {
    let on_the_piece = [
        "<path d='M-.001 0h.002' fill='none' stroke='red' stroke-width='.002' transform='translate(150 150) scale(9000)'/>".to_owned(),
        format!("{FLOOD}<rect x='140' y='140' width='20' height='20' fill='none' filter='url(#f)'/>"),
        "<marker id='m' overflow='visible'><circle r='9'/></marker><path d='M150 150h1' marker-end='url(#m)'/>".to_owned(),
        "<text x='140' y='155'>hi</text>".to_owned(),
        "<path d='M140 150h20' stroke='#000' stroke-width='.2'/>".to_owned(),
        "<circle cx='150' cy='150' r='9' fill='#fff' opacity='.02'/>".to_owned(),
        "<circle cx='150' cy='150' r='9' fill='#f88' style='mix-blend-mode: multiply'/>".to_owned(),
    ];
    let styled = [
        "<filter id='f'><feColorMatrix type='hueRotate' values='9'/></filter><style>#p-r5 { filter: url(#f) }</style>",
        "<mask id='m'><rect width='999' height='999' fill='#fff'/><circle cx='150' cy='150' r='3'/></mask><style>#p-r5 { mask: url(#m) }</style>",
        "<style>#p-r5 { opacity: .99 }</style>",
        "<style>image[data-piece='5'] { visibility: hidden }</style>",
        "<style>#p-r5 use { stroke-width: 20px }</style>",
        "<style>#p-r5 use { stroke: lime }</style>",
        "<style>#p-o5 { display: none }</style>",
    ];
    let placed = on_the_piece.map(|markup| format!("<g transform='{transform}'>{markup}</g>"));
    placed.into_iter().chain(styled.map(str::to_owned)).collect()
}

#[test]
fn each_way_of_harming_a_piece_names_it() {
    for rotation in [Rotation::NONE, Rotation::degrees(15).unwrap()] {
        let puzzle = puzzle(rotation);
        for way in ways_to_harm(&transform_of(&puzzle, 5)) {
            assert_names_only(5, &appended(&puzzle.to_svg(), &way), &way);
        }
    }
}

#[test]
fn a_piece_is_named_inside_a_finished_puzzle() {
    let mut puzzle = puzzle(Rotation::NONE);
    puzzle.solve().unwrap();
    for way in [
        "<circle cx='150' cy='150' r='2'/>",
        "<style>image[data-piece='5'] { display: none }</style>",
    ] {
        assert_names_only(5, &appended(&puzzle.to_svg(), way), way);
    }
}

#[test]
fn a_piece_that_lies_under_another_is_judged_too() {
    let puzzle = puzzle(Rotation::NONE);
    let (under, over) = (puzzle.regions()[0].pieces[0], puzzle.regions()[11].pieces[0]);
    let centred = |piece: u32| {
        format!("translate({} {})", 150 - piece as i32 % 4 * 100, 100 - piece as i32 / 4 * 100)
    };
    let text = [under, over].into_iter().fold(puzzle.to_svg(), |text, piece| {
        text.replace(&transform_of(&puzzle, piece), &centred(piece))
    });
    assert_eq!(findings(&text), []);
    let (x, y) = (under % 4 * 100 + 50, under / 4 * 100 + 50);
    let hole = format!(
        "<mask id='m'><rect width='999' height='999' fill='#fff'/><circle cx='{x}' cy='{y}' r='3'/></mask><style>#p-r{under} {{ mask: url(#m) }}</style>"
    );
    assert_names_only(under, &appended(&text, &hole), &hole);
}

#[test]
fn a_cover_over_everything_names_every_piece() {
    let text = puzzle(Rotation::NONE).to_svg();
    for cover in [
        r#"<path d="M-9 0h99" fill="none" stroke="red" transform="scale(9000)"/>"#.to_owned(),
        format!(
            "{FLOOD}<rect x='-999' y='-999' width='3000' height='3000' fill='none' filter='url(#f)'/>"
        ),
    ] {
        let findings = findings(&appended(&text, &cover));
        assert!(findings.len() == 12 && findings.iter().all(|one| one.check == Check::Reach));
    }
}

#[test]
fn a_view_box_that_cuts_off_pieces_fails() {
    let mut puzzle = puzzle(Rotation::NONE);
    puzzle.solve().unwrap();
    let cropped = puzzle.to_svg().replace(r#"viewBox="0 0 400 300""#, r#"viewBox="0 0 390 300""#);
    assert_eq!(findings(&cropped)[0].check, Check::Reach);
}

#[test]
fn what_cannot_be_drawn_is_not_verified() {
    let text = puzzle(Rotation::NONE).to_svg();
    for undrawn in [
        "<foreignObject width='999' height='999'><video/></foreignObject>",
        "<set href='#p-r5' attributeName='opacity' to='0' begin='9s'/>",
        "<style>@keyframes go { to { opacity: 0 } } #p-r5 { animation: go 1s infinite }</style>",
        "<style>@import 'other.css';</style>",
        "<style>@media (hover) { #p-r5 { display: none } }</style>",
        "<style>@media (max-width: 9px) { #p-r5 { display: none } }</style>",
        "<style>#p-r5 { offset-path: circle(999px) }</style>",
        "<use href='other.svg#cover'/>",
    ] {
        let findings = findings(&appended(&text, undrawn));
        assert!(findings.iter().any(|one| one.check == Check::Drawable), "{undrawn}\n{findings:?}");
    }
}

#[test]
fn what_todays_css_hides_is_found_in_the_pixels() {
    let text = puzzle(Rotation::NONE).to_svg();
    for hiding in [
        "<foreignObject width='999' height='999'><div xmlns='http://www.w3.org/1999/xhtml' style='height: 999px; background: red'/></foreignObject>",
        "<set href='#p-r5' attributeName='opacity' to='0'/>",
        "<style>svg, image { width: 1px }</style>",
        "<style>g:nth-child(9) { display: none }</style>",
        "<style>#p-r5 { scale: 0 }</style>",
        "<style>#p-r5 { opacity: calc(1 - 1) }</style>",
        "<style>#p-r5 { display: NONE }</style>",
        "<style>#p-r5 { clip-path: inset(50%) }</style>",
        "<rect width='999' height='999' filter='url(#nothing)'/>",
        "<rect style='width: 999px; height: 999px'/>",
    ] {
        let findings = findings(&appended(&text, hiding));
        assert!(findings.iter().any(|one| !one.pieces.is_empty()), "{hiding}\n{findings:?}");
    }
}

#[test]
fn decorating_the_table_or_sizing_the_file_passes() {
    for rotation in [Rotation::NONE, Rotation::degrees(15).unwrap()] {
        let text = puzzle(rotation).to_svg();
        let first_region = text.find(r#"<g class="jigsvg-region""#).unwrap();
        let (table, regions) = text.split_at(first_region);
        let caption = "<style>/* mine */ .caption { font: bold 20px serif; fill: rgb(9, 9, 9) } g:hover { cursor: grab }</style><text class='caption' x='99' y='150'>A gradient</text>";
        let rule = "<linearGradient id='fade' gradientUnits='userSpaceOnUse'><stop/><stop offset='1' stop-color='red'/></linearGradient><path d='M99 170h200' stroke='url(#fade)'/>";
        let edits = [
            ("recoloured", text.replace("#44545a", "#fed")),
            ("sized", text.replacen("<svg ", "<svg width='333' height='777' ", 1)),
            ("fluid", appended(&text, "<style>svg { width: 100%; transition: fill 1s }</style>")),
            ("captioned", appended(&text, caption)),
            ("ruled", appended(&text, rule)),
            ("underlaid", format!("{table}<circle r='999' fill='teal'/>{regions}")),
            ("grouped", appended(&format!("{table}<g id='all'>{regions}"), "</g>")),
            (
                "isolated",
                appended(&format!("{table}<g style='isolation: isolate'>{regions}"), "</g>"),
            ),
        ];
        for (edit, text) in edits {
            assert_eq!(findings(&text), [], "{edit}");
        }
    }
}
