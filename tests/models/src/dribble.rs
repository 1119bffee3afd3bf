//! A stream that arrives in awkward pieces.

use std::io::{self, Read};

/// Yields `text` in pieces whose sizes `seed` fixes, with interruptions between them.
pub fn dribble(text: &[u8], seed: u8) -> impl Read {
    Dribble {
        text,
        longest: 1 << (seed % 15),
        rng: fastrand::Rng::with_seed(seed.into()),
    }
}

struct Dribble<'a> {
    text: &'a [u8],
    longest: usize,
    rng: fastrand::Rng,
}

impl Read for Dribble<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rng.u8(..16) == 0 {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let len = self.rng.usize(1..=self.longest).min(buffer.len());
        self.text.read(&mut buffer[..len])
    }
}
