//! Tests of several players sharing one game. The relay's simulation tests the same properties over
//! long games.

use jigsvg_game::{
    Board, Expectation, Move, MoveError, MoveKind, Pose, Session, SyncMode, Table, read_log,
    write_log,
};
use jigsvg_geometry::Piece;

use crate::{pose, put, scattered, state};

fn seated(player: &str, sync_mode: SyncMode) -> Session {
    let mut game = scattered(4, 3, 4);
    game.take_seat(player.to_owned(), sync_mode);
    game
}

/// Takes the only move from the game's outbox. Panics unless there is exactly one.
fn sent(game: &mut Session) -> Move {
    let [played] = game.take_outbox().try_into().unwrap();
    played
}

/// Drops `piece` upright with a horizontal translation of `x`, and returns the resulting shared
/// move.
fn drop_at(game: &mut Session, piece: Piece, x: f64) -> Move {
    put(game, piece, 0, (x, 40.0));
    sent(game)
}

fn pass_on(from: &mut Session, to: &mut Session) {
    from.take_outbox().into_iter().for_each(|played| to.receive(played).unwrap());
}

fn unordered(game: &Session) -> Vec<(Vec<Piece>, Pose)> {
    let mut regions = state(game);
    regions.sort_by(|a, b| a.0.cmp(&b.0));
    regions
}

#[test]
fn a_late_drop_does_not_carry_off_what_its_piece_has_joined() {
    let (mut first, mut second) = (seated("a", SyncMode::Alone), seated("b", SyncMode::Alone));
    let late = drop_at(&mut second, 0, 90.0);
    drop_at(&mut first, 1, 30.0);
    drop_at(&mut first, 0, 30.0);
    let before = state(&first);
    assert_eq!(first.receive(late.clone()), Err(MoveError::Stale(0)));
    assert_eq!(state(&first), before);
    // The same drop as an unshared move, as in the logs of released versions, has no preconditions
    // and so is accepted.
    first.receive(Move::new(late.kind, None, late.regions)).unwrap();
    assert_eq!(pose(&first, 1).x, 90 * 256);
}

