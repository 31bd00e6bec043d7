//! Options written as text, for this crate and those above it.

/// Text that is not a value of the option it was given for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {expected}")]
pub struct ParseOptionError {
    text: String,
    expected: String,
}

impl ParseOptionError {
    #[doc(hidden)]
    pub fn new(text: &str, expected: &str) -> Self {
        Self { text: text.to_owned(), expected: expected.to_owned() }
    }
}

/// Declares an option that is one of a few words, with the first as its default.
#[doc(hidden)]
#[macro_export]
macro_rules! word_option {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        impl Default for $name {
            fn default() -> Self {
                [$(Self::$variant),+][0]
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, out: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                out.write_str(match self { $(Self::$variant => $word,)+ })
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::ParseOptionError;

            fn from_str(text: &str) -> ::std::result::Result<Self, Self::Err> {
                match text.trim().to_ascii_lowercase().as_str() {
                    $($word => Ok(Self::$variant),)+
                    _ => Err(Self::Err::new(text, &format!("one of: {}", [$($word),+].join(", ")))),
                }
            }
        }
    };
}
