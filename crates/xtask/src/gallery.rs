//! The gallery page and the README's picture.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup;

const SAMPLE: &str = "docs/examples/balloons.svg";

/// Each cut's heading, file name and flags.
const CUTS: [(&str, &str, &str); 6] = [
    ("Organic tabs", "organic", "--tabs organic"),
    ("Classic tabs", "classic", "--tabs classic"),
    ("No tabs", "none", "--tabs none --cells voronoi"),
    ("Hexagons", "hex", "--cells hex"),
    ("Irregular cells", "voronoi", "--cells voronoi"),
    ("A shape", "heart", "--mask docs/examples/heart.svg"),
];

pub fn build(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo build --workspace --bin jigsvg").run()?;
    let (jigsvg, scratch) = (setup::target(shell).join("debug/jigsvg"), shell.create_temp_dir()?);
    let puzzle = scratch.path().join("puzzle.svg");
    shell.create_dir("docs/pictures")?;
    let mut page = "# Gallery\n\n`cargo xtask gallery` makes this page. Each cut is shown at about 24 and 300 pieces.\n".to_owned();
    for (heading, name, flags) in CUTS {
        page += &format!("\n## {heading}\n\n```sh\njigsvg cut {SAMPLE} {flags}\n```\n\n");
        for pieces in ["24", "300"] {
            let (flags, picture) = (flags.split(' '), format!("pictures/{name}-{pieces}.png"));
            cmd!(shell, "{jigsvg} cut -q {SAMPLE} {flags...} --pieces {pieces} --layout solved --tiles png -o {puzzle}").run()?;
            cmd!(shell, "{jigsvg} render {puzzle} --width 560 -o docs/{picture}").run()?;
            page += &format!("![{heading}, {pieces} pieces]({picture})\n");
        }
    }
    shell.write_file("docs/gallery.md", page)?;

    setup::programs(shell, &[("chromium", "chromium")])?;
    setup::node_modules(shell)?;
    let playwright = setup::node_tool(shell, "playwright");
    Ok(cmd!(shell, "{playwright} test --config tests/gallery/playwright.config.ts").run()?)
}
