//! Constructors for the errors that several of the relay's modules return.

use std::fmt::Display;
use std::io;
use std::path::Path;

use jigsvg_input::{Error, ErrorKind};

pub fn system(cause: io::Error) -> Error {
    Error::new(ErrorKind::Internal, format!("the system refuses what the relay needs: {cause}"))
}

pub fn storage(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| {
        let remedy = "the data folder must be writable, and have room";
        Error::new(ErrorKind::Write, format!("cannot use {}: {cause}; {remedy}", path.display()))
    }
}

pub fn damaged(path: &Path, cause: impl Display) -> Error {
    let remedy =
        "Nothing was changed; repair the damage, or move the table's folder away to start afresh";
    Error::new(ErrorKind::Corrupt, format!("{} is damaged: {cause}. {remedy}", path.display()))
}
