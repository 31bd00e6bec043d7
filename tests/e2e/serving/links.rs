//! Tests what each of the relay's URLs serves, and who may access it.

use jigsvg_tests::Scratch;

use super::{Player, Server, get, scratch, split};

#[test]
fn a_link_serves_a_page_the_element_and_the_puzzle() {
    let here = Scratch::default();
    let server = Server::start(&here, "photo.png --grid 4x3 --title '<b>&' --lang de");
    assert!(server.address.starts_with("127.0.0.1:"));
    let (token, (status, page)) = (server.url.rsplit('/').next().unwrap(), get(&server.url, ""));
    let element = format!("<jig-svg table=\"{token}\">");
    for part in [
        &element,
        "<title>&lt;b&gt;&amp;</title>",
        "lang=\"de\"",
        "no-referrer",
        "wasm-unsafe-eval",
    ] {
        assert!(status == 200 && page.contains(part), "{part}\n{page}");
    }
    let under = |path: &str| get(&format!("{}/{path}", server.url), "").1;
    assert!(under("").contains(&format!("location: ../{token}\r\n")));
    assert!(under("jigsvg.js").contains("customElements"));
    let puzzle = under("puzzle.svg");
    assert!(
        puzzle.contains("sandbox")
            && puzzle.contains("jigsvg-region")
            && !puzzle.contains("<script")
    );
    let is_host = |link| Player::join(link, 0).welcome["host"] == true;
    assert!(is_host(&server.host_url) && !is_host(&server.url));
}

#[test]
fn a_wrong_token_and_anything_else_is_not_found() {
    let here = scratch();
    let Server { url, address, process: _running, .. } = Server::start(&here, "puzzle.svg");
    let (table, zeros) = (url.rsplit_once('/').unwrap().0, "0".repeat(32));
    for wrong in [
        format!("http://{address}/"),
        format!("{table}/"),
        format!("{table}/{zeros}"),
        format!("{table}/{zeros}/socket?key={zeros}"),
        format!("{table}/table.json"),
        format!("{url}0"),
        format!("{url}/moves.jsonl"),
        format!("{url}/../table.json"),
    ] {
        let (status, answer) = get(&wrong, "");
        assert!(status == 404 && answer.contains("no table at this link"), "{wrong}\n{answer}");
    }
    assert!(get(&format!("{url}/socket?key=short"), "").1.contains("16 to 64"));
}

#[test]
fn only_allowed_origins_get_the_puzzle_or_a_socket() {
    let here = scratch();
    let server = Server::start(&here, "puzzle.svg --origin https://blog.example");
    let from =
        |origin, path| get(&format!("{}/{path}", server.url), &format!("Origin: {origin}\r\n"));
    for origin in ["https://blog.example", "http://localhost:3000"] {
        assert!(from(origin, "puzzle.svg").1.contains(&format!("allow-origin: {origin}\r\n")));
    }
    for path in ["puzzle.svg", "socket?key=0123456789abcdef"] {
        let (status, answer) = from("https://other.example", path);
        assert!(status == 403 && answer.contains("--origin"), "{answer}");
    }
}

#[test]
fn serving_again_keeps_the_links_and_the_game_and_takes_new_words() {
    let here = scratch();
    let Server { url, host_url, process, .. } = Server::start(&here, "puzzle.svg");
    let mut player = Player::join(&url, 0);
    player.nudge(0).unwrap();
    drop(process);
    here.ok("jigsvg solve puzzle.svg -o puzzle.svg");
    let again = Server::start(&here, "puzzle.svg --title Anew");
    assert_eq!(
        [&again.url, &again.host_url].map(|url| split(url).1),
        [split(&url).1, split(&host_url).1]
    );
    let mut back = Player::join(&again.url, 0);
    assert_eq!(back.welcome["you"], player.welcome["you"]);
    assert!((0..12).all(|piece| back.pose(piece) == player.pose(piece)));
    assert!(get(&format!("{}/puzzle.svg", again.url), "").1.contains("<title>Anew"));
    assert!(here.ok(&format!("ls -l {}/table.json", again.folder)).starts_with("-rw-------"));
}

#[test]
fn what_cannot_be_served_is_refused_with_its_remedy() {
    let here = scratch();
    let server = Server::start(&here, "puzzle.svg");
    let taken = format!("jigsvg serve puzzle.svg --data other --port {}", &server.address[10..]);
    here.refused(&taken, "another host or port");
    for (arguments, words) in [
        ("puzzle.svg --data data", "another relay"),
        ("puzzle.svg puzzle.svg --data other", "given twice"),
        ("photo.png --grid 2x2 --link photo.png --data other", "full https URL"),
        ("puzzle.svg --data photo.png", "must be writable"),
        ("puzzle.svg --data other --origin blog.example", "like https://"),
    ] {
        here.refused(&format!("jigsvg serve {arguments} --port 0"), words);
    }
}
