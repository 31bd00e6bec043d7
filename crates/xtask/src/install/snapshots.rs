//! Following `docs/testing.md` in a new crate, with the very test and commands that it shows.

use anyhow::{Result, ensure};
use xshell::cmd;

use super::Outside;
use crate::setup;

impl Outside {
    pub(super) fn snapshot_workflow(&self) -> Result<()> {
        let Self { shell, root, folder } = self;
        let cargo_insta = setup::cargo_tool(shell, "cargo-insta")?;
        let manual = shell.read_file(root.join("docs/testing.md"))?;
        let block = |fence: &str| {
            manual
                .split(fence)
                .nth(1)
                .and_then(|rest| rest.split("```").next())
                .unwrap_or_default()
                .to_owned()
        };
        let _inside = self.new_crate("charts", &block("```toml\n"))?;
        let write_test = |label: &str| {
            shell.write_file("tests/chart.rs", block("```rust,ignore\n").replace("Apples", label))
        };
        let passes = |ci: &str| {
            cmd!(shell, "cargo test --quiet --test chart")
                .env("CI", ci)
                .ignore_status()
                .output()
                .map(|output| output.status.success())
        };
        let review = || {
            cmd!(shell, "{folder}/cloned/bin/jigsvg review -o review.html").ignore_status().read()
        };
        let accept = || cmd!(shell, "{cargo_insta} insta accept").run();

        write_test("Apples")?;
        cmd!(shell, "cargo test --quiet --no-run").run()?;
        ensure!(
            !passes("true")? && shell.read_dir("tests/snapshots").unwrap_or_default().is_empty(),
            "CI wrote a snapshot, or passed without one"
        );
        ensure!(
            review()?.contains("no earlier picture"),
            "review does not show the missing snapshot"
        );
        ensure!(!passes("false")?, "a missing snapshot passed");
        accept()?;
        ensure!(passes("true")?, "an accepted snapshot failed");
        for words in [
            "init --quiet",
            "add tests",
            "-c user.name=test -c user.email=test@example.com commit --quiet --message first",
        ] {
            shell.cmd("git").args(words.split(' ')).run()?;
        }

        write_test("Applet")?;
        ensure!(!passes("false")?, "a changed label passed");
        ensure!(
            review()?.contains("pixels differ")
                && shell.read_file("review.html")?.contains("+Applet"),
            "review does not show the change"
        );
        let left = setup::target(shell).join("jigsvg/chart__fruit_chart");
        ensure!(
            ["expected", "actual", "difference"]
                .iter()
                .all(|name| left.join(name).with_extension("png").is_file()),
            "a picture is missing"
        );
        accept()?;
        ensure!(
            review()?.starts_with("0 ") && passes("true")?,
            "accepting did not settle the change"
        );

        let steps = block("```yaml\n");
        let script = steps
            .lines()
            .filter(|line| line.trim().starts_with("jigsvg "))
            .collect::<Vec<_>>()
            .join("\n");
        let script = format!("PATH={}/cloned/bin:$PATH\n{script}", folder.display());
        cmd!(shell, "git update-ref refs/remotes/origin/main HEAD").run()?;
        ensure!(
            cmd!(shell, "sh -ec {script}")
                .env("GITHUB_BASE_REF", "main")
                .read()?
                .contains("pixels differ")
                && shell.path_exists("failed.html")
                && shell.path_exists("changed.html"),
            "the steps for a pull request do not show what the branch changed"
        );
        Ok(())
    }
}
