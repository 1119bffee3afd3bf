//! Key-level access to a `ScapegoatTree`, for the map that is built on one.
