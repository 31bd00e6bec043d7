//! Computes a puzzle's id: a hash of its picture, its options and its cut.
//!
//! Saved games are looked up by this id, so options that have been released must always produce the
//! same id. A new option is therefore hashed only when it is set.

use jigsvg_document::{BACKING, Document};
use jigsvg_geometry::Cut;
use jigsvg_render::{Colour, Picture};
use serde_json::{Value, json};
use xxhash_rust::xxh3::Xxh3;

use crate::{Framing, Options};

/// Hashes a picture part by part, so that its pixels need not all be in memory at once.
#[derive(Default)]
pub struct PictureHasher(Xxh3);

impl PictureHasher {
    /// Adds the next RGBA pixels of the picture, which has the size at which it is cut.
    pub fn add(&mut self, rgba: Vec<u8>) {
        if let Ok(part) = Picture::from_rgba(rgba.len() as u32 / 4, 1, rgba) {
            self.0.update(part.flatten(Colour(BACKING)).rgba());
        }
    }

    /// Returns the hash of all the pixels that were added.
    pub fn finish(&self) -> u64 {
        self.0.digest()
    }
}

/// Gives a new `document` its id, and derives the prefix of its element ids if it has none.
/// `picture_hash` is from a [`PictureHasher`].
pub fn identify(document: &mut Document, picture_hash: u64) {
    let id = hash(picture_hash, document.record(), document.game().cut());
    let prefix = match document.id_prefix() {
        "" => format!("j{}", &id[..6]),
        given => given.to_owned(),
    };
    document.set_id(id, prefix);
}

/// Returns the options that affect the game, as the JSON that is stored in the metadata and hashed
/// into the puzzle's id. `is_shaped` means that a mask was used.
pub(crate) fn record(options: &Options, framing: &Framing, is_shaped: bool) -> Value {
    let mut record = json!({
        "pieces": options.count.to_string(),
        "cells": options.cells.to_string(),
        "tabs": options.tabs.to_string(),
        "tabSize": options.tab_size,
        "jitter": options.jitter,
        "seed": options.seed.to_string(),
        "rotation": options.rotation.to_string(),
        "snap": options.snap,
        "layout": options.layout.to_string(),
        "mask": is_shaped,
    });
    if let Some(board) = options.board {
        record["board"] = board.to_string().into();
    }
    let figures = options.figures as usize + options.own_figures.len();
    if figures > 0 {
        record["figures"] = figures.into();
    }
    let lists: [(_, Vec<_>); 3] = [
        (
            "placedFigures",
            options.placed_figures.iter().map(|(_, position)| position.to_string()).collect(),
        ),
        ("words", options.words.iter().map(ToString::to_string).collect()),
        ("keep", options.kept_areas.iter().map(ToString::to_string).collect()),
    ];
    for (name, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        record[name] = list.into();
    }
    if let Some(selector) = &options.shapes {
        record["shapes"] = selector.as_str().into();
    }
    if let Some(size) = options.size {
        record["size"] = size.to_string().into();
    }
    for (name, length) in [("kerf", options.kerf), ("leastNeck", options.least_neck)] {
        length.iter().for_each(|length| record[name] = length.0.into());
    }
    if framing.is_cropped() {
        let Framing { crop, given, .. } = framing;
        record["crop"] = json!([crop.x, crop.y, crop.width, crop.height, given.0, given.1]);
    }
    record
}

/// Returns a puzzle's id as 16 hexadecimal digits, by hashing the picture's hash, the options in
/// `record` and the cut's edges.
pub(crate) fn hash(picture_hash: u64, record: &Value, cut: &Cut) -> String {
    let mut hasher = Xxh3::with_seed(picture_hash);
    // Sort the keys, since another crate in the program may enable serde_json's `preserve_order`.
    let mut record = record.clone();
    record.sort_all_objects();
    hasher.update(record.to_string().as_bytes());
    for edge in cut.edges() {
        hasher.update(&edge.steps().iter().flat_map(|step| step.to_le_bytes()).collect::<Vec<_>>());
    }
    format!("{:016x}", hasher.digest())
}
