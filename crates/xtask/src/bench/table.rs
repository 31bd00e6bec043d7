//! Benchmark timings, and their formatting as rows of a Markdown table.

use std::fmt;

/// The measurements from repeated runs of one benchmark.
#[derive(Clone, Debug, Default)]
pub(super) struct Samples {
    pub seconds: Vec<f64>,
    /// The CPU time of each run, in seconds. Empty unless a whole process was timed.
    pub cpu: Vec<f64>,
    /// The peak memory use over all runs, in MB. Zero unless a whole process was timed.
    pub megabytes: f64,
}

impl Samples {
    pub fn median(&self) -> f64 {
        median(&self.seconds)
    }
}

impl From<Vec<f64>> for Samples {
    fn from(seconds: Vec<f64>) -> Self {
        Self { seconds, ..Self::default() }
    }
}

impl fmt::Display for Samples {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (least, most) = self
            .seconds
            .iter()
            .fold((f64::MAX, 0.0f64), |(least, most), &one| (least.min(one), most.max(one)));
        write!(out, "{} ±{:.0}%", time(self.median()), 50.0 * (most - least) / self.median())?;
        if self.cpu.is_empty() {
            Ok(())
        } else {
            write!(out, ", {} CPU, {:.0} MB", time(median(&self.cpu)), self.megabytes)
        }
    }
}

/// A benchmark's goal, usually a bound on the other program's time divided by jigsvg's time.
#[derive(Clone, Copy)]
pub(super) enum Target {
    AtLeast(f64),
    AtMost(f64),
    /// A bound on the ratio of CPU times, which the row then shows in place of the ratio of times.
    CpuAtMost(f64),
    /// jigsvg's own time must be under this many seconds, whatever the other program's time.
    Within(f64),
}

pub(super) struct Row<'a> {
    pub work: &'a str,
    pub ours: &'a Samples,
    pub peer: &'a str,
    pub theirs: Option<&'a Samples>,
    pub target: Target,
}

impl Row<'_> {
    pub const HEADING: &'static str = "| Work | jigsvg | Beside | Its figures | Ratio | Target |\n| --- | --- | --- | --- | --- | --- |";

    pub fn print(&self) {
        let Self { work, ours, peer, .. } = self;
        let Some(theirs) = self.theirs else {
            return println!("| {work} | {ours} | {peer} | missing | | |");
        };
        let ratio = match self.target {
            Target::CpuAtMost(_) => median(&theirs.cpu) / median(&ours.cpu),
            _ => theirs.median() / ours.median(),
        };
        let verdict = |met: bool| if met { "met" } else { "**missed**" };
        let target = match self.target {
            Target::AtLeast(least) => format!("≥ {least}, {}", verdict(ratio >= least)),
            Target::AtMost(most) => format!("≤ {most}, {}", verdict(ratio <= most)),
            Target::CpuAtMost(most) => format!("≤ {most} in CPU, {}", verdict(ratio <= most)),
            Target::Within(most) => format!("< {most} s, {}", verdict(ours.median() < most)),
        };
        println!("| {work} | {ours} | {peer} | {theirs} | {ratio:.2} | {target} |");
    }
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

fn time(seconds: f64) -> String {
    let (unit, value) = [("s", seconds), ("ms", seconds * 1e3), ("µs", seconds * 1e6)]
        .into_iter()
        .find(|&(_, value)| value >= 1.0)
        .unwrap_or(("ns", seconds * 1e9));
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}
