//! Tests of joining, rotating and arranging regions, and of the move log.

use jigsvg_game::{
    Board, Game, LogError, Move, MoveError, MoveKind, Placement, Pose, Rules, Session, Table,
    read_log, write_log,
};
use jigsvg_geometry::{Cells, Count, Piece, Random};
use kurbo::{Affine, Rect, Shape};

use crate::{SNAP, cutter, pose, put, scattered, state};

#[test]
fn only_near_neighbours_that_are_turned_alike_join() {
    let mut game = scattered(3, 3, 4);
    put(&mut game, 0, 0, (0.0, 0.0));
    assert_eq!(put(&mut game, 4, 0, (0.0, 0.0)), [0; 0], "diagonal pieces share no edge");
    assert_eq!(put(&mut game, 1, 1, (0.0, 0.0)), [0; 0], "turned differently");
    assert_eq!(put(&mut game, 1, 0, (SNAP + 0.5, 0.0)), [0; 0], "too far");
    assert_eq!(put(&mut game, 1, 0, (SNAP - 0.5, 0.0)), [0, 4]);
    assert_eq!(pose(&game, 1), Pose::default());
}

#[test]
fn the_larger_side_stays_still() {
    let mut game = scattered(3, 3, 1);
    put(&mut game, 0, 0, (0.0, 0.0));
    put(&mut game, 1, 0, (0.0, 0.0));
    put(&mut game, 2, 0, (60.0, 60.0));
    put(&mut game, 0, 0, (55.0, 55.0));
    assert_eq!(pose(&game, 2), Pose { turn: 0, x: 55 * 256, y: 55 * 256 });
}

#[test]
fn a_piece_dropped_into_a_ring_closes_the_hole() {
    let mut game = scattered(4, 3, 1);
    for piece in [0, 1, 2, 4, 6, 8, 9, 10] {
        put(&mut game, piece, 0, (0.0, 0.0));
    }
    let loops = |game: &Session| {
        game.game().cut().outline(&game.game().region_of(0).unwrap().pieces()).chains().len()
    };
    assert_eq!(loops(&game), 2);
    assert!(game.pick(150.0, 150.0, 0.0).is_none());
    put(&mut game, 5, 0, (3.0, -4.0));
    assert_eq!(loops(&game), 1);
}

#[test]
fn a_thousand_turns_and_moves_leave_a_region_able_to_join() {
    let mut game = scattered(3, 2, 360 / 15);
    let mut random = Random::new(3);
    for _ in 0..1000 {
        let mut grab = game.grab(&[0]);
        grab.turn(random.below(24) as i32, (random.within(300.0), random.within(300.0)));
        grab.drag(random.within(50.0), random.within(50.0));
        game.drop(&grab).unwrap();
    }
    put(&mut game, 0, 0, (0.0, 0.0));
    put(&mut game, 4, 0, (0.0, 0.0));
    put(&mut game, 1, 0, (1.0, 1.0));
    assert!(game.game().region_of(1).unwrap().pieces().starts_with(&[0, 1]));
}

#[test]
fn a_tap_first_raises_and_then_turns() {
    let mut game = scattered(3, 2, 4);
    let back = game.game().regions()[0].key();
    let before = pose(&game, back);
    let centre =
        game.game().matrix(game.game().regions()[0]) * game.game().cut().bounds(back).center();
    game.tap(back, centre.into(), false).unwrap();
    assert_eq!((pose(&game, back), game.game().regions()[5].key()), (before, back));
    game.tap(back, centre.into(), false).unwrap();
    assert_eq!(pose(&game, back).turn, (before.turn + 1) % 4);
    assert_eq!(game.pick(centre.x, centre.y, 0.0).unwrap().key(), back);
}

#[test]
fn no_piece_is_lost_off_the_table_or_under_a_larger_region() {
    let mut game = scattered(3, 3, 1);
    put(&mut game, 8, 0, (1e6, -1e6));
    assert!(game.game().table().rect().contains(
        game.game().matrix(game.game().region_of(8).unwrap())
            * game.game().cut().bounds(8).center()
    ));
    put(&mut game, 8, 0, (-200.0, -200.0));
    put(&mut game, 0, 0, (0.0, 0.0));
    put(&mut game, 1, 0, (0.0, 0.0));
    assert_eq!(game.pick(50.0, 50.0, 0.0).unwrap().key(), 8);
}

