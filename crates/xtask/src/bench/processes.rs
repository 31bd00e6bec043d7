//! Benchmarks that time whole command-line processes, from start to exit.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::cmd;

use super::Bench;
use super::table::{Row, Samples, Target};
use crate::setup;

const ROUNDS: usize = 15;

/// A command whose median time is at least this many seconds runs only in every fifth round. Its
/// runs are then still spread among those of the fast commands, so changes in the machine's load
/// affect both alike.
const SLOW_SECONDS: f64 = 5.0;

impl Bench {
    pub fn cutting(&self) -> Result<()> {
        let cut = "rm -f puzzle.svg; jigsvg cut -q photo.jpg --pieces 1000";
        let export = format!("rm -rf pieces; {cut}; jigsvg export puzzle.svg --pieces pieces");
        let [cut, export, peer] = self.time_interleaved([
            cut,
            &export,
            "piecemaker --dir $(mktemp -d made.XXXXXX) -n 1000 --use-max-size photo.jpg",
        ])?;
        let count = |pattern: &str| {
            self.run_shell(&format!("ls {pattern} | wc -l"))?
                .trim()
                .parse::<u32>()
                .context("no count")
        };
        ensure!(count("pieces/*.png")? == 1000, "jigsvg did not make 1,000 pieces");
        ensure!(
            peer.is_none()
                || count("$(ls -d made.* | head -1)/size-100/raster/image-0/*.png")?.abs_diff(1000)
                    < 60,
            "piecemaker did not make about 1,000 pieces"
        );
        self.run_shell("rm -rf made.*")?;
        print_row("Cut 1,000 pieces", &cut, "piecemaker", &peer, Target::AtLeast(100.0))?;
        print_row("Cut 1,000 and export PNGs", &export, "piecemaker", &peer, Target::AtLeast(25.0))
    }

    /// Benchmarks cutting a phone's HEIC against converting it to JPEG with libheif first.
    pub fn cutting_heic(&self) -> Result<()> {
        let script = self.root.join("crates/xtask/src/bench/phone_photo.py");
        self.run_shell(&format!("heif/bin/python '{}'", script.display()))?;
        let [ours, peer] = self.time_interleaved([
            "jigsvg cut -q photo.heic -o ours.svg",
            "heif-convert photo.heic converted.jpg; jigsvg cut -q converted.jpg -o theirs.svg",
        ])?;
        ensure!(
            peer.is_none()
                || self.changed_pixels("photo.heic converted.jpg --tolerance 32")? < 10_000,
            "libheif decoded something else"
        );
        print_row(
            "Cut a 12-megapixel HEIC",
            &ours,
            "libheif, then cutting",
            &peer,
            Target::AtLeast(0.5),
        )
    }

