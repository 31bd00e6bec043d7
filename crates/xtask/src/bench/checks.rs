//! Benchmarks how `check`, `inspect` and `diff` scale with the number of labels and marks.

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
        print_row("The same", &few, "10,000 labels", &many, Target::AtMost(15.0))?;
        self.crowds()
    }

    /// Benchmarks the cases in which every element has more neighbours as the picture fills up.
    fn crowds(&self) -> Result<()> {
        for count in [300, 3000] {
            self.shell.write_file(format!("pile-{count}.svg"), pile(count))?;
        }
        for count in [500, 5000, 50_000] {
            self.shell.write_file(format!("dots-{count}.svg"), scatter(count, 0.0))?;
            self.shell.write_file(format!("moved-{count}.svg"), scatter(count, 2.0))?;
        }
        for (work, arguments, count, status) in [
            ("Check a pile of 300 labels", "check pile-N.svg", 300, 1),
            ("Check `--inside`, 5,000 marks", "check --inside dots-N.svg", 5000, 0),
            ("Inspect 500 marks", "inspect dots-N.svg", 500, 0),
            ("Inspect 5,000 marks", "inspect dots-N.svg", 5000, 0),
            ("Diff 5,000 marks that all move", "diff dots-N.svg moved-N.svg", 5000, 1),
        ] {
            let lines = [count, 10 * count].map(|count| {
                format!(
                    "jigsvg {} || [ $? = {status} ]",
                    arguments.replace('N', &count.to_string())
                )
            });
            let [few, many] = self.time_interleaved([&lines[0], &lines[1]])?;
            print_row(work, &few, "ten times as many", &many, Target::CpuAtMost(15.0))?;
        }
        Ok(())
    }
}

/// Returns `count` points that are spread evenly over the unit square, by the R2 sequence.
fn points(count: usize) -> impl Iterator<Item = (f64, f64)> {
    (0..count).map(|index| {
        ((index as f64 * 0.754_877_666).fract(), (index as f64 * 0.569_840_291).fract())
    })
}

/// Returns a scatter plot of `count` translucent marks that are dense in the middle, `shift` pixels
/// to the right.
fn scatter(count: usize, shift: f64) -> String {
    let mark = |(radius, turn): (f64, f64)| {
        let (down, across) = libm::sincos(turn * std::f64::consts::TAU);
        let (x, y) = (400.0 + shift + 380.0 * radius * across, 300.0 + 280.0 * radius * down);
        format!("<circle cx='{x:.2}' cy='{y:.2}' r='3' fill='steelblue' opacity='.5'/>\n")
    };
    drawing(points(count).map(mark).collect())
}

/// Returns `count` labels that all lie on top of each other.
fn pile(count: usize) -> String {
    let label = |(index, (x, y)): (usize, (f64, f64))| {
        format!(
            "<text x='{:.1}' y='{:.1}'>Label {index:04}</text>\n",
            300.0 + 20.0 * x,
            300.0 + 10.0 * y
        )
    };
    drawing(points(count).enumerate().map(label).collect())
}

fn drawing(content: String) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='800' height='600'>\n{content}</svg>")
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
