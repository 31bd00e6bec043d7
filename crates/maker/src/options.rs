//! Declares every option for making a puzzle, except the text options, which are declared with
//! [`Text`].
//!
//! An option added here becomes a field, a builder method, a command-line flag and an attribute. If
//! the option changes the game, `id.rs` must also include it in the puzzle's id, but only when it
//! is set.

use std::str::FromStr;

use jigsvg_document::{
    Artwork, Document, Look, Seams, Text, Theme, Tools, View, is_id_prefix, is_preview_url,
};
use jigsvg_game::Board;
use jigsvg_geometry::{Cells, Count, Figure, Tabs};
use jigsvg_input::option::{Declared, Length, ParseOptionError, SheetSize, invalid};
use jigsvg_input::{Limits, declare_options, word_option};
use jigsvg_render::{Fit, MaskMode};

use crate::{Crop, Error, PictureArea, Position, Rotation, Word};

declare_options! {
    /// The options for making a puzzle. Start from the default, and change options through the
    /// builder methods, the fields, or [`Options::set`].
    #[derive(Clone, Debug, PartialEq)]
    pub struct Options {
        /// The shape of the pieces before tabs are added: grid, hex, voronoi, or picture (a grid
        /// whose cuts follow the picture's colour boundaries).
        cells: Cells = Cells::Grid => { name: "cells", placeholder: "CELLS", scope: Cut },
        /// The style of the tabs: organic, classic or none.
        tabs: Tabs = Tabs::Organic => { name: "tabs", placeholder: "TABS", scope: Cut },
        /// A tab's height as a fraction of a piece's side, from 0.05 to 0.4.
        tab_size: f64 = 0.27 => {
            name: "tab-size", placeholder: "F", scope: Cut,
            must_be: "a tab size, which is from 0.05 to 0.4 of a piece's side"
                if |size| (0.05..=0.4).contains(size),
        },
        /// How much the pieces' edges vary at random, from 0 to 1
        /// [default: 0.5 for organic tabs, otherwise 0]
        jitter: Option<f64> = None => {
            name: "jitter", placeholder: "F", scope: Cut,
            must_be: "a jitter, which is from 0 to 1"
                if |jitter: &Option<f64>| jitter.is_none_or(|share| (0.0..=1.0).contains(&share)),
        },
        /// The number of pieces to cut as built-in figures, such as a cat or a star. The puzzle
        /// needs about ten pieces for each figure.
        figures: u32 = 0 => {
            name: "figures", placeholder: "N", scope: Cut,
            must_be: "a number of figures, which is from 0 to 1000" if |count: &u32| *count <= 1000,
        },
        /// Cut an SVG into the elements that this CSS selector chooses, with one piece for each.
        shapes: Option<String> = None => { name: "shapes", placeholder: "SELECTOR", scope: Game },
        /// Cut only this part of the picture: X,Y,W,H in pixels or percentages, or W:H for the
        /// largest centred part with these proportions.
        crop: Option<Crop> = None => { name: "crop", placeholder: "X,Y,W,H|W:H", scope: Game },
        /// Cut for wood or card of this real size, like 300x200mm or 12x8in, or a width alone. The
        /// pieces then hold together, and fit in only one way.
        size: Option<SheetSize> = None => { name: "size", placeholder: "SIZE", scope: Game },
        /// The width that the cutter burns away, at a real size [default: plan for 0.2]
        kerf: Option<Length> = None => {
            name: "kerf", placeholder: "MM", scope: Game,
            must_be: "a kerf, which is from -10 to 10 mm"
                if |kerf: &Option<Length>| kerf.is_none_or(|kerf| kerf.0.abs() <= 10.0),
        },
        /// The least width of any part of a piece after the kerf, at a real size [default: 2]
        least_neck: Option<Length> = None => {
            name: "least-neck", placeholder: "MM", scope: Game,
            must_be: "a least neck, which is from 0 to 1000 mm"
                if |neck: &Option<Length>| neck.is_none_or(|neck| (0.0..=1000.0).contains(&neck.0)),
        },
        /// The random seed, which determines the cut and how the pieces are scattered.
        seed: u64 = 0 => { name: "seed", placeholder: "N", scope: Cut },
        /// The angle by which a piece rotates in one step: none, or a number of degrees that
        /// divides 360.
        rotation: Rotation = Rotation::NONE => {
            name: "rotation", placeholder: "DEGREES", scope: Game,
        },
        /// How close to its neighbour a piece must be dropped to join it, as a fraction of a
        /// piece's side, from 0.01 to 1.
        snap: f64 = 0.22 => {
            name: "snap", placeholder: "F", scope: Game,
            must_be: "a snap distance, which is from 0.01 to 1 of a piece's side"
                if |snap| (0.01..=1.0).contains(snap),
        },
        /// The pieces' starting layout: scattered, or solved (in place, but not joined).
        layout: Layout = Layout::Scattered => { name: "layout", placeholder: "LAYOUT", scope: Game },
        /// What a piece does when dropped near its solved position: free (nothing), snap (it moves
        /// into place) or lock (it also stays there)
        /// [default: snap, or free with the solved layout]
        board: Option<Board> = None => { name: "board", placeholder: "BOARD", scope: Game },
        /// Start with a faint copy of the picture on the table.
        guide: bool = false => { name: "guide", placeholder: "", scope: Look },
        /// The tools that the player offers, as in hint,undo,clock. An empty list means none, and
        /// no-save,no-clock means all except those two [default: all tools]
        tools: Option<Tools> = None => { name: "tools", placeholder: "LIST", scope: Look },
        /// Whether the table can be panned and zoomed: free or fixed [default: free]
        view: Option<View> = None => { name: "view", placeholder: "VIEW", scope: Look },
        /// Whether the player shows a fine line between joined pieces: on or off [default: on]
        seams: Option<Seams> = None => { name: "seams", placeholder: "SEAMS", scope: Look },
        /// How the picture is embedded: jpeg, png, or auto (PNG for flat artwork, otherwise JPEG).
        tiles: Tiles = Tiles::Auto => { name: "tiles", placeholder: "TILES", scope: Look },
        /// The maximum length of the picture's longest side, in pixels. A larger picture is shrunk.
        max_size: u32 = 3072 => {
            name: "max-size", placeholder: "PX", scope: Game,
            must_be: "a largest size, which is from 1 to 65500 pixels"
                if |size| (1..=65_500).contains(size),
        },
        /// A URL of the picture, for the file to refer to instead of embedding the picture.
        link: Option<String> = None => { name: "link", placeholder: "URL", scope: Look },
        /// The full URL of the picture that a link to the puzzle's page shows, such as its poster.
        preview: Option<String> = None => {
            name: "preview", placeholder: "URL", scope: File,
            must_be: "a full URL, like https://example.com/poster.jpg"
                if |url: &Option<String>| url.as_deref().is_none_or(is_preview_url),
        },
        /// The prefix of every element id in the file [default: derived from the puzzle's content]
        id_prefix: Option<String> = None => {
            name: "id-prefix", placeholder: "P", scope: Look,
            must_be: "an id prefix; start with a letter, and use only letters, digits, - and _"
                if |prefix: &Option<String>| prefix.as_deref().is_none_or(is_id_prefix),
        },
    }
    other_fields {
        /// The number of pieces to cut, as a total or as a grid. The default is about 100.
        count: Count = Count::Auto,
        /// Custom shapes to cut as one piece each, in addition to any built-in figures.
        own_figures: Vec<Figure> = Vec::new(),
        /// Shapes to cut as one piece each, at given positions.
        placed_figures: Vec<(Figure, Position)> = Vec::new(),
        /// Words whose letters are cut as one piece each.
        words: Vec<Word> = Vec::new(),
        /// Areas that each stay inside one piece.
        kept_areas: Vec<PictureArea> = Vec::new(),
        /// The puzzle's text, such as its title, description and credit.
        text: Text = Text::default(),
        /// The player's colours and font.
        theme: Theme = Theme::default(),
        /// Whether the file embeds the player script that makes it playable. The default is `true`.
        player: bool = true,
        /// The resource limits on the number of pieces and pixels.
        limits: Limits = Limits::default(),
    }
    other_options {
        /// The number of pieces to cut [default: about 100]
        { name: "pieces", placeholder: "N", scope: Cut, form: Number, set: set_count },
        /// Cut exactly this many columns and rows of pieces.
        { name: "grid", placeholder: "COLSxROWS", scope: Cut, form: Text, set: set_count },
        /// Cut each letter of this word as one piece. X,Y is its centre, and lengths are pixels or
        /// percentages of the picture. Give it once for each word.
        {
            name: "word", placeholder: "TEXT[@X,Y[,WIDTH[,DEGREES]]]", scope: Cut, form: Texts,
            set: |options, text| parse_each::<Word>(text).map(|words| options.words.extend(words)),
        },
        /// Keep this area inside one piece, as for a face. Lengths are pixels or percentages of the
        /// picture. Give it once for each area.
        {
            name: "keep", placeholder: "X,Y,W,H", scope: Cut, form: Areas,
            set: |options, text| parse_each::<PictureArea>(text).map(|areas| options.kept_areas.extend(areas)),
        },
        /// Set the player's table, bar, text or accent colour, or its font, as in table=#f6efe0.
        { name: "theme", placeholder: "NAME=VALUE", scope: Look, form: Pairs, set: set_theme },
        /// Leave the player script out of the file.
        {
            name: "static", placeholder: "", scope: File, form: Switch,
            set: |options, text| bool::parse("static", text).map(|on| options.player = !on),
        },
    }
}

