//! Tests that files written by earlier releases can still be opened.

mod first_release;
mod samples;
