//! Every option of making a puzzle, declared once. The author's words are declared with [`Text`].
//!
//! An option that is added here becomes a field, a builder method, a flag and an attribute. If it
//! changes the game, it must also enter the record in `id.rs`, and only when it is set.

use jigsvg_document::{Document, Look, Seams, Text, Theme, Tools, View, is_id_prefix};
use jigsvg_game::Board;
use jigsvg_geometry::{Cells, Count, Figure, Tabs};
use jigsvg_input::option::{Declared, ParseOptionError, invalid};
use jigsvg_input::{Limits, declare_options, word_option};
use jigsvg_render::{Fit, MaskMode};

use crate::{Error, Rotation};

declare_options! {
    /// How to make a puzzle. Start from the default, and set what differs through the builder
    /// methods, the fields, or [`Options::set`].
    #[derive(Clone, Debug, PartialEq)]
    pub struct Options {
        /// The shape of the pieces before they get tabs: grid, hex or voronoi.
        cells: Cells = Cells::Grid => { name: "cells", placeholder: "CELLS", scope: Cut },
        /// The style of the tabs: organic, classic or none.
        tabs: Tabs = Tabs::Organic => { name: "tabs", placeholder: "TABS", scope: Cut },
        /// A tab's height as a fraction of a piece's side, from 0.05 to 0.4.
        tab_size: f64 = 0.27 => {
            name: "tab-size", placeholder: "F", scope: Cut,
            must_be: "a tab size, which is from 0.05 to 0.4 of a piece's side"
                if |size| (0.05..=0.4).contains(size),
        },
        /// How much edges differ, from 0 to 1. Unless it is set, it is 0.5 for organic tabs and 0
        /// for the others.
        jitter: Option<f64> = None => {
            name: "jitter", placeholder: "F", scope: Cut,
            must_be: "a jitter, which is from 0 to 1"
                if |jitter: &Option<f64>| jitter.is_none_or(|share| (0.0..=1.0).contains(&share)),
        },
        /// How many pieces are built-in figures, such as a cat or a star. Each needs about ten pieces.
        figures: u32 = 0 => {
            name: "figures", placeholder: "N", scope: Cut,
            must_be: "a number of figures, which is from 0 to 1000" if |count: &u32| *count <= 1000,
        },
        /// The number that chooses one of the many possible cuts, and the scatter.
        seed: u64 = 0 => { name: "seed", placeholder: "N", scope: Cut },
        /// The step by which pieces turn: none, or degrees that divide 360.
        rotation: Rotation = Rotation::NONE => {
            name: "rotation", placeholder: "DEGREES", scope: Game,
        },
        /// How near a piece must be dropped to join, as a fraction of its side, from 0.01 to 1.
        snap: f64 = 0.22 => {
            name: "snap", placeholder: "F", scope: Game,
            must_be: "a snap distance, which is from 0.01 to 1 of a piece's side"
                if |snap| (0.01..=1.0).contains(snap),
        },
        /// The pieces' starting layout: scattered, or solved (in place, but not joined).
        layout: Layout = Layout::Scattered => { name: "layout", placeholder: "LAYOUT", scope: Game },
        /// What a piece does near its true place: free (nothing), snap (it settles there) or lock
        /// (it then stays). Unless it is set, it is snap, or free with the solved layout.
        board: Option<Board> = None => { name: "board", placeholder: "BOARD", scope: Game },
        /// Start with a faint copy of the picture on the table.
        guide: bool = false => { name: "guide", placeholder: "", scope: Look },
        /// The player's tools, as in hint,undo,clock. An empty list gives none, and no-save,no-clock
        /// all but those. Unless it is set, it has all.
        tools: Option<Tools> = None => { name: "tools", placeholder: "LIST", scope: Look },
        /// Whether the table can be panned and zoomed: free or fixed. Unless it is set, it is free.
        view: Option<View> = None => { name: "view", placeholder: "VIEW", scope: Look },
        /// Whether the player shows a fine line between joined pieces: on or off. Unless it is
        /// set, it is on.
        seams: Option<Seams> = None => { name: "seams", placeholder: "SEAMS", scope: Look },
        /// How the picture is embedded: jpeg, png, or auto (PNG for flat artwork, otherwise JPEG).
        tiles: Tiles = Tiles::Auto => { name: "tiles", placeholder: "TILES", scope: Look },
        /// The most pixels that the picture's longest side may have. A larger picture is shrunk.
        max_size: u32 = 3072 => {
            name: "max-size", placeholder: "PX", scope: Game,
            must_be: "a largest size, which is from 1 to 65500 pixels"
                if |size| (1..=65_500).contains(size),
        },
        /// A URL of the picture, for the file to refer to instead of embedding the picture.
        link: Option<String> = None => { name: "link", placeholder: "URL", scope: Look },
        /// The start of every id in the file. Unless it is set, it is drawn from the content.
        id_prefix: Option<String> = None => {
            name: "id-prefix", placeholder: "P", scope: Look,
            must_be: "an id prefix; start with a letter, and use only letters, digits, - and _"
                if |prefix: &Option<String>| prefix.as_deref().is_none_or(is_id_prefix),
        },
    }
    other_fields {
        /// How many pieces to cut. The default is about 100.
        count: Count = Count::Auto,
        /// Shapes of your own to cut as one piece each, beside any built-in figures.
        own_figures: Vec<Figure> = Vec::new(),
        /// The author's words.
        text: Text = Text::default(),
        /// The colours and the font.
        theme: Theme = Theme::default(),
        /// Whether the file carries the player. By default it does.
        player: bool = true,
        /// The limits on pieces and pixels.
        limits: Limits = Limits::default(),
    }
    other_options {
        /// How many pieces to cut. Unless it is set, about 100.
        { name: "pieces", placeholder: "N", scope: Cut, form: Number, set: set_count },
        /// Cut exactly this grid.
        { name: "grid", placeholder: "COLSxROWS", scope: Cut, form: Text, set: set_count },
        /// A colour for table, bar, text or accent, or the font, as in table=#f6efe0.
        { name: "theme", placeholder: "NAME=VALUE", scope: Look, form: Pairs, set: set_theme },
        /// Leave out the player.
        {
            name: "static", placeholder: "", scope: File, form: Switch,
            set: |options, text| bool::parse("static", text).map(|on| options.player = !on),
        },
    }
}

