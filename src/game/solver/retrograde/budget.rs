//! Keeping an analysis within its limit of memory.

use alloc::vec::Vec;

use crate::game::solver::SolveError;

/// Every buffer of an analysis grows through this, before the memory is taken.
pub(super) struct Budget {
    limit: usize,
    used: usize,
}

impl Budget {
    pub(super) fn new(limit: usize, used: usize) -> Self {
        Self { limit, used }
    }

    pub(super) fn exceeded(&self) -> SolveError {
        SolveError::TooLarge(self.limit)
    }

    /// Makes room in `buffer` for `more` items.
    #[inline]
    pub(super) fn reserve<T>(
        &mut self,
        buffer: &mut Vec<T>,
        more: usize,
    ) -> Result<(), SolveError> {
        if buffer.capacity() - buffer.len() >= more {
            return Ok(());
        }
        self.grow(buffer, more)
    }

    /// Grows by a quarter, since doubling could leave half of the limit unused.
    #[cold]
    fn grow<T>(&mut self, buffer: &mut Vec<T>, more: usize) -> Result<(), SolveError> {
        let more = more.max(buffer.len() / 4);
        let bytes = (buffer.len() + more - buffer.capacity()).saturating_mul(size_of::<T>());
        self.used = self.used.saturating_add(bytes);
        if self.used > self.limit {
            return Err(self.exceeded());
        }
        buffer
            .try_reserve_exact(more)
            .map_err(|_| SolveError::OutOfMemory)
    }

    pub(super) fn filled<T: Clone>(&mut self, value: T, len: usize) -> Result<Vec<T>, SolveError> {
        let mut buffer = Vec::new();
        self.reserve(&mut buffer, len)?;
        buffer.resize(len, value);
        Ok(buffer)
    }

    pub(super) fn release<T>(&mut self, buffer: Vec<T>) {
        self.used -= buffer.capacity() * size_of::<T>();
    }
}
