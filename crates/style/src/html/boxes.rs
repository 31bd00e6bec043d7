//! Builds the CSS box tree from HTML elements.
//!
//! A block contains either blocks, or one paragraph, or one table's rows. Anonymous blocks are
//! added to ensure this: around each run of inline content, and for the parts of a table that the
//! markup omits.

use std::rc::Rc;

use jigsvg_input::LimitError;
use roxmltree::{Node, NodeId};

use super::marker::ListMarker;
use super::paragraph::{Inline, Paragraph, ParagraphBuilder};
use crate::cascade::Cascade;
use crate::css::contains_word;
use crate::markup::{self, DEFAULT_SIZE};
use crate::property::{AppliesTo, Property, Style};
use crate::text::{TextContext, spacing};
use crate::undrawn::UndrawnKind;
use crate::value::{Length, Value};

/// The HTML elements that are not drawn, because their appearance depends on more than their style
/// and their text.
const UNDRAWN: &str = "audio bdo button canvas details dialog embed fieldset iframe img input marquee \
    meter object progress q ruby select textarea video";

pub struct Block {
    /// The inline elements that enclose this block, outermost first, and then the block's own
    /// element. Empty for an anonymous block.
    pub elements: Vec<NodeId>,
    pub style: Rc<Style>,
    pub content: BlockContent,
    pub marker: Option<ListMarker>,
    /// The number of table columns that the block spans, if it is a table cell.
    pub columns: usize,
}

pub enum BlockContent {
    Blocks(Vec<Rc<Block>>),
    Paragraph(Paragraph),
    /// A table's rows. The child blocks of each row are its cells.
    Rows(Vec<Rc<Block>>),
    /// A nested `<svg>`, with its aspect ratio (width / height) if it has a view box.
    Svg(Option<f64>),
}

impl Block {
    fn new(style: Rc<Style>, content: BlockContent) -> Self {
        Self { elements: Vec::new(), style, content, marker: None, columns: 1 }
    }

    pub fn anonymous(style: Rc<Style>, content: BlockContent) -> Rc<Self> {
        Rc::new(Self::new(style, content))
    }

    pub fn display(&self) -> &'static str {
        self.style.word(Property::Display)
    }

    pub fn blocks(&self) -> &[Rc<Self>] {
        if let BlockContent::Blocks(blocks) = &self.content { blocks } else { &[] }
    }
}

fn displayed_as(display: &'static str, parent: &Style) -> Rc<Style> {
    let mut style = parent.for_child();
    style.set(Property::Display, Value::Word(display));
    Rc::new(style)
}

pub struct BoxBuilder<'a, 'b> {
    pub cascade: &'b Cascade<'a>,
    pub text_context: TextContext<'a>,
}

/// The state of a block container while its children are built: the finished child blocks, and the
/// inline content since the last of them.
struct Container {
    style: Rc<Style>,
    blocks: Vec<Rc<Block>>,
    paragraph: ParagraphBuilder,
    /// The number that the next list item will show.
    ordinal: i64,
}

