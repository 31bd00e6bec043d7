//! The table of supported CSS properties, with their initial values and grammars.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::AppliesTo;
use super::grammar::*;
use crate::css::{Token, tokenize};
use crate::value::{Context, Parsed, Value, colour::parse as colour, filter, transform};

pub type Grammar = fn(&[Token], &Context<'_>) -> Parsed;

struct Row {
    name: &'static str,
    scope: AppliesTo,
    initial: &'static str,
    words: &'static str,
    grammar: Grammar,
}

/// Defines the `Property` enum and its table from rows of the form
/// `Variant "name" AppliesTo = "initial value", "keywords", grammar;`. Keywords after a `|` are valid
/// CSS but are not drawn. The grammar function parses any value that is not a listed keyword.
macro_rules! properties {
    ($($variant:ident $name:literal $scope:ident = $initial:literal, $words:expr, $grammar:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Property { $($variant),+ }

        pub const ALL: &[Property] = &[$(Property::$variant),+];

        const ROWS: &[Row] = &[$(
            Row { name: $name, scope: AppliesTo::$scope, initial: $initial, words: $words, grammar: $grammar }
        ),+];
    };
}

const BASELINES: &str = "auto alphabetic ideographic middle central mathematical hanging text-before-edge text-after-edge";
const SIZES: &str = "auto min-content max-content fit-content | stretch -webkit-fill-available";
const LEAST_SIZES: &str = "auto | min-content max-content fit-content stretch";
const MOST_SIZES: &str = "none | min-content max-content fit-content stretch";
const BORDERS: &str = "none hidden solid dotted dashed inset outset | double groove ridge";

// Properties are computed in this order, so each may depend on those above it.
#[rustfmt::skip]
properties! {
    // These properties are inherited.
    ColorScheme "color-scheme" Any = "normal", "normal", colour_scheme;
    Color "color" Any = "canvastext", "", own_colour;
    FontFamily "font-family" Text = "initial", "initial", families;
    FontWeight "font-weight" Text = "400", "", font_weight;
    FontStyle "font-style" Text = "normal", "normal italic oblique", font_style;
    FontStretch "font-stretch" Text = "100%", "", font_stretch;
    FontSize "font-size" Text = "16px", "| math", font_size;
    LineHeight "line-height" Text = "normal", "normal", line_height;
    FontKerning "font-kerning" Text = "auto", "auto normal none", keywords_only;
    FontVariantCaps "font-variant-caps" Text = "normal", "normal small-caps | all-small-caps petite-caps all-petite-caps unicase titling-caps", keywords_only;
    FontVariantEastAsian "font-variant-east-asian" Text = "normal", "normal", variant_features;
    FontVariantLigatures "font-variant-ligatures" Text = "normal", "normal", variant_features;
    FontVariantNumeric "font-variant-numeric" Text = "normal", "normal", variant_features;
    FontFeatureSettings "font-feature-settings" Text = "normal", "normal", font_settings;
    FontVariationSettings "font-variation-settings" Text = "normal", "normal", font_settings;
    FontSynthesis "font-synthesis" Text = "weight style small-caps", "none", |tokens, _| any_of(tokens, "weight style small-caps");
    LetterSpacing "letter-spacing" Text = "normal", "normal", text_length;
    WordSpacing "word-spacing" Text = "normal", "normal", text_length;
    Direction "direction" Text = "ltr", "ltr rtl", keywords_only;
    WritingMode "writing-mode" Text = "horizontal-tb", "horizontal-tb lr lr-tb rl rl-tb vertical-rl vertical-lr tb tb-rl | sideways-rl sideways-lr", keywords_only;
    DominantBaseline "dominant-baseline" Text = "auto", BASELINES, keywords_only;
    TextAnchor "text-anchor" Text = "start", "start middle end", keywords_only;
    TextRendering "text-rendering" Text = "auto", "auto optimizeSpeed optimizeLegibility geometricPrecision", keywords_only;
    TextTransform "text-transform" Text = "none", "none uppercase lowercase capitalize | full-width full-size-kana math-auto", keywords_only;
    WhiteSpaceCollapse "white-space-collapse" Text = "collapse", "collapse preserve preserve-breaks break-spaces", keywords_only;
    TextWrapMode "text-wrap-mode" Text = "wrap", "wrap nowrap", keywords_only;
    TextAlign "text-align" Box = "start", "start end left right center justify -webkit-left -webkit-center -webkit-right | match-parent", keywords_only;
    OverflowWrap "overflow-wrap" Box = "normal", "normal break-word anywhere", keywords_only;
    WordBreak "word-break" Box = "normal", "normal break-all break-word | keep-all auto-phrase", keywords_only;
    TabSize "tab-size" Box = "8", "", |tokens, context| non_negative(tokens, context).or(Err(crate::value::UNDRAWN));
    ListStyleType "list-style-type" Box = "disc", "none disc circle square decimal lower-alpha lower-latin upper-alpha upper-latin lower-roman upper-roman", undrawn;
    ListStylePosition "list-style-position" Box = "outside", "outside | inside", keywords_only;
    BorderCollapse "border-collapse" Box = "separate", "separate collapse", keywords_only;
    BorderSpacing "border-spacing" Box = "0", "", sizes;
    Visibility "visibility" Any = "visible", "visible hidden collapse", keywords_only;
    ClipRule "clip-rule" Any = "nonzero", "nonzero evenodd", keywords_only;
    ColorInterpolation "color-interpolation" Any = "sRGB", "auto sRGB linearRGB", keywords_only;
    ColorInterpolationFilters "color-interpolation-filters" Any = "linearRGB", "auto sRGB linearRGB", keywords_only;
    Fill "fill" Any = "black", "none context-fill context-stroke", paint;
    FillOpacity "fill-opacity" Any = "1", "", opacity;
    FillRule "fill-rule" Any = "nonzero", "nonzero evenodd", keywords_only;
    ImageRendering "image-rendering" Any = "auto", "auto smooth optimizeSpeed optimizeQuality crisp-edges pixelated -webkit-optimize-contrast", keywords_only;
    MarkerStart "marker-start" Any = "none", "none", link;
    MarkerMid "marker-mid" Any = "none", "none", link;
    MarkerEnd "marker-end" Any = "none", "none", link;
    PaintOrder "paint-order" Any = "normal", "normal", |tokens, _| any_of(tokens, "fill stroke markers");
    ShapeRendering "shape-rendering" Any = "auto", "auto optimizeSpeed crispEdges geometricPrecision", keywords_only;
    Stroke "stroke" Any = "none", "none context-fill context-stroke", paint;
    StrokeDasharray "stroke-dasharray" Any = "none", "none", sizes;
    StrokeDashoffset "stroke-dashoffset" Any = "0", "", svg_length;
    StrokeLinecap "stroke-linecap" Any = "butt", "butt round square", keywords_only;
    StrokeLinejoin "stroke-linejoin" Any = "miter", "miter round bevel", keywords_only;
    StrokeMiterlimit "stroke-miterlimit" Any = "4", "", non_negative;
    StrokeOpacity "stroke-opacity" Any = "1", "", opacity;
    StrokeWidth "stroke-width" Any = "1", "", svg_size;

    // The properties from `display` onwards are not inherited.
    Display "display" Box = "inline", "none inline block inline-block flow-root list-item flex inline-flex table inline-table table-row-group table-header-group table-footer-group table-row table-cell table-column table-column-group contents | grid inline-grid table-caption ruby ruby-text math flow -webkit-box -webkit-inline-box -webkit-flex", display;
    Opacity "opacity" Any = "1", "", opacity;
    Overflow "overflow" Any = "visible", "visible hidden clip scroll auto", overflow;
    ClipPath "clip-path" Any = "none", "none", clip_path;
    Mask "mask" Any = "none", "none", |tokens, context| link(tokens, context).or(Err(crate::value::UNDRAWN));
    MaskType "mask-type" Any = "luminance", "luminance alpha", keywords_only;
    Filter "filter" Any = "none", "none", filter::parse;
    MixBlendMode "mix-blend-mode" Any = "normal", "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion hue saturation color luminosity plus-lighter", keywords_only;
    Isolation "isolation" Any = "auto", "auto isolate", keywords_only;
    Translate "translate" Any = "none", "none", transform::translate;
    Rotate "rotate" Any = "none", "none", transform::rotate;
    Scale "scale" Any = "none", "none", transform::scale;
    Transform "transform" Any = "none", "none", transform::list;
    TransformOrigin "transform-origin" Any = "50% 50%", "", transform::origin;
    TransformBox "transform-box" Any = "view-box", "view-box fill-box stroke-box content-box border-box", keywords_only;
    VectorEffect "vector-effect" Any = "none", "none non-scaling-stroke", keywords_only;
    StopColor "stop-color" Any = "black", "", colour;
    StopOpacity "stop-opacity" Any = "1", "", opacity;
    FloodColor "flood-color" Any = "black", "", colour;
    FloodOpacity "flood-opacity" Any = "1", "", opacity;
    LightingColor "lighting-color" Any = "white", "", colour;
    X "x" Any = "0", "", svg_length;
    Y "y" Any = "0", "", svg_length;
    Width "width" Any = "auto", SIZES, size;
    Height "height" Any = "auto", SIZES, size;
    Cx "cx" Any = "0", "", svg_length;
    Cy "cy" Any = "0", "", svg_length;
    R "r" Any = "0", "", svg_size;
    Rx "rx" Any = "auto", "auto", svg_size;
    Ry "ry" Any = "auto", "auto", svg_size;
    D "d" Any = "none", "none", path_data;
    AlignmentBaseline "alignment-baseline" Text = "auto", "auto baseline alphabetic ideographic middle central mathematical hanging before-edge text-before-edge after-edge text-after-edge", keywords_only;
    BaselineShift "baseline-shift" Text = "baseline", "baseline sub super", svg_length;
    UnicodeBidi "unicode-bidi" Text = "normal", "normal embed isolate plaintext bidi-override isolate-override", keywords_only;
    TextDecorationLine "text-decoration-line" Text = "none", "none", |tokens, _| any_of(tokens, "underline overline line-through blink");
    TextDecorationColor "text-decoration-color" Text = "currentcolor", "", colour;
    TextDecorationStyle "text-decoration-style" Text = "solid", "solid | double dotted dashed wavy", keywords_only;
    AnimationName "animation-name" Any = "none", "none", texts;
    AnimationDuration "animation-duration" Any = "0s", "", texts;
    AnimationIterationCount "animation-iteration-count" Any = "1", "", texts;
    AnimationDirection "animation-direction" Any = "normal", "", texts;
    AnimationFillMode "animation-fill-mode" Any = "none", "", texts;
    AnimationDelay "animation-delay" Any = "0s", "", texts;
    AnimationTimingFunction "animation-timing-function" Any = "ease", "", texts;
    BackgroundColor "background-color" BoxOrRoot = "transparent", "", colour;
    BackgroundImage "background-image" BoxOrRoot = "none", "none", undrawn;
    BoxSizing "box-sizing" Box = "content-box", "content-box border-box", keywords_only;
    Position "position" Box = "static", "static relative absolute fixed sticky", keywords_only;
    Top "top" Box = "auto", "auto", length;
    Right "right" Box = "auto", "auto", length;
    Bottom "bottom" Box = "auto", "auto", length;
    Left "left" Box = "auto", "auto", length;
    MinWidth "min-width" Box = "auto", LEAST_SIZES, size;
    MinHeight "min-height" Box = "auto", LEAST_SIZES, size;
    MaxWidth "max-width" Box = "none", MOST_SIZES, size;
    MaxHeight "max-height" Box = "none", MOST_SIZES, size;
    MarginTop "margin-top" Box = "0", "auto", length;
    MarginRight "margin-right" Box = "0", "auto", length;
    MarginBottom "margin-bottom" Box = "0", "auto", length;
    MarginLeft "margin-left" Box = "0", "auto", length;
    PaddingTop "padding-top" Box = "0", "", size;
    PaddingRight "padding-right" Box = "0", "", size;
    PaddingBottom "padding-bottom" Box = "0", "", size;
    PaddingLeft "padding-left" Box = "0", "", size;
    BorderTopWidth "border-top-width" Box = "3px", "", border_width;
    BorderRightWidth "border-right-width" Box = "3px", "", border_width;
    BorderBottomWidth "border-bottom-width" Box = "3px", "", border_width;
    BorderLeftWidth "border-left-width" Box = "3px", "", border_width;
    BorderTopStyle "border-top-style" BoxOrRoot = "none", BORDERS, keywords_only;
    BorderRightStyle "border-right-style" BoxOrRoot = "none", BORDERS, keywords_only;
    BorderBottomStyle "border-bottom-style" BoxOrRoot = "none", BORDERS, keywords_only;
    BorderLeftStyle "border-left-style" BoxOrRoot = "none", BORDERS, keywords_only;
    BorderTopColor "border-top-color" Box = "currentcolor", "", colour;
    BorderRightColor "border-right-color" Box = "currentcolor", "", colour;
    BorderBottomColor "border-bottom-color" Box = "currentcolor", "", colour;
    BorderLeftColor "border-left-color" Box = "currentcolor", "", colour;
    BorderTopLeftRadius "border-top-left-radius" BoxOrRoot = "0", "", radius;
    BorderTopRightRadius "border-top-right-radius" BoxOrRoot = "0", "", radius;
    BorderBottomRightRadius "border-bottom-right-radius" BoxOrRoot = "0", "", radius;
    BorderBottomLeftRadius "border-bottom-left-radius" BoxOrRoot = "0", "", radius;
    VerticalAlign "vertical-align" Box = "baseline", "baseline sub super middle top bottom text-top text-bottom", length;
    FlexDirection "flex-direction" Box = "row", "row row-reverse column column-reverse", keywords_only;
    FlexWrap "flex-wrap" Box = "nowrap", "nowrap wrap wrap-reverse", keywords_only;
    FlexGrow "flex-grow" Box = "0", "", non_negative;
    FlexShrink "flex-shrink" Box = "1", "", non_negative;
    FlexBasis "flex-basis" Box = "auto", "auto content min-content max-content fit-content", size;
    JustifyContent "justify-content" Box = "normal", "", alignment;
    AlignContent "align-content" Box = "normal", "", alignment;
    AlignItems "align-items" Box = "normal", "", alignment;
    AlignSelf "align-self" Box = "auto", "auto", alignment;
    RowGap "row-gap" Box = "normal", "normal", size;
    ColumnGap "column-gap" Box = "normal", "normal", size;
}

/// The number of inherited properties, which come first in the `Property` enum.
pub const INHERITED: usize = Property::Display as usize;

static BY_NAME: LazyLock<HashMap<&str, Property>> =
    LazyLock::new(|| ALL.iter().map(|&property| (property.name(), property)).collect());

static INITIAL: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let parse = |property: &Property| {
        let tokens = tokenize(property.row().initial).unwrap_or_default();
        property.parse(&tokens, &Context::NONE).unwrap_or(Value::Word("invalid"))
    };
    ALL.iter().map(parse).collect()
});

impl Property {
    pub fn named(name: &str) -> Option<Self> {
        BY_NAME.get(name).copied()
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn scope(self) -> AppliesTo {
        self.row().scope
    }

    pub fn is_inherited(self) -> bool {
        (self as usize) < INHERITED
    }

    pub fn initial(self) -> &'static Value {
        &INITIAL[self as usize]
    }

    /// Returns this property and the next three in the table, such as the four sides of a margin.
    pub const fn and_next_three(self) -> [Self; 4] {
        let first = self as usize;
        [ALL[first], ALL[first + 1], ALL[first + 2], ALL[first + 3]]
    }

    /// Returns two space-separated lists of this property's keywords: the supported keywords, and
    /// the valid but unsupported ones.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        self.row().words.split_once('|').unwrap_or((self.row().words, ""))
    }

    pub(super) fn grammar(self) -> Grammar {
        self.row().grammar
    }

    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_initial_value_is_valid_and_every_name_is_used_once() {
        for &property in ALL {
            assert_ne!(property.initial().word(), "invalid", "{property:?}");
            assert_eq!(Property::named(property.name()), Some(property));
        }
    }
}
