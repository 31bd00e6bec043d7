//! Installs the programs that jigsvg is benchmarked against, by package name, into the scratch
//! folder.

use xshell::Shell;

use crate::setup;

const DEBIAN: [(&str, &str); 5] = [
    ("heif-convert", "libheif-examples"),
    ("potrace", "potrace"),
    ("rsvg-convert", "librsvg2-bin"),
    ("convert", "imagemagick"),
    ("time", "time"),
];

/// For each program to benchmark against: a path that exists once the program is installed, and the
/// shell command that installs it.
const INSTALLS: [(&str, &str); 7] = [
    (
        "python/bin/piecemaker",
        "python3 -m venv python && python/bin/pip install --quiet piecemaker==0.8.1 pygame-ce==2.5.8 pillow",
    ),
    (
        "python/blazediff",
        "python/bin/pip install --quiet blazediff==6.0.2 && touch python/blazediff",
    ),
    (
        // pillow-heif needs a newer Pillow than piecemaker allows, so it has its own environment.
        "heif/installed",
        "python3 -m venv heif && heif/bin/pip install --quiet pillow-heif==1.9.0 && touch heif/installed",
    ),
    (
        "node_modules/headbreaker",
        "npm install --silent --prefix . odiff-bin@4.5.0 headbreaker@3.0.0",
    ),
    ("node_modules/svgo", "npm install --silent --prefix . lucide-static@1.94.0 svgo@4.1.0"),
    (
        "bin/odiff",
        "mkdir -p bin && cp $(find node_modules/@odiff node_modules/odiff-bin -type f -name 'odiff*' -size +200k | head -1) bin/odiff && chmod +x bin/odiff",
    ),
    ("bin/resvg", "cargo install --quiet --root . --target-dir build resvg@0.51.0"),
];

/// Installs the missing programs to benchmark against. A failure is not fatal: it is printed here,
/// and each table row that needs the program says "missing".
pub(super) fn install(shell: &Shell) {
    if let Err(error) = setup::programs(shell, &DEBIAN) {
        eprintln!("some peers are missing: {error}");
    }
    for (_, line) in INSTALLS.iter().filter(|(proof, _)| !shell.path_exists(proof)) {
        if shell.cmd("sh").args(["-c", line]).run().is_err() {
            eprintln!("a peer is missing, since this failed: {line}");
        }
    }
}
