//! Tests the nginx configuration from the docs, as a reverse proxy for two relays.

use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use jigsvg_tests::root;

use super::{Player, Process, Server, get, scratch, split};

#[test]
#[cfg_attr(without = "/usr/sbin/nginx", ignore = "needs nginx")]
fn nginx_routes_each_table_to_its_relay() {
    let here = scratch();
    let relays = ["puzzle.svg", "photo.png --grid 2x2"].map(|puzzle| Server::start(&here, puzzle));
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let docs = fs::read_to_string(root().join("docs/serving.md")).unwrap();
    let shown = docs.split("```nginx\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let mut site = shown.to_owned();
    for (example, real) in [
        ("443 ssl", address.as_str()),
        ("ssl_certificate", "# ssl_certificate"),
        ("127.0.0.1:8420", &relays[0].address),
        ("10.0.0.2:8420", &relays[1].address),
        ("5f0c2a9e7b1d4c38", split(&relays[1].url).1.split('/').nth(1).unwrap()),
    ] {
        assert!(site.contains(example), "{example}");
        site = site.replace(example, real);
    }
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|name| format!("{name}_temp_path {name};"))
        .concat();
    let process = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}";
    here.write("nginx.conf", format!("{process} http {{ access_log off; {folders}\n{site} }}"));
    let mut command = Command::new("/usr/sbin/nginx");
    command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(here.path(""));
    let mut nginx = Process(command.spawn().expect("nginx is installed"));
    while TcpStream::connect(&address).is_err() {
        assert_eq!(nginx.0.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(20));
    }

    for (relay, pieces) in relays.iter().zip([12, 4]) {
        let link = format!("http://{address}/play{}", split(&relay.url).1);
        for path in ["", "/jigsvg.js", "/puzzle.svg"] {
            assert_eq!(get(&format!("{link}{path}"), "").0, 200, "{path}");
        }
        let mut player = Player::join(&link, 0);
        assert_eq!(player.welcome["state"]["regions"].as_array().unwrap().len(), pieces);
        assert_eq!(player.nudge(0).unwrap()["type"], "move");
    }
}
