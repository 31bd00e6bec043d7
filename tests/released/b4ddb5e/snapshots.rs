//! Snapshots as the release stored them, with its default fonts and with each kind of setting.

use jigsvg_snapshot::{Fonts, Scheme, Subject, assert_svg_snapshot};

use crate::stored;

fn svg(content: &str) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="150" height="50">
<rect class="paper" width="150" height="50" fill="#eef"/>
{content}
</svg>"##
    )
}

const LABELS: &str = r#"<text x="4" y="20" font-family="sans-serif">Apples, 12 kg</text>
<text x="4" y="42" font-family="Georgia">Quinces</text>"#;

#[test]
fn default_fonts() {
    assert_svg_snapshot!(svg(LABELS));
}

#[test]
fn web_fonts() {
    assert_svg_snapshot!(Subject::new(svg(LABELS)).fonts(Fonts::Web));
}

#[test]
fn style_scheme_scale_and_picture() {
    let text =
        svg(&format!(r#"<image x="110" width="40" height="40" href="poster.png"/>{LABELS}"#));
    let style = ".paper { fill: light-dark(white, #345) } text { fill: gold }";
    let subject = Subject::new(text).folder(stored("")).style(style).scheme(Scheme::Dark);
    assert_svg_snapshot!(subject.scale(2.0));
}

#[test]
fn hidden_text() {
    let text = svg(r#"<text y="20">Made <tspan class="date">today</tspan> here</text>"#);
    assert_svg_snapshot!(Subject::new(text).hide(".date"));
}

#[test]
fn animation_script_and_missing_glyph() {
    let text =
        svg(r#"<style>@keyframes grow { from { scale: 0 } } circle { animation: grow 1s }</style>
<circle cx="20" cy="25" r="15" fill="teal" onclick="pop()"/><script>function pop() {}</script>
<text x="50" y="30">春</text>"#);
    assert_svg_snapshot!(Subject::new(text).allow("glyph"));
}

#[test]
fn small_view_box() {
    let text = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><circle r="3"/></svg>"#;
    assert_svg_snapshot!(text);
}
