//! The macro for options whose value is one of a few keywords.

/// Declares an enum for an option whose value is one of a few keywords, with parsing and
/// formatting. The first variant is the default.
#[macro_export]
macro_rules! word_option {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        impl $name {
            /// Every variant of the enum, in order of declaration.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, out: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                out.write_str(match self { $(Self::$variant => $word,)+ })
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::option::ParseOptionError;

            fn from_str(text: &str) -> ::std::result::Result<Self, Self::Err> {
                let words = [$($word),+];
                match words.iter().position(|word| word.eq_ignore_ascii_case(text.trim())) {
                    Some(index) => Ok(Self::ALL[index]),
                    None => Err($crate::option::invalid(text, &format!("one of: {}", words.join(", ")))),
                }
            }
        }

        $crate::option_value!($name, $crate::option::ValueForm::Word(&[$($word),+]));
    };
}
