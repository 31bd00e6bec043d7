//! Represents CSS values as trees of tokens, without white space or comments.

use std::fmt;

use cssparser::{ParseError, Parser, ToCss};

use super::find_word;

/// A CSS component value: one token, or a function with its arguments. Units and function names are
/// in lower case.
#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Ident(String),
    Text(String),
    Hash(String),
    Url(String),
    Number(f64),
    Percent(f64),
    Dimension(f64, String),
    /// A function's name and argument tokens. Plain parentheses have an empty name.
    Function(String, Vec<Token>),
    Delim(char),
    /// The source text of the argument of `selector()`.
    Selector(String),
    /// The source text of any other token, which no supported value can contain.
    Other(String),
}

impl Token {
    pub fn ident(word: &str) -> Self {
        Self::Ident(word.to_owned())
    }

    pub fn is(&self, word: &str) -> bool {
        matches!(self, Self::Ident(name) if name.eq_ignore_ascii_case(word))
    }

    /// Returns the keyword in the space-separated `list` that matches this token, ignoring case.
    pub fn keyword_in(&self, list: &'static str) -> Option<&'static str> {
        if let Self::Ident(name) = self { find_word(list, name) } else { None }
    }

    /// Returns whether this token is, or contains at any depth, a function whose name passes
    /// `test`.
    pub fn calls(&self, test: &impl Fn(&str) -> bool) -> bool {
        matches!(self, Self::Function(name, inside) if test(name) || inside.iter().any(|one| one.calls(test)))
    }
}

pub fn split_on_commas(tokens: &[Token]) -> impl Iterator<Item = &[Token]> + Clone {
    tokens.split(|token| *token == Token::Delim(','))
}

/// Returns the number of tokens in a value, including nested tokens, for checking against the
/// limits. Every 64 bytes of a token's text count as one more token.
pub fn token_count(tokens: &[Token]) -> u64 {
    let size = |token: &Token| match token {
        Token::Function(name, inside) => 1 + name.len() as u64 / 64 + token_count(inside),
        Token::Ident(text)
        | Token::Text(text)
        | Token::Hash(text)
        | Token::Url(text)
        | Token::Dimension(_, text)
        | Token::Selector(text)
        | Token::Other(text) => 1 + text.len() as u64 / 64,
        _ => 1,
    };
    tokens.iter().map(size).sum()
}

/// Splits CSS text, such as an attribute's value, into tokens. Returns `None` if the text is nested
/// too deeply.
pub fn tokenize(text: &str) -> Option<Vec<Token>> {
    read(&mut Parser::new(text)).ok()
}

/// Reads the rest of `input` as a list of tokens.
pub(super) fn read(input: &mut Parser<'_>) -> Result<Vec<Token>, ParseError<()>> {
    use cssparser::Token as Css;
    let mut tokens = Vec::new();
    while let Ok(token) = input.next().cloned() {
        tokens.push(match token {
            Css::Ident(name) => Token::Ident(name.to_string()),
            Css::QuotedString(text) => Token::Text(text.to_string()),
            Css::Hash(name) | Css::IDHash(name) => Token::Hash(name.to_string()),
            Css::UnquotedUrl(url) => Token::Url(url.to_string()),
            Css::Number { value, .. } => Token::Number(value.into()),
            Css::Percentage { unit_value, .. } => Token::Percent((unit_value * 100.0).into()),
            Css::Dimension { value, unit, .. } => {
                Token::Dimension(value.into(), unit.to_ascii_lowercase())
            }
            Css::Delim(sign) => Token::Delim(sign),
            Css::Comma => Token::Delim(','),
            Css::Colon => Token::Delim(':'),
            Css::ParenthesisBlock => {
                Token::Function(String::new(), input.parse_nested_block(read)?)
            }
            Css::Function(name) => {
                let start = input.position();
                let inside = input.parse_nested_block(read)?;
                match &inside[..] {
                    // Keep the source text, since white space is significant in a selector.
                    _ if name.eq_ignore_ascii_case("selector") => {
                        let text = input.slice_from(start);
                        Token::Selector(text.strip_suffix(')').unwrap_or(text).to_owned())
                    }
                    [Token::Text(url)] if name.eq_ignore_ascii_case("url") => {
                        Token::Url(url.clone())
                    }
                    _ => Token::Function(name.to_ascii_lowercase(), inside),
                }
            }
            other => Token::Other(other.to_css_string()),
        });
    }
    Ok(tokens)
}

/// A wrapper whose `Display` formats tokens as CSS text.
pub struct CssText<'a>(pub &'a [Token]);

impl fmt::Display for CssText<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, token) in self.0.iter().enumerate() {
            if index > 0 && !matches!(token, Token::Delim(',' | ':')) {
                out.write_str(" ")?;
            }
            match token {
                Token::Ident(text) | Token::Other(text) => out.write_str(text),
                Token::Text(text) => cssparser::serialize_string(text, out),
                Token::Hash(name) => write!(out, "#{name}"),
                Token::Url(url) => write!(out, "url({url})"),
                Token::Number(number) => write!(out, "{}", *number as f32),
                Token::Percent(number) => write!(out, "{}%", *number as f32),
                Token::Dimension(number, unit) => write!(out, "{}{unit}", *number as f32),
                Token::Function(name, inside) => write!(out, "{name}({})", CssText(inside)),
                Token::Selector(text) => write!(out, "selector({text})"),
                Token::Delim(sign) => write!(out, "{sign}"),
            }?;
        }
        Ok(())
    }
}
