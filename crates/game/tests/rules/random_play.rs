//! Plays random actions of every kind, and checks the invariants after each.

use jigsvg_game::{Board, Game, Pose, Session, SyncMode, Tray};
use jigsvg_geometry::{Piece, Random};
use kurbo::Rect;

use crate::invariants::{hidden_piece, unjoined_fits};
use crate::{put, scattered, state};

/// Performs one random action that a player could take.
pub fn act(session: &mut Session, random: &mut Random) {
    let count = session.game().cut().piece_count();
    let (piece, other) = (random.below(count), random.below(count));
    let is_free = |piece| !session.grab(&[piece]).keys().is_empty();
    let is_shown = |piece| !session.is_hidden(session.game().region_of(piece).unwrap());
    let (can_drag, order) = (is_free(piece) && is_shown(piece), session.game().sorted_pieces(&[]));
    let (x, y) = session.game().matrix(session.game().region_of(other).unwrap()).apply(0.0, 0.0);
    match random.below(40) {
        _ if session.game().is_solved() => session.restart(random.bits(), 1.5),
        // Drop anywhere, near the piece's place on the board, or near another region.
        0..=7 if can_drag => {
            drop(put(session, piece, 0, (random.within(250.0), random.within(250.0))))
        }
        8..=12 if can_drag => {
            drop(put(session, piece, 0, (random.within(9.0), random.within(9.0))))
        }
        13..=18 if can_drag => drop(put(session, piece, 0, (x + random.within(9.0), y))),
        0..=18 if session.tray().holds(piece) => {
            let mut grab = session.lift(piece);
            grab.drag(random.within(300.0), random.within(300.0));
            session.drop(&grab).unwrap();
        }
        19..=20 if can_drag && is_shown(other) => {
            let mut grab = session.grab(&[piece, other]);
            grab.drag(random.within(150.0), random.within(150.0));
            session.drop(&grab).unwrap();
        }
        21..=22 if is_free(piece) => drop(session.tap(piece, (x, y), random.chance(0.5)).unwrap()),
        23..=24 => session.put_aside(&[piece, other]),
        25 => session.open_tray(random.chance(0.5)),
        26 => session.close_tray(),
        27 => session.dismiss_tray(&order, random.chance(0.5).then_some(0.5)),
        28 => session.gather(true),
        29 => session.view_mut().edges_only ^= true,
        30 => session.tidy(&order),
        31 if !session.is_shared() => session.reshape(random.between(0.4, 2.5)),
        32 if !session.is_shared() => session.bring_into(Rect::new(-150.0, 0.0, 650.0, 400.0)),
        33..=37 => drop(session.undo()),
        38..=39 => drop(session.redo()),
        _ => {}
    }
}

/// Returns the regions from back to front, the tray, and whether the filter is on.
fn seen(session: &Session) -> (Vec<(Vec<Piece>, Pose)>, Tray, bool) {
    (state(session), session.tray().clone(), session.view().edges_only)
}

fn save_and_load(session: &mut Session) {
    let (game, tray) = (session.game(), session.tray().clone());
    let loaded = Game::resume(game.shared_cut(), game.rules(), game.table(), state(session));
    session.resume(loaded.unwrap().with_move_count(game.move_count()));
    session.set_tray(tray);
}

#[test]
fn no_action_hides_a_piece_or_leaves_a_fit_unjoined_and_each_can_be_undone_and_redone() {
    let (mut undone, mut joins) = (0, 0);
    for seed in 0..150 {
        let (mut session, mut random) =
            (scattered(5, 4, [1, 4][seed % 2]), Random::new(seed as u64));
        session.set_board(Board::ALL[seed % 3]);
        session.take_seat("a".into(), SyncMode::Alone);
        session.view_mut().room = Some(Rect::new(-900.0, -900.0, 1400.0, 1300.0));
        for step in 0..120 {
            let at = format!("seed {seed}, step {step}");
            act(&mut session, &mut random);
            assert_eq!(hidden_piece(session.game()), None, "{at}");
            assert_eq!(unjoined_fits(session.game()), [], "{at}");
            joins += 20 - session.game().region_count();

            let (before, mut copy) = (seen(&session), session.clone());
            if copy.undo().is_ok() {
                undone += 1;
                assert_ne!(seen(&copy), before, "an undo shows nothing at {at}");
                assert_eq!(hidden_piece(copy.game()), None, "{at}");
                copy.redo().unwrap();
                assert_eq!(seen(&copy), before, "{at}");
            }
            if random.chance(0.02) {
                save_and_load(&mut session);
                assert_eq!(seen(&session), before, "{at}");
            }
        }
    }
    assert!(undone > 10_000 && joins > 20_000, "{undone} undos and {joins} joins");
}

#[test]
fn a_log_of_random_actions_replays_to_the_same_stacking_order() {
    for seed in 0..60 {
        let (mut session, mut random) = (scattered(5, 4, 4), Random::new(seed as u64));
        session.set_board(Board::ALL[seed % 3]);
        let mut replayed = session.clone();
        for _ in 0..120 {
            if !session.game().is_solved() {
                act(&mut session, &mut random);
            }
        }
        session.log().iter().for_each(|logged| replayed.replay(logged).unwrap());
        assert_eq!(state(&replayed), state(&session), "seed {seed}");
    }
}
