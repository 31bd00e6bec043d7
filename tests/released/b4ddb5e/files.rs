//! The table, the move log, the shaped puzzle and the exports that the release stored.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::{fs, path::Path};

use serde_json::Value;

use crate::stored;

/// The table of `poster.svg`, whose text the release drew in DejaVu.
const TABLE: &str = "tables/8390d2fb961a871b";

/// A folder with a copy of all that the release stored.
fn site() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut copy = Command::new("cp");
    assert!(copy.arg("-R").arg(stored(".")).arg(folder.path()).status().unwrap().success());
    folder
}

fn jigsvg(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(jigsvg_tests::binary());
    command.current_dir(folder).args(line.split_whitespace());
    command
}

#[track_caller]
fn run(folder: &Path, line: &str) -> Value {
    let output = jigsvg(folder, line).arg("--json").output().unwrap();
    assert!(output.status.success(), "{line}\n{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn get(url: &str) -> std::io::Result<String> {
    let (host, path) = url.trim_start_matches("http://").split_once('/').unwrap();
    let (mut stream, mut answer) = (TcpStream::connect(host)?, String::new());
    write!(stream, "GET /{path} HTTP/1.0\r\nHost: {host}\r\n\r\n")?;
    stream.read_to_string(&mut answer).map(|_| answer)
}

#[test]
fn a_table_is_served_from_its_own_puzzle_with_its_links_and_its_moves() {
    let site = site();
    let mut serve =
        jigsvg(site.path(), &format!("serve {TABLE}/puzzle.svg --data tables --port 0"));
    let mut relay = serve.args(["--json", "--quiet"]).stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(relay.stdout.take().unwrap()).lines().next();
    let printed: Value = serde_json::from_str(&first.unwrap().unwrap()).unwrap();
    let [guest, host] = ["url", "hostUrl"].map(|field| printed[field].as_str().unwrap());
    let puzzle = get(&format!("{guest}/puzzle.svg"));
    relay.kill().unwrap();
    relay.wait().unwrap();

    let record: Value =
        serde_json::from_slice(&fs::read(stored(TABLE).join("table.json")).unwrap()).unwrap();
    for (link, role) in [(guest, "guest"), (host, "host")] {
        let token = record["tokens"][role].as_str().unwrap();
        assert!(link.ends_with(&format!("/8390d2fb961a871b/{token}")), "{link}");
    }
    assert_eq!(puzzle.unwrap().matches("<image").count(), 6);
    let log = |folder: &Path| fs::read(folder.join(TABLE).join("moves.jsonl")).unwrap();
    assert_eq!(log(site.path()), log(&stored("")));
}

#[test]
fn a_log_of_shared_moves_replays() {
    let line = format!("replay {TABLE}/puzzle.svg {TABLE}/moves.jsonl -o played.svg");
    let front = &run(site().path(), &line)["regions"][5];
    assert_eq!((&front["pieces"][0], front["matrix"][4].as_f64()), (&3.into(), Some(9.0)));
}

#[test]
fn a_shaped_puzzle_is_rewritten_in_place_and_shows_the_same_picture() {
    let site = site();
    for line in [
        "render shaped.svg -o before.png",
        "upgrade shaped.svg -o shaped.svg",
        "verify shaped.svg",
        "render shaped.svg -o after.png",
        "diff before.png after.png --ignore-antialiasing",
        "solve shaped.svg -o shaped.svg",
        "verify shaped.svg",
    ] {
        run(site.path(), line);
    }
}

#[test]
fn exports_are_made_again_over_the_stored_ones() {
    let site = site();
    let outputs = "--outlines outlines --cut-lines laser.dxf --print print.pdf";
    run(site.path(), &format!("export shaped.svg {outputs} --size 90mm"));
    for name in ["outlines/outlines.json", "outlines/piece-0.svg"] {
        assert!(
            fs::read(site.path().join(name)).unwrap() == fs::read(stored(name)).unwrap(),
            "{name}"
        );
    }

    // Lines are cut in another order and direction, which can round a coordinate's last digit.
    let [(header, lines), (old_header, old_lines)] =
        [site.path().join("laser.dxf"), stored("laser.dxf")].map(|dxf| read_dxf(&dxf));
    assert_eq!((header, lines.len(), old_lines.len()), (old_header, 4, 4));
    for (style, mut points) in old_lines {
        let is_cut = |points: &[[f64; 2]]| {
            let is_near = |(a, b): (&f64, &f64)| (a - b).abs() < 0.00015;
            lines
                .iter()
                .filter(|line| line.0 == style && line.1.len() == points.len())
                .any(|line| line.1.as_flattened().iter().zip(points.as_flattened()).all(is_near))
        };
        let is_cut_forwards = is_cut(&points);
        points.reverse();
        assert!(is_cut_forwards || is_cut(&points), "the line to {:?}", points[0]);
    }
}

/// The text of a polyline's own fields, such as its layer, and its points.
type Polyline = (String, Vec<[f64; 2]>);

/// Returns the header and the polylines of a DXF.
fn read_dxf(dxf: &Path) -> (String, Vec<Polyline>) {
    let text = fs::read_to_string(dxf).unwrap();
    let point =
        |vertex: &str| [3, 5].map(|line| vertex.lines().nth(line).unwrap().parse().unwrap());
    let polyline = |text: &str| {
        let mut parts = text.split("  0\nVERTEX\n");
        (parts.next().unwrap().to_owned(), parts.map(point).collect())
    };
    let mut parts = text.split("  0\nPOLYLINE\n");
    (parts.next().unwrap().to_owned(), parts.map(polyline).collect())
}
