//! Cuts one picture with 500 combinations of options, or about 200 with figures, steering or a real
//! size, and checks that every puzzle passes `verify`, and that Shapely finds no gap or overlap
//! between its pieces.
//!
//! Rounding errors appear only at full size and in rare pixels, so small tests miss the false
//! alarms that they cause in `verify`.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::setup;

// The seed indexes each of these lists. Their lengths are coprime, or one list advances only after
// another wraps around, so every combination occurs.
const CELLS: [&str; 3] = ["grid", "hex", "voronoi"];
const TABS: [&str; 3] = ["organic", "classic", "none"];
const PIECES: [u32; 5] = [24, 54, 150, 400, 1000];
const ROTATIONS: [&str; 4] = ["none", "90", "none", "15"];
const MASKS: [Option<&str>; 11] = [
    None,
    Some("docs/examples/heart.svg"),
    None,
    Some("tests/masks/card.svg"),
    None,
    Some("tests/masks/cross.svg"),
    None,
    Some("tests/masks/frame.svg"),
    None,
    Some("tests/masks/ring.svg"),
    Some("tests/masks/star.svg"),
];

/// The cuts with figure pieces to try, each as the piece count, the number of built-in figures, and
/// an optional mask that has room for those figures.
const FIGURES: [(u32, u32, Option<&str>); 7] = [
    (24, 1, None),
    (48, 3, None),
    (100, 4, Some("docs/examples/heart.svg")),
    (150, 12, None),
    (300, 6, Some("tests/masks/ring.svg")),
    (500, 18, Some("tests/masks/star.svg")),
    (1000, 20, None),
];

/// The picture that is cut in place of the given one when its shapes are the pieces.
const MAP: &str = "docs/examples/africa.svg";

pub fn plain(shell: &Shell, picture: &Path) -> Result<()> {
    run(shell, picture, 500, |seed| {
        flags(seed, PIECES[seed % PIECES.len()], MASKS[seed % MASKS.len()])
    })
}

pub fn figures(shell: &Shell, picture: &Path) -> Result<()> {
    run(shell, picture, 200, |seed| {
        let (pieces, figures, mask) = FIGURES[seed % FIGURES.len()];
        let mut flags = flags(seed, pieces, mask);
        flags.push(format!("--figures={figures}"));
        flags.extend((seed % 5 == 0).then(|| "--figure=docs/examples/key.svg".to_owned()));
        flags
    })
}

/// The placements of the steered cuts. Any of them fit together, inside the heart, and on the map.
const PLACEMENTS: [&str; 5] = [
    "--keep=46%,33%,7%,9%",
    "--keep=58%,42%,3%,3%",
    "--word=Zoë@52%,58%,22%,-8",
    "--figure=docs/examples/key.svg@32%,30%,11%,40",
    "--figure=cat@68%,28%",
];

pub fn steering(shell: &Shell, picture: &Path) -> Result<()> {
    run(shell, picture, 200, |seed| {
        let is_masked = seed % 7 < 2;
        let mut flags = flags(
            seed,
            [54, 120, 400, 1000, 200][seed % 5],
            is_masked.then_some("docs/examples/heart.svg"),
        );
        // The bits of the seed choose the placements.
        let chosen = PLACEMENTS.iter().enumerate().filter(|(bit, _)| (seed + 1) >> bit & 1 == 1);
        flags.extend(chosen.map(|(_, flag)| (*flag).to_owned()));
        if seed % 11 < 5 {
            flags[1] = "--cells=picture".to_owned();
        }
        flags.extend((seed % 13 < 3 && !is_masked).then(|| "--crop=10%,5%,85%,90%".to_owned()));
        flags.extend((seed % 10 == 2 || seed % 10 == 8).then(|| "--figures=3".to_owned()));
        flags.extend((seed % 9 == 4).then(|| "--shapes=path".to_owned()));
        flags
    })
}

/// Cuts 200 pieces for 300×200 mm: 50 seeds of each kind of cell, and 20 with figures and a word.
/// Then cuts larger pieces in 60 ways, with masks and placements.
pub fn wood(shell: &Shell, picture: &Path) -> Result<()> {
    run(shell, picture, 230, |seed| {
        let kind = match seed {
            ..150 => "--pieces=200 --size=300x200mm --crop=3:2".to_owned(),
            150..170 => {
                "--pieces=200 --size=300x200mm --crop=3:2 --figures=8 --word=ANNA".to_owned()
            }
            _ => match MASKS[seed % MASKS.len()] {
                Some(mask) => format!("--pieces=60 --size=450mm --mask={mask}"),
                None => format!("--pieces=150 --size=450mm {}", PLACEMENTS.join(" ")),
            },
        };
        let cells = if seed >= 170 && seed % 4 == 0 { "picture" } else { CELLS[seed % 3] };
        format!("--seed={seed} --cells={cells} {kind}").split(' ').map(str::to_owned).collect()
    })
}

fn run(
    shell: &Shell,
    picture: &Path,
    cuts: usize,
    flags_for: fn(usize) -> Vec<String>,
) -> Result<()> {
    cmd!(shell, "cargo build --release --bin jigsvg").run()?;
    let (jigsvg, output) =
        (setup::target(shell).join("release/jigsvg"), setup::target(shell).join("sweep.svg"));
    let (python, mut failures) = (setup::python_tool(shell, "python")?, 0);
    for seed in 0..cuts {
        let flags = flags_for(seed);
        let has_shapes = flags.iter().any(|flag| flag.starts_with("--shapes"));
        let picture = if has_shapes { Path::new(MAP) } else { picture };
        let cut = cmd!(shell, "{jigsvg} cut {picture} {flags...} --static --verify -o {output}");
        let mut ended = cut.quiet().ignore_status().output()?;
        if ended.status.success() {
            ended = cmd!(shell, "{python} tests/e2e/check_tiling.py {output}")
                .quiet()
                .ignore_status()
                .output()?;
        }
        if !ended.status.success() {
            failures += 1;
            let printed =
                String::from_utf8_lossy(&[ended.stdout, ended.stderr].concat()).into_owned();
            println!("{}\n{printed}", flags_for(seed).join(" "));
        }
    }
    println!("{} of {cuts} cuts verify", cuts - failures);
    ensure!(failures == 0, "{failures} cuts do not verify");
    Ok(())
}

fn flags(seed: usize, pieces: u32, mask: Option<&str>) -> Vec<String> {
    let mut flags = vec![
        format!("--seed={seed}"),
        format!("--cells={}", CELLS[seed % CELLS.len()]),
        format!("--tabs={}", TABS[seed / CELLS.len() % TABS.len()]),
        format!("--pieces={pieces}"),
        format!("--rotation={}", ROTATIONS[seed % ROTATIONS.len()]),
    ];
    flags.extend(mask.map(|mask| format!("--mask={mask}")));
    flags
}
