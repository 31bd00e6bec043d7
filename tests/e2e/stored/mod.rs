//! What users stored with an earlier release still opens.

mod first_release;
mod samples;
