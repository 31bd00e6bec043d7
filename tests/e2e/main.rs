//! End-to-end tests, in one target so that they link once.

mod bad_input;
mod checks;
mod corpus;
mod coverage;
mod cutting;
mod diffs;
mod docs;
mod drawing;
mod exports;
mod fonts;
mod heavy;
mod hiding;
mod library;
mod manners;
mod masking;
mod outputs;
mod painter;
mod pictures;
mod reviewing;
mod selecting;
mod snapshots;
mod sprites;
mod stored;
mod tiffs;
mod verifying;
mod warnings;
