//! The players at one table: who is there, what they hold, and what each is told.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use jigsvg_game::{Move, MoveKind, Region};
use jigsvg_geometry::Piece;

use crate::identity::clean_name;
use crate::limits::{IDLE_HOLD, PLAYERS, POINTER_INTERVAL};
use crate::message::{Notice, Player, PlayerPointer, Pointer, VERSION};
use crate::{Log, Reason, Referee, Refusal, Request};

/// One socket. The caller numbers them, and uses no number twice.
pub type Connection = u64;

/// Something that the caller of a [`Room`] must do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Send this text to each of these.
    Send(Vec<Connection>, String),
    /// Close this, after what it has been sent.
    Close(Connection),
}

/// A game and its players. Each `now` is the time since any one moment.
pub struct Room<L> {
    referee: Referee,
    log: L,
    members: BTreeMap<Connection, Member>,
    /// The earliest time at which pointers may be sent again.
    next_pointers: Duration,
    outputs: Vec<Output>,
}

struct Member {
    player: Player,
    /// Where they point, if the others have yet to be told.
    pointer: Option<Pointer>,
    /// When they last sent a pointer or a hold.
    active: Duration,
}

impl Member {
    fn hold_ends(&self) -> Option<Duration> {
        (!self.player.holds.is_empty()).then(|| self.active + IDLE_HOLD)
    }
}

impl<L: Log> Room<L> {
    /// An empty room, which adds its moves to `log`.
    pub fn new(referee: Referee, log: L) -> Self {
        let (members, next_pointers, outputs) = Default::default();
        Self { referee, log, members, next_pointers, outputs }
    }

    /// The game.
    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    /// The log.
    pub fn log(&mut self) -> &mut L {
        &mut self.log
    }

    /// What is to be done since the last call, in order.
    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    /// Lets a player in, in the place of any connection that they had before.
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
        self.members.insert(connection, Member { player, pointer: None, active: Duration::ZERO });
        self.welcome(connection);
        self.announce(connection);
    }

    /// Takes note that a connection has ended.
    pub fn leave(&mut self, connection: Connection) {
        if let Some(member) = self.members.remove(&connection) {
            self.tell_all(Notice::Left { id: &member.player.id }.to_json());
        }
    }

    /// Ends a connection, and tells it why.
    pub fn expel(&mut self, connection: Connection, refusal: &Refusal) {
        self.refuse(connection, refusal, None);
        self.outputs.push(Output::Close(connection));
        self.leave(connection);
    }

    /// Acts on what [`Request::read`] made of a message. One from a replaced connection is ignored.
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
            Ok(Request::Pointer(pointer)) => (member.pointer, member.active) = (Some(pointer), now),
            Ok(Request::Hold { pieces }) => {
                member.active = now;
                let granted = self.holdable(from, &pieces).unwrap_or_else(|refusal| {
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

    /// When [`Room::tick`] will next have something to do.
    pub fn deadline(&self) -> Option<Duration> {
        let has_pointers = self.members.values().any(|member| member.pointer.is_some());
        let holds = self.members.values().filter_map(Member::hold_ends);
        holds.chain(has_pointers.then_some(self.next_pointers)).min()
    }

    /// Ends idle holds, and sends the pointers if it is time to.
    pub fn tick(&mut self, now: Duration) {
        for connection in self.connections() {
            if self.members[&connection].hold_ends().is_some_and(|end| end <= now) {
                let message = format!("the hold has ended after {} s idle", IDLE_HOLD.as_secs());
                self.refuse(connection, &Reason::Idle.because(message), None);
                self.set_hold(connection, Vec::new());
            }
        }
        if now < self.next_pointers {
            return;
        }
        let changed = self.members.values_mut().filter_map(|member| {
            Some(PlayerPointer { pointer: member.pointer.take()?, id: member.player.id.clone() })
        });
        let pointers: Vec<_> = changed.collect();
        if !pointers.is_empty() {
            self.next_pointers = now + POINTER_INTERVAL;
            self.tell_all(Notice::Pointers { pointers }.to_json());
        }
    }

    fn play(&mut self, from: Connection, played: &Move, now: Duration) -> Result<(), Refusal> {
        let player = &self.members[&from].player;
        let judged = self.referee.judge(played, &player.id, player.host)?;
        let is_restart = played.kind == MoveKind::Restart;
        if !is_restart {
            self.check_free(from, &self.referee.game().disturbed_by(played).into_iter().collect())?;
        }
        let time = self.referee.commit(&judged, &mut self.log, now)?;
        self.tell_all(Notice::Move { played, time }.to_json());
        if is_restart {
            self.connections().into_iter().for_each(|holder| self.set_hold(holder, Vec::new()));
        }
        Ok(())
    }

    /// The first of `pieces` in each of their regions, if `from` may hold them all.
    fn holdable(&self, from: Connection, pieces: &[Piece]) -> Result<Vec<Piece>, Refusal> {
        let (mut keys, mut held) = (BTreeSet::new(), Vec::new());
        for &piece in pieces {
            let unknown = || Reason::Illegal.because(format!("there is no piece {piece} to hold"));
            if keys.insert(self.key_of(piece).ok_or_else(unknown)?) {
                held.push(piece);
            }
        }
        self.check_free(from, &keys).map(|()| held)
    }

    /// Fails if anyone but `from` holds a region with one of these keys.
    fn check_free(&self, from: Connection, keys: &BTreeSet<Piece>) -> Result<(), Refusal> {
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
            // A pointer that is still to be sent would move the new hold as it moved the old.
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
        self.tell_all(Notice::Player { player: &self.members[&connection].player }.to_json());
    }

    fn refuse(&mut self, to: Connection, refusal: &Refusal, played: Option<&Move>) {
        self.outputs.push(Output::Send(vec![to], Notice::Refused { refusal, played }.to_json()));
    }

    fn tell_all(&mut self, text: String) {
        self.outputs.push(Output::Send(self.connections(), text));
    }
}
