//! The flags for the author's words.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use jigsvg::Text;

use crate::console::Console;

#[derive(Args)]
#[command(next_help_heading = "Words")]
pub struct Words {
    /// The puzzle's name
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// What the picture shows, for those who cannot see it
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// Shown at the finish
    #[arg(long, value_name = "TEXT")]
    message: Option<String>,
    /// Who made the picture
    #[arg(long, value_name = "TEXT")]
    credit: Option<String>,
    /// The language of the words, such as de or ar; it sets their direction
    #[arg(long, value_name = "TAG")]
    lang: Option<String>,
    /// JSON that replaces the player's strings; `jigsvg strings` prints them
    #[arg(long, value_name = "FILE")]
    strings: Option<PathBuf>,
}

impl Words {
    pub fn text(&self, console: &Console) -> Result<Text> {
        let mut text = Text::default();
        text.title.clone_from(&self.title);
        text.description.clone_from(&self.description);
        text.message.clone_from(&self.message);
        text.credit.clone_from(&self.credit);
        text.lang.clone_from(&self.lang);
        if let Some(path) = &self.strings {
            text.set_strings(&console.read_text(path)?)
                .with_context(|| path.display().to_string())?;
        }
        Ok(text)
    }
}