    /// Benchmarks how `:has(~ …)` scales with the number of siblings.
    pub fn searching_siblings(&self) -> Result<()> {
        let root = r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">"#;
        let style = "<style>rect:has(~ .hot) { fill: red }</style>";
        for count in [20_000, 200_000] {
            let siblings = r#"<rect width="1" height="1"/>"#.repeat(count);
            let svg = format!(r#"{root}{style}{siblings}<g class="hot"/></svg>"#);
            self.shell.write_file(format!("{count}.svg"), svg)?;
        }
        let [few, many] = self.time_interleaved([
            "jigsvg render 20000.svg -o ours.png",
            "jigsvg render 200000.svg -o ours.png",
        ])?;
        print_row(
            "Render with `:has(~ …)`, 20,000 siblings",
            &few,
            "200,000 siblings",
            &many,
            Target::AtMost(15.0),
        )
    }

    /// Benchmarks cutting with figure pieces against cutting without them. The cut lines export
    /// times the geometry alone, with no picture.
    pub fn figures(&self) -> Result<()> {
        for (work, arguments) in [
            ("Cut, 1,000 pieces", "cut -q photo.jpg -o figures.svg"),
            ("Cut lines alone, 1,000 pieces", "export -q --cut-lines lines.svg --size 600x400mm"),
        ] {
            let plain = format!("jigsvg {arguments} --pieces 1000");
            let [plain, figures] =
                self.time_interleaved([&plain, &format!("{plain} --figures 20")])?;
            print_row(work, &plain, "with 20 figures", &figures, Target::AtMost(1.5))?;
        }
        Ok(())
    }

    /// Benchmarks each way to steer a cut against the same cut without it.
    pub fn steering(&self) -> Result<()> {
        self.shell.write_file("counties.svg", counties())?;
        for (picture, flags) in [
            ("photo.jpg", "--cells picture"),
            ("photo.jpg", "--word Alexandra"),
            ("photo.jpg", "--keep 40%,30%,10%,15%"),
            ("photo.jpg", "--figure cat@30%,30%"),
            ("photo.jpg", "--crop 1:1"),
            ("counties.svg", "--shapes path"),
        ] {
            let plain = format!("jigsvg cut -q {picture} --pieces 1000 -o steered.svg");
            let [plain, steered] = self.time_interleaved([&plain, &format!("{plain} {flags}")])?;
            let work = if picture == "photo.jpg" {
                "Cut, 1,000 pieces"
            } else {
                "Cut a map, 1,000 pieces"
            };
            print_row(work, &plain, &format!("with `{flags}`"), &steered, Target::AtMost(2.0))?;
        }
        Ok(())
    }

    /// Benchmarks cutting and proving for a real size, at which the pieces' sides are about 20 mm.
    pub fn wood(&self) -> Result<()> {
        for cells in ["grid", "hex", "voronoi"] {
            let cut = format!("jigsvg cut -q photo.jpg --verify --cells {cells} -o wood.svg");
            let [plain, few, many] = self.time_interleaved([
                &format!("{cut} --pieces 1000"),
                &format!("{cut} --pieces 1000 --size 780mm"),
                &format!("{cut} --pieces 10000 --size 2460mm"),
            ])?;
            let work = format!("Cut and verify 1,000 pieces, {cells}");
            print_row(&work, &plain, "with `--size`", &few, Target::AtMost(3.0))?;
            print_row(
                "The same with `--size`",
                &few,
                "10,000 pieces",
                &many,
                Target::AtMost(15.0),
            )?;
        }
        Ok(())
    }

    pub fn rendering(&self) -> Result<()> {
        self.run_shell("jigsvg cut -q photo.jpg --pieces 1000; jigsvg cut -q photo.jpg --pieces 1000 --link photo.jpg -o linked.svg")?;
        let cases = [
            (
                "Render 1,000 pieces, 2,000 px wide",
                "puzzle.svg",
                "rsvg-convert",
                "rsvg-convert -w 2000 puzzle.svg -o theirs.png",
                8.0,
            ),
            (
                "The same, linked",
                "linked.svg",
                "resvg",
                "resvg -w 2000 linked.svg theirs.png",
                20.0,
            ),
        ];
        for (work, file, name, line, target) in cases {
            let [ours, peer] = self.time_interleaved([
                &format!("jigsvg render {file} --width 2000 -o ours.png"),
                line,
            ])?;
            // The renderers use different resampling filters, and their heights may differ by one
            // row.
            ensure!(
                peer.is_none()
                    || self.changed_pixels("ours.png theirs.png --tolerance 64")? < 30_000,
                "{name} drew something else"
            );
            print_row(work, &ours, name, &peer, Target::AtLeast(target))?;
        }
        Ok(())
    }

    pub fn styling(&self) -> Result<()> {
        let (mut rules, mut cells) = (String::new(), String::new());
        for index in 0..30_000 {
            let (x, y) = (index % 200 * 4, index / 200 * 4);
            rules += &format!(".c{index} {{ fill: #{:06x} }}\n", index * 559);
            cells += &format!(r#"<rect class="c{index}" x="{x}" y="{y}" width="4" height="4"/>"#);
        }
        let root = r#"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="600">"#;
        self.shell
            .write_file("classes.svg", format!("{root}<style>{rules}</style>{cells}</svg>"))?;
        let [ours, peer] = self.time_interleaved([
            "jigsvg render classes.svg -o ours.png",
            "resvg classes.svg theirs.png",
        ])?;
        ensure!(
            peer.is_none() || self.changed_pixels("ours.png theirs.png")? == 0,
            "resvg drew something else"
        );
        print_row(
            "Render 30,000 elements with a class each",
            &ours,
            "resvg",
            &peer,
            Target::Within(2.0),
        )
    }

    pub fn diffing(&self) -> Result<()> {
        // Strip the metadata, or the two files would declare different colour spaces, which odiff
        // ignores and jigsvg applies.
        self.run_shell("convert photo.jpg -resize '3840x2160!' -strip a.png; convert a.png -strip -region 900x600+1000+700 -negate b.png")?;
        for (work, ours, theirs, target) in [
            ("Diff two 4K PNGs", "", "", 1.6),
            ("The same, with a picture", "-o ours.png", "theirs.png", 3.0),
        ] {
            let [ours, peer] = self.time_interleaved([
                &format!("jigsvg diff a.png b.png {ours} || [ $? = 1 ]"),
                &format!(
                    "odiff a.png b.png {theirs} -t 0 --parsable-stdout > count || [ $? = 22 ]"
                ),
            ])?;
            let counted = || {
                self.shell.read_file("count").ok()?.split(';').next()?.trim().parse::<u64>().ok()
            };
            ensure!(
                peer.is_none() || counted() == Some(self.changed_pixels("a.png b.png")?),
                "odiff counted other pixels"
            );
            print_row(work, &ours, "odiff", &peer, Target::AtLeast(target))?;
            print_row(
                work,
                &ours,
                "blazediff, in process",
                &self.blazediff(theirs)?,
                Target::AtLeast(target),
            )?;
        }
        Ok(())
    }

    fn blazediff(&self, picture: &str) -> Result<Option<Samples>> {
        let script = self.root.join("crates/xtask/src/bench/blazediff_times.py");
        let Ok(printed) =
            self.run_shell(&format!("python/bin/python '{}' {picture}", script.display()))
        else {
            return Ok(None);
        };
        let timed: Value = serde_json::from_str(&printed)?;
        ensure!(
            timed["pixels"] == self.changed_pixels("a.png b.png")?,
            "blazediff counted other pixels"
        );
        Ok(Some(serde_json::from_value::<Vec<f64>>(timed["seconds"].clone())?.into()))
    }

    /// Benchmarks how jigsvg's commands scale from 1,000 pieces to 10,000, and compares verifying
    /// with rendering.
    pub fn scaling(&self) -> Result<()> {
        let cases = [
            ("Cut", "cut -q photo.jpg --pieces N -o N.svg", 10.0),
            ("Cut Voronoi cells", "cut -q photo.jpg --pieces N --cells voronoi -o cells.svg", 15.0),
            ("Solve", "solve N.svg -o solved.svg", 15.0),
            ("Render", "render N.svg -o table.png", 10.0),
            ("Verify", "verify N.svg", 10.0),
        ];
        for (work, arguments, target) in cases {
            let [few, many] =
                ["1000", "10000"].map(|count| format!("jigsvg {}", arguments.replace('N', count)));
            let [few, many] = self.time_interleaved([&few, &many])?;
            print_row(
                &format!("{work}, 1,000 pieces"),
                &few,
                "10,000 pieces",
                &many,
                Target::AtMost(target),
            )?;
        }
        let [render, verify] = self
            .time_interleaved(["jigsvg render 1000.svg -o table.png", "jigsvg verify 1000.svg"])?;
        print_row("Render, 1,000 pieces", &render, "verifying them", &verify, Target::AtMost(3.0))
    }

    /// Times each shell command in `lines` over several interleaved rounds. Returns each command's
    /// timings, or `None` if its program is not installed.
    pub fn time_interleaved<const N: usize>(
        &self,
        lines: [&str; N],
    ) -> Result<[Option<Samples>; N]> {
        let mut all = lines.map(|line| {
            setup::has_program(&self.shell, line.split(' ').next().unwrap_or(line))
                .then(Samples::default)
        });
        for round in 0..ROUNDS {
            for (line, samples) in lines.iter().zip(&mut all) {
                let Some(samples) = samples
                    .as_mut()
                    .filter(|samples| round % 5 == 0 || samples.median() < SLOW_SECONDS)
                else {
                    continue;
                };
                let start = Instant::now();
                cmd!(self.shell, "time -f '%U %S %M' -o usage sh -ec {line}").quiet().output()?;
                samples.seconds.push(start.elapsed().as_secs_f64());
                let usage = self
                    .shell
                    .read_file("usage")?
                    .split_whitespace()
                    .map(str::parse)
                    .collect::<Result<Vec<f64>, _>>()?;
                samples.cpu.push(usage[0] + usage[1]);
                samples.megabytes = samples.megabytes.max(usage[2] * 1024e-6);
            }
        }
        Ok(all)
    }

    /// Runs `jigsvg diff` with `arguments`, and returns the number of changed pixels.
    pub fn changed_pixels(&self, arguments: &str) -> Result<u64> {
        let diff: Value = serde_json::from_str(
            &self.run_shell(&format!("jigsvg diff --json {arguments} || true"))?,
        )?;
        diff["pixels"].as_u64().context("no pixel count")
    }

    pub fn run_shell(&self, line: &str) -> Result<String> {
        Ok(cmd!(self.shell, "sh -ec {line}").quiet().read()?)
    }
}

pub(super) fn print_row(
    work: &str,
    ours: &Option<Samples>,
    peer: &str,
    theirs: &Option<Samples>,
    target: Target,
) -> Result<()> {
    Row {
        work,
        ours: ours.as_ref().context("jigsvg is not built")?,
        peer,
        theirs: theirs.as_ref(),
        target,
    }
    .print();
    Ok(())
}

/// Returns an SVG map of 40 × 25 shapes, which have winding borders.
fn counties() -> String {
    let corner = |x: f64, y: f64| {
        let wave = |along: f64, across: f64| {
            9.0 * libm::sin(5.0 * along + across) + 3.0 * libm::sin(17.0 * along)
        };
        format!("{:.1},{:.1} ", 36.0 + 75.0 * x + wave(y, x), 36.0 + 75.0 * y + wave(x, y))
    };
    let county = |index: u32| {
        let (x, y) = (f64::from(index % 40), f64::from(index / 40));
        let point = |step: u32| match (step / 20, f64::from(step % 20) / 20.0) {
            (0, along) => corner(x + along, y),
            (1, along) => corner(x + 1.0, y + along),
            (2, along) => corner(x + 1.0 - along, y + 1.0),
            (_, along) => corner(x, y + 1.0 - along),
        };
        format!(
            "<path fill='hsl({} 60% 65%)' d='M{}z'/>\n",
            index * 47 % 360,
            (0..80).map(point).collect::<String>()
        )
    };
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='3072' height='1947'>\n{}</svg>",
        (0..1000).map(county).collect::<String>()
    )
}
