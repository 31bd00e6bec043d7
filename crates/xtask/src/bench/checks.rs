//! Benchmarks how fast `jigsvg check` finds overlaps among many text labels.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::Bench;
use super::processes::print_row;
use super::table::Target;

impl Bench {
    pub fn checking(&self) -> Result<()> {
        for count in [1000, 10_000] {
            self.shell.write_file(format!("labels-{count}.svg"), labels(count))?;
            let verdict: Value =
                serde_json::from_str(&self.run_shell(&format!(
                    "jigsvg check labels-{count}.svg --clear --json || true"
                ))?)?;
            let found = verdict["findings"].as_array().map(Vec::len);
            ensure!(
                verdict["checked"] == count && found == Some(count / 50),
                "the overlaps found differ from the overlaps generated"
            );
        }
        let lines = [1000, 10_000]
            .map(|count| format!("jigsvg check labels-{count}.svg --clear || [ $? = 1 ]"));
        let [few, many] = self.time_interleaved([&lines[0], &lines[1]])?;
        print_row(
            "Check 1,000 labels against each other",
            &few,
            "10,000 labels",
            &many,
            Target::Within(1.0),
        )?;
        print_row("The same", &few, "10,000 labels", &many, Target::AtMost(15.0))
    }
}

/// Returns an SVG with `count` slanted text labels in rows. Neighbouring labels' bounding boxes
/// intersect, so the overlap check must render each label. One label in fifty really overlaps the
/// previous one.
fn labels(count: usize) -> String {
    let label = |index: usize| {
        let column = index % 100 - usize::from(index % 50 == 49);
        let (x, y) = (20 + column * 24, 70 + index / 100 * 56);
        format!("<text transform='translate({x} {y}) rotate(-45)'>Label {index}</text>\n")
    };
    let (labels, height): (String, _) = ((0..count).map(label).collect(), 30 + count / 100 * 56);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='2500' height='{height}' font-size='12'>\n{labels}</svg>"
    )
}
