//! The options of the operations that draw.

use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use schemars::JsonSchema;
use serde::Deserialize;

use super::text::{self, Text};
use crate::operation::context::Context;
use crate::operation::input::Input;
use crate::operation::output::Output;
use crate::{Fonts, OpenOptions, Result, Scheme, Svg};

const EMPTY_SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#;

/// The fonts, files and styles that drawing an SVG may use.
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DrawingOptions {
    /// Draw this file in place of a linked picture
    #[arg(long, value_name = "FILE")]
    pub picture: Option<Input>,
    /// Let an SVG take pictures and fonts from this folder too
    #[arg(long, value_name = "DIR")]
    #[schemars(with = "Vec<Output>")]
    pub folder: Vec<PathBuf>,
    /// Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones
    #[arg(long, value_name = "FILE")]
    pub font: Vec<Input>,
    /// The fonts for sans-serif, serif and unknown families
    #[arg(long, value_name = "SET", help = format!(
        "The fonts for sans-serif, serif and unknown families: web, as in browsers, or dejavu [default: JIGSVG_FONTS, or {}]",
        Fonts::default()
    ))]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<Fonts>>")]
    pub fonts: Option<Fonts>,
    /// Draw one font family with another
    #[arg(long, value_name = "NAME=FAMILY")]
    #[serde(deserialize_with = "text::list")]
    #[schemars(schema_with = "text::pairs")]
    pub font_alias: Vec<FontAlias>,
    /// Apply a style sheet of the page around the SVG
    #[arg(long, value_name = "FILE")]
    #[schemars(extend("braces" = true))]
    pub style: Vec<Input>,
    /// The page's colour scheme: light or dark [default: light]
    #[arg(long)]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<Scheme>>")]
    pub scheme: Option<Scheme>,
    /// Fail if a browser would draw anything differently
    #[arg(long)]
    pub strict: bool,
}

/// A font family's name, and the family to draw it with. It parses from `NAME=FAMILY`.
#[derive(Clone, Debug)]
pub struct FontAlias(pub String, pub String);

impl FromStr for FontAlias {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=').map(|(name, family)| (name.trim(), family.trim())) {
            Some(("", _) | (_, "")) | None => Err("write it like Inter=Arial"),
            Some((name, family)) => Ok(Self(name.to_owned(), family.to_owned())),
        }
    }
}

impl DrawingOptions {
    /// Reads the files that the options name.
    pub(crate) fn read(&self, context: &Context<'_>) -> Result<OpenOptions> {
        let read = |input| context.read(input).map(Into::into);
        let mut options = OpenOptions::default().limits(context.limits).linked(&context.linked);
        options.folders.clone_from(&self.folder);
        options.picture = self.picture.as_ref().map(read).transpose()?;
        (options.generic_fonts, options.scheme) = (self.fonts, self.scheme.unwrap_or_default());
        // Parsing now keeps a bad JIGSVG_FONTS from being blamed on the first font or file.
        Svg::parse(EMPTY_SVG, &options)?;
        for font in &self.font {
            options.fonts.push(read(font)?);
            // Trying each font as it is added lets the error name the font's file.
            Svg::parse(EMPTY_SVG, &options).map_err(font.blame())?;
        }
        options.font_aliases =
            self.font_alias.iter().map(|alias| (alias.0.clone(), alias.1.clone())).collect();
        options.styles =
            self.style.iter().map(|sheet| context.read_text(sheet)).collect::<Result<_, _>>()?;
        Ok(options.strict(self.strict))
    }
}
