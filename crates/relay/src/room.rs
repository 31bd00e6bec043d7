//! Tracks the players at one table and the regions that they hold, and decides which messages to
//! send to each player.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use jigsvg_game::{Move, MoveKind, Region};
use jigsvg_geometry::Piece;

use crate::identity::clean_name;
use crate::limits::{IDLE_HOLD, PLAYERS, POINTER_INTERVAL};
use crate::message::{Notice, Player, PlayerPointer, Pointer, VERSION};
use crate::{Log, Reason, Referee, Refusal, Request};

/// The id of one WebSocket connection. The caller of a room assigns ids, and must never reuse one.
pub type Connection = u64;

/// A network action that a [`Room`] asks its caller to perform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Send the text to each of the listed connections.
    Send(Vec<Connection>, String),
    /// Close the connection, after delivering the messages that are already queued for it.
    Close(Connection),
}

/// One shared game and its connected players. The methods' `now` parameters are the time elapsed
/// since any fixed instant.
pub struct Room<L> {
    referee: Referee,
    log: L,
    members: BTreeMap<Connection, Member>,
    /// The earliest time at which the players' pointer positions may be broadcast again.
    next_pointer_broadcast: Duration,
    outputs: Vec<Output>,
}

struct Member {
    player: Player,
    /// The player's latest pointer position, or `None` if it has already been broadcast.
    pointer: Option<Pointer>,
    /// The time of the player's last pointer or hold message.
    last_active: Duration,
}

impl Member {
    fn hold_deadline(&self) -> Option<Duration> {
        (!self.player.holds.is_empty()).then(|| self.last_active + IDLE_HOLD)
    }
}

impl<L: Log> Room<L> {
    /// Creates a room with no players, which appends accepted moves to `log`.
    pub fn new(referee: Referee, log: L) -> Self {
        let (members, next_pointer_broadcast, outputs) = Default::default();
        Self { referee, log, members, next_pointer_broadcast, outputs }
    }

    /// Returns the referee, which holds the room's game.
    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    /// Returns the log to which the room appends moves.
    pub fn log(&mut self) -> &mut L {
        &mut self.log
    }

    /// Removes and returns the network actions queued since the last call, oldest first.
    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    /// Adds the player `id` to the room, and closes any earlier connection of that player. If the
    /// room is full, the new connection is refused and closed.
    pub fn join(&mut self, connection: Connection, id: String, host: bool) {
        let earlier = self.members.extract_if(.., |_, member| member.player.id == id).next();
        let (name, number) = match earlier {
            Some((replaced, Member { player, .. })) => {
                self.outputs.push(Output::Close(replaced));
                (player.name, Some(player.number))
            }
            None => (String::new(), self.free_number()),
        };
        let Some(number) = number else {
            let message = format!("the table is full, with {PLAYERS} players; try again later");
            return self.expel(connection, &Reason::Full.because(message));
        };
        let player = Player { id, name, number, host, holds: Vec::new() };
        self.members
            .insert(connection, Member { player, pointer: None, last_active: Duration::ZERO });
        self.welcome(connection);
        self.announce(connection);
    }

    /// Removes the player whose connection has ended, and notifies the other players.
    pub fn leave(&mut self, connection: Connection) {
        if let Some(member) = self.members.remove(&connection) {
            self.broadcast(Notice::Left { id: &member.player.id }.to_json());
        }
    }

    /// Sends `refusal` to a connection, closes the connection and removes its player.
    pub fn expel(&mut self, connection: Connection, refusal: &Refusal) {
        self.refuse(connection, refusal, None);
        self.outputs.push(Output::Close(connection));
        self.leave(connection);
    }

    /// Handles a player's message, as parsed by [`Request::read`]. Messages from a connection that
    /// has been replaced are ignored.
    pub fn receive(&mut self, from: Connection, request: Result<Request, Refusal>, now: Duration) {
        let Some(member) = self.members.get_mut(&from) else { return };
        match request {
            Ok(Request::Name { name }) => {
                let name = clean_name(&name);
                if member.player.name != name {
                    member.player.name = name;
                    self.announce(from);
                }
            }
            Ok(Request::Pointer(pointer)) => {
                (member.pointer, member.last_active) = (Some(pointer), now)
            }
            Ok(Request::Hold { pieces }) => {
                member.last_active = now;
                let granted = self.validate_hold(from, &pieces).unwrap_or_else(|refusal| {
                    self.refuse(from, &refusal, None);
                    Vec::new()
                });
                self.set_hold(from, granted);
            }
            Ok(Request::Move { played }) => {
                if let Err(refusal) = self.play(from, &played, now) {
                    self.refuse(from, &refusal, Some(&played));
                }
                self.set_hold(from, Vec::new());
            }
            Err(refusal) => self.refuse(from, &refusal, None),
        }
    }

