//! Measures the elements of any SVG, and finds problems such as overlapping, cut-off or hidden
//! elements.
//!
//! An [`Inspector`] indexes the elements once, and can then run any number of measurements and
//! checks.
//!
//! ```
//! use jigsvg::check::{Check, Checks, Inspector};
//! use jigsvg::{OpenOptions, Svg};
//!
//! let text = r#"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="60">
//!   <text x="10" y="30">Apples</text>
//!   <text x="30" y="30">Quinces</text>
//! </svg>"#;
//! let svg = Svg::parse(text, &OpenOptions::default())?;
//! let inspector = Inspector::new(&svg)?;
//! assert_eq!(inspector.inspect(Some(&"text".into()))?[1].line, 3);
//! assert!(inspector.check(&Checks::default().select("text:first-child").contrast(4.5))?.ok);
//!
//! let finding = &inspector.check(&Checks::default())?.findings[0];
//! assert_eq!(finding.check, Check::Clear);
//! assert!(finding.message.starts_with(r#"the text "Quinces" (line 3) overlaps "Apples" (line 2)"#));
//! # Ok::<(), jigsvg::Error>(())
//! ```

pub use jigsvg_check::{
    Baseline, Check, Checks, Element, ElementFinding, Inspector, KnownFinding, Skip, Verdict,
};
