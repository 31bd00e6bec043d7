//! What the author decides about the player, apart from rules and words.

use jigsvg_input::word_option;
use serde::{Deserialize, Serialize};

use crate::{Theme, Tools};

/// The colour, as RGBA, on to which a picture's transparent parts are flattened.
pub const BACKING: [u8; 4] = [255; 4];

/// How the player looks, and what it offers. What is not set is left out of the metadata.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Look {
    /// Whether a fine line shows between joined pieces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seams: Option<Seams>,
    /// Whether the game starts with the guide on.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub guide: bool,
    /// The tools, if not all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tools: Option<Tools>,
    /// Whether the table can be panned and zoomed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<View>,
    /// The colours and the font.
    #[serde(skip_serializing_if = "Theme::is_empty")]
    pub theme: Theme,
}

word_option! {
    /// Whether the player shows a fine line between joined pieces.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    Seams {
        /// It does, until the puzzle is finished. The default.
        On = "on",
        /// Joined pieces are one smooth picture.
        Off = "off",
    }
}

word_option! {
    /// Whether a player can pan and zoom the table.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    View {
        /// They can. The default.
        Free = "free",
        /// The whole game always shows.
        Fixed = "fixed",
    }
}
