//! Shorthand for listing the edge cases of some rules.

/// Declares a constant for each case, and `ALL` to list them.
macro_rules! edge_cases {
    ($($constant:ident = $case:expr;)*) => {
        $(const $constant: $crate::traits::EdgeCase = $case;)*
        pub(super) const ALL: &[$crate::traits::EdgeCase] = &[$($constant),*];
    };
}

pub(super) use edge_cases;
