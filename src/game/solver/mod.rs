//! One alpha-beta solver for every [`Game`](super::Game).
