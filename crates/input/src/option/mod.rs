//! Options that can be given as text, on a command line or in an attribute.
//!
//! A struct of options is declared once, inside [`declare_options!`](crate::declare_options). The
//! command line builds its flags, and `<jig-svg>` its attributes, from that struct's
//! [`Declared::OPTIONS`], so a new option needs no code in either.

mod cut;
mod declare;
mod length;
mod value;
mod word;

pub use self::cut::{Cells, Count, Tabs};
pub use self::declare::{Declaration, Declared, OptionScope, help};
pub use self::length::{INCH, Length, MILLIMETRE, SheetSize, Unit};
pub use self::value::{ParseOptionError, Value, ValueForm, invalid};