declare_options! {
    /// How a picture is read as a mask, and laid over the picture that it masks.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct MaskOptions {
        /// What lets the picture through the mask: alpha or luminance.
        mode: MaskMode = MaskMode::Alpha => { name: "mode", placeholder: "MODE", scope: Game },
        /// Show what the mask hides.
        invert: bool = false => { name: "invert", placeholder: "", scope: Game },
        /// How picture and mask are fitted together: stretch, cover, contain or none.
        fit: Fit = Fit::Stretch => { name: "fit", placeholder: "FIT", scope: Game },
    }
    other_fields {}
    other_options {}
}

impl Options {
    /// Asks for this many pieces, or the nearest count that a grid of near-square cells has.
    #[must_use]
    pub fn pieces(self, pieces: u32) -> Self {
        self.count(Count::Pieces(pieces))
    }

    /// Asks for exactly this grid.
    #[must_use]
    pub fn grid(self, columns: u32, rows: u32) -> Self {
        self.count(Count::Grid { columns, rows })
    }

    /// Adds a shape of your own, to cut as one piece.
    #[must_use]
    pub fn figure(mut self, figure: Figure) -> Self {
        self.own_figures.push(figure);
        self
    }

    /// Sets an option from text, by the name that its flag and its attribute have.
    ///
    /// # Errors
    ///
    /// If no option has this name, or the text does not parse. Ranges are checked on cutting.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), ParseOptionError> {
        match (Self::option(name), Text::option(name)) {
            (Some(option), _) => (option.set)(self, value),
            (_, Some(option)) => (option.set)(&mut self.text, value),
            _ => Err(invalid(name, "an option of cutting")),
        }
    }

    /// The size at which a `width` × `height` picture is cut. It is never enlarged.
    pub fn picture_size(&self, width: u32, height: u32) -> (u32, u32) {
        let scale = (f64::from(self.max_size) / f64::from(width.max(height))).min(1.0);
        let scaled = |length: u32| ((f64::from(length) * scale).round() as u32).max(1);
        (scaled(width), scaled(height))
    }
}

