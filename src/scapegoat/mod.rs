//! Binary trees balanced by rebuilding.