declare_options! {
    /// The options for converting an image to a mask, and for fitting the mask to a picture.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct MaskOptions {
        /// The channel of the mask that determines where the picture shows: alpha or luminance.
        mode: MaskMode = MaskMode::Alpha => { name: "mode", placeholder: "MODE", scope: Game },
        /// Invert the mask, to show what it would otherwise hide.
        invert: bool = false => { name: "invert", placeholder: "", scope: Game },
        /// How the picture and the mask are fitted together: stretch, cover, contain or none.
        fit: Fit = Fit::Stretch => { name: "fit", placeholder: "FIT", scope: Game },
    }
    other_fields {}
    other_options {}
}

impl Options {
    /// Sets the number of pieces to cut. The cut uses the nearest count that a grid of near-square
    /// cells allows.
    #[must_use]
    pub fn pieces(self, pieces: u32) -> Self {
        self.count(Count::Pieces(pieces))
    }

    /// Sets the cut to exactly `columns` × `rows` pieces.
    #[must_use]
    pub fn grid(self, columns: u32, rows: u32) -> Self {
        self.count(Count::Grid { columns, rows })
    }

    /// Adds a custom shape to cut as one piece.
    #[must_use]
    pub fn figure(mut self, figure: Figure) -> Self {
        self.own_figures.push(figure);
        self
    }

