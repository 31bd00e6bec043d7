//! Reads and writes the JSON in a puzzle file's `<metadata>` element.

use std::collections::BTreeMap;

use jigsvg_game::{Game, Pose, Rules, Session, Table};
use jigsvg_geometry::{Cut, Edge, EdgeUse, Piece};
use jigsvg_input::{Limit, Limits};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Clock, Document, DocumentError, Look, Text, is_id_prefix};

pub(crate) const FORMAT: &str = "jigsvg";

/// The newest version of the metadata. A puzzle is written as version 1 unless it has links or a
/// whole picture, without which an older jigsvg could not finish it.
pub(crate) const VERSION: u64 = 2;

/// The format name and version number with which every version of the metadata and of a save
/// starts.
#[derive(Deserialize)]
pub(crate) struct FormatHeader {
    pub format: String,
    pub version: u64,
}

/// The JSON object in a puzzle file's `<metadata>`. Each edge is stored as its [`Edge::steps`], and
/// each piece as loops of signed edge numbers. All other fields, known or not, are in `fields`.
#[derive(Serialize, Deserialize)]
struct Metadata {
    format: String,
    version: u64,
    #[serde(flatten)]
    fields: Map<String, Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    names: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    links: Vec<[Piece; 2]>,
    edges: Vec<Vec<i32>>,
    pieces: Vec<Vec<Vec<i32>>>,
}

/// The metadata fields that this version of jigsvg understands, apart from the format header, the
/// player's appearance and the large lists of edges and pieces.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct KnownFields {
    id: String,
    id_prefix: String,
    picture: Size,
    table: Table,
    rules: Rules,
    #[serde(default)]
    clock: Clock,
    #[serde(default)]
    text: Text,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    translation: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct Size {
    width: u32,
    height: u32,
}

impl Document {
    /// Parses a puzzle's metadata JSON. Every piece lies at its solved position until
    /// [`Document::with_regions`] is called.
    ///
    /// Fails if the metadata is not jigsvg's, has a newer version, is damaged, or exceeds the
    /// limits.
    pub fn from_metadata(json: &str, limits: &Limits) -> Result<Self, DocumentError> {
        let unreadable =
            |error| DocumentError::Damaged(format!("the metadata cannot be read ({error})"));
        let Metadata { format, version, fields, names, links, edges, pieces } =
            match serde_json::from_str(json) {
                Ok(metadata) => metadata,
                Err(error) => {
                    // Another format or a newer version may have any fields, and is not damaged.
                    if let Ok(header) = serde_json::from_str(json) {
                        check_header(header)?;
                    }
                    return Err(unreadable(error));
                }
            };
        check_header(FormatHeader { format, version })?;
        let object = Value::Object(fields.clone());
        let known = KnownFields::deserialize(&object).map_err(unreadable)?;
        let look = Look::deserialize(&object).map_err(unreadable)?;
        limits.check(Limit::Pieces, pieces.len() as u64)?;
        limits.check(
            Limit::Pixels,
            u64::from(known.picture.width) * u64::from(known.picture.height),
        )?;
        if !is_id_prefix(&known.id_prefix) {
            return Err(DocumentError::damaged("the id prefix is not an XML name"));
        }

        let edges = edges.iter().map(|steps| Edge::from_steps(steps)).collect::<Option<_>>();
        let edges =
            edges.ok_or_else(|| DocumentError::damaged("an edge is neither a line nor cubics"))?;
        let uses = |signed: Vec<i32>| signed.into_iter().map(EdgeUse::from).collect();
        let pieces =
            pieces.into_iter().map(|loops| loops.into_iter().map(uses).collect()).collect();
        let cut = Cut::new(known.picture.width, known.picture.height, edges, pieces)
            .and_then(|cut| cut.annotated(names, links))
            .map_err(DocumentError::damaged)?;
        let in_place = (0..cut.piece_count()).map(|piece| (vec![piece], Pose::default())).collect();
        let game = Game::resume(cut.into(), known.rules, known.table, in_place)
            .map_err(DocumentError::damaged)?;
        let KnownFields { id, id_prefix, text, translation, clock, .. } = known;
        let fresh = Self::new(game.with_move_count(clock.moves), text, id, id_prefix, Value::Null);
        let mut document = Self { translation, look, fields, ..fresh };
        document.set_clock(clock);
        Ok(document)
    }

    /// Returns this puzzle with its regions replaced by `regions`, ordered from back to front.
    /// Fails if [`Game::resume`] rejects them.
    pub fn with_regions(mut self, regions: Vec<(Vec<Piece>, Pose)>) -> Result<Self, DocumentError> {
        let game = self.game();
        let resumed = Game::resume(game.shared_cut(), game.rules(), game.table(), regions);
        let resumed = resumed.map_err(DocumentError::damaged)?.with_move_count(game.move_count());
        self.session = Session::new(resumed);
        self.restore_session();
        Ok(self)
    }

