//! Tests that a small file that expands into a huge amount of work is rejected with the name of the
//! limit, and that a large but simple file is still rendered.

use jigsvg_tests::{Scratch, root, svg};

#[track_caller]
pub fn assert_refused(here: &Scratch, file: &str, limit: &str) {
    here.refused(
        &format!("env time -f %M -o peak jigsvg render {file} -o out.png"),
        &format!("--limit {limit}=N"),
    );
    assert_small_peak(here, file);
}

/// Checks the peak memory that GNU time has written to the file `peak`.
#[track_caller]
pub fn assert_small_peak(here: &Scratch, file: &str) {
    let kilobytes: u32 = here.text("peak").lines().last().unwrap().parse().unwrap();
    assert!(kilobytes < 200_000, "{file} took {kilobytes} KB");
}

fn numbered(numbers: std::ops::Range<u32>, element: impl Fn(u32) -> String) -> String {
    numbers.map(element).collect()
}

#[test]
#[cfg_attr(without = "time", ignore = "needs GNU time")]
fn dashes_markers_uses_and_nested_layers_are_counted() {
    let here = Scratch::default();
    let cases = [
        ("dash", "work"),
        ("markers", "elements"),
        ("masks", "output-pixels"),
        ("opacity", "output-pixels"),
        ("patnest", "output-pixels"),
        ("uses", "work"),
    ];
    for (name, limit) in cases {
        assert_refused(&here, &format!("{}/tests/heavy/{name}.svg", root().display()), limit);
    }
}

#[test]
#[cfg_attr(without = "time", ignore = "needs GNU time")]
fn so_is_what_multiplies_in_other_ways() {
    let here = Scratch::default();
    let zigzag = format!("<path d='M0 0{}'/>", "h1".repeat(30));
    let marker = |level| format!("<marker id='m{level}'>{zigzag}</marker>");
    let start = "<path marker-mid='url(#m6)' d='M0 0h1h1'/>";
    let styled_markers = numbered(1..7, |level| {
        format!("<style>#m{level} path {{ marker: url(#m{}) }}</style>", level - 1)
    }) + &numbered(0..7, marker);
    let inherited_markers = marker(0)
        + &numbered(1..7, |level| {
            format!("<g marker-mid='url(#m{})'>{}</g>", level - 1, marker(level))
        });
    let clips = numbered(1..11, |level| {
        let part = format!("<rect width='999' height='999' clip-path='url(#c{})'/>", level - 1);
        format!("<clipPath id='c{level}'>{}</clipPath>", part.repeat(3))
    });
    let offsets =
        numbered(0..200, |at| format!("<feOffset in='SourceGraphic' dx='{at}' result='r{at}'/>"));
    let merged = numbered(0..200, |at| format!("<feMergeNode in='r{at}'/>"));
    let uses = "<use href='#it'/>".repeat(5000);
    here.write("dots.svg", svg(9, 9, &"<rect width='1' height='1'/>".repeat(20_000)));
    let cases = [
        (styled_markers + start, "elements"),
        (inherited_markers + start, "elements"),
        (clips + "<rect width='999' height='999' clip-path='url(#c10)'/>", "work"),
        (
            format!(
                "<filter id='f'>{offsets}<feMerge>{merged}</feMerge></filter><rect width='1500' height='1500' filter='url(#f)'/>"
            ),
            "output-pixels",
        ),
        (format!("<path id='it' d='M0 0{}'/>{uses}", "h1v1".repeat(50_000)), "work"),
        (format!("<text id='it'>{}</text>{uses}", "word".repeat(100)), "elements"),
        (format!("<image id='it' href='dots.svg'/>{uses}"), "elements"),
        (
            format!("<text text-rendering='geometricPrecision'>{}</text>", "word ".repeat(50_000)),
            "work",
        ),
        ("<path d='M0 0h1e8' stroke='red' stroke-dasharray='2'/>".to_owned(), "dashes"),
    ];
    for (content, limit) in cases {
        here.write("heavy.svg", svg(1500, 1500, &content));
        assert_refused(&here, "heavy.svg", limit);
    }
}

#[test]
fn large_charts_use_under_a_quarter_of_the_work() {
    let here = Scratch::default();
    let ribbons = numbered(0..2000, |at| {
        format!(
            "<path fill-opacity='.3' d='M0 {}C500 0 500 999 999 {}v2C500 999 500 0 0 {}z'/>",
            at % 997,
            at % 991,
            at % 997 + 2
        )
    });
    let points = numbered(0..50_000, |at| format!("{},{} ", at % 991, at % 997));
    let scatter = format!(
        "<marker id='dot' overflow='visible'><circle r='2'/></marker><polyline marker-mid='url(#dot)' fill='none' points='{points}'/>"
    );
    let grid = numbered(0..200, |at| {
        format!("<path d='M0 {}h999' stroke='red' stroke-dasharray='1'/>", at * 5)
    });
    here.write("icon.svg", svg(9, 9, "<circle r='9'/>"));
    let icons = numbered(0..50, |at| format!("<image href='icon.svg' x='{}'/>", at * 20));
    for content in [ribbons, scatter, grid, icons] {
        here.write("chart.svg", svg(1000, 1000, &content));
        let drawn = here.json("jigsvg coverage chart.svg --limit work=2000000000", 0);
        assert!(drawn["painted"]["width"].as_u64().unwrap() > 980);
    }
    here.refused("jigsvg coverage chart.svg --limit work=1000", "--limit work=N");
}