    /// Returns the time at which [`Room::tick`] next has work to do, or `None` if no work is
    /// pending.
    pub fn deadline(&self) -> Option<Duration> {
        let has_pointers = self.members.values().any(|member| member.pointer.is_some());
        let holds = self.members.values().filter_map(Member::hold_deadline);
        holds.chain(has_pointers.then_some(self.next_pointer_broadcast)).min()
    }

    /// Releases the regions that idle players hold, and broadcasts the changed pointer positions if
    /// the minimum interval has passed.
    pub fn tick(&mut self, now: Duration) {
        for connection in self.connections() {
            if self.members[&connection].hold_deadline().is_some_and(|end| end <= now) {
                let message = format!("the hold has ended after {} s idle", IDLE_HOLD.as_secs());
                self.refuse(connection, &Reason::Idle.because(message), None);
                self.set_hold(connection, Vec::new());
            }
        }
        if now < self.next_pointer_broadcast {
            return;
        }
        let changed = self.members.values_mut().filter_map(|member| {
            Some(PlayerPointer { pointer: member.pointer.take()?, id: member.player.id.clone() })
        });
        let pointers: Vec<_> = changed.collect();
        if !pointers.is_empty() {
            self.next_pointer_broadcast = now + POINTER_INTERVAL;
            self.broadcast(Notice::Pointers { pointers }.to_json());
        }
    }

    fn play(&mut self, from: Connection, played: &Move, now: Duration) -> Result<(), Refusal> {
        let is_restart = played.kind == MoveKind::Restart;
        let disturbed = self.referee.game().disturbed_by(played).into_iter().collect();
        let objection = self.check_not_held(from, &disturbed).err().filter(|_| !is_restart);
        let sender = &self.members[&from].player;
        let (outcome, time) = self.referee.play(played, sender, objection, &mut self.log, now)?;
        self.broadcast(Notice::Move { played: &outcome, time }.to_json());
        if is_restart {
            self.connections().into_iter().for_each(|holder| self.set_hold(holder, Vec::new()));
        }
        Ok(())
    }

    /// Validates a request from `from` to hold the regions of `pieces`, and returns the first
    /// listed piece of each region. Fails if a piece does not exist, or another player holds its
    /// region.
    fn validate_hold(&self, from: Connection, pieces: &[Piece]) -> Result<Vec<Piece>, Refusal> {
        let (mut keys, mut held) = (BTreeSet::new(), Vec::new());
        for &piece in pieces {
            let unknown = || Reason::Illegal.because(format!("there is no piece {piece} to hold"));
            if keys.insert(self.key_of(piece).ok_or_else(unknown)?) {
                held.push(piece);
            }
        }
        self.check_not_held(from, &keys).map(|()| held)
    }

    /// Fails if a player other than `from` holds any of the regions identified by `keys`.
    fn check_not_held(&self, from: Connection, keys: &BTreeSet<Piece>) -> Result<(), Refusal> {
        let others = self.members.iter().filter(|(connection, _)| **connection != from);
        let mut held = others.flat_map(|(_, member)| &member.player.holds);
        match held.find(|&&piece| self.key_of(piece).is_some_and(|key| keys.contains(&key))) {
            Some(piece) => Err(Reason::Held.because(format!("another player holds piece {piece}"))),
            None => Ok(()),
        }
    }

    fn key_of(&self, piece: Piece) -> Option<Piece> {
        self.referee.game().region_of(piece).map(Region::key)
    }

    fn set_hold(&mut self, connection: Connection, pieces: Vec<Piece>) {
        let Some(member) = self.members.get_mut(&connection) else { return };
        if member.player.holds != pieces {
            member.player.holds = pieces;
            // An unsent pointer update carries the drag transform of the regions held before, which
            // must not be applied to the newly held ones.
            member.pointer.iter_mut().for_each(|pointer| pointer.motion = None);
            self.announce(connection);
        }
    }

    fn free_number(&self) -> Option<usize> {
        let is_free = |number: &usize| self.members.values().all(|m| m.player.number != *number);
        (1..=PLAYERS).find(is_free)
    }

    fn connections(&self) -> Vec<Connection> {
        self.members.keys().copied().collect()
    }

    fn welcome(&mut self, connection: Connection) {
        let (player, state) = (&self.members[&connection].player, self.referee.document().state());
        let welcome = Notice::Welcome {
            version: VERSION,
            you: &player.id,
            host: player.host,
            state: serde_json::from_str(&state).ok(),
            players: self.members.values().map(|member| &member.player).collect(),
        };
        self.outputs.push(Output::Send(vec![connection], welcome.to_json()));
    }

    fn announce(&mut self, connection: Connection) {
        self.broadcast(Notice::Player { player: &self.members[&connection].player }.to_json());
    }

    fn refuse(&mut self, to: Connection, refusal: &Refusal, played: Option<&Move>) {
        self.outputs.push(Output::Send(vec![to], Notice::Refused { refusal, played }.to_json()));
    }

    fn broadcast(&mut self, text: String) {
        self.outputs.push(Output::Send(self.connections(), text));
    }
}