    /// Adds a custom or built-in shape to cut as one piece at `position`.
    #[must_use]
    pub fn figure_at(mut self, figure: Figure, position: Position) -> Self {
        self.placed_figures.push((figure, position));
        self
    }

    /// Adds `figure` at `position` if there is one, and otherwise wherever the cutter finds room.
    #[doc(hidden)]
    pub fn add_figure(&mut self, figure: Figure, position: Option<Position>) {
        match position {
            Some(position) => self.placed_figures.push((figure, position)),
            None => self.own_figures.push(figure),
        }
    }

    /// Adds a word whose letters are cut as one piece each.
    #[must_use]
    pub fn word(mut self, word: Word) -> Self {
        self.words.push(word);
        self
    }

    /// Adds an area that stays inside one piece.
    #[must_use]
    pub fn keep(mut self, area: PictureArea) -> Self {
        self.kept_areas.push(area);
        self
    }

    /// Parses `value` and sets the option called `name`, which is the name of its command-line flag
    /// and of its attribute.
    ///
    /// # Errors
    ///
    /// Fails if no option has this name, or if `value` does not parse. Ranges are checked later,
    /// when the puzzle is cut.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), ParseOptionError> {
        match (Self::option(name), Text::option(name)) {
            (Some(option), _) => (option.set)(self, value),
            (_, Some(option)) => (option.set)(&mut self.text, value),
            _ => Err(invalid(name, "an option of cutting")),
        }
    }

    /// Fails if an option's value is out of range, if a limit of the material is given without a
    /// real size, or if the picture's link is not an allowed URL.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        self.text.check_ranges()?;
        if self.size.is_none() && self.kerf.or(self.least_neck).is_some() {
            return Err(Error::invalid(
                "a kerf and a least neck apply only at a real size; give a size too, such as 300mm",
            ));
        }
        self.link.as_deref().map(Artwork::link).transpose()?;
        Ok(())
    }

    /// Returns the size in pixels at which a `width` × `height` picture is cut: shrunk in
    /// proportion to fit `max_size`, and never enlarged.
    pub fn picture_size(&self, width: u32, height: u32) -> (u32, u32) {
        let scale = (f64::from(self.max_size) / f64::from(width.max(height))).min(1.0);
        let scaled = |length: u32| ((f64::from(length) * scale).round() as u32).max(1);
        (scaled(width), scaled(height))
    }
}

