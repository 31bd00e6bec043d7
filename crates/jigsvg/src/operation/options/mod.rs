//! The groups of options that several requests share, and the types of their values.

mod cutting;
mod declared;
mod drawing;
mod figures;
mod limits;
mod material;
mod max_pixels;
pub mod text;

pub use self::cutting::{CutOptions, Cutting, note_count, untranslated};
pub use self::declared::Declared;
pub use self::drawing::{DrawingOptions, FontAlias};
pub use self::figures::FigureInput;
pub use self::limits::LimitOptions;
pub use self::material::MaterialOptions;
pub use self::max_pixels::MaxPixels;
pub use self::text::Text;
