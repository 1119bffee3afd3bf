//! Union and symmetric difference, which walk two sets side by side.

use core::cmp::Ordering;
use core::iter::FusedIterator;
use core::{fmt, mem};

use super::{Iter, ScapegoatSet};

/// Ascending values, with the next one in view.
pub(super) struct Queue<'a, T> {
    pub(super) head: Option<&'a T>,
    rest: Iter<'a, T>,
}

impl<'a, T> Queue<'a, T> {
    #[inline(always)]
    pub(super) fn new(mut rest: Iter<'a, T>) -> Self {
        let head = rest.next();
        Self { head, rest }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<&'a T> {
        mem::replace(&mut self.head, self.rest.next())
    }

    pub(super) fn len(&self) -> usize {
        usize::from(self.head.is_some()) + self.rest.len()
    }
}

impl<T> Clone for Queue<'_, T> {
    fn clone(&self) -> Self {
        let rest = self.rest.clone();
        Self { rest, ..*self }
    }
}

impl<T: fmt::Debug> fmt::Debug for Queue<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = self.head.into_iter().chain(self.rest.clone());
        f.debug_list().entries(values).finish()
    }
}

/// Takes the least value of two queues, and tells whether both had it. A tie yields `left`'s.
#[inline(always)]
fn pop_least<'a, T: Ord>(
    left: &mut Queue<'a, T>,
    right: &mut Queue<'a, T>,
) -> Option<(&'a T, bool)> {
    let order = match (left.head, right.head) {
        (Some(left), Some(right)) => left.cmp(right),
        (Some(_), None) => Ordering::Less,
        (None, _) => Ordering::Greater,
    };
    Some(match order {
        Ordering::Less => (left.pop()?, false),
        Ordering::Greater => (right.pop()?, false),
        Ordering::Equal => {
            right.pop();
            (left.pop()?, true)
        }
    })
}

/// The values in either of two sets, from [`ScapegoatSet::union`].
#[derive(Debug)]
#[must_use = "this is lazy, and changes neither set"]
pub struct Union<'a, T>(Queue<'a, T>, Queue<'a, T>);

/// The values in just one of two sets, from [`ScapegoatSet::symmetric_difference`].
#[derive(Debug)]
#[must_use = "this is lazy, and changes neither set"]
pub struct SymmetricDifference<'a, T>(Queue<'a, T>, Queue<'a, T>);

impl<T: Ord> ScapegoatSet<T> {
    /// The values in this set or `other`, in order. Of two equal values it yields this set's.
    ///
    /// O(n + m) in all.
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let (a, b) = (ScapegoatSet::from([1, 2]), ScapegoatSet::from([2, 3]));
    /// assert!(a.union(&b).eq(&[1, 2, 3]));
    /// ```
    #[inline(always)]
    pub fn union<'a>(&'a self, other: &'a Self) -> Union<'a, T> {
        Union(Queue::new(self.iter()), Queue::new(other.iter()))
    }

    /// The values in this set or `other` but not both, in order. O(n + m) in all.
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let (a, b) = (ScapegoatSet::from([1, 2]), ScapegoatSet::from([2, 3]));
    /// assert!(a.symmetric_difference(&b).eq(&[1, 3]));
    /// ```
    #[inline(always)]
    pub fn symmetric_difference<'a>(&'a self, other: &'a Self) -> SymmetricDifference<'a, T> {
        let Union(left, right) = self.union(other);
        SymmetricDifference(left, right)
    }
}

impl<'a, T: Ord> Iterator for Union<'a, T> {
    type Item = &'a T;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a T> {
        pop_least(&mut self.0, &mut self.1).map(|(value, _)| value)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (left, right) = (self.0.len(), self.1.len());
        (left.max(right), left.checked_add(right))
    }

    fn min(mut self) -> Option<&'a T> {
        self.next()
    }
}

impl<'a, T: Ord> Iterator for SymmetricDifference<'a, T> {
    type Item = &'a T;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a T> {
        loop {
            if let (value, false) = pop_least(&mut self.0, &mut self.1)? {
                return Some(value);
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (left, right) = (self.0.len(), self.1.len());
        (left.abs_diff(right), left.checked_add(right))
    }

    fn min(mut self) -> Option<&'a T> {
        self.next()
    }
}

impl<T: Ord> FusedIterator for Union<'_, T> {}

impl<T: Ord> FusedIterator for SymmetricDifference<'_, T> {}

impl<T> Clone for Union<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1.clone())
    }
}

impl<T> Clone for SymmetricDifference<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1.clone())
    }
}
