//! The `with_…` methods of a struct whose fields are public.

macro_rules! builders {
    ($($name:ident($field:ident: $kind:ty)),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $name(mut self, $field: $kind) -> Self {
            self.$field = $field.into();
            self
        }
    )*};
}

pub(crate) use builders;
