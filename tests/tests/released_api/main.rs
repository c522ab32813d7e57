//! A program written against the first release. It names every item that release documents, with its
//! signature, so a change that would break such a program stops this one from compiling. Never
//! change a line to make it compile. `playing` then uses the library as such a program would.

// Most of it exists only to be compiled.
#![allow(dead_code, clippy::type_complexity)]

/// The struct has these public fields, and without `..` no others.
macro_rules! fields {
    ($name:path => $($field:ident: $kind:ty,)* ..) => {
        const _: fn($name) = |_it| {
            $(let _: $kind = _it.$field;)*
        };
    };
    ($name:path => $($field:ident: $kind:ty),*) => {
        const _: fn($($kind),*) -> $name = |$($field),*| {
            type Named = $name;
            Named { $($field),* }
        };
    };
}

/// The enum has these variants, and without `..` no others.
macro_rules! variants {
    ($name:path => $($variant:ident $(($($item:ty),*))? $({ $($field:ident: $kind:ty),* })?,)* ..) => {
        const _: () = {
            type Named = $name;
            $(
                const _: fn(Named) -> bool = |it| matches!(it, Named::$variant { .. });
                $(const _: fn($($item),*) -> Named = Named::$variant;)?
                $(const _: fn($($kind),*) -> Named = |$($field),*| Named::$variant { $($field),* };)?
            )*
        };
    };
    ($name:path => $($variant:ident $(($($item:ty),*))? $({ $($field:ident: $kind:ty),* })?),*) => {
        variants! { $name => $($variant $(($($item),*))? $({ $($field: $kind),* })?,)* .. }
        const _: fn($name) = |it| {
            type Named = $name;
            let ($(Named::$variant { .. })|*) = it;
        };
    };
}

/// The type has at least these traits.
macro_rules! traits {
    ($name:path => $($bounds:tt)*) => {
        const _: () = {
            const fn has_them<T: $($bounds)*>() {}
            has_them::<$name>()
        };
    };
}

mod battleship;
mod bots;
mod coordinator;
mod curuk;
mod messages;
mod node;
mod playing;
mod proto;
mod stubs;
