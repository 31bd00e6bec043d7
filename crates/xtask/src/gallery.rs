//! Generates `docs/gallery.md`, its pictures, and the picture in the README.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup;

const SAMPLE: &str = "docs/examples/balloons.svg";

/// The example cuts in the gallery, each as its heading, file name and `jigsvg cut` flags.
const CUTS: [(&str, &str, &str); 6] = [
    ("Organic tabs", "organic", "--tabs organic"),
    ("Classic tabs", "classic", "--tabs classic"),
    ("No tabs", "none", "--tabs none --cells voronoi"),
    ("Hexagons", "hex", "--cells hex"),
    ("Irregular cells", "voronoi", "--cells voronoi"),
    ("A shape", "heart", "--mask docs/examples/heart.svg"),
];

/// The gallery's example cuts with figure pieces, each as its piece count and `jigsvg cut` flags.
const FIGURES: [(&str, &str); 2] =
    [("48", "--figures 4"), ("300", "--figures 18 --figure docs/examples/key.svg")];

/// The gallery's steered cuts, each as its heading, file name, `jigsvg cut` arguments and any
/// credit.
const STEERED: [(&str, &str, &str, &str); 4] = [
    (
        "A map",
        "map",
        "docs/examples/africa.svg --shapes path",
        "The map is from Natural Earth, and in the public domain.",
    ),
    (
        "A name",
        "name",
        "docs/examples/balloons.svg --pieces 48 --word Zoë@54%,20%,42% --figure fish@50%,82%,20%,-10",
        "",
    ),
    (
        "A kept face",
        "face",
        "docs/examples/astronaut.jpg --pieces 36 --keep 175,65,100,115",
        "The portrait of Eileen Collins is by NASA, and in the public domain.",
    ),
    (
        "Colour lines",
        "colour",
        "docs/examples/coffee.jpg --pieces 80 --cells picture",
        "The photo is by Rachel Michetti (CC0).",
    ),
];

pub fn build(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo build --bin jigsvg").run()?;
    let (jigsvg, scratch) = (setup::target(shell).join("debug/jigsvg"), shell.create_temp_dir()?);
    let puzzle = scratch.path().join("puzzle.svg");
    shell.create_dir("docs/pictures")?;
    let mut page = "# Gallery\n\nChoose a style of cut, and run its command on your own picture. [Steering the cut](steering.md) explains the last four.\n`cargo xtask gallery` generates this page.\n".to_owned();
    let draw_cut = |name: &str, arguments: &str, layout: &str| -> Result<String> {
        let (arguments, picture) = (arguments.split(' '), format!("pictures/{name}.png"));
        cmd!(shell, "{jigsvg} cut -q {arguments...} --layout {layout} --tiles png -o {puzzle}")
            .run()?;
        cmd!(shell, "{jigsvg} render {puzzle} --width 560 -o docs/{picture}").run()?;
        Ok(picture)
    };
    let draw = |name: &str, pieces: &str, flags: &str, layout: &str| {
        draw_cut(
            &format!("{name}-{pieces}"),
            &format!("{SAMPLE} {flags} --pieces {pieces}"),
            layout,
        )
    };
    for (heading, name, flags) in CUTS {
        page += &format!("\n## {heading}\n\n```sh\njigsvg cut {SAMPLE} {flags}\n```\n\n");
        for pieces in ["24", "300"] {
            page += &format!(
                "![{heading}, {pieces} pieces]({})\n",
                draw(name, pieces, flags, "solved")?
            );
        }
    }
    page += "\n## Figures\n";
    for (pieces, flags) in FIGURES {
        page += &format!("\n```sh\njigsvg cut {SAMPLE} --pieces {pieces} {flags}\n```\n\n");
        for layout in ["solved", "scattered"] {
            let picture = draw(&format!("figures-{layout}"), pieces, flags, layout)?;
            page += &format!("![Figures, {pieces} pieces, {layout}]({picture})\n");
        }
    }
    for (heading, name, arguments, credit) in STEERED {
        page += &format!("\n## {heading}\n\n```sh\njigsvg cut {arguments}\n```\n\n");
        for layout in ["solved", "scattered"] {
            let picture = draw_cut(&format!("{name}-{layout}"), arguments, layout)?;
            page += &format!("![{heading}, {layout}]({picture})\n");
        }
        if !credit.is_empty() {
            page += &format!("\n{credit}\n");
        }
    }
    shell.write_file("docs/gallery.md", page)?;

    setup::programs(shell, &[("chromium", "chromium")])?;
    setup::node_modules(shell)?;
    let playwright = setup::node_tool(shell, "playwright");
    Ok(cmd!(shell, "{playwright} test --config tests/gallery/playwright.config.ts").run()?)
}
