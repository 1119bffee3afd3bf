//! Reading a stream a chunk at a time, for the parsers that never hold their whole input.

use alloc::vec;
use std::io::{self, ErrorKind, Read};

/// Large enough that system calls cost little, and small enough to stay in the L2 cache.
const CHUNK_BYTES: usize = 128 << 10;

/// Hands `consume` everything that `reader` has, in pieces of any size.
pub(super) fn for_each_chunk<E: From<io::Error>>(
    mut reader: impl Read,
    mut consume: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let mut buffer = vec![0; CHUNK_BYTES];
    loop {
        match reader.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(len) => consume(&buffer[..len])?,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
    }
}
