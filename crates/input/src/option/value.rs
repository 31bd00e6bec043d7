//! The types that an option can have.

/// Text that is not a value of the option it was given for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {expected}")]
pub struct ParseOptionError {
    text: String,
    expected: String,
}

/// The error that says "`text` is not `expected`".
pub fn invalid(text: &str, expected: &str) -> ParseOptionError {
    ParseOptionError { text: text.to_owned(), expected: expected.to_owned() }
}

/// How an option's value is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueForm {
    /// As text after the flag, or in the attribute.
    Text,
    /// As text that is a number.
    Number,
    /// As a number or a word.
    NumberOrText,
    /// As one of these words.
    Word(&'static [&'static str]),
    /// By the flag or attribute alone, which stands for the text `true`.
    Switch,
    /// As the content of a file.
    File,
    /// As words after the flag or in the attribute, of which there may be none.
    List,
    /// As `NAME=VALUE`, any number of times. An attribute has semicolons between them.
    Pairs,
}

/// A type that an option can have.
pub trait Value: Sized {
    /// How it is given.
    const FORM: ValueForm = ValueForm::Text;

    /// Reads the `text` that was given for the option `name`. Fails if it is no value of this type.
    fn parse(name: &str, text: &str) -> Result<Self, ParseOptionError>;

    /// The text that would give this value, unless it is the absence of one.
    fn to_text(&self) -> Option<String>;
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
