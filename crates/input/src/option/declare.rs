//! Declaring each option once: its name, help, default, parser and range.

use super::value::{ParseOptionError, ValueForm};

/// What an option affects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionScope {
    /// The pieces' outlines. Cut lines without a picture take only these.
    Cut,
    /// The game in another way. A saved game does not fit once this has changed.
    Game,
    /// Only how the puzzle looks or reads.
    Look,
    /// Only a file that is written, so the element does not take it.
    File,
}

/// One option of the struct `T`.
pub struct Declaration<T> {
    /// The flag without its dashes, which is also the attribute.
    pub name: &'static str,
    /// What stands for its value in the help.
    pub placeholder: &'static str,
    /// Its documentation.
    pub help: &'static str,
    /// What it affects.
    pub scope: OptionScope,
    /// How it is given.
    pub form: ValueForm,
    /// Sets it from text.
    pub set: fn(&mut T, &str) -> Result<(), ParseOptionError>,
    /// Its value as text, if it has one of its own.
    pub get: fn(&T) -> Option<String>,
    /// Refuses a value that parses and is out of range.
    pub check: fn(&T) -> Result<(), ParseOptionError>,
}

/// A struct that [`declare_options!`](crate::declare_options) has written.
pub trait Declared: Default + 'static {
    /// Its options, in the order of the help.
    const OPTIONS: &'static [Declaration<Self>];

    /// The option of this name.
    fn option(name: &str) -> Option<&'static Declaration<Self>> {
        Self::OPTIONS.iter().find(|option| option.name == name)
    }

    /// Refuses the first value that is out of range. Fields are public, so parsing cannot do this.
    fn check_ranges(&self) -> Result<(), ParseOptionError> {
        Self::OPTIONS.iter().try_for_each(|option| (option.check)(self))
    }
}

/// Writes a struct of options, with its defaults, a builder method for each field, and its
/// [`Declared`] table.
///
/// Most options are one field. The rest are listed apart: `other_fields` are fields that no one
/// option stands for, and `other_options` are options with a setter of their own.
///
/// ```
/// use jigsvg_input::declare_options;
/// use jigsvg_input::option::Declared;
///
/// declare_options! {
///     /// How to bake.
///     pub struct Oven {
///         /// Degrees Celsius.
///         heat: u32 = 180 => {
///             name: "heat", placeholder: "N", scope: Game,
///             must_be: "a heat of up to 250" if |heat: &u32| *heat <= 250,
///         },
///     }
///     other_fields {}
///     other_options {}
/// }
///
/// let mut oven = Oven::default();
/// (Oven::option("heat").unwrap().set)(&mut oven, "200")?;
/// assert_eq!(oven.heat, 200);
/// assert!(oven.heat(900).check_ranges().is_err());
/// # Ok::<(), jigsvg_input::option::ParseOptionError>(())
/// ```
#[macro_export]
macro_rules! declare_options {
    (
        $(#[$struct_attribute:meta])*
        pub struct $name:ident {$(
            $(#[doc = $doc:literal])+
            $(#[serde $serde:tt])?
            $field:ident: $type:ident $(<$inner:ident>)? = $default:expr => {
                name: $option:literal, placeholder: $placeholder:literal, scope: $scope:ident
                $(, must_be: $expected:literal if $is_valid:expr)? $(,)?
            },
        )*}
        other_fields {$(
            $(#[doc = $other_doc:literal])+
            $(#[serde $other_serde:tt])?
            $other_field:ident: $other_type:ty = $other_default:expr,
        )*}
        other_options {$(
            $(#[doc = $own_doc:literal])+
            {
                name: $own_option:literal, placeholder: $own_placeholder:literal,
                scope: $own_scope:ident, form: $own_form:ident, set: $own_setter:expr $(,)?
            },
        )*}
    ) => {
        $(#[$struct_attribute])*
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[doc = $doc])+
                #[doc = concat!("\n The default is `", stringify!($default), "`.")]
                $(#[serde $serde])?
                pub $field: $type $(<$inner>)?,
            )*
            $(
                $(#[doc = $other_doc])+
                $(#[serde $other_serde])?
                pub $other_field: $other_type,
            )*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* $($other_field: $other_default,)* }
            }
        }

        impl $name {
            $($crate::declare_options!(@builder $field: $type $(<$inner>)?);)*
            $($crate::declare_options!(@builder $other_field, $other_type, value => value);)*
        }

        impl $crate::option::Declared for $name {
            const OPTIONS: &'static [$crate::option::Declaration<Self>] = {
                use $crate::option::{Declaration, OptionScope, Value};
                &[
                    $(Declaration {
                        name: $own_option,
                        placeholder: $own_placeholder,
                        help: concat!($($own_doc),+),
                        scope: OptionScope::$own_scope,
                        form: $crate::option::ValueForm::$own_form,
                        set: $own_setter,
                        get: |_| None,
                        check: |_| Ok(()),
                    },)*
                    $(Declaration {
                        name: $option,
                        placeholder: $placeholder,
                        help: concat!($($doc),+),
                        scope: OptionScope::$scope,
                        form: <$type $(<$inner>)? as Value>::FORM,
                        set: |options, text| Value::parse($option, text).map(|value| options.$field = value),
                        get: |options| options.$field.to_text(),
                        check: |_options| {
                            $(if !($is_valid)(&_options.$field) {
                                let text = _options.$field.to_text().unwrap_or_default();
                                return Err($crate::option::invalid(&text, $expected));
                            })?
                            Ok(())
                        },
                    },)*
                ]
            };
        }
    };
    // A builder takes an optional value bare, and a string in any form.
    (@builder $field:ident: Option<String>) => {
        $crate::declare_options!(@builder $field, impl Into<String>, value => Some(value.into()));
    };
    (@builder $field:ident: Option<$inner:ident>) => {
        $crate::declare_options!(@builder $field, $inner, value => Some(value));
    };
    (@builder $field:ident: $type:ident) => {
        $crate::declare_options!(@builder $field, $type, value => value);
    };
    (@builder $field:ident, $given:ty, $value:ident => $stored:expr) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](#structfield.", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $value: $given) -> Self {
            self.$field = $stored;
            self
        }
    };
}
