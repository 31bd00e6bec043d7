//! Resolves animations to the state that a screenshot shows: a finite animation has ended, and an
//! infinite animation is cancelled.

use std::fmt::Write;

use jigsvg_input::{LimitError, xml};
use kurbo::{Rect, Shape};
use roxmltree::Node;

use super::DocumentIndex;
use super::attributes::of_svg_attribute;
use crate::budget::Budget;
use crate::css::{CssText, Declaration, Diagnostic, Sheets, VariableResolver, contains_word};
use crate::markup;
use crate::property::{Property, Style};
use crate::undrawn::{SourceLocation, UndrawnKind};
use crate::value::{Length, Value};

/// The result of an element's animations: the element's final state, and diagnostics for the parts
/// of the animations that are not drawn.
#[derive(Default)]
pub struct AnimationOutcome {
    /// The declarations that remain in effect after the animations, highest priority first.
    pub declarations: Vec<Declaration>,
    /// The undrawn parts of the animations, each with the details to hash into its log entry.
    pub diagnostics: Vec<(Diagnostic, String)>,
    /// Whether any of the animations may change the element's position or size.
    pub moves: bool,
    /// Whether any animation's final state is not drawn, as with infinite and SMIL animations.
    is_unfinished: bool,
}

/// The CSS properties that change how an element is painted, but not its position or size.
const PAINT_PROPERTIES: &str = "animation-timing-function background-color clip-path color fill \
    fill-opacity filter opacity stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset \
    stroke-opacity stroke-width visibility";

impl AnimationOutcome {
    /// Returns whether the element has animations, all of them have ended, and the element is
    /// visibly painted under `style`, its final style.
    pub fn leaves_painted(&self, style: &Style) -> bool {
        if self.diagnostics.is_empty() || self.is_unfinished {
            return false;
        }
        let paints = |paint, opacity| match style.get(paint) {
            _ if style.number(opacity) == 0.0 => false,
            Value::Colour(colour) => !colour.is_transparent(),
            other => other.word() != "none",
        };
        // A dashed stroke with a remaining dash offset is treated as only partly drawn.
        let is_stroke_whole = style.word(Property::StrokeDasharray) == "none"
            || style.length(Property::StrokeDashoffset) == Length::default();
        let is_clipped_away = matches!(style.get(Property::ClipPath), Value::Shape(clip)
            if clip.outline(Rect::new(0.0, 0.0, 1e3, 1e3)).bounding_box().area() == 0.0);
        style.is_displayed()
            && style.is_visible()
            && style.number(Property::Opacity) > 0.0
            && (paints(Property::Fill, Property::FillOpacity)
                || paints(Property::Stroke, Property::StrokeOpacity))
            && is_stroke_whole
            && !is_clipped_away
    }

    /// Adds the final state of each CSS animation named by `animation-name` in `style`.
    pub fn add_css(
        &mut self,
        style: &Style,
        sheets: &Sheets,
        budget: &Budget,
        source: SourceLocation,
    ) -> Result<(), LimitError> {
        let Value::List(names) = style.get(Property::AnimationName) else { return Ok(()) };
        let mut variables =
            VariableResolver::new(std::iter::empty(), &style.variables, &sheets.registered, budget);
        // A later animation overrides an earlier one, so visit them in reverse.
        for index in (0..names.len()).rev() {
            // An `animation-*` list that is shorter than the list of names is repeated.
            let setting = |property| match style.get(property).items() {
                items if let Some(Value::Text(text)) = items.get(index % items.len().max(1)) => {
                    &**text
                }
                _ => "",
            };
            let name = setting(Property::AnimationName);
            let Some(frames) = sheets.keyframes.get(name) else { continue };
            let [duration, count, direction, fill] =
                Property::AnimationDuration.and_next_three().map(setting);
            let [delay, easing] =
                [Property::AnimationDelay, Property::AnimationTimingFunction].map(setting);

            let mut details = format!("{duration} {count} {direction} {fill} {delay} {easing}");
            for frame in frames {
                for declaration in &frame.declarations {
                    self.moves |= !contains_word(PAINT_PROPERTIES, &declaration.name);
                    let value = variables.substitute(&declaration.value)?.unwrap_or_default();
                    write!(details, "{:?}{}:{}", frame.offsets, declaration.name, CssText(&value))
                        .ok();
                }
            }
            let diagnostic = |kind, what| (Diagnostic { kind, what, source }, details.clone());
            // Omit the animation's name, since tools generate new names on each run.
            self.diagnostics.push(diagnostic(UndrawnKind::Frames, "an animation".to_owned()));

            let stays = fill.eq_ignore_ascii_case("forwards") || fill.eq_ignore_ascii_case("both");
            let count = count.parse::<f64>().ok();
            self.is_unfinished |= count.is_none();
            let Some(count) = count.filter(|_| stays) else { continue };
            if count.fract() != 0.0 {
                self.is_unfinished = true;
                self.diagnostics
                    .push(diagnostic(UndrawnKind::Animation, format!("the animation {name:?}")));
                continue;
            }
            let direction = direction.to_ascii_lowercase();
            let turns_back =
                direction.starts_with("alternate") && count > 0.0 && count % 2.0 == 0.0;
            let ends_at_start = direction.ends_with("reverse") ^ turns_back ^ (count == 0.0);
            let offset = if ends_at_start { 0.0 } else { 100.0 };
            let last = frames.iter().filter(|frame| frame.offsets.contains(&offset));
            let declarations = last.flat_map(|frame| &frame.declarations).rev();
            self.declarations.extend(declarations.filter(|one| !one.is_important).cloned());
        }
        Ok(())
    }

    /// Adds the effect of a SMIL animation element on `target`. Only a `<set>` that starts at time
    /// 0 and never ends is drawn. Other animations are just recorded as undrawn.
    pub fn add_smil(
        &mut self,
        animation: Node<'_, '_>,
        target: Node<'_, '_>,
        document_index: &DocumentIndex<'_>,
    ) {
        let (source, tag) = (SourceLocation::of(animation), animation.tag_name().name());
        let begin = animation.attribute("begin").unwrap_or("0").trim();
        let is_time =
            |text: &str| text.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
        let starts_itself = begin.split(';').map(str::trim).any(|start| {
            is_time(start)
                || [".begin", ".end", ".repeat", "load"].iter().any(|event| start.contains(event))
        });
        let is_permanent = tag == "set"
            && matches!(begin, "0" | "0s" | "0ms")
            && (animation.attribute("fill") == Some("freeze")
                || (animation.attribute("dur").is_none_or(|duration| duration == "indefinite")
                    && !animation.has_attribute("end")));
        let setting = animation
            .attribute("attributeName")
            .zip(animation.attribute("to"))
            .filter(|_| is_permanent);
        let drawn = setting.and_then(|(name, text)| {
            of_svg_attribute(target.tag_name().name(), name, text, source)
        });

        let kind = if starts_itself && drawn.is_none() {
            UndrawnKind::Animation
        } else {
            UndrawnKind::Frames
        };
        let paths =
            animation.children().filter_map(|mpath| document_index.target(xml::href(mpath)?));
        let in_full = |node| markup::canonical_form(node, &[], |_, _| true);
        let details = paths.chain([animation]).map(in_full).collect();
        self.is_unfinished = true;
        self.diagnostics.push((Diagnostic { kind, what: format!("<{tag}>"), source }, details));
        self.declarations.extend(drawn);
    }
}
