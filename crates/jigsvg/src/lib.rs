//! Turns a picture into a jigsaw puzzle in one playable SVG file, and verifies that the file is
//! correct.
//!
//! # Cutting, saving and opening
//!
//! [`Puzzle::cut`] takes a [`Picture`] or an [`Svg`], and [`Options`]. The saved puzzle file can be
//! played in a browser, and [`Puzzle::open`] reads the file back.
//!
//! ```
//! use jigsvg::{Limits, Options, Picture, Puzzle, Text};
//!
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! # Picture::from_rgba(240, 160, vec![200; 240 * 160 * 4])?.save("photo.png")?;
//! let options = Options::default().pieces(24).seed(7).text(Text::default().title("Harbour"));
//! let puzzle = Puzzle::cut(Picture::open("photo.png")?, &options)?;
//! puzzle.save("puzzle.svg")?;
//!
//! let opened = Puzzle::open("puzzle.svg", &Limits::default())?;
//! assert_eq!((opened.id(), opened.piece_count()), (puzzle.id(), 24));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For bytes that are not in a file, such as an upload, use [`Source::from_bytes`]. It takes
//! [`OpenOptions`], in which you can set your own [`Limits`].
//!
//! With the option `link`, the puzzle file links to its picture instead of embedding it. Exporting
//! or verifying such a puzzle must read that picture. A puzzle that was opened from a file looks
//! for the picture in that file's folder. Otherwise, name the folder with
//! [`OpenOptions::folder()`], or pass the picture's bytes with [`OpenOptions::picture()`]. A
//! relative link is saved unchanged, so keep the two files together.
//!
//! # Cutting to a shape
//!
//! Any picture or SVG can define the puzzle's shape. [`fit_mask`] fits that shape to the puzzle's
//! picture, and returns a [`Mask`].
//!
//! ```
//! use jigsvg::{Limits, MaskOptions, OpenOptions, Options, Puzzle, Svg, fit_mask};
//!
//! # let photo = jigsvg::Picture::from_rgba(240, 160, vec![200; 240 * 160 * 4])?;
//! let oval = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 40">
//!   <ellipse cx="30" cy="20" rx="30" ry="20"/>
//! </svg>"#;
//! let oval = Svg::parse(oval, &OpenOptions::default())?.into();
//! let mask = fit_mask(&oval, (240.0, 160.0), &MaskOptions::default(), &Limits::default())?;
//! let puzzle = Puzzle::cut_to_shape(photo, &mask, &Options::default().pieces(12))?;
//!
//! let pieces = puzzle.pieces(&OpenOptions::default())?;
//! let painted = pieces.iter().flat_map(|piece| piece.picture.pixels());
//! let area: f64 = painted.map(|pixel| f64::from(pixel[3]) / 255.0).sum();
//! assert!((area / (240.0 * 160.0) - 0.785).abs() < 0.01); // An oval fills π/4 of its box.
//! # Ok::<(), jigsvg::Error>(())
//! ```
//!
//! # Cutting figures
//!
//! A figure is a piece with a recognisable shape, such as a cat. Some figures are built in, and
//! [`trace_figure`] makes one from your own picture. Figures have the highest piece numbers, and
//! your own figures come after the built-in ones.
//!
//! ```
//! use jigsvg::{Limits, OpenOptions, Options, Puzzle, Svg, trace_figure};
//!
//! # let photo = jigsvg::Picture::from_rgba(600, 400, vec![200; 600 * 400 * 4])?;
//! let house = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
//!   <path d="M5 0 10 5H8V10H2V5H0Z"/>
//! </svg>"#;
//! let house = Svg::parse(house, &OpenOptions::default())?.into();
//! let house = trace_figure(&house, &Limits::default())?;
//! let puzzle = Puzzle::cut(photo, &Options::default().pieces(30).figure("cat".parse()?).figure(house))?;
//! assert_eq!(puzzle.piece_count(), 30);
//! assert!(puzzle.neighbours(29)?.len() > 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Inspecting a puzzle
//!
//! Pieces are numbered from 0. Joined pieces make a [`Region`], and regions lie on the table.
//!
//! ```
//! # use jigsvg::{Options, Picture, Puzzle};
//! # let photo = Picture::from_rgba(120, 80, vec![200; 120 * 80 * 4])?;
//! let mut puzzle = Puzzle::cut(photo, &Options::default().grid(3, 2))?;
//! assert!(puzzle.outline(0)?.starts_with('M')); // SVG path data
//! assert_eq!(puzzle.neighbours(1)?, [0, 2, 4]);
//! assert!(puzzle.table().width > puzzle.size().0);
//! assert_eq!((puzzle.regions().len(), puzzle.clock().moves), (6, 0));
//!
//! puzzle.solve()?;
//! assert_eq!(puzzle.regions().len(), 1);
//! # Ok::<(), jigsvg::Error>(())
//! ```
//!
//! # Verifying and exporting
//!
//! [`verify`] renders a puzzle file and returns a [`Finding`] for each problem, so run it after any
//! tool that edits SVG. [`Puzzle::verify`] does the same for a puzzle in memory. A puzzle can also
//! be exported for a game engine, as separate pictures or a texture atlas, for a laser cutter, or
//! as a poster, which is a picture to share.
//!
//! ```
//! # use jigsvg::{OpenOptions, Options, Picture, Puzzle};
//! # let photo = Picture::from_rgba(120, 80, vec![200; 120 * 80 * 4])?;
//! # let puzzle = Puzzle::cut(photo, &Options::default().grid(3, 2))?;
//! let options = OpenOptions::default();
//! assert!(puzzle.verify(&options)?.is_right());
//!
//! assert_eq!(puzzle.pieces(&options)?.len(), 6);
//! assert!(puzzle.atlas("harbour", 2048, &options)?[0].json.contains("harbour.png"));
//! assert!(puzzle.cut_lines(&"300mm".parse()?).contains(r#"height="200mm""#));
//! assert_eq!(puzzle.poster(1200, 630, &options)?.width(), 1200);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`CutLines`] has more features for physical puzzles: registration marks, DXF output, and finding
//! the narrowest neck of any piece. The default feature `print` adds `Puzzle::print`, which makes a
//! PDF, and `CutLines::save_outlines`.
//!
//! # Running a command
//!
//! Each command of the command line is also available as a typed request and a typed result in the
//! module `operation`, which needs the default feature `cli`.
//!
//! # Telling errors apart
//!
//! An error's message is for people, and names the cause and the remedy. A program should match on
//! [`Error::kind`].
//!
//! ```
//! use jigsvg::{ErrorKind, Limits, Puzzle};
//!
//! let error = Puzzle::open("no-such-file.svg", &Limits::default()).unwrap_err();
//! assert_eq!(error.kind(), ErrorKind::Read);
//! assert_eq!(error.path(), Some("no-such-file.svg".as_ref()));
//! ```
//!
//! # Beyond puzzles
//!
//! The module [`check`] finds the elements of any SVG that overlap, are cut off or are not visible.
//! For any SVG or picture, this crate can also measure [`Coverage`], compute a [`Difference`], test
//! [`Sprite`]s for collisions with a [`Collider`] and apply a [`Mask`]. Turn the default feature
//! `cli` off to leave out the command line, and `heif` to leave out the HEIC and AVIF decoders.
//!
//! # Promises and non-goals
//!
//! - The same input gives the same bytes on any number of threads.
//! - Bad input is an error, never a panic. [`Limits`] bound the size of the input.
//! - Nothing uses the network, or the system's fonts.
//! - jigsvg is not a browser: it runs no scripts, and draws only one moment of an animation. A
//!   [`Warning`] names anything that jigsvg is not known to draw correctly.

