//! Games that come with the crate, all written on the public [`Game`](super::Game) trait.