#[test]
fn a_group_that_is_dropped_past_the_rim_keeps_its_arrangement() {
    let mut game = scattered(3, 3, 1);
    let held = [(0, (0.0, 0.0)), (4, (30.0, 0.0)), (8, (0.0, -45.0))];
    held.into_iter().for_each(|(piece, to)| drop(put(&mut game, piece, 0, to)));
    let mut grab = game.grab(&held.map(|(piece, _)| piece));
    grab.drag(5000.0, -5000.0);
    game.drop(&grab).unwrap();
    let first = pose(&game, 0);
    assert!(first.x > 0 && first.y < 0);
    for (piece, (x, y)) in held {
        let Pose { x: across, y: down, .. } = pose(&game, piece);
        let drift = [across - first.x - 256 * x as i64, down - first.y - 256 * y as i64];
        assert!(drift.iter().all(|drift| drift.abs() <= 2), "{drift:?}");
    }
}

#[test]
fn scattered_and_tidied_pieces_cover_neither_each_other_nor_the_picture() {
    let mut random = Random::new(4);
    for _ in 0..60 {
        let mut cutter =
            cutter(Count::Grid { columns: 2 + random.below(9), rows: 1 + random.below(9) });
        cutter.cells = [Cells::Grid, Cells::Hex, Cells::Voronoi][random.below(3) as usize];
        let cut = cutter.cut(90 + random.below(900), 90 + random.below(900), None).unwrap();
        let mut game = Session::new(Game::new(
            cut,
            Rules { turns: [1, 4, 6][random.below(3) as usize], snap: 2.0, board: Board::Free },
        ));
        game.scatter(random.bits(), random.between(0.4, 2.5));
        assert_laid_out_and_tidied(&mut game);
    }
}

#[test]
fn large_pieces_cover_no_others_and_do_not_spread_out_the_rows() {
    let scatter = |pieces, figures, seed, turns, aspect| {
        let figures = jigsvg_geometry::built_in_figures(figures, seed);
        let cutter = jigsvg_geometry::Cutter { figures, seed, ..cutter(Count::Pieces(pieces)) };
        let rules = Rules { turns, snap: 2.0, board: Board::Free };
        let mut game = Session::new(Game::new(cutter.cut(3000, 2000, None).unwrap(), rules));
        game.scatter(seed, aspect);
        game
    };
    for (pieces, figures, most) in [(24, 1, 1.3), (48, 4, 1.3), (300, 1, 1.1), (1000, 20, 1.15)] {
        for (seed, (turns, aspect)) in (0..).zip([(1, 1.6), (4, 0.5), (6, 1.0), (1, 5.0)]) {
            let mut game = scatter(pieces, figures, seed, turns, aspect);
            let plain = scatter(pieces, 0, seed, turns, aspect);
            let growth = game.game().table().rect().area() / plain.game().table().rect().area();
            assert!(growth < most, "{figures} in {pieces} make the table {growth} times as large");
            assert_laid_out_and_tidied(&mut game);
        }
    }
}

/// Asserts that every piece is on the table and overlaps neither another piece nor the picture,
/// both before and after tidying.
#[track_caller]
fn assert_laid_out_and_tidied(game: &mut Session) {
    let mut order = game.game().sorted_pieces(&[]);
    for _ in 0..2 {
        let place = |region| {
            Affine::from(game.game().matrix(region))
                * game.game().cut().outline(&region.pieces()).path()
        };
        let mut boxes: Vec<Rect> =
            game.game().regions().into_iter().map(|region| place(region).bounding_box()).collect();
        boxes.push(game.game().cut().picture());
        for (index, rect) in boxes.iter().enumerate() {
            assert!(game.game().table().rect().contains_rect(*rect));
            assert!(boxes[..index].iter().all(|other| other.intersect(*rect).area() == 0.0));
        }
        game.tidy(&order);
        order.reverse();
    }
    assert_eq!(game.log().len(), 3);
}

