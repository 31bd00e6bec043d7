//! End-to-end tests, in one target so that they link once.

mod bad_input;
mod corpus;
mod coverage;
mod cutting;
mod diffs;
mod docs;
mod exports;
mod heavy;
mod hiding;
mod library;
mod manners;
mod masking;
mod outputs;
mod pictures;
mod snapshots;
mod sprites;
mod stored;
mod tiffs;
mod verifying;
