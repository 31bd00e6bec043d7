use jigsvg_game::{Game, Rules};
use jigsvg_geometry::{Cut, Piece, Shape};
use jigsvg_input::Limit;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use xxhash_rust::xxh3::Xxh3;

use crate::{Error, Layout, Options, Text};

/// Width over height of the window for which a file's table is laid out.
const USUAL_ASPECT: f64 = 1.5;

/// A game and everything stored with it, except the picture.
#[derive(Clone, Debug)]
pub struct Document {
    /// The game.
    pub game: Game,
    /// How long it has been played.
    pub clock: Clock,
    /// The author's words.
    pub text: Text,
    pub(crate) id: String,
    pub(crate) id_prefix: String,
    /// The metadata as it was read, so that fields from other writers survive.
    pub(crate) fields: Map<String, Value>,
}

/// How long a game has been played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Clock {
    /// Time spent on it.
    pub milliseconds: u64,
    /// How many times regions were moved or turned.
    pub moves: u64,
}

impl Document {
    /// Cuts a picture of this `size`, whose pixels hash to `picture_hash`, and lays out its table.
    pub fn cut(
        size: (u32, u32),
        picture_hash: u64,
        shape: Option<&Shape>,
        options: &Options,
    ) -> Result<Self, Error> {
        options.validate()?;
        // A count that the picture cannot carry has the more useful message, and costs nothing.
        if options.count.pieces() <= (size.0 / 8).max(1).saturating_mul((size.1 / 8).max(1)) {
            options.limits.check(Limit::Pieces, options.count.pieces().into())?;
        }
        let cut = options.cutter().cut(size.0, size.1, shape)?;
        // The nearest count that fits can be higher, and would make a file that cannot be read.
        options.limits.check(Limit::Pieces, cut.piece_count().into())?;
        let record = record(options, shape);
        let id = id(picture_hash, &record, &cut);

        let snap = (options.snap * cut.side() * 100.0).ceil() / 100.0;
        let mut game = Game::new(cut, Rules { turns: options.rotation.turns, snap });
        if options.layout == Layout::Scattered {
            game.scatter(options.seed, USUAL_ASPECT);
            game.forget_moves();
        }
        Ok(Self {
            game,
            clock: Clock::default(),
            text: options.text.clone(),
            id_prefix: options.id_prefix.clone().unwrap_or_else(|| format!("j{}", &id[..6])),
            id,
            fields: Map::from_iter([("options".to_owned(), record)]),
        })
    }

    /// Whether this was cut from that picture, shape and options, by any version of the cutter.
    pub fn is_cut_from(&self, picture_hash: u64, shape: Option<&Shape>, options: &Options) -> bool {
        let cut = self.game.cut();
        self.id == id(picture_hash, &record(options, shape), cut)
            && shape.is_none_or(|shape| shape.is_shape_of(cut))
    }

    /// A hash of the picture, the options and the cut. It stays the same as the game is played.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The start of every id in the file.
    pub fn id_prefix(&self) -> &str {
        &self.id_prefix
    }

    /// The id of the group of the region whose lowest piece is `first`.
    pub fn region_id(&self, first: Piece) -> String {
        format!("{}-r{first}", self.id_prefix)
    }

    /// Whether the pieces lie as they were first scattered, so that they may be laid out again.
    pub fn is_unplayed(&self) -> bool {
        let in_place = self.game.regions().iter().all(|region| region.pose() == Default::default());
        self.clock.moves == 0
            && !self.game.can_undo()
            && !in_place
            && self.game.region_count() == self.game.cut().piece_count() as usize
    }

    /// The seed that the puzzle was made with, or 0 if that is not on record.
    pub fn seed(&self) -> u64 {
        self.fields
            .get("options")
            .and_then(|record| record["seed"].as_str()?.parse().ok())
            .unwrap_or(0)
    }
}

/// The options that shape the game, as the metadata has them.
fn record(options: &Options, shape: Option<&Shape>) -> Value {
    json!({
        "pieces": options.count.to_string(),
        "cells": options.cells.to_string(),
        "tabs": options.tabs.to_string(),
        "tabSize": options.tab_size,
        "jitter": options.jitter,
        "seed": options.seed.to_string(),
        "rotation": options.rotation.to_string(),
        "snap": options.snap,
        "layout": options.layout.to_string(),
        "mask": shape.is_some(),
    })
}

fn id(picture_hash: u64, record: &Value, cut: &Cut) -> String {
    let mut hasher = Xxh3::with_seed(picture_hash);
    hasher.update(crate::metadata::sorted(record).to_string().as_bytes());
    for edge in cut.edges() {
        hasher.update(&edge.steps().iter().flat_map(|step| step.to_le_bytes()).collect::<Vec<_>>());
    }
    format!("{:016x}", hasher.digest())
}