/// Applies the text, appearance and `board` settings in `options` to `document`. Settings that
/// `options` leaves unset keep their current values.
///
/// Fails if an option is invalid. Also fails if `board` is `lock`, which fixes pieces at their
/// solved positions, while all the pieces are there but not yet joined, since they could then never
/// be moved.
pub fn restyle(document: &mut Document, options: &Options) -> Result<(), Error> {
    options.check_ranges()?;
    options.text.check_ranges()?;
    let Options { text, seams, guide, tools, view, theme, board, .. } = options.clone();
    let game = document.game();
    if board == Some(Board::Lock) && game.is_all_in_place() && !game.is_solved() {
        return Err(
            invalid("lock", "a board for pieces that start in place; use snap or free").into()
        );
    }
    document.session.set_board(board.unwrap_or(game.rules().board));
    options.preview.iter().for_each(|url| document.set_preview(url));
    document.restyle(text, Look { seams, guide, tools, view, theme });
    Ok(())
}

fn set_theme(options: &mut Options, text: &str) -> Result<(), ParseOptionError> {
    options.theme.clone().with_pairs(text).map(|theme| options.theme = theme)
}

/// Parses the values of an option that may be given several times, which semicolons separate.
fn parse_each<T: FromStr>(text: &str) -> Result<Vec<T>, T::Err> {
    text.trim_end().trim_end_matches(';').split(';').map(str::parse).collect()
}

fn set_count(options: &mut Options, text: &str) -> Result<(), ParseOptionError> {
    text.parse().map(|count| options.count = count)
}

word_option! {
    /// The arrangement of the pieces at the start of a game.
    Layout {
        /// The pieces start shuffled, around an empty space for the picture. This is the default.
        Scattered = "scattered",
        /// The pieces start at their solved positions, but are not joined.
        Solved = "solved",
    }
}

word_option! {
    /// The image format in which a puzzle file embeds its picture.
    Tiles {
        /// Tiles are PNG for flat artwork, and JPEG for other pictures. This is the default.
        Auto = "auto",
        /// Tiles are JPEG, which is small and close to the original.
        Jpeg = "jpeg",
        /// Tiles are PNG, which is lossless.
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
            ("shapes", "path", base().shapes("path")),
            ("crop", "4:3", base().crop(Crop::Proportions(4.0, 3.0))),
            (
                "word",
                "Al; Bo@1,2",
                base().word("Al".parse().unwrap()).word("Bo@1,2".parse().unwrap()),
            ),
            ("keep", "1,2,3,4;", base().keep("1,2,3,4".parse().unwrap())),
            ("size", "30x20cm", base().size("30x20cm".parse().unwrap())),
            ("kerf", "0.01in", base().kerf(0.254)),
            ("least-neck", "3", base().least_neck(3.0)),
            ("preview", "https://a.example/b", base().preview("https://a.example/b")),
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
            ("kerf", ["-10", "10"], ["-10.1", "10.1", "1in"]),
            ("least-neck", ["0", "1000"], ["-0.1", "1001", "101cm"]),
            ("max-size", ["1", "65500"], ["0", "65501", "4294967295"]),
            ("preview", ["http://a", "HTTPS://a/b"], ["poster.jpg", "https://", "file:///a"]),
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
