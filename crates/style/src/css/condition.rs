//! Evaluates the conditions of `@media` and `@supports`. A result is `Some(true)`, `Some(false)`
//! or, if it is unknown, `None`.

use cssparser::Parser;
use kurbo::Size;

use super::selector::Namespaces;
use super::{Token, split_on_commas};

/// The media features of a desktop screen, as pairs of name and value. A query that gives only a
/// feature's name is false if the value is `none`, `no-preference` or 0.
const FEATURES: [(&str, &str); 17] = [
    ("any-hover", "hover"),
    ("any-pointer", "fine"),
    ("color-gamut", "srgb"),
    ("display-mode", "browser"),
    ("dynamic-range", "standard"),
    ("forced-colors", "none"),
    ("hover", "hover"),
    ("inverted-colors", "none"),
    ("overflow-block", "scroll"),
    ("overflow-inline", "scroll"),
    ("pointer", "fine"),
    ("prefers-contrast", "no-preference"),
    ("prefers-reduced-data", "no-preference"),
    ("prefers-reduced-motion", "no-preference"),
    ("prefers-reduced-transparency", "no-preference"),
    ("scripting", "enabled"),
    ("update", "fast"),
];

/// The environment for evaluating `@media` and `@supports`: a viewport of the SVG's own size.
#[derive(Clone, Copy)]
pub struct Screen {
    pub size: Size,
    pub is_dark: bool,
    /// A callback that returns whether a browser accepts a property name and value, or `None` if
    /// that is unknown.
    pub supports: fn(&str, &[Token]) -> Option<bool>,
    /// A callback that converts a length token to pixels, or returns `None` if it cannot.
    pub pixels: fn(&Token) -> Option<f64>,
}

impl Screen {
    pub fn media(&self, list: &[Token]) -> Option<bool> {
        any(split_on_commas(list).map(|query| self.query(query)))
    }

    fn query(&self, tokens: &[Token]) -> Option<bool> {
        let condition = |tokens| combine(tokens, &|inside| self.feature(inside));
        match tokens {
            [] => Some(true),
            [first, rest @ ..] if first.is("only") => self.query(rest),
            [first, Token::Ident(_), ..] if first.is("not") => {
                self.query(&tokens[1..]).map(|is| !is)
            }
            [medium @ Token::Ident(_), rest @ ..] if !medium.is("not") => match rest {
                _ if medium.keyword_in("all screen").is_none() => Some(false),
                [] => Some(true),
                [and, rest @ ..] if and.is("and") => condition(rest),
                _ => Some(false),
            },
            _ => condition(tokens),
        }
    }

    pub fn supported(&self, tokens: &[Token]) -> Option<bool> {
        combine(tokens, &|inside| match inside {
            [Token::Ident(name), Token::Delim(':'), value @ ..] => {
                (self.supports)(&name.to_ascii_lowercase(), value)
            }
            [Token::Selector(text)] => {
                let selectors = Namespaces::default().parse(&mut Parser::new(text), None);
                Some(selectors.is_some_and(|list| list.len() == 1))
            }
            _ => None,
        })
    }

    fn feature(&self, tokens: &[Token]) -> Option<bool> {
        match tokens {
            [Token::Ident(name)] if has_foreign_prefix(name) => Some(false),
            [Token::Ident(name)] => match self.word(name) {
                Some(word) => Some(!matches!(word, "none" | "no-preference")),
                None => self.amount(name).map(|amount| amount != 0.0),
            },
            [Token::Ident(name), Token::Delim(':'), value @ ..] => {
                let name = name.to_ascii_lowercase();
                let name = name.strip_prefix("-webkit-").unwrap_or(&name);
                match (name.split_at_checked(4), self.word(name)) {
                    _ if has_foreign_prefix(name) => Some(false),
                    (_, Some(word)) => Some(matches!(value, [only] if only.is(word))),
                    (Some(("min-", name)), _) => Some(self.amount(name)? >= self.operand(value)?),
                    (Some(("max-", name)), _) => Some(self.amount(name)? <= self.operand(value)?),
                    _ => Some(self.amount(name)? == self.operand(value)?),
                }
            }
            _ => self.range(tokens),
        }
    }