#[test]
fn the_first_move_brings_its_scatter_and_the_log_replays_on_the_file() {
    let (mut wide, mut tall) = (seated("a", SyncMode::Alone), seated("b", SyncMode::Alone));
    wide.scatter(1, 3.0);
    tall.scatter(1, 0.4);
    assert_eq!(wide.take_outbox(), []);
    put(&mut wide, 0, 0, (30.0, 40.0));
    pass_on(&mut wide, &mut tall);
    put(&mut tall, 1, 0, (30.0, 40.0));
    pass_on(&mut tall, &mut wide);
    assert_eq!((state(&wide), wide.game().table()), (state(&tall), tall.game().table()));

    let log = write_log("id", &tall.log());
    assert!(
        log.contains(r#""version":2"#)
            && write_log("id", &tall.log()[..1]).contains(r#""version":1"#)
    );
    let mut replayed = scattered(4, 3, 4);
    read_log("id", &log).unwrap().into_iter().for_each(|(_, one)| replayed.replay(&one).unwrap());
    assert_eq!(state(&replayed), state(&tall));
}

#[test]
fn undo_takes_back_ones_own_join_unless_it_has_been_touched() {
    let (mut first, mut second) = (seated("a", SyncMode::Peers), seated("b", SyncMode::Peers));
    for piece in [0, 4, 2] {
        put(&mut first, piece, 0, (30.0, 40.0));
    }
    pass_on(&mut first, &mut second);
    assert!(!second.can_undo());
    let apart = unordered(&first);
    put(&mut first, 1, 0, (33.0, 41.0));
    assert_eq!(first.game().region_of(1).unwrap().pieces(), [0, 1, 2, 4]);
    pass_on(&mut first, &mut second);
    put(&mut second, 11, 1, (200.0, 9.0));
    pass_on(&mut second, &mut first);

    first.undo().unwrap();
    pass_on(&mut first, &mut second);
    let is_kept = |region: &(Vec<Piece>, Pose)| apart.contains(region) != (region.0 == [11]);
    assert!(unordered(&second).iter().all(is_kept));
    first.redo().unwrap();
    pass_on(&mut first, &mut second);
    assert_eq!(state(&first), state(&second));

    put(&mut second, 0, 0, (60.0, 40.0));
    pass_on(&mut second, &mut first);
    assert!(!first.can_undo() && matches!(first.undo(), Err(MoveError::Stale(_))));
}

#[test]
fn a_player_who_is_alone_can_be_followed_through_undo_tidy_and_restart() {
    let (mut player, mut follower) = (seated("a", SyncMode::Alone), seated("b", SyncMode::Alone));
    player.set_board(Board::Lock);
    follower.set_board(Board::Lock);
    let actions: [fn(&mut Session); 10] = [
        |game| drop(put(game, 0, 0, (1.0, 0.0))),
        |game| drop(put(game, 1, 0, (0.0, 1.0))),
        |game| game.reshape(0.5),
        |game| game.undo().unwrap(),
        |game| game.undo().unwrap(),
        |game| game.undo().unwrap(),
        |game| game.redo().unwrap(),
        |game| game.tidy(&game.game().sorted_pieces(&[])),
        |game| game.solve().unwrap(),
        |game| game.restart(1, 2.0),
    ];
    for (index, action) in actions.into_iter().enumerate() {
        action(&mut player);
        pass_on(&mut player, &mut follower);
        assert_eq!(unordered(&player), unordered(&follower), "{index}");
        assert_eq!(player.game().table(), follower.game().table(), "{index}");
    }
    assert_eq!((follower.game().move_count(), player.log().len()), (0, 1));
}

#[test]
fn a_move_that_loses_a_race_is_taken_back_with_those_that_rest_on_it() {
    let (mut winner, mut loser) = (seated("a", SyncMode::Ordered), seated("b", SyncMode::Ordered));
    let won = drop_at(&mut winner, 0, 90.0);
    let order = [
        won,
        drop_at(&mut loser, 0, 30.0),
        drop_at(&mut loser, 1, 30.0),
        drop_at(&mut loser, 7, 60.0),
    ];
    assert_eq!(loser.game().region_count(), 11);
    for game in [&mut winner, &mut loser] {
        let applied = order.clone().map(|played| game.receive(played).is_ok());
        assert_eq!(applied, [true, false, false, true]);
        assert_eq!(
            (game.game().region_count(), game.game().move_count(), game.log().len()),
            (12, 2, 2)
        );
    }
    assert_eq!(state(&winner), state(&loser));
    assert_eq!(loser.refusals(), 2);
}

#[test]
fn players_add_to_the_same_regions_at_once() {
    let (mut first, mut second) = (seated("a", SyncMode::Ordered), seated("b", SyncMode::Ordered));
    let mut order = vec![drop_at(&mut first, 0, 30.0), drop_at(&mut first, 5, 30.0)];
    order.iter().for_each(|played| second.receive(played.clone()).unwrap());
    order.drain(..).for_each(|played| first.receive(played).unwrap());
    // Pieces 1 and 4 each join both piece 0 and piece 5.
    order.extend([drop_at(&mut first, 1, 30.0), drop_at(&mut second, 4, 30.0)]);
    for game in [&mut first, &mut second] {
        order.iter().for_each(|played| game.receive(played.clone()).unwrap());
        assert_eq!(game.game().region_of(0).unwrap().pieces(), [0, 1, 4, 5]);
    }
    assert!(!first.can_undo(), "the region has grown since the first player's move");
    second.undo().unwrap();
    let undo = second.take_outbox().pop().unwrap();
    first.receive(undo).unwrap();
    assert_eq!(first.game().region_of(0).unwrap().pieces(), [0, 1, 5]);
    assert_eq!(state(&first), state(&second));
}

#[test]
fn neighbours_that_are_settled_at_the_same_moment_join() {
    for mode in [SyncMode::Ordered, SyncMode::Alone] {
        let mut players = ["a", "b"].map(|player| seated(player, mode));
        let order = [0, 1].map(|index| {
            players[index].set_board(Board::Lock);
            put(&mut players[index], index as Piece, 0, (3.0, 3.0));
            sent(&mut players[index])
        });
        for game in &mut players {
            order.iter().for_each(|played| game.receive(played.clone()).unwrap());
            assert_eq!(game.game().region_of(0).unwrap().pieces(), [0, 1], "{mode:?}");
        }
        // The log records the join, and the second player can take back the move that made it.
        assert_eq!(players[0].log()[1].regions[0].joins, [0]);
        players[1].undo().unwrap();
        assert_eq!(players[1].game().region_count(), 12);
    }
}

#[test]
fn a_join_with_a_held_region_waits_until_its_holder_lets_go() {
    let mut game = seated("a", SyncMode::Ordered);
    game.set_board(Board::Snap);
    put(&mut game, 0, 0, (0.0, 0.0));
    game.view_mut().taken.insert(0);
    put(&mut game, 1, 0, (0.0, 0.0));
    game.join_released();
    assert_eq!(game.game().region_count(), 12);
    game.view_mut().taken.clear();
    game.join_released();
    assert_eq!(game.game().region_of(0).unwrap().pieces(), [0, 1]);
}

#[test]
fn a_move_is_stale_if_its_region_has_other_pieces_of_the_same_number() {
    let mut game = seated("a", SyncMode::Ordered);
    [0, 1].into_iter().for_each(|piece| _ = drop_at(&mut game, piece, 30.0));
    let late = drop_at(&mut game.clone(), 1, 90.0);
    game.undo().unwrap();
    game.undo().unwrap();
    [1, 2].into_iter().for_each(|piece| _ = put(&mut game, piece, 0, (30.0, 40.0)));
    let late = Move { expects: vec![Expectation { piece: 1, ..late.expects[0] }], ..late };
    assert_eq!(game.game_mut().apply(&late).unwrap_err(), MoveError::Stale(1));
}

#[test]
fn a_waiting_move_is_withdrawn_or_outlasts_a_change_of_state() {
    let mut game = seated("a", SyncMode::Ordered);
    let start = state(&game);
    let refused = drop_at(&mut game, 0, 30.0);
    game.withdraw(&refused);
    assert_eq!((state(&game), game.can_undo()), (start, false));

    drop_at(&mut game, 0, 30.0);
    let mut elsewhere = scattered(4, 3, 4);
    put(&mut elsewhere, 7, 0, (60.0, 40.0));
    game.resume(elsewhere.game().clone());
    assert_eq!([0, 7].map(|piece| pose(&game, piece).x / 256), [30, 60]);
    assert_eq!(game.unconfirmed().len(), 1);
}

#[test]
fn a_malformed_shared_move_is_refused_and_changes_nothing() {
    let mut game = seated("a", SyncMode::Peers);
    for piece in [0, 1, 2] {
        put(&mut game, piece, 0, (30.0, 40.0));
    }
    game.take_outbox();
    let before = state(&game);
    let moved = drop_at(&mut game.clone(), 1, 50.0);
    let parting = |kind, parts: &[Piece]| {
        let mut played = Move { kind, ..moved.clone() };
        (played.regions[0].piece, played.regions[0].parts) = (1, parts.to_vec());
        played
    };
    let vast = Table { x: -1 << 30, y: 0, width: 1 << 31, height: 900 };
    for (played, error) in [
        (Move { expects: Vec::new(), ..parting(MoveKind::Drop, &[]) }, MoveError::Unexpected(1)),
        (Move { table: Some(vast), ..moved.clone() }, MoveError::LargeTable),
        (parting(MoveKind::Drop, &[1, 2]), MoveError::Split(1)),
        (parting(MoveKind::Undo, &[1, 5]), MoveError::Split(1)),
        (parting(MoveKind::Undo, &[0, 1, 2]), MoveError::Split(1)),
        // Splitting off piece 1 alone would leave pieces 0 and 2 as one disconnected region.
        (parting(MoveKind::Undo, &[1]), MoveError::Split(0)),
    ] {
        assert_eq!(game.game_mut().apply(&played).map(drop), Err(error));
        assert_eq!(state(&game), before);
    }
    game.game_mut().apply(&parting(MoveKind::Undo, &[1, 2])).unwrap();
}