/// Gives `document` the words, the look and the board that `options` set. It keeps the others.
///
/// Fails if a word is out of range, or if the board would lock a puzzle that could then not be played.
pub fn restyle(document: &mut Document, options: &Options) -> Result<(), Error> {
    options.text.check_ranges()?;
    let Options { text, seams, guide, tools, view, theme, board, .. } = options.clone();
    let game = &mut document.game;
    if board == Some(Board::Lock) && game.is_all_in_place() && !game.is_solved() {
        return Err(
            invalid("lock", "a board for pieces that start in place; use snap or free").into()
        );
    }
    game.set_board(board.unwrap_or(game.rules().board));
    document.restyle(text, Look { seams, guide, tools, view, theme });
    Ok(())
}

fn set_theme(options: &mut Options, text: &str) -> Result<(), ParseOptionError> {
    options.theme.clone().with_pairs(text).map(|theme| options.theme = theme)
}

fn set_count(options: &mut Options, text: &str) -> Result<(), ParseOptionError> {
    text.parse().map(|count| options.count = count)
}

word_option! {
/// The pieces' starting layout.
    Layout {
        /// Shuffled, around a free space for the picture. The default.
        Scattered = "scattered",
        /// In place, but not joined.
        Solved = "solved",
    }
}

word_option! {
    /// How the picture is embedded.
    Tiles {
        /// PNG for flat artwork, and JPEG for the rest. The default.
        Auto = "auto",
        /// Small, and close to the original.
        Jpeg = "jpeg",
        /// Exact.
        Png = "png",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: &str, value: &str) -> Options {
        let mut options = Options::default();
        options.set(name, value).unwrap();
        options
    }

    #[test]
    fn every_option_sets_what_its_builder_does() {
        let base = Options::default;
        let cases = [
            ("pieces", "12", base().pieces(12)),
            ("grid", "4x3", base().grid(4, 3)),
            ("static", "true", base().player(false)),
            ("cells", "hex", base().cells(Cells::Hex)),
            ("tabs", "none", base().tabs(Tabs::None)),
            ("tab-size", "0.1", base().tab_size(0.1)),
            ("jitter", "1", base().jitter(1.0)),
            ("figures", "3", base().figures(3)),
            ("seed", "7", base().seed(7)),
            ("rotation", "90", base().rotation(Rotation { turns: 4 })),
            ("snap", "0.5", base().snap(0.5)),
            ("layout", "solved", base().layout(Layout::Solved)),
            ("board", "lock", base().board(Board::Lock)),
            ("guide", "true", base().guide(true)),
            ("tools", "", base().tools(Tools::NONE)),
            ("view", "fixed", base().view(View::Fixed)),
            ("theme", "bar=red", base().theme(Theme::default().with("bar", "#f00").unwrap())),
            ("seams", "off", base().seams(Seams::Off)),
            ("tiles", "png", base().tiles(Tiles::Png)),
            ("max-size", "99", base().max_size(99)),
            ("link", "a.png", base().link("a.png")),
            ("id-prefix", "p", base().id_prefix("p")),
        ];
        for option in Options::OPTIONS {
            let (name, value, built) = cases
                .iter()
                .find(|case| case.0 == option.name)
                .expect("each option needs a row in `cases`");
            assert_eq!(&with(name, value), built, "{name}");
        }
        assert_eq!(with("title", "Harbour"), base().text(Text::default().title("Harbour")));
        assert!(base().set("colour", "red").is_err());
    }

    #[test]
    fn ranges_include_their_ends_and_nothing_beyond() {
        let cases = [
            ("tab-size", ["0.05", "0.4"], ["0.049", "0.401", "NaN"]),
            ("jitter", ["0", "1"], ["-0.01", "1.01", "NaN"]),
            ("figures", ["0", "1000"], ["1001", "65536", "4294967295"]),
            ("snap", ["0.01", "1"], ["0.009", "1.01", "NaN"]),
            ("max-size", ["1", "65500"], ["0", "65501", "4294967295"]),
            ("id-prefix", ["a", "_a-1"], ["", "1a", "a b"]),
        ];
        for (name, allowed, refused) in cases {
            for value in allowed {
                assert_eq!(with(name, value).check_ranges(), Ok(()));
            }
            for value in refused {
                assert!(with(name, value).check_ranges().is_err(), "{name} {value}");
            }
        }
    }

    #[test]
    fn a_picture_is_shrunk_in_proportion_and_never_enlarged() {
        let options = Options::default().max_size(100);
        assert_eq!(options.picture_size(300, 200), (100, 67));
        assert_eq!(options.picture_size(1, 1000), (1, 100));
        assert_eq!(options.picture_size(30, 20), (30, 20));
    }
}
