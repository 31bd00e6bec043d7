//! Tests of snapping and locking regions to their solved positions on the board.

use jigsvg_game::{Board, Move, MoveError, MoveKind, Placement, Pose, Session};
use jigsvg_geometry::Random;

use crate::{SNAP, pose, put, scattered, state};

fn on(board: Board, turns: u16) -> Session {
    let mut game = scattered(4, 3, turns);
    game.set_board(board);
    game
}

#[test]
fn a_piece_near_its_place_settles_counts_and_is_not_tidied() {
    for (board, settles) in [(Board::Free, false), (Board::Snap, true), (Board::Lock, true)] {
        let mut game = on(board, 4);
        put(&mut game, 5, 0, (SNAP + 1.0, 0.0));
        put(&mut game, 7, 1, (0.0, 0.0));
        assert_eq!(game.game().progress(), 0, "too far, or turned");
        put(&mut game, 5, 0, (SNAP - 1.0, 0.0));
        game.tidy(&game.game().sorted_pieces(&[]));
        assert_eq!(
            (pose(&game, 5) == Pose::default(), game.game().progress()),
            (settles, settles.into())
        );
    }
}

#[test]
fn a_tap_does_not_turn_a_piece_off_the_board() {
    let mut game = on(Board::Snap, 4);
    put(&mut game, 5, 0, (1.0, 1.0));
    game.tap(5, (150.0, 150.0), true).unwrap();
    assert_eq!(pose(&game, 5), Pose::default());
}

#[test]
fn a_locked_piece_is_not_picked_grabbed_or_moved_by_a_log() {
    let mut game = on(Board::Lock, 1);
    put(&mut game, 5, 0, (1.0, 1.0));
    assert!(game.pick(150.0, 150.0, 0.0).is_none() && game.grab(&[5]).keys().is_empty());
    let beside = Pose { turn: 0, x: 256, y: 0 };
    for (piece, joins) in [(5, vec![]), (6, vec![5])] {
        let regions = vec![Placement { joins, ..Placement::new(piece, beside) }];
        let refused = game.receive(Move::new(MoveKind::Drop, None, regions));
        assert_eq!(refused, Err(MoveError::Locked(5)));
    }
    game.undo().unwrap();
    assert_eq!(game.grab(&[5]).keys(), [5]);
}

#[test]
fn what_is_pulled_on_to_the_board_joins_what_it_meets_there() {
    let mut game = on(Board::Lock, 1);
    put(&mut game, 0, 0, (0.0, 0.0));
    put(&mut game, 1, 0, (1.5 * SNAP, 0.0));
    assert_eq!(put(&mut game, 2, 0, (0.8 * SNAP, 0.0)), [1, 0]);
    assert_eq!((pose(&game, 1), game.game().progress()), (Pose::default(), 3));
}

#[test]
fn a_piece_that_settles_does_not_bury_a_loose_one() {
    let mut game = on(Board::Lock, 1);
    put(&mut game, 11, 0, (-200.0, -100.0));
    put(&mut game, 5, 0, (0.0, 0.0));
    assert_eq!(game.game().regions().last().unwrap().key(), 11);
}

#[test]
fn careless_play_on_any_board_replays_and_can_be_finished() {
    let mut random = Random::new(6);
    for round in 0..90 {
        let mut game = on(Board::ALL[round % 3], 1);
        let mut replayed = game.clone();
        game.view_mut().least_reach = random.between(0.0, 80.0);
        game.view_mut().room = Some(game.game().table().rect().inflate(300.0, 300.0));
        for _ in 0..25 {
            let (piece, spread) = (random.below(12), [70.0, 900.0][random.below(4) as usize / 3]);
            if !game.game().is_solved() && !game.grab(&[piece]).keys().is_empty() {
                put(&mut game, piece, 0, (random.within(spread), random.within(spread)));
            }
            assert_eq!(game.game().progress() == 12, game.game().is_solved());
        }
        game.reshape(random.between(0.4, 2.5));
        game.solve().unwrap();
        game.log().iter().for_each(|made| replayed.replay(made).unwrap());
        assert_eq!(state(&replayed), state(&game));
    }
}
