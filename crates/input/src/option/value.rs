//! Parses and formats the values of options.

/// The error for text that is not a valid value of an option.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {expected}")]
pub struct ParseOptionError {
    text: String,
    expected: String,
}

/// Creates the option error whose message is "`text` is not `expected`".
pub fn invalid(text: &str, expected: &str) -> ParseOptionError {
    ParseOptionError { text: text.to_owned(), expected: expected.to_owned() }
}

/// The syntax in which an option's value is given, as a command-line flag or as an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueForm {
    /// The option's value is free text.
    Text,
    /// The option's value is a number.
    Number,
    /// The option's value is either a number or a keyword.
    NumberOrText,
    /// The option's value is one of these keywords.
    Word(&'static [&'static str]),
    /// The option takes no value: the presence of its flag or attribute means `true`.
    Switch,
    /// The option's value is the content of a file.
    File,
    /// The option's value is a list of words, which may be empty.
    List,
    /// The option's value is any number of `NAME=VALUE` pairs. In an attribute, semicolons separate
    /// the pairs.
    Pairs,
    /// The option's value is a rectangle, as `X,Y,W,H`.
    Area,
    /// The option may be given any number of times, each with a rectangle. In an attribute,
    /// semicolons separate the values.
    Areas,
    /// The option may be given any number of times, each with a text. In an attribute, semicolons
    /// separate the values.
    Texts,
}

/// A type that can be an option's value, and so can be parsed from text and formatted as text.
pub trait Value: Sized {
    /// The syntax in which an option of this type is given.
    const FORM: ValueForm = ValueForm::Text;

    /// Parses the `text` that was given for the option `name`. Fails if `text` is not a valid value
    /// of this type.
    fn parse(name: &str, text: &str) -> Result<Self, ParseOptionError>;

    /// Returns the text that parses to this value, or `None` if the value means that the option is
    /// not set.
    fn to_text(&self) -> Option<String>;
}

/// Implements [`Value`] with the given [`ValueForm`], by a type's own `FromStr` and `Display`.
#[macro_export]
macro_rules! option_value {
    ($name:ty, $form:expr) => {
        impl $crate::option::Value for $name {
            const FORM: $crate::option::ValueForm = $form;

            fn parse(_: &str, text: &str) -> Result<Self, $crate::option::ParseOptionError> {
                text.parse()
            }

            fn to_text(&self) -> Option<String> {
                Some(self.to_string())
            }
        }
    };
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Value for $number {
            const FORM: ValueForm = ValueForm::Number;

            fn parse(name: &str, text: &str) -> Result<Self, ParseOptionError> {
                text.trim().parse().map_err(|_| invalid(text, &format!("a number that {name} can be")))
            }

            fn to_text(&self) -> Option<String> {
                Some(self.to_string())
            }
        }
    )+};
}

numbers!(u8, u16, u32, u64, f64);

impl Value for String {
    fn parse(_: &str, text: &str) -> Result<Self, ParseOptionError> {
        Ok(text.to_owned())
    }

    fn to_text(&self) -> Option<String> {
        Some(self.clone())
    }
}

impl Value for bool {
    const FORM: ValueForm = ValueForm::Switch;

    fn parse(_: &str, text: &str) -> Result<Self, ParseOptionError> {
        text.trim().parse().map_err(|_| invalid(text, "true or false"))
    }

    fn to_text(&self) -> Option<String> {
        self.then(|| self.to_string())
    }
}

impl<T: Value> Value for Option<T> {
    const FORM: ValueForm = T::FORM;

    fn parse(name: &str, text: &str) -> Result<Self, ParseOptionError> {
        T::parse(name, text).map(Some)
    }

    fn to_text(&self) -> Option<String> {
        self.as_ref()?.to_text()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_trimmed_and_strings_are_not() {
        assert_eq!(u32::parse("seed", " 12 "), Ok(12));
        assert_eq!(Option::<f64>::parse("jitter", "0.5"), Ok(Some(0.5)));
        assert_eq!(String::parse("title", " a ").unwrap(), " a ");
    }

    #[test]
    fn an_error_repeats_the_text_and_names_the_option() {
        let error = u32::parse("seed", "-1").unwrap_err();
        assert_eq!(error.to_string(), "\"-1\" is not a number that seed can be");
    }

    #[test]
    fn an_absent_value_has_no_text() {
        assert_eq!(true.to_text().as_deref(), Some("true"));
        assert_eq!(false.to_text(), None);
        assert_eq!(None::<u32>.to_text(), None);
    }
}