#[test]
fn a_log_with_undo_and_redo_replays_to_the_same_game() {
    let mut game = scattered(4, 3, 4);
    let start = game.clone();
    let mut random = Random::new(5);
    for _ in 0..200 {
        let before = state(&game);
        match random.below(8) {
            0 => drop(game.undo()),
            1 => drop(game.redo()),
            2 => game.tidy(&game.game().sorted_pieces(&[])),
            _ => {
                put(&mut game, random.below(12), 0, (random.within(60.0), random.within(60.0)));
                let after = state(&game);
                game.undo().unwrap();
                assert_eq!(state(&game), before);
                game.redo().unwrap();
                assert_eq!(state(&game), after);
            }
        }
        if game.game().is_solved() {
            game.undo().unwrap();
        }
    }
    game.solve().unwrap();
    assert_eq!(state(&game), [((0..12).collect(), Pose::default())]);

    let text = format!("\u{feff}{}", write_log("id", &game.log()).replace('\n', "\r\n\r\n"));
    let mut replayed = start;
    read_log("id", &text)
        .unwrap()
        .into_iter()
        .for_each(|(_, made)| replayed.replay(&made).unwrap());
    assert_eq!(replayed.log(), game.log());
    assert_eq!(state(&replayed), state(&game));
}

#[test]
fn an_illegal_move_changes_nothing() {
    let mut game = scattered(3, 3, 4);
    put(&mut game, 0, 0, (0.0, 0.0));
    let before = state(&game);
    let mut attempt = |piece, pose, joins: &[Piece]| {
        let regions = vec![Placement { joins: joins.to_vec(), ..Placement::new(piece, pose) }];
        game.receive(Move::new(MoveKind::Drop, None, regions)).unwrap_err()
    };
    let home = Pose::default();
    assert_eq!(attempt(9, home, &[]), MoveError::UnknownPiece { piece: 9, last: 8 });
    assert_eq!(attempt(4, home, &[0]), MoveError::Join(4, 0));
    assert_eq!(attempt(1, home, &[0, 0]), MoveError::Join(1, 0));
    assert_eq!(attempt(1, Pose { turn: 1, ..home }, &[0]), MoveError::Join(1, 0));
    assert_eq!(attempt(1, Pose { x: 100 * 256, ..home }, &[0]), MoveError::Join(1, 0));
    assert_eq!(attempt(1, Pose { turn: 4, ..home }, &[]), MoveError::Turn(1));
    assert_eq!(attempt(1, Pose { x: i64::MIN, ..home }, &[]), MoveError::OffTable(1));
    assert_eq!(state(&game), before);
}

#[test]
fn a_stored_table_of_any_size_can_be_tidied() {
    let game = scattered(3, 2, 1);
    for (width, height) in [(1, 1), (1, u32::MAX), (u32::MAX, u32::MAX)] {
        let table = Table { x: 0, y: 0, width, height };
        let mut resumed = Session::new(
            Game::resume(game.game().shared_cut(), game.game().rules(), table, state(&game))
                .unwrap(),
        );
        resumed.tidy(&resumed.game().sorted_pieces(&[]));
        resumed.solve().unwrap();
    }
}

#[test]
fn a_foreign_or_newer_log_is_refused() {
    assert!(matches!(read_log("a", &write_log("b", &[])), Err(LogError::OtherPuzzle { .. })));
    assert_eq!(read_log("a", &write_log("a", &[]).replace(":1", ":3")), Err(LogError::Newer(3)));
    assert!(matches!(
        read_log("a", &(write_log("a", &[]) + "\n{")),
        Err(LogError::Line { line: 3, .. })
    ));
    assert_eq!(read_log("a", "hello"), Err(LogError::NoHeader));
}

#[test]
fn drops_are_counted_whoever_makes_them() {
    let mut game = scattered(3, 2, 1);
    put(&mut game, 0, 0, (0.0, 0.0));
    game.drop(&game.grab(&[5])).unwrap();
    game.tidy(&game.game().sorted_pieces(&[]));
    game.undo().unwrap();
    assert_eq!(game.game().move_count(), 1, "raising, tidying and undoing are not counted");
    game.solve().unwrap();
    assert_eq!(game.game().move_count(), 7);

    let mut replayed = scattered(3, 2, 1);
    game.log().iter().for_each(|made| replayed.replay(made).unwrap());
    assert_eq!(replayed.game().move_count(), 7);
}
