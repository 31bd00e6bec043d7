//! The author's settings for the player's appearance and tools. Rules and text are defined
//! elsewhere.

use jigsvg_input::word_option;
use serde::{Deserialize, Serialize};

use crate::{Theme, Tools};

/// The background colour, as RGBA, on to which a picture's transparent parts are composited.
pub const BACKING: [u8; 4] = [255; 4];

/// The author's settings for the player's appearance and tools. Unset fields are left out of the
/// metadata.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Look {
    /// Whether the player shows a fine line between joined pieces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seams: Option<Seams>,
    /// Whether the game starts with the guide (a faint copy of the picture on the table) turned on.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub guide: bool,
    /// The tools that the player offers. If this is unset, the player offers all of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tools: Option<Tools>,
    /// Whether the table can be panned and zoomed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<View>,
    /// The player's colours and font.
    #[serde(skip_serializing_if = "Theme::is_empty")]
    pub theme: Theme,
}

word_option! {
    /// Whether the player shows a fine line between joined pieces.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    Seams {
        /// A fine line shows between joined pieces until the puzzle is finished. This is the
        /// default.
        On = "on",
        /// No line shows between joined pieces, so they form one smooth picture.
        Off = "off",
    }
}

word_option! {
    /// Whether a player can pan and zoom the table.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    View {
        /// The player can pan and zoom the table. This is the default.
        Free = "free",
        /// The table cannot be panned or zoomed, and the whole game is always in view.
        Fixed = "fixed",
    }
}
