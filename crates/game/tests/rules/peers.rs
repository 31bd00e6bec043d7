//! Tests of players who pass moves to each other with no server.

use jigsvg_game::{Board, Move, MoveError, Pose, Session, SyncMode};
use jigsvg_geometry::Random;

use crate::invariants::{hidden_piece, unjoined_fits};
use crate::random_play::act;
use crate::{pose, put, scattered, state};

fn peer(name: &str, board: Board, aspect: f64) -> Session {
    let mut session = scattered(4, 3, 4);
    session.set_board(board);
    session.take_seat(name.to_owned(), SyncMode::Alone);
    session.scatter(1, aspect);
    session
}

fn exchange([first, second]: &mut [Session; 2]) {
    let (from_first, from_second) = (first.take_outbox(), second.take_outbox());
    from_first.into_iter().for_each(|played| _ = second.receive(played));
    from_second.into_iter().for_each(|played| _ = first.receive(played));
    assert_eq!(state(first), state(second));
}

#[test]
fn of_two_drops_of_one_piece_both_peers_keep_the_same() {
    let mut peers = [peer("a", Board::Snap, 1.5), peer("b", Board::Snap, 0.5)];
    put(&mut peers[0], 5, 0, (40.0, 0.0));
    put(&mut peers[1], 5, 0, (0.0, 40.0));
    exchange(&mut peers);
    assert_eq!(pose(&peers[0], 5), Pose { turn: 0, x: 0, y: 40 * 256 });
    // A piece that has snapped into place stays there, although its move is the earlier.
    put(&mut peers[0], 5, 0, (0.0, 0.0));
    put(&mut peers[1], 5, 0, (70.0, 70.0));
    exchange(&mut peers);
    assert_eq!((pose(&peers[1], 5), peers[1].refusals()), (Pose::default(), 1));
}

#[test]
fn a_stray_drop_that_arrives_late_does_not_undo_what_was_built_on_its_piece() {
    let mut peers = [peer("late", Board::Snap, 1.5), peer("quick", Board::Snap, 1.5)];
    put(&mut peers[0], 0, 0, (90.0, 90.0));
    (0..11).for_each(|piece| _ = put(&mut peers[1], piece, 0, (0.0, 0.0)));
    exchange(&mut peers);
    assert_eq!(peers[0].game().region_count(), 2);
}

#[test]
fn a_peer_who_reloads_while_a_conflicting_move_is_on_its_way_ends_alike() {
    for reloading in [0, 1] {
        let mut peers = [peer("b", Board::Snap, 1.5), peer("a", Board::Snap, 1.5)];
        (0..4).for_each(|piece| _ = put(&mut peers[0], piece, 0, (0.0, 0.0)));
        exchange(&mut peers);
        put(&mut peers[0], 5, 0, (0.0, 0.0));
        put(&mut peers[1], 5, 0, (90.0, 90.0));
        let on_its_way = peers[reloading].take_outbox();

        let (before, mut after) = (&peers[reloading], peer("c", Board::Snap, 1.5));
        let (game, moves) = before.recent_past().unwrap();
        after.resume(before.game().clone());
        after.continue_after(before.sequence());
        after.set_recent_past(game, moves);
        peers[reloading] = after;
        on_its_way.into_iter().for_each(|played| _ = peers[1 - reloading].receive(played));
        exchange(&mut peers);
        put(&mut peers[reloading], 4, 0, (0.0, 0.0));
        exchange(&mut peers);
        assert_eq!(peers[0].game().region_of(4).unwrap().piece_count(), 6);
    }
}

#[test]
fn an_illegal_move_does_not_make_a_game_shared() {
    let (mut alone, mut other) = (peer("a", Board::Snap, 1.5), peer("b", Board::Snap, 1.5));
    put(&mut other, 0, 0, (0.0, 0.0));
    let illegal = Move { expects: Vec::new(), ..other.take_outbox().remove(0) };
    assert_eq!(alone.receive(illegal), Err(MoveError::Unexpected(0)));
    assert!(!alone.is_shared());
}

/// Each message is delayed at random, so messages overtake each other, and some arrive twice.
#[test]
fn eight_peers_with_delayed_messages_end_with_one_game() {
    let (mut stale, mut rolled_back) = (0, 0);
    for seed in 0..120 {
        let (mut random, board) = (Random::new(seed as u64), Board::ALL[seed % 3]);
        let start = |index: usize| peer(&format!("p{index}"), board, [1.5, 0.5][index % 2]);
        let mut peers: Vec<_> = (0..8).map(start).collect();
        let mut in_transit: Vec<(usize, Move)> = Vec::new();
        for step in 0.. {
            if step < 60 {
                let from = random.below(8) as usize;
                act(&mut peers[from], &mut random);
                if random.chance(0.01) {
                    peers[from].restart(random.bits(), 1.0);
                }
                for played in peers[from].take_outbox() {
                    in_transit.extend((0..8).map(|to| (to, played.clone())));
                }
            } else if in_transit.is_empty() {
                break;
            }
            for _ in 0..random.below(11).min(in_transit.len() as u32) {
                let index = random.below(in_transit.len().min(24) as u32) as usize;
                let (to, played) = match random.chance(0.03) {
                    true => in_transit[index].clone(),
                    false => in_transit.remove(index),
                };
                match peers[to].receive(played) {
                    Err(MoveError::Stale(_)) => stale += 1,
                    result => result.expect("an honest move is never illegal"),
                }
                assert_eq!(hidden_piece(peers[to].game()), None, "seed {seed}");
                assert_eq!(unjoined_fits(peers[to].game()), [], "seed {seed}");
            }
        }
        let view = |peer: &Session| (state(peer), peer.game().table(), peer.game().move_count());
        let mut replayed = scattered(4, 3, 4);
        replayed.set_board(board);
        peers[0].log().iter().for_each(|logged| replayed.replay(logged).unwrap());
        for other in peers.iter().chain([&replayed]) {
            assert_eq!(view(other), view(&peers[0]), "seed {seed}");
        }
        rolled_back += peers.iter().map(Session::refusals).sum::<u32>();
    }
    assert!(stale > 1000 && rolled_back > 100, "{stale} stale and {rolled_back} rolled back");
}
