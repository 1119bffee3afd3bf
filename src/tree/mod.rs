//! Trees with any number of children.