    /// Returns the JSON text for the puzzle file's `<metadata>` element.
    pub fn metadata(&self) -> String {
        self.metadata_for(false)
    }

    /// Returns the metadata of a file that has its picture whole, if `is_whole`, or else of any other.
    pub(crate) fn metadata_for(&self, is_whole: bool) -> String {
        let cut = self.game().cut();
        let known = KnownFields {
            id: self.id.clone(),
            id_prefix: self.id_prefix.clone(),
            picture: Size { width: cut.size().0, height: cut.size().1 },
            table: self.game().table(),
            rules: self.game().rules(),
            clock: self.clock(),
            text: self.text.clone(),
            translation: self.translation.clone(),
        };
        let mut fields = Value::Object(self.fields_with_session());
        merge_json(&mut fields, serde_json::to_value(known).unwrap_or_default());
        merge_json(&mut fields, serde_json::to_value(&self.look).unwrap_or_default());
        // Sort the keys, since another crate in the program may enable serde_json's
        // `preserve_order`.
        fields.sort_all_objects();
        let signed = |uses: &Vec<EdgeUse>| uses.iter().map(|&used| used.into()).collect();
        let metadata = Metadata {
            format: FORMAT.to_owned(),
            version: if cut.links().is_empty() && !is_whole { 1 } else { VERSION },
            names: cut.names().to_vec(),
            links: cut.links().to_vec(),
            fields: fields.as_object().cloned().unwrap_or_default(),
            edges: cut.edges().iter().map(Edge::steps).collect(),
            pieces: (0..cut.piece_count())
                .map(|piece| cut.piece_outline(piece).chains().iter().map(signed).collect())
                .collect(),
        };
        // Escape U+FFFE and U+FFFF, which JSON allows literally but XML forbids.
        serde_json::to_string(&metadata)
            .unwrap_or_default()
            .replace('\u{fffe}', "\\ufffe")
            .replace('\u{ffff}', "\\uffff")
    }
}

/// Fails if the metadata's header names a format other than jigsvg's, or a newer version.
fn check_header(FormatHeader { format, version }: FormatHeader) -> Result<(), DocumentError> {
    if format != FORMAT {
        return Err(DocumentError::NotAPuzzle(format!("the metadata's format is {format:?}")));
    }
    if version > VERSION {
        return Err(DocumentError::Newer(version));
    }
    Ok(())
}

/// Merges the JSON `new` into `old` recursively. Values in `new` win, and fields that only `old`
/// has are kept.
fn merge_json(old: &mut Value, new: Value) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (name, value) in new {
                merge_json(old.entry(name).or_insert(Value::Null), value);
            }
        }
        (old, new) => *old = new,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::fixture::played;

    fn read(json: &Value) -> Result<Document, DocumentError> {
        Document::from_metadata(&json.to_string(), &Limits::default())
    }

    fn metadata(document: &Document) -> Value {
        serde_json::from_str(&document.metadata()).unwrap()
    }

    #[test]
    fn a_newer_version_is_refused_whatever_its_fields() {
        let mut whole = metadata(&played());
        whole["version"] = json!(3);
        assert_eq!(read(&whole).unwrap_err(), DocumentError::Newer(3));
        assert_eq!(
            read(&json!({"format": "jigsvg", "version": 3})).unwrap_err(),
            DocumentError::Newer(3)
        );
        assert!(matches!(
            read(&json!({"format": "jigsvg", "version": 1})),
            Err(DocumentError::Damaged(_))
        ));
        assert!(matches!(
            read(&json!({"format": "other", "version": 2})),
            Err(DocumentError::NotAPuzzle(_))
        ));
    }

    #[test]
    fn names_keep_the_version_and_links_raise_it() {
        let mut json = metadata(&played());
        json["names"] = json!(["a", "", "<c>", "d", "e", "f"]);
        assert_eq!((&metadata(&read(&json).unwrap()), &json["version"]), (&json, &json!(1)));
        (json["links"], json["version"]) = (json!([[0, 5]]), json!(2));
        assert_eq!(metadata(&read(&json).unwrap()), json);
        for (field, wrong) in
            [("links", json!([[0, 6]])), ("links", json!([[1, 1]])), ("names", json!(["a"]))]
        {
            let mut damaged = json.clone();
            damaged[field] = wrong;
            assert!(matches!(read(&damaged), Err(DocumentError::Damaged(_))), "{field}");
        }
    }

    #[test]
    fn unknown_fields_survive_at_any_depth() {
        let mut json = metadata(&played());
        json["editor"] = json!("other");
        json["rules"]["gravity"] = json!(9);
        assert_eq!(metadata(&read(&json).unwrap()), json);
    }

    #[test]
    fn new_regions_keep_the_clock() {
        let solved = played().with_regions(vec![((0..6).collect(), Pose::default())]).unwrap();
        assert!(solved.game().is_solved());
        assert_eq!(solved.clock(), Clock { milliseconds: 1234, moves: 1, ..Clock::default() });
    }
}
