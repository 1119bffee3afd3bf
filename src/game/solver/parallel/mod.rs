//! Several threads on one question.

pub(crate) mod claims;
#[cfg(feature = "std")]
pub(crate) mod threads;