impl<'a> BoxBuilder<'a, '_> {
    /// Builds and returns the child blocks of the element `node`, adding anonymous blocks where
    /// needed.
    pub fn children(
        &self,
        node: Node<'a, 'a>,
        style: &Rc<Style>,
    ) -> Result<Vec<Rc<Block>>, LimitError> {
        let root = Inline::root(node, style, self.cascade);
        let ordinal =
            node.attribute("start").and_then(|start| start.parse::<i32>().ok()).unwrap_or(1).into();
        let mut container = Container {
            style: style.clone(),
            blocks: Vec::new(),
            paragraph: ParagraphBuilder::new(&root),
            ordinal,
        };
        self.add_children(node, &root, &mut container)?;
        self.end_paragraph(&root, &mut container)?;

        let display = style.word(Property::Display);
        Ok(match display {
            "table" | "inline-table" => vec![self.rows_block(&container.blocks, style)],
            "table-row" => cells(&container.blocks, style),
            _ if display.ends_with("-group") => container.blocks,
            _ => {
                let is_part = |block: &Rc<Block>| block.display().starts_with("table-");
                let wrap = |parts: &[Rc<Block>]| match is_part(&parts[0]) {
                    true => Block::anonymous(
                        displayed_as("table", style),
                        BlockContent::Blocks(vec![self.rows_block(parts, style)]),
                    ),
                    false => parts[0].clone(),
                };
                container.blocks.chunk_by(|a, b| is_part(a) && is_part(b)).map(wrap).collect()
            }
        })
    }

    fn add_children(
        &self,
        node: Node<'a, 'a>,
        inside: &Rc<Inline>,
        container: &mut Container,
    ) -> Result<(), LimitError> {
        for child in node.children() {
            if let Some(text) = child.text().filter(|_| child.is_text()) {
                self.cascade.budget.count(text.trim().chars().count() as u64)?;
                container.paragraph.add_text(text, inside);
            } else if child.is_element() {
                self.add_element(child, inside, container)?;
            }
        }
        Ok(())
    }

    fn add_element(
        &self,
        node: Node<'a, 'a>,
        inside: &Rc<Inline>,
        container: &mut Container,
    ) -> Result<(), LimitError> {
        let (tag, log) = (node.tag_name().name(), self.cascade.log);
        let mut style = self.cascade.style(node, self.text_context.use_root, &inside.style)?;
        if !style.is_displayed()
            || (!markup::is_html(node) && contains_word("desc metadata style title", tag))
        {
            return Ok(());
        }
        let is_svg = tag == "svg";
        if !(markup::is_html(node) || is_svg) || contains_word(UNDRAWN, tag) {
            log.add_element(UndrawnKind::Label, node);
            return Ok(());
        }
        self.log_undrawn(node, &style);

        let is_out_of_flow = matches!(style.word(Property::Position), "absolute" | "fixed");
        let is_blockified =
            is_out_of_flow || inside.style.word(Property::Display).ends_with("flex");
        let display = match style.word(Property::Display) {
            "inline" | "inline-block" | "table-cell" if is_blockified && tag != "br" => "block",
            display if is_blockified => display.trim_start_matches("inline-"),
            "inline" if is_svg => "inline-block",
            display => display,
        };
        if is_svg {
            size_svg(node, &mut style, &container.style);
        }
        style.set(Property::Display, Value::Word(display));
        let style = Rc::new(style);
        match display {
            _ if tag == "br" => container.paragraph.add_break(inside),
            _ if tag == "wbr" => container.paragraph.add_text("\u{200b}", inside),
            "inline" | "contents" => {
                let inline = Inline::inside(inside, node, style, self.cascade);
                container.paragraph.add_edge(&inline, true);
                self.add_children(node, &inline, container)?;
                container.paragraph.add_edge(&inline, false);
            }
            _ if display.starts_with("inline-") => {
                let block = self.block(node, style, Vec::new(), container)?;
                container.paragraph.add_block(block, inside);
            }
            _ => {
                self.end_paragraph(inside, container)?;
                let block = self.block(node, style, inside.elements(), container)?;
                container.blocks.push(block);
            }
        }
        Ok(())
    }

    fn block(
        &self,
        node: Node<'a, 'a>,
        style: Rc<Style>,
        mut elements: Vec<NodeId>,
        container: &mut Container,
    ) -> Result<Rc<Block>, LimitError> {
        let number = |name| node.attribute(name).and_then(|text| text.trim().parse::<i32>().ok());
        let mut marker = None;
        if style.word(Property::Display) == "list-item" {
            let ordinal = number("value").map_or(container.ordinal, i64::from);
            container.ordinal = ordinal + 1;
            marker = ListMarker::new(ordinal, node, &style, self.text_context, self.cascade)?;
        }
        elements.push(node.id());
        let columns = number("colspan").unwrap_or(1).clamp(1, 1000) as usize;
        let content = match node.tag_name().name() {
            "svg" => BlockContent::Svg(
                markup::view_box(node)
                    .map(|view| view.width() / view.height())
                    .filter(|ratio| ratio.is_normal()),
            ),
            _ => BlockContent::Blocks(self.children(node, &style)?),
        };
        Ok(Rc::new(Block { elements, marker, columns, ..Block::new(style, content) }))
    }

    fn end_paragraph(
        &self,
        inside: &Rc<Inline>,
        container: &mut Container,
    ) -> Result<(), LimitError> {
        let paragraph = std::mem::replace(&mut container.paragraph, ParagraphBuilder::new(inside));
        if let Some(paragraph) = paragraph.finish(self.text_context, self.cascade)? {
            container.blocks.push(Block::anonymous(
                displayed_as("block", &container.style),
                BlockContent::Paragraph(paragraph),
            ));
        }
        Ok(())
    }

    /// Returns an anonymous block that contains a table's rows, built from the table's children
    /// `parts`.
    fn rows_block(&self, parts: &[Rc<Block>], table: &Style) -> Rc<Block> {
        let ungrouped = parts.iter().flat_map(|part| match part.display() {
            "table-column" | "table-column-group" => &[],
            display if display.ends_with("-group") => part.blocks(),
            _ => std::slice::from_ref(part),
        });
        let parts: Vec<_> = ungrouped.cloned().collect();
        let is_row = |block: &Rc<Block>| block.display() == "table-row";
        let row = |parts: &[Rc<Block>]| match is_row(&parts[0]) {
            true => parts[0].clone(),
            false => Block::anonymous(
                displayed_as("table-row", table),
                BlockContent::Blocks(cells(parts, table)),
            ),
        };
        let mut style = displayed_as("block", table);
        // The block of rows grows to fill the table's height.
        Rc::make_mut(&mut style).set(Property::FlexGrow, Value::Number(1.0));
        Block::anonymous(
            style,
            BlockContent::Rows(parts.chunk_by(|a, b| !is_row(a) && !is_row(b)).map(row).collect()),
        )
    }

    /// Logs the styles and attributes of an HTML element that are unsupported, and so are not
    /// drawn.
    fn log_undrawn(&self, node: Node<'_, '_>, style: &Style) {
        use Property::*;
        style
            .log_undrawn(&[AppliesTo::Any, AppliesTo::Box, AppliesTo::BoxOrRoot], self.cascade.log);
        let display = style.word(Display);
        let has_effects = [ClipPath, Filter, Mask].iter().any(|&one| style.word(one) != "none");
        let is_filled = !style.colour(BackgroundColor).is_transparent();
        let has_calculation = crate::property::ALL[Top as usize..=PaddingLeft as usize]
            .iter()
            .chain(&[Width, Height, FlexBasis])
            .any(|&one| {
                style
                    .get(one)
                    .length()
                    .is_some_and(|length| length.px != 0.0 && length.percent != 0.0)
            });
        let is_column = display.starts_with("table-column");
        let undrawn = [
            (spacing::is_vertical(style), "vertical writing"),
            (node.attribute("rowspan").is_some_and(|rows| rows.trim() != "1"), "rowspan"),
            (node.has_attribute("reversed"), "a reversed list"),
            (has_calculation, "a size that adds a percentage to a length"),
            (display == "inline" && has_effects, "an effect on an inline element"),
            (
                display == "inline"
                    && [Top, Right, Bottom, Left]
                        .iter()
                        .any(|&side| style.length(side).percent != 0.0),
                "a percentage offset of an inline element",
            ),
            (
                (is_column || display.ends_with("-group")) && is_filled,
                "the background of a column or a group of rows",
            ),
            (
                is_column && (node.has_attribute("width") || style.word(Width) != "auto"),
                "the width of a column",
            ),
            (
                matches!(
                    style.word(UnicodeBidi),
                    "bidi-override" | "isolate-override" | "plaintext"
                ),
                "unicode-bidi",
            ),
            (node.tag_name().name() == "caption", "<caption>"),
            (display == "list-item" && style.is_right_to_left(), "a list from right to left"),
        ];
        for (_, what) in undrawn.into_iter().filter(|row| row.0) {
            self.cascade.log.add_markup(UndrawnKind::Label, what, node);
        }
    }
}

