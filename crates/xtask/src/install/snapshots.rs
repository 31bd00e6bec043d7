//! Checks the snapshot tutorial in `docs/testing.md` by running its exact test and commands in a
//! new crate.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::cmd;

use super::InstallTest;
use crate::setup;

impl InstallTest {
    pub(super) fn snapshot_workflow(&self, cargo_insta: &Path) -> Result<()> {
        let Self { shell, root, folder, .. } = self;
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
        cmd!(shell, "{cargo_insta} insta accept").run()?;
        ensure!(passes("true")?, "an accepted snapshot failed");
        let commit = || {
            cmd!(shell, "git add tests").run()?;
            cmd!(shell, "git -c user.name=test -c user.email=test@example.com commit --quiet --message chart").run()
        };
        cmd!(shell, "git init --quiet").run()?;
        commit()?;

        write_test("Applet")?;
        ensure!(!passes("false")?, "a changed label passed");
        ensure!(
            review()?.contains("pixels differ")
                && shell.read_file("review.html")?.contains("+Applet"),
            "review does not show the change"
        );
        let left = setup::target(shell).join("jigsvg/charts/chart__fruit_chart");
        ensure!(
            ["expected", "actual", "difference"]
                .iter()
                .all(|name| left.join(name).with_extension("png").is_file()),
            "a picture is missing"
        );
        cmd!(shell, "{folder}/cloned/bin/jigsvg accept chart__fruit_chart").run()?;
        ensure!(
            review()?.starts_with("0 ") && passes("true")?,
            "accepting did not settle the change"
        );

        let steps = block("```yaml\n");
        let script = steps.split("run: |\n").nth(1).and_then(|rest| rest.split("\n- ").next());
        let script =
            format!("PATH={}/cloned/bin:$PATH\n{}", folder.display(), script.unwrap_or_default());
        cmd!(shell, "git update-ref refs/remotes/origin/main HEAD").run()?;
        let before = cmd!(shell, "git rev-parse HEAD").read()?;
        commit()?;
        for (event, base, branch) in [
            ("pull request", "main", "1/merge"),
            ("push", "", "topic"),
            ("push to main", "", "main"),
        ] {
            if branch == "main" {
                cmd!(shell, "git update-ref refs/remotes/origin/main HEAD").run()?;
            }
            let variables =
                [("GITHUB_BASE_REF", base), ("GITHUB_REF_NAME", branch), ("BEFORE", &before)];
            ensure!(
                cmd!(shell, "sh -ec {script}").envs(variables).read()?.contains("pixels differ")
                    && shell.path_exists("failed.html")
                    && shell.path_exists("changed.html"),
                "the steps do not show what a {event} changed"
            );
        }
        Ok(())
    }
}
