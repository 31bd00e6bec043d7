//! The parts of the player that an author can leave out.

use std::{fmt, str::FromStr};

use jigsvg_input::option::{ParseOptionError, Value, ValueForm};
use jigsvg_input::word_option;
use serde::{Deserialize, Serialize};

word_option! {
    /// A part of the player that can be left out. A tool's keys go with it.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    Tool {
        /// Showing the finished picture.
        Picture = "picture",
        /// Marking two pieces that fit.
        Hint = "hint",
        /// The button that turns a piece.
        Turn = "turn",
        /// Taking a move back.
        Undo = "undo",
        /// Making it again.
        Redo = "redo",
        /// The strip for loose pieces.
        Tray = "tray",
        /// Bringing everything into view.
        Fit = "fit",
        /// The buttons that zoom.
        Zoom = "zoom",
        /// Hiding the table and stopping the clock.
        Pause = "pause",
        /// Turning the guide on and off.
        Guide = "guide",
        /// Hiding the inner pieces.
        Edges = "edges",
        /// Putting loose pieces in rows.
        Tidy = "tidy",
        /// Selecting several regions with a finger.
        Select = "select",
        /// Changing the table's colour.
        Colour = "colour",
        /// Muting the sound.
        Sound = "sound",
        /// Filling the screen.
        Fullscreen = "fullscreen",
        /// Downloading the game as a file.
        Save = "save",
        /// Starting again.
        Restart = "restart",
        /// The list of controls.
        Help = "help",
        /// The time played.
        Clock = "clock",
        /// The confetti at the finish.
        Confetti = "confetti",
    }
}

/// The tools that a player has.
///
/// It parses from their names, with commas or spaces between. No names, or `none`, give no tools.
/// A name after `no-` is taken away, and a list that starts with one starts from all the tools.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Tools(Vec<Tool>);

impl Tools {
    /// No tools, no clock and no confetti.
    pub const NONE: Self = Self(Vec::new());
}

impl FromIterator<Tool> for Tools {
    fn from_iter<Given: IntoIterator<Item = Tool>>(tools: Given) -> Self {
        let given: Vec<_> = tools.into_iter().collect();
        Self(Tool::ALL.iter().copied().filter(|tool| given.contains(tool)).collect())
    }
}

impl FromStr for Tools {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_ascii_lowercase().replace(',', " ");
        let mut tools =
            if text.trim().starts_with("no-") { Tool::ALL.to_vec() } else { Vec::new() };
        for word in text.split_whitespace().filter(|&word| word != "none") {
            match word.strip_prefix("no-").map(str::parse::<Tool>).transpose()? {
                Some(unwanted) => tools.retain(|&tool| tool != unwanted),
                None => tools.push(word.parse()?),
            }
        }
        Ok(tools.into_iter().collect())
    }
}

impl fmt::Display for Tools {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.iter().map(Tool::to_string).collect::<Vec<_>>().join(","))
    }
}

impl Value for Tools {
    const FORM: ValueForm = ValueForm::List;

    fn parse(_: &str, text: &str) -> Result<Self, ParseOptionError> {
        text.parse()
    }

    fn to_text(&self) -> Option<String> {
        Some(self.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Tools {
        text.parse().unwrap()
    }

    #[test]
    fn a_list_names_what_is_kept_or_what_is_left_out() {
        assert_eq!(parsed(" undo, Hint undo").to_string(), "hint,undo");
        assert_eq!([parsed(""), parsed("none")], [Tools::NONE, Tools::NONE]);
        let Tools(most) = parsed("no-clock,no-save");
        assert_eq!(most.len(), Tool::ALL.len() - 2);
        assert!(!most.contains(&Tool::Clock) && !most.contains(&Tool::Save));
    }

    #[test]
    fn an_unknown_name_is_refused_with_the_known_ones() {
        for text in ["hint,udno", "no-udno"] {
            let message = text.parse::<Tools>().unwrap_err().to_string();
            assert!(message.contains("udno") && message.contains("confetti"), "{message}");
        }
    }
}
