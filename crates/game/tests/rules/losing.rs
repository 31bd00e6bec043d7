//! Tests of the ways in which a player could lose sight of a piece.

use jigsvg_game::{Board, Game, Move, MoveKind, Placement, Pose, Session, TrayState};
use jigsvg_geometry::Piece;
use kurbo::Rect;

use crate::invariants::{hidden_piece, unjoined_fits};
use crate::{pose, put, scattered, state};

/// Four pieces that form a square in an 8×6 grid.
const BLOCK: [Piece; 4] = [19, 20, 27, 28];

fn on_a_snapping_board() -> Session {
    let mut session = scattered(8, 6, 1);
    session.set_board(Board::Snap);
    session.view_mut().room = Some(Rect::new(-900.0, -900.0, 1700.0, 1500.0));
    session
}

fn build_block(session: &mut Session, at: (f64, f64)) {
    BLOCK.into_iter().for_each(|piece| _ = put(session, piece, 0, at));
}

fn depth(session: &Session, piece: Piece) -> u32 {
    session.game().region_of(piece).unwrap().depth()
}

fn in_place() -> Session {
    let game = scattered(4, 3, 1).game().clone();
    Session::new(Game::new(game.shared_cut(), game.rules()))
}

#[test]
fn a_piece_in_the_tray_or_filtered_out_is_not_buried() {
    let hides: [fn(&mut Session); 2] =
        [|session| session.put_aside(&[13]), |session| session.view_mut().edges_only = true];
    for hide in hides {
        let mut session = on_a_snapping_board();
        build_block(&mut session, (300.0, 200.0));
        put(&mut session, 13, 0, (-150.0, 150.0));
        hide(&mut session);
        put(&mut session, 19, 0, (50.0, 50.0));
        assert!(depth(&session, 13) > depth(&session, 19));
    }
}

#[test]
fn a_raised_block_does_not_bury_the_piece_that_lay_on_it() {
    let mut session = on_a_snapping_board();
    build_block(&mut session, (-190.0, -90.0));
    put(&mut session, 13, 0, (-290.0, 110.0));
    put(&mut session, 9, 0, (3.0, 3.0));
    assert!([9, 19, 13].map(|piece| depth(&session, piece)).is_sorted());
}

#[test]
fn a_stored_game_with_a_buried_piece_is_uncovered() {
    let mut session = on_a_snapping_board();
    build_block(&mut session, (50.0, 50.0));
    put(&mut session, 13, 0, (-150.0, 150.0));
    let (game, mut regions) = (session.game(), state(&session));
    regions.reverse();
    let buried = Game::resume(game.shared_cut(), game.rules(), game.table(), regions).unwrap();
    assert_eq!(hidden_piece(&buried), Some(13));
    session.resume(buried);
    assert_eq!(hidden_piece(session.game()), None);
}

#[test]
fn undo_reverses_the_last_change_to_the_tray_before_any_move() {
    let mut session = on_a_snapping_board();
    session.open_tray_for_screen();
    assert!(!session.can_undo());
    for piece in [19, 0, 1] {
        session.drop(&session.lift(piece)).unwrap();
        put(
            &mut session,
            piece,
            0,
            (0.0, if piece == 19 { 0.0 } else { -300.0 * piece as f64 - 200.0 }),
        );
    }
    let (regions, tray) = (state(&session), session.tray().clone());
    let actions: [fn(&mut Session); 4] = [
        |session| session.put_aside(&[0]),
        |session| session.gather(true),
        |session| session.close_tray(),
        |session| session.dismiss_tray(&session.game().sorted_pieces(&[]), None),
    ];
    for action in actions {
        action(&mut session);
        assert_ne!(session.tray(), &tray);
        session.undo().unwrap();
        assert_eq!((&state(&session), session.tray()), (&regions, &tray));
    }
    assert_eq!((tray.state, tray.pieces.len()), (TrayState::Open, 45));
}

#[test]
fn undo_turns_the_filter_off_to_show_what_it_moves() {
    let mut session = on_a_snapping_board();
    put(&mut session, 19, 0, (0.0, 0.0));
    session.view_mut().edges_only = true;
    session.undo().unwrap();
    assert!(!session.view().edges_only);
}

#[test]
fn regions_that_lay_apart_stay_apart_when_the_screen_turns() {
    let turns: [fn(&mut Session); 2] = [
        |session| session.bring_into(Rect::new(-180.0, 0.0, 980.0, 600.0)),
        |session| session.reshape(2.2),
    ];
    for turn in turns {
        let mut session = on_a_snapping_board();
        session.scatter(0, 0.45);
        let parked = [0, 1, 2, 3, 4, 5, 6, 7, 40, 41, 42, 43, 44, 45, 46, 47];
        for piece in parked {
            // Pieces are parked in joined pairs, in two rows above and two below the picture.
            let rise = 200.0 + 170.0 * f64::from(piece / 2 % 2);
            put(&mut session, piece, 0, (0.0, if piece < 8 { -rise } else { rise }));
        }
        session.put_aside(&(8..40).collect::<Vec<_>>());
        turn(&mut session);
        let game = session.game();
        let bounds = |piece| game.region_of(piece).map(|r| game.matrix(r).bounds(r.bounds()));
        let mut boxes: Vec<_> = parked.iter().step_by(2).flat_map(|&piece| bounds(piece)).collect();
        assert!(boxes.iter().all(|rect| rect.y0 > -330.0), "the regions have moved: {boxes:?}");
        boxes.push(game.cut().picture());
        for (index, rect) in boxes.iter().enumerate() {
            assert!(boxes[..index].iter().all(|other| other.intersect(*rect).area() < 2.0));
        }
    }
}

#[test]
fn one_move_does_not_finish_a_puzzle_that_starts_in_place() {
    let mut session = in_place();
    let mut all = session.grab(&(0..12).collect::<Vec<_>>());
    all.drag(5.0, 5.0);
    session.drop(&all).unwrap();
    assert_eq!(session.game().region_count(), 12);
    put(&mut session, 5, 0, (6.0, 6.0));
    assert_eq!(session.game().region_of(5).unwrap().pieces(), [1, 4, 5, 6, 9]);
}

#[test]
fn an_undo_does_not_join_what_was_apart_before() {
    let mut session = in_place();
    session.take_seat("a".into(), jigsvg_game::SyncMode::Ordered);
    put(&mut session, 5, 0, (60.0, 60.0));
    session.undo().unwrap();
    assert_eq!((pose(&session, 5), session.game().region_count()), (Pose::default(), 12));
}

#[test]
fn a_script_move_joins_what_it_fits_and_a_logged_move_does_not() {
    let settle = |piece| Placement::new(piece, Pose::default());
    let played = Move::new(MoveKind::Drop, None, vec![settle(0), settle(1)]);
    let (mut scripted, mut replayed) = (on_a_snapping_board(), on_a_snapping_board());
    scripted.receive(played.clone()).unwrap();
    replayed.replay(&played).unwrap();
    assert_eq!(unjoined_fits(scripted.game()), []);
    assert_eq!(unjoined_fits(replayed.game()), [(0, 1)]);
}
