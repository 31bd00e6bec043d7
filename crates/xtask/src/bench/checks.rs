//! How fast labels are checked against each other.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::Bench;
use super::processes::row;
use super::table::Target;

impl Bench {
    pub fn checking(&self) -> Result<()> {
        for count in [1000, 10_000] {
            self.shell.write_file(format!("labels-{count}.svg"), labels(count))?;
            let verdict: Value = serde_json::from_str(
                &self.read(&format!("jigsvg check labels-{count}.svg --clear --json || true"))?,
            )?;
            let found = verdict["findings"].as_array().map(Vec::len);
            ensure!(
                verdict["checked"] == count && found == Some(count / 50),
                "other overlaps were found than were made"
            );
        }
        let lines = [1000, 10_000]
            .map(|count| format!("jigsvg check labels-{count}.svg --clear || [ $? = 1 ]"));
        let [few, many] = self.take_turns([&lines[0], &lines[1]])?;
        row(
            "Check 1,000 labels against each other",
            &few,
            "10,000 labels",
            &many,
            Target::Within(1.0),
        )?;
        row("The same", &few, "10,000 labels", &many, Target::AtMost(15.0))
    }
}

/// Slanted labels in rows, so near that each one's box meets its neighbours' and must be drawn.
/// One in fifty lies on the one before it.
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
