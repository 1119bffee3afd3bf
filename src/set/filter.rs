//! Intersection, difference and the tests of inclusion. Each walks one set, and asks the other
//! for each value in turn.

use core::cmp::Ordering;
use core::iter::FusedIterator;
use core::mem;

use super::merge::Queue;
use super::{Iter, ScapegoatSet};

/// A set that is asked for values in ascending order.
#[derive(Debug)]
enum Probe<'a, T> {
    /// Searched for each, since few are asked for.
    Search(&'a ScapegoatSet<T>),
    /// Scanned once. These values have not been passed yet.
    Scan(Queue<'a, T>),
}

impl<'a, T: Ord> Probe<'a, T> {
    /// A search costs about as much as scanning past this many values. Those that own memory are
    /// slower to pass.
    const SEARCH_COST: usize = if mem::needs_drop::<T>() { 24 } else { 64 };

    /// The cheaper way to ask `set` for `questions` values, which only `candidates` can equal.
    #[inline(always)]
    fn new(set: &'a ScapegoatSet<T>, candidates: Iter<'a, T>, questions: usize) -> Self {
        if questions < candidates.len() / Self::SEARCH_COST {
            Self::Search(set)
        } else {
            Self::Scan(Queue::new(candidates))
        }
    }

    #[inline(always)]
    fn get(&mut self, value: &T) -> Option<&'a T> {
        match self {
            Self::Search(set) => set.get(value),
            Self::Scan(queue) => loop {
                match queue.head?.cmp(value) {
                    Ordering::Less => queue.pop(),
                    Ordering::Equal => return queue.pop(),
                    Ordering::Greater => return None,
                };
            },
        }
    }

    /// The most values that can still be found.
    fn len(&self) -> usize {
        match self {
            Self::Search(set) => set.len(),
            Self::Scan(queue) => queue.len(),
        }
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        matches!(self, Self::Scan(queue) if queue.head.is_none())
    }
}

/// The values in both of two sets, from [`ScapegoatSet::intersection`].
#[derive(Debug)]
#[must_use = "this is lazy, and changes neither set"]
pub struct Intersection<'a, T> {
    values: Iter<'a, T>,
    among: Probe<'a, T>,
    /// Whether `values` are of the second set.
    swapped: bool,
}

/// The values in one set but not another, from [`ScapegoatSet::difference`].
#[derive(Debug)]
#[must_use = "this is lazy, and changes neither set"]
pub struct Difference<'a, T> {
    values: Iter<'a, T>,
    except: Probe<'a, T>,
}

impl<T: Ord> ScapegoatSet<T> {
    /// The values of this set that are also in `other`, in order.
    ///
    /// For sets of m and n values, where m is the fewer, this takes the lesser of O(m log n) and
    /// O(n + m) in all. If one set ends where the other starts, or before, it is O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let (a, b) = (ScapegoatSet::from([1, 2]), ScapegoatSet::from([2, 3]));
    /// assert!(a.intersection(&b).eq(&[2]));
    /// ```
    #[inline(always)]
    pub fn intersection<'a>(&'a self, other: &'a Self) -> Intersection<'a, T> {
        let (ours, theirs) = (self.reaching(other), other.reaching(self));
        let swapped = theirs.len() < ours.len();
        let (among, values) = match swapped {
            false => (Probe::new(other, theirs, ours.len()), ours),
            true => (Probe::new(self, ours, theirs.len()), theirs),
        };
        Intersection {
            values,
            among,
            swapped,
        }
    }

    /// The values of this set that are not in `other`, in order.
    ///
    /// For m values here and n in `other`, this takes the lesser of O(m log n) and O(n + m) in all.
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let (a, b) = (ScapegoatSet::from([1, 2]), ScapegoatSet::from([2, 3]));
    /// assert!(a.difference(&b).eq(&[1]));
    /// ```
    #[inline(always)]
    pub fn difference<'a>(&'a self, other: &'a Self) -> Difference<'a, T> {
        Difference {
            values: self.iter(),
            except: Probe::new(other, other.reaching(self), self.len()),
        }
    }

    /// Whether the two sets have no value in common. It costs an
    /// [`intersection`](Self::intersection) at most.
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let odd = ScapegoatSet::from([1, 3]);
    /// assert!(odd.is_disjoint(&[2, 4].into()));
    /// assert!(!odd.is_disjoint(&[3, 4].into()));
    /// ```
    #[must_use]
    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.intersection(other).next().is_none()
    }

    /// Whether every value of this set is in `other`. It costs a
    /// [`difference`](Self::difference) at most.
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let (part, whole) = (ScapegoatSet::from([1, 3]), ScapegoatSet::from([1, 2, 3]));
    /// assert!(part.is_subset(&whole) && whole.is_superset(&part));
    /// assert!(!whole.is_subset(&part));
    /// ```
    #[must_use]
    pub fn is_subset(&self, other: &Self) -> bool {
        let within_ends =
            || self.first().cmp(&other.first()).is_ge() && self.last().cmp(&other.last()).is_le();
        self.is_empty()
            || self.len() <= other.len() && within_ends() && self.difference(other).next().is_none()
    }

    /// Whether every value of `other` is in this set. See [`is_subset`](Self::is_subset).
    #[must_use]
    pub fn is_superset(&self, other: &Self) -> bool {
        other.is_subset(self)
    }

    /// The values that `other` may have too: all, unless this set ends by the start of that one.
    #[inline(always)]
    fn reaching(&self, other: &Self) -> Iter<'_, T> {
        let ends = self.last().zip(other.first());
        match ends.map(|(last, first)| last.cmp(first)) {
            Some(Ordering::Greater) => self.iter(),
            Some(Ordering::Equal) => self.last_alone(),
            Some(Ordering::Less) | None => Iter::default(),
        }
    }

    #[cold]
    fn last_alone(&self) -> Iter<'_, T> {
        let mut values = self.iter();
        if let Some(skip) = self.len().checked_sub(2) {
            values.nth(skip);
        }
        values
    }
}

impl<'a, T: Ord> Iterator for Intersection<'a, T> {
    type Item = &'a T;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a T> {
        while !self.among.is_empty() {
            let value = self.values.next()?;
            if let Some(equal) = self.among.get(value) {
                return Some(if self.swapped { equal } else { value });
            }
        }
        None
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.values.len().min(self.among.len())))
    }

    fn min(mut self) -> Option<&'a T> {
        self.next()
    }
}

impl<'a, T: Ord> Iterator for Difference<'a, T> {
    type Item = &'a T;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a T> {
        loop {
            let value = self.values.next()?;
            if self.except.get(value).is_none() {
                return Some(value);
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let most = self.values.len();
        (most.saturating_sub(self.except.len()), Some(most))
    }

    fn min(mut self) -> Option<&'a T> {
        self.next()
    }
}

impl<T: Ord> FusedIterator for Intersection<'_, T> {}

impl<T: Ord> FusedIterator for Difference<'_, T> {}

impl<T> Clone for Probe<'_, T> {
    fn clone(&self) -> Self {
        match self {
            Self::Search(set) => Self::Search(set),
            Self::Scan(queue) => Self::Scan(queue.clone()),
        }
    }
}

impl<T> Clone for Intersection<'_, T> {
    fn clone(&self) -> Self {
        Self {
            values: self.values.clone(),
            among: self.among.clone(),
            swapped: self.swapped,
        }
    }
}

impl<T> Clone for Difference<'_, T> {
    fn clone(&self) -> Self {
        Self {
            values: self.values.clone(),
            except: self.except.clone(),
        }
    }
}