#![warn(clippy::missing_errors_doc)]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod bindings;
pub mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod compare;
mod export;
mod mask;
#[cfg(feature = "cli")]
pub mod operation;
mod page;
mod paths;
mod puzzle;
mod replacing;
mod shapes;
mod tiles;
mod verify;
mod warning;

pub use compare::{FileDiff, FolderDiff, Unreadable};
pub use export::{AtlasSheet, CutLines, ExportedPiece, Neck};
#[cfg(feature = "print")]
pub use export::{Paper, Print, PrintOptions, Spread};
pub use jigsvg_check::{ChangedElement, DiffInput, DiffOptions, Difference, ElementChange};
pub use jigsvg_document::{Clock, DEFAULT_STRINGS, Seams, Text, Theme, Tool, Tools, View};
pub use jigsvg_game::Board;
pub use jigsvg_geometry::{Cells, Count, Figure, FigureChanges, Tabs};
pub use jigsvg_input::option::{Length, SheetSize};
pub use jigsvg_maker::{
    Crop, Layout, MaskOptions, Options, PictureArea, Position, Rotation, Tiles, Word,
};
pub use jigsvg_render::{
    Area, Collider, Colour, Compression, Coverage, CoverageOptions, Diff, Error, ErrorKind, Fit,
    Fonts, Limit, LimitError, Limits, LinkedFiles, Mask, MaskMode, Matrix, Method, OpenOptions,
    Overlap, ParseMatrixError, ParseOptionError, Picture, Scheme, Selector, Source, Sprite, Svg,
    Tolerance, Undrawn, Warning, WarningKind, kurbo,
};
pub use jigsvg_review::{
    Change, Decided, Decision, Report, Status, changed_snapshots, decide_snapshots,
    failed_snapshots,
};
pub use mask::{fit_mask, trace_figure};
pub use puzzle::{Puzzle, Region};
pub use verify::{
    Check, Finding, MaterialVerification, NarrowestNeck, RealSize, SkippedCheck, Verification,
    verify,
};
pub use warning::FileWarning;

#[cfg(feature = "cli")]
type Result<T, E = Error> = std::result::Result<T, E>;
