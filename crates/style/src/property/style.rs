//! Stores the computed CSS values of one element.

use std::rc::Rc;

use super::table::{ALL, INHERITED};
use super::{AppliesTo, Property};
use crate::css::{Diagnostic, Variables};
use crate::undrawn::{UndrawnKind, UndrawnLog};
use crate::value::{Colour, Length, Value};

/// A deferred warning about an unsupported declaration. The warning is logged only if the
/// declaration is set on, or inherited by, a kind of element that the property affects.
#[derive(Clone, Debug, PartialEq)]
pub struct PendingWarning {
    pub name: String,
    pub scope: AppliesTo,
    pub is_inherited: bool,
    pub diagnostic: Diagnostic,
}

#[derive(Clone, Debug)]
pub struct Style {
    /// The values of the inherited properties, shared with the parent until one of them differs.
    inherited: Rc<[Value; INHERITED]>,
    /// The values of the non-inherited properties that are declared on this element.
    own: Vec<(Property, Value)>,
    pub pending: Vec<Rc<PendingWarning>>,
    pub variables: Variables,
    /// The text decorations, such as underlines, set by this element and its ancestors.
    pub decorations: Rc<[Decoration]>,
    /// The font size as a multiple of the default size, or `None` if a fixed length has set it.
    pub relative_size: Option<f64>,
    /// Whether the user hides this element or one of its ancestors.
    pub is_hidden: bool,
    /// Whether the element's animations all end with the element visibly painted, but may change
    /// its position or size, and so may leave it outside the viewport.
    pub is_moved_by_animation: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decoration {
    /// The kind of decoration line: `underline`, `overline` or `line-through`.
    pub line: &'static str,
    /// The paint of the decoration line in SVG text.
    pub fill: Value,
    /// The colour of the decoration line in HTML text.
    pub colour: Colour,
}

impl Default for Style {
    fn default() -> Self {
        let inherited = Rc::new(std::array::from_fn(|index| ALL[index].initial().clone()));
        let (own, pending, variables, decorations, is_hidden, is_moved_by_animation) =
            Default::default();
        let relative_size = Some(1.0);
        Self {
            inherited,
            own,
            pending,
            variables,
            decorations,
            relative_size,
            is_hidden,
            is_moved_by_animation,
        }
    }
}

impl PartialEq for Style {
    fn eq(&self, other: &Self) -> bool {
        self.has_same_inherited_values(other)
            && self.is_hidden == other.is_hidden
            && (&self.own, &self.pending, &self.variables, &self.decorations, self.relative_size)
                == (
                    &other.own,
                    &other.pending,
                    &other.variables,
                    &other.decorations,
                    other.relative_size,
                )
    }
}

impl Style {
    /// Returns the style of a child element that inherits from this style and declares nothing.
    pub fn for_child(&self) -> Self {
        let pending = self.pending.iter().filter(|pending| pending.is_inherited).cloned().collect();
        Self {
            inherited: self.inherited.clone(),
            own: Vec::new(),
            pending,
            variables: self.variables.clone(),
            decorations: self.decorations.clone(),
            relative_size: self.relative_size,
            is_hidden: self.is_hidden,
            is_moved_by_animation: false,
        }
    }

    pub fn has_same_inherited_values(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.inherited, &other.inherited) || self.inherited == other.inherited
    }

    pub fn get(&self, property: Property) -> &Value {
        self.inherited
            .get(property as usize)
            .or_else(|| self.declared(property))
            .unwrap_or_else(|| property.initial())
    }

    /// Returns the value of a non-inherited property, or `None` if no declaration set it.
    pub fn declared(&self, property: Property) -> Option<&Value> {
        self.own.iter().find(|(set, _)| *set == property).map(|(_, value)| value)
    }

    pub fn set(&mut self, property: Property, value: Value) {
        if !property.is_inherited() {
            self.own.retain(|(set, _)| *set != property);
            self.own.push((property, value));
        } else if *self.get(property) != value {
            Rc::make_mut(&mut self.inherited)[property as usize] = value;
        }
    }

    pub fn word(&self, property: Property) -> &'static str {
        self.get(property).word()
    }

    pub fn number(&self, property: Property) -> f64 {
        self.get(property).number().unwrap_or_default()
    }

    /// Returns the value of `property` as a length, or zero if the value is a keyword.
    pub fn length(&self, property: Property) -> Length {
        self.get(property).length().unwrap_or_default()
    }

    pub fn colour(&self, property: Property) -> Colour {
        match (self.get(property), self.get(Property::Color)) {
            (Value::Colour(colour), _) | (_, Value::Colour(colour)) => *colour,
            _ => Colour::BLACK,
        }
    }

    pub fn font_size(&self) -> f64 {
        self.length(Property::FontSize).px
    }

    pub fn is_displayed(&self) -> bool {
        self.word(Property::Display) != "none"
    }

    pub fn is_visible(&self) -> bool {
        self.word(Property::Visibility) == "visible"
    }

    /// Returns whether the fill or the stroke is a gradient or a pattern.
    pub fn has_paint_server(&self) -> bool {
        [Property::Fill, Property::Stroke]
            .iter()
            .any(|&paint| matches!(self.get(paint), Value::List(_)))
    }

    /// Returns whether glyphs keep their exact shapes and advances, and are not fitted to pixels.
    pub fn has_exact_glyphs(&self) -> bool {
        self.word(Property::TextRendering) == "geometricPrecision"
    }

    pub fn is_right_to_left(&self) -> bool {
        self.word(Property::Direction) == "rtl"
    }

    /// Returns the border width of each side in pixels: top, right, bottom and left.
    pub fn borders(&self) -> [f64; 4] {
        let styles = Property::BorderTopStyle.and_next_three();
        let widths = Property::BorderTopWidth.and_next_three();
        std::array::from_fn(|side| match self.word(styles[side]) {
            "none" | "hidden" => 0.0,
            _ => self.length(widths[side]).px,
        })
    }

    /// Logs this style's unsupported declarations that affect any of the kinds of element in
    /// `scopes`, which lists the kinds that the styled element belongs to. Logs nothing for an
    /// element that the user hides.
    pub fn log_undrawn(&self, scopes: &[AppliesTo], log: &UndrawnLog<'_>) {
        let applies =
            |pending: &&Rc<PendingWarning>| !self.is_hidden && scopes.contains(&pending.scope);
        for pending in self.pending.iter().filter(applies) {
            let Diagnostic { kind, what, source } = &pending.diagnostic;
            let is_of_label = *kind == UndrawnKind::Css && scopes.contains(&AppliesTo::Box);
            log.add(if is_of_label { UndrawnKind::Label } else { *kind }, what, *source);
        }
    }
}
