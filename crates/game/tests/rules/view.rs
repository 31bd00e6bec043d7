//! Tests of what depends on the player's view: hidden pieces, the snap distance, the area for
//! drops, and the sort order.

use jigsvg_game::{Pose, Session};
use jigsvg_geometry::Piece;
use kurbo::Rect;

use crate::{SNAP, pose, put, scattered, state};

fn bounds(game: &Session, piece: Piece) -> Rect {
    let region = game.game().region_of(piece).unwrap();
    game.game().matrix(region).bounds(region.bounds())
}

#[test]
fn a_hidden_piece_is_not_picked_or_joined() {
    let mut game = scattered(3, 3, 1);
    put(&mut game, 4, 0, (0.0, 0.0));
    game.put_aside(&[4]);
    assert!(game.pick(150.0, 150.0, 0.0).is_none());
    assert_eq!(put(&mut game, 1, 0, (0.0, 0.0)), [0; 0]);
    game.solve().unwrap();
}

#[test]
fn a_hint_offers_only_what_the_filter_shows() {
    let mut game = scattered(3, 3, 1);
    assert_eq!(game.hint(Some(4)).unwrap().0, 4);
    game.view_mut().edges_only = true;
    let (ours, theirs) = game.hint(Some(4)).unwrap();
    assert!(ours != 4 && theirs != 4);
}

#[test]
fn the_filter_ends_when_the_border_is_finished() {
    let mut game = scattered(3, 3, 1);
    game.view_mut().edges_only = true;
    for piece in [0, 1, 2, 3, 5, 6, 7, 8] {
        assert!(game.view().edges_only);
        put(&mut game, piece, 0, (0.0, 0.0));
    }
    assert!(!game.view().edges_only);
}

#[test]
fn a_small_screen_extends_the_snap_to_half_a_side() {
    let mut game = scattered(3, 3, 1);
    game.view_mut().least_reach = 500.0;
    put(&mut game, 0, 0, (0.0, 0.0));
    assert_eq!(put(&mut game, 1, 0, (55.0, 0.0)), [0; 0]);
    assert_eq!(put(&mut game, 1, 0, (45.0, 0.0)), [0]);
    // A replay would reject so long a jump by the smaller region, so the larger region moves to the
    // smaller.
    put(&mut game, 2, 0, (0.0, 100.0));
    assert_eq!(put(&mut game, 0, 0, (2.0 * SNAP + 5.0, 100.0)), [2]);
    assert_eq!(pose(&game, 0), Pose { turn: 0, x: 0, y: 100 * 256 });
}

#[test]
fn the_table_grows_to_hold_a_drop_and_shrinks_with_undo() {
    let mut game = scattered(3, 3, 1);
    let table = game.game().table();
    game.view_mut().room = Some(table.rect().inflate(1000.0, 0.0));
    put(&mut game, 0, 0, (-900.0, 0.0));
    assert_eq!(pose(&game, 0).x, -900 * 256);
    assert!(game.game().table().rect().contains_rect(bounds(&game, 0)));
    game.undo().unwrap();
    assert_eq!(game.game().table(), table);
}

#[test]
fn a_turned_screen_gets_a_table_of_its_shape() {
    let mut game = scattered(8, 6, 1);
    game.scatter(0, 0.45);
    game.view_mut().room = Some(game.game().table().rect());
    let top = f64::from(game.game().table().y) + 40.0;
    for (piece, to) in [(0, (0.0, top)), (1, (0.0, top)), (20, (30.0, 30.0))] {
        put(&mut game, piece, 0, to);
    }
    let (before, on_the_picture) = (state(&game), pose(&game, 20));
    game.reshape(2.2);
    let table = game.game().table().rect();
    assert!(table.width() > 1.7 * table.height(), "{table:?}");
    assert!((0..48).all(|piece| table.contains_rect(bounds(&game, piece))));
    assert_eq!(pose(&game, 20), on_the_picture);
    game.undo().unwrap();
    assert_eq!(state(&game), before);
}

#[test]
fn what_lay_above_the_picture_comes_to_lie_beside_it() {
    let mut game = scattered(6, 4, 1);
    game.view_mut().room = Some(Rect::new(0.0, -500.0, 600.0, 900.0));
    put(&mut game, 8, 0, (0.0, -400.0));
    game.put_aside(&(0..24).filter(|&piece| piece != 8).collect::<Vec<_>>());
    let (area, hidden) = (Rect::new(-200.0, 0.0, 800.0, 400.0), pose(&game, 0));
    game.bring_into(area);
    assert!(area.inflate(0.01, 0.01).contains_rect(bounds(&game, 8)) && bounds(&game, 8).x1 < 0.0);
    assert_eq!(pose(&game, 0), hidden);
}

#[test]
fn pieces_are_sorted_by_edge_and_then_by_colour() {
    let game = scattered(5, 4, 1);
    let palette = [[200, 30, 30], [30, 160, 40], [40, 60, 220], [128, 128, 128]];
    let colours: Vec<_> = (0..20).map(|piece| palette[piece % 4]).collect();
    let order = game.game().sorted_pieces(&colours);
    let (border, inner) = order.split_at(14);
    assert!(border.iter().all(|&piece| game.game().cut().is_on_border(piece)));
    assert!([border, inner].iter().all(|part| part.iter().map(|piece| piece % 4).is_sorted()));
    assert!(!game.game().sorted_pieces(&[])[..14].is_sorted(), "that would give the solution away");
}