    /// Evaluates a media range query, such as `100px < width <= 200px`. `None` means unknown.
    fn range(&self, tokens: &[Token]) -> Option<bool> {
        let is_sign = |token: &Token| matches!(token, Token::Delim('<' | '>' | '='));
        let parts: Vec<_> = tokens.chunk_by(|a, b| is_sign(a) == is_sign(b)).collect();
        let holds = |triple: &[&[Token]]| {
            let sign = match self.operand(triple[0])?.partial_cmp(&self.operand(triple[2])?)? {
                std::cmp::Ordering::Less => '<',
                std::cmp::Ordering::Equal => '=',
                std::cmp::Ordering::Greater => '>',
            };
            Some(triple[1].contains(&Token::Delim(sign)))
        };
        matches!(parts.len(), 3 | 5).then(|| all(parts.windows(3).step_by(2).map(holds)))?
    }

    fn operand(&self, tokens: &[Token]) -> Option<f64> {
        match tokens {
            [Token::Ident(name)] => self.amount(name),
            [Token::Number(number)] => Some(*number),
            [Token::Number(a), Token::Delim('/'), Token::Number(b)] => Some(a / b),
            [Token::Dimension(number, unit)] if unit == "dppx" || unit == "x" => Some(*number),
            [Token::Dimension(number, unit)] if unit == "dpi" => Some(number / 96.0),
            [length] => (self.pixels)(length),
            _ => None,
        }
    }

    fn word(&self, feature: &str) -> Option<&'static str> {
        let Size { width, height } = self.size;
        match feature.to_ascii_lowercase().as_str() {
            "prefers-color-scheme" => Some(if self.is_dark { "dark" } else { "light" }),
            "orientation" => Some(if height >= width { "portrait" } else { "landscape" }),
            feature => FEATURES.iter().find(|row| row.0 == feature).map(|row| row.1),
        }
    }

    fn amount(&self, feature: &str) -> Option<f64> {
        match feature.to_ascii_lowercase().as_str() {
            "width" => Some(self.size.width),
            "height" => Some(self.size.height),
            "aspect-ratio" => Some(self.size.width / self.size.height),
            "resolution" | "device-pixel-ratio" => Some(1.0),
            "color" => Some(8.0),
            "color-index" | "grid" | "monochrome" => Some(0.0),
            _ => None,
        }
    }
}

/// Returns whether a media feature has the vendor prefix of Mozilla, Microsoft or Opera.
fn has_foreign_prefix(name: &str) -> bool {
    name.contains("-moz-") || name.starts_with("-ms-") || name.starts_with("-o-")
}

/// Evaluates a condition built from `not`, `and`, `or` and parentheses. `leaf` evaluates the test
/// inside each innermost pair of parentheses. `None` means unknown.
fn combine(tokens: &[Token], leaf: &dyn Fn(&[Token]) -> Option<bool>) -> Option<bool> {
    let term = |token: &Token| match token {
        Token::Function(name, inside) if name.is_empty() => match &inside[..] {
            [Token::Function(..) | Token::Selector(_), ..]
                if !inside.iter().any(|one| matches!(one, Token::Delim(_))) =>
            {
                combine(inside, leaf)
            }
            [not, _] if not.is("not") => combine(inside, leaf),
            _ => leaf(inside),
        },
        Token::Selector(_) => leaf(std::slice::from_ref(token)),
        _ => None,
    };
    match tokens {
        [not, operand] if not.is("not") => term(operand).map(|is| !is),
        [_, or, ..] if or.is("or") => any(tokens.iter().step_by(2).map(term)),
        _ => all(tokens.iter().step_by(2).map(term)),
    }
}

fn any(answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let answers: Vec<_> = answers.collect();
    match (answers.contains(&Some(true)), answers.contains(&None)) {
        (false, true) => None,
        (is_true, _) => Some(is_true),
    }
}

fn all(answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    any(answers.map(|answer| answer.map(|is| !is))).map(|is| !is)
}