/// Sets the default width and height of an `<svg>` nested in HTML, as a browser does, where neither
/// its style nor its view box determines them.
fn size_svg(node: Node<'_, '_>, style: &mut Style, parent: &Style) {
    let whole = parent.get(Property::Height).length().and_then(Length::definite);
    if let Some(height) =
        style.get(Property::Height).length().filter(|height| height.definite().is_none())
    {
        style.set(
            Property::Height,
            whole.map_or(Value::Word("auto"), |whole| Value::px(height.of(whole))),
        );
    }
    let lacks = |side| style.get(side).length().is_none();
    let (width, height) =
        match (markup::view_box(node), lacks(Property::Width), lacks(Property::Height)) {
            (Some(_), true, true) => (Some(Length::percent(100.0)), None),
            (Some(_), ..) => (None, None),
            (None, width, height) => (
                width.then_some(Length::px(DEFAULT_SIZE.width)),
                height.then_some(Length::px(DEFAULT_SIZE.height)),
            ),
        };
    for (side, length) in [(Property::Width, width), (Property::Height, height)] {
        length.into_iter().for_each(|length| style.set(side, Value::Length(length)));
    }
}

/// Returns the cells of a table row whose children are `parts`. Each run of children that are not
/// cells is wrapped in an anonymous cell.
fn cells(parts: &[Rc<Block>], row: &Style) -> Vec<Rc<Block>> {
    let is_cell = |block: &Rc<Block>| block.display() == "table-cell";
    let cell = |parts: &[Rc<Block>]| match is_cell(&parts[0]) {
        true => parts[0].clone(),
        false => {
            Block::anonymous(displayed_as("table-cell", row), BlockContent::Blocks(parts.to_vec()))
        }
    };
    parts.chunk_by(|a, b| !is_cell(a) && !is_cell(b)).map(cell).collect()
}
