//! Lists the unsupported CSS properties, and the cases in which ignoring them changes nothing.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::{AppliesTo, DeclarationEffect, global_word};
use crate::css::{CssText, Token, contains_word};

/// The CSS properties that have no effect on a still picture, whatever their value.
const NO_EFFECT: &str = "accent-color animation-play-state \
    appearance backface-visibility background-attachment background-blend-mode background-origin \
    background-position background-position-x background-position-y background-repeat background-size \
    break-after break-before break-inside buffered-rendering caret-color clear color-adjust \
    color-rendering counter-increment cursor forced-color-adjust font-display font-optical-sizing \
    image-orientation justify-items object-fit object-position orphans outline-color outline-offset \
    outline-width overflow-anchor overscroll-behavior page page-break-after page-break-before \
    page-break-inside perspective perspective-origin pointer-events print-color-adjust quotes resize \
    scroll-behavior scroll-margin scroll-padding scrollbar-color scrollbar-width shape-image-threshold \
    shape-margin shape-outside speak text-size-adjust touch-action transform-style transition \
    transition-behavior transition-delay transition-duration transition-property \
    transition-timing-function user-select view-transition-name widows will-change \
    -webkit-appearance -webkit-backface-visibility -webkit-font-smoothing -webkit-print-color-adjust \
    -webkit-tap-highlight-color -webkit-text-size-adjust -webkit-touch-callout -webkit-user-drag";

/// The names of all the properties that Chromium 156 reads. A browser ignores any other name, such
/// as a misspelling or an editor's own property. The list holds the keys of an element's `style`
/// that `CSS.supports` accepts.
static IN_BROWSERS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("names.txt").split_ascii_whitespace().collect());

/// Names that the Node package declares when it copies an SVG out of a web page, for the effects of
/// the page that cannot be copied. They are no browser's properties, but must give a warning.
const PAGE_EFFECTS: &str = "ancestor-background-image ancestor-clip-path ancestor-mask-image \
    ancestor-mix-blend-mode content-after content-before";

/// The unsupported properties that affect only some elements, or that have values with no effect.
/// Each row holds the property names, the kinds of element affected and the values with no effect.
const UNDRAWN: [(&str, AppliesTo, &str); 18] = [
    ("backdrop-filter offset offset-path outline outline-style", AppliesTo::Any, "none 0 0px"),
    ("clip content-visibility animation-timeline", AppliesTo::Any, "auto visible"),
    ("zoom", AppliesTo::Any, "normal 1 100%"),
    ("animation-composition", AppliesTo::Any, "replace"),
    ("text-shadow font-size-adjust text-emphasis text-combine-upright", AppliesTo::Text, "none"),
    (
        "font-variant-position font-variant-alternates font-variant-emoji font-palette",
        AppliesTo::Text,
        "normal",
    ),
    (
        "text-underline-position text-underline-offset text-decoration-thickness text-decoration-skip-ink",
        AppliesTo::Text,
        "auto",
    ),
    ("text-orientation", AppliesTo::Text, "mixed"),
    ("box-shadow border-image", AppliesTo::BoxOrRoot, "none"),
    ("background-clip", AppliesTo::BoxOrRoot, "border-box"),
    (
        "float contain container-type list-style-image line-clamp -webkit-line-clamp counter-reset content",
        AppliesTo::Box,
        "none normal",
    ),
    (
        "z-index table-layout aspect-ratio inline-size block-size justify-self text-align-last line-break columns column-count",
        AppliesTo::Box,
        "auto",
    ),
    ("text-indent order", AppliesTo::Box, "0 0px"),
    (
        "margin-block margin-block-start margin-block-end margin-inline margin-inline-start margin-inline-end",
        AppliesTo::Box,
        "0 0px",
    ),
    (
        "padding-block padding-block-start padding-block-end padding-inline padding-inline-start padding-inline-end",
        AppliesTo::Box,
        "0 0px",
    ),
    ("text-overflow", AppliesTo::Box, "clip"),
    ("hyphens", AppliesTo::Box, "manual none"),
    (
        "grid-area grid-column grid-row grid-template-columns grid-template-rows place-content place-items",
        AppliesTo::Box,
        "none auto normal",
    ),
];

pub fn is_known(name: &str) -> bool {
    contains_word(NO_EFFECT, name) || UNDRAWN.iter().any(|row| contains_word(row.0, name))
}

pub fn effect_of(name: &str, value: &[Token]) -> DeclarationEffect<'static> {
    if value.is_empty() || !(IN_BROWSERS.contains(name) || contains_word(PAGE_EFFECTS, name)) {
        return DeclarationEffect::Invalid;
    }
    let row = UNDRAWN.iter().find(|row| contains_word(row.0, name));
    let (_, scope, neutral) = row.unwrap_or(&("", AppliesTo::Any, ""));
    if contains_word(NO_EFFECT, name)
        || global_word(value).is_some()
        || contains_word(neutral, &CssText(value).to_string())
    {
        DeclarationEffect::Neutral
    } else {
        DeclarationEffect::Undrawn(*scope)
    }
}
