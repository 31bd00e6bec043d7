//! The player's optional features, which an author can leave out.

use std::{fmt, str::FromStr};

use jigsvg_input::option::{ParseOptionError, ValueForm};
use jigsvg_input::{option_value, word_option};
use serde::{Deserialize, Serialize};

word_option! {
    /// An optional feature of the player. Leaving out a tool also disables its keyboard shortcuts.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    Tool {
        /// The tool that shows the finished picture.
        Picture = "picture",
        /// The tool that highlights two pieces that fit together.
        Hint = "hint",
        /// The button that rotates a piece.
        Turn = "turn",
        /// The tool that undoes the last move.
        Undo = "undo",
        /// The tool that repeats a move that was undone.
        Redo = "redo",
        /// The tray: a strip that holds loose pieces.
        Tray = "tray",
        /// The tool that brings the whole game into view.
        Fit = "fit",
        /// The buttons that zoom the table in and out.
        Zoom = "zoom",
        /// The tool that pauses the game, by hiding the table and stopping the clock.
        Pause = "pause",
        /// The tool that toggles the guide, a faint copy of the picture on the table.
        Guide = "guide",
        /// The filter that hides the inner pieces, so that only the border pieces show.
        Edges = "edges",
        /// The tool that arranges loose pieces in rows.
        Tidy = "tidy",
        /// The tool for selecting several regions on a touch screen.
        Select = "select",
        /// The tool that changes the table's colour.
        Colour = "colour",
        /// The tool that mutes and unmutes the sound.
        Sound = "sound",
        /// The tool that makes the game fill the screen.
        Fullscreen = "fullscreen",
        /// The tool that downloads the game as a file.
        Save = "save",
        /// The tool that starts the puzzle again.
        Restart = "restart",
        /// The help card, which lists the game's controls.
        Help = "help",
        /// The display of the time played.
        Clock = "clock",
        /// The confetti that is shown when the puzzle is finished.
        Confetti = "confetti",
    }
}

/// The set of optional features that the player offers.
///
/// It parses from tool names separated by commas or spaces. An empty list, or `none`, means no
/// tools. A name with the prefix `no-` removes that tool, and a list that begins with such a name
/// starts from all the tools.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Tools(Vec<Tool>);

impl Tools {
    /// The empty set of tools. The clock and the confetti count as tools, so they are off too.
    pub const NONE: Self = Self(Vec::new());
}

impl FromIterator<Tool> for Tools {
    fn from_iter<I: IntoIterator<Item = Tool>>(tools: I) -> Self {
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

option_value!(Tools, ValueForm::List);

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
