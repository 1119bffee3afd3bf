//! The list of a map's pages: a [`ScapegoatTree`] that counts the entries under each node.
//!
//! A page is known by its arena key. The nil key stands for the place before the first page.
//!
//! Ranks are sums over left subtrees, and the last page is in none. So edits to the last page
//! skip the counts above it, which makes a push or a pop O(1). Those counts are brought up to
//! date before the tree changes shape.

use alloc::boxed::Box;
use core::hint::select_unpredictable;
use core::{iter, mem};

use super::bisect::{Test, is_costly};
use super::page::Page;
use super::run::Run;
use crate::arena::{Link, is_nil, nil};
use crate::scapegoat::{Alpha, ScapegoatTree, Side, Summary};

/// The number of entries in a subtree of pages.
#[derive(Clone, Copy)]
struct Entries(usize);

impl<K, V> Summary<Page<K, V>> for Entries {
    fn empty() -> Self {
        Self(0)
    }

    fn of(page: &Page<K, V>) -> Self {
        Self(page.len())
    }

    fn combine(&self, right: &Self) -> Self {
        Self(self.0 + right.0)
    }
}

type Tree<K, V> = ScapegoatTree<Page<K, V>, Entries>;

/// Pages are added so seldom that rebuilding costs nothing beside a shallower search.
const ALPHA: Alpha = Alpha::new(11, 20).unwrap();

#[inline]
fn entries_under<K, V>(tree: &Tree<K, V>, key: Link) -> usize {
    tree.raw(key).map_or(0, |node| node.summary.0)
}

#[derive(Clone)]
pub(super) struct Pages<K, V> {
    /// `None` rather than empty.
    tree: Option<Box<Tree<K, V>>>,
    len: usize,
}

impl<K, V> Pages<K, V> {
    pub(super) const fn new() -> Self {
        Self { tree: None, len: 0 }
    }

    /// The number of entries.
    #[inline]
    pub(super) const fn len(&self) -> usize {
        self.len
    }

    #[inline]
    fn tree(&self) -> &Tree<K, V> {
        self.tree.as_deref().expect("there is a page")
    }

    #[inline]
    pub(super) fn get(&self, key: Link) -> Option<&Page<K, V>> {
        Some(self.tree.as_deref()?.raw(key)?.value)
    }

    /// A page, for edits that keep its length.
    #[inline]
    pub(super) fn get_mut(&mut self, key: Link) -> Option<&mut Page<K, V>> {
        self.tree.as_mut()?.raw_value_mut(key)
    }

    #[inline]
    pub(super) fn last(&self) -> Option<&Page<K, V>> {
        let tree = self.tree.as_deref()?;
        Some(tree.raw(tree.raw_end(Side::Right))?.value)
    }

    /// The first page or the last, or nil if there is none.
    #[inline]
    pub(super) fn end(&self, side: Side) -> Link {
        self.tree.as_ref().map_or(nil(), |tree| tree.raw_end(side))
    }

    /// The next page, or nil after the last.
    #[inline(never)]
    pub(super) fn after(&self, key: Link) -> Link {
        match is_nil(key) {
            true => self.end(Side::Left),
            false => self.tree().raw_neighbour(key, Side::Right),
        }
    }

    /// The previous page, or nil before the first.
    #[inline(never)]
    pub(super) fn before(&self, key: Link) -> Link {
        self.tree().raw_neighbour(key, Side::Left)
    }

    /// The last of the leading pages whose first key passes `test`.
    #[inline(always)]
    pub(super) fn last_where(&self, test: impl Test<K>) -> Option<(Link, &Page<K, V>)> {
        let tree = self.tree.as_deref()?;
        let (mut key, mut found, mut page) = (tree.raw_root(), nil(), None);
        while let Some(node) = tree.raw(key) {
            let passes = test(node.value.heads.entry(0).0);
            if !is_costly::<K>() {
                found = select_unpredictable(passes, key, found);
                page = select_unpredictable(passes, Some(node.value), page);
                key = node.children[usize::from(passes)];
            } else if passes {
                (found, page, key) = (key, Some(node.value), node.children[1]);
            } else {
                // This keeps the branch a branch, past which the processor can run ahead.
                core::hint::cold_path();
                key = node.children[0];
            }
        }
        Some((found, page?))
    }

    /// The number of entries in the pages before the one at `key`.
    #[inline]
    pub(super) fn rank(&self, mut key: Link) -> usize {
        let tree = self.tree();
        let mut node = tree.raw(key).expect("the page is live");
        let mut rank = entries_under(tree, node.children[0]);
        while let Some(parent) = tree.raw(node.parent) {
            let before = parent.summary.0.wrapping_sub(node.summary.0);
            rank += select_unpredictable(parent.children[1] == key, before, 0);
            (key, node) = (node.parent, parent);
        }
        rank
    }

    /// The page that holds the entry at `index`, and the entry's index in that page.
    #[inline]
    pub(super) fn select(&self, mut index: usize) -> (Link, &Page<K, V>, usize) {
        let tree = self.tree();
        let mut key = tree.raw_root();
        loop {
            let node = tree.raw(key).expect("the index is in range");
            let left = entries_under(tree, node.children[0]);
            let within = index.wrapping_sub(left);
            if within < node.value.len() {
                return (key, node.value, within);
            }
            let beyond = within.wrapping_sub(node.value.len());
            key = node.children[usize::from(index >= left)];
            index = select_unpredictable(index < left, index, beyond);
        }
    }

    /// A tail, already counted as `change` entries longer, unless `key` is nil.
    #[inline(always)]
    pub(super) fn counted_tail(
        &mut self,
        key: Link,
        run: usize,
        change: isize,
    ) -> Option<&mut Run<K, V>> {
        if is_nil(key) {
            return None;
        }
        self.count(key, change);
        let page = self.get_mut(key)?;
        page.count(run, change);
        Some(&mut page.tails[run])
    }

    /// Whether nothing comes after this run of this page, or after the front run if `key` is nil.
    #[inline]
    pub(super) fn is_last(&self, key: Link, run: usize) -> bool {
        let last_run = self.last().map_or(0, |page| page.runs() - 1);
        (key == self.end(Side::Right)) & (run == last_run)
    }

    /// [`Page::last_tail`] of the last page.
    #[inline]
    pub(super) fn last_tail(&mut self, change: isize) -> Option<&mut Run<K, V>> {
        let tree = self.tree.as_deref_mut()?;
        let page = tree.raw_value_mut(tree.raw_end(Side::Right))?;
        let tail = page.last_tail(change)?;
        self.len = self.len.wrapping_add_signed(change);
        Some(tail)
    }

    /// Records, everywhere but in the page itself, that it has gained `change` entries.
    #[inline(always)]
    fn count(&mut self, key: Link, change: isize) {
        self.len = self.len.wrapping_add_signed(change);
        let tree = self.tree.as_deref_mut().expect("there is a page");
        if key != tree.raw_end(Side::Right) {
            tree.raw_adjust(key, |under| under.0 = under.0.wrapping_add_signed(change));
        }
    }

    /// Edits a page, and brings the counts above it up to date.
    fn edit<R>(&mut self, key: Link, edit: impl FnOnce(&mut Page<K, V>) -> R) -> R {
        let page = self.get_mut(key).expect("the page is live");
        let before = page.len();
        let result = edit(page);
        let change = page.len().wrapping_sub(before) as isize;
        self.count(key, change);
        result
    }

    /// Adds a run to the page at `key`, or to a first page if that is nil. Returns the page.
    pub(super) fn insert_run(&mut self, mut key: Link, index: usize, entries: Run<K, V>) -> Link {
        if is_nil(key) {
            key = self.insert_after(key, Page::new());
        }
        self.edit(key, |page| page.insert_run(index, entries));
        key
    }

    /// Takes a run out of the page at `key`, and removes the page if it has no other.
    pub(super) fn remove_run(&mut self, key: Link, index: usize) -> Run<K, V> {
        let (entries, left) = self.edit(key, |page| (page.remove_run(index), page.runs()));
        if left == 0 {
            self.remove(key);
        }
        entries
    }

    /// Makes a new page of the runs from `first` on.
    pub(super) fn split(&mut self, key: Link, first: usize) {
        let rest = self.edit(key, |page| page.split_off(first));
        self.insert_after(key, rest);
    }

    pub(super) fn merge_with_next(&mut self, key: Link) {
        let mut next = self.remove(self.after(key));
        self.edit(key, |page| page.take_from(&mut next, 0));
    }

    /// The tree, with the counts above the last page made exact.
    fn tree_to_reshape(&mut self) -> &mut Tree<K, V> {
        let new = || Box::new(Tree::raw_with_room_for_one(ALPHA));
        let tree = self.tree.get_or_insert_with(new);
        tree.summarize_path(tree.raw_end(Side::Right));
        tree
    }

    fn insert_after(&mut self, key: Link, page: Page<K, V>) -> Link {
        self.len += page.len();
        self.tree_to_reshape().raw_insert_after(key, page)
    }

    fn remove(&mut self, key: Link) -> Page<K, V> {
        let page = self.tree_to_reshape().raw_remove(key);
        self.tree.take_if(|tree| tree.is_empty());
        self.len -= page.len();
        page
    }

    /// Moves the page at one end of `source` to the facing end of this list.
    fn take_end(&mut self, source: &mut Self, side: Side) {
        let page = source.remove(source.end(side));
        match side {
            Side::Left => self.insert_after(self.end(Side::Right), page),
            Side::Right => self.insert_after(nil(), page),
        };
    }

    /// Takes out the pages after the first `len` entries, which must end a page.
    pub(super) fn split_off(&mut self, len: usize) -> Self {
        let mut other = Self::new();
        if len >= self.len / 2 {
            while self.len > len {
                other.take_end(self, Side::Right);
            }
        } else {
            while other.len < len {
                other.take_end(self, Side::Left);
            }
            mem::swap(self, &mut other);
        }
        other
    }

    /// Moves the pages of `right` in after these.
    pub(super) fn append(&mut self, right: &mut Self) {
        let mut side = Side::Left;
        if self.len < right.len {
            mem::swap(self, right);
            side = Side::Right;
        }
        while right.tree.is_some() {
            self.take_end(right, side);
        }
    }

    /// Moves the pages to a new arena if theirs is mostly unused, since a slotmap never shrinks.
    /// This changes their keys.
    pub(super) fn compact(&mut self) {
        let sparse = |tree: &Tree<K, V>| tree.capacity() >= 3 * tree.len();
        if self.tree.as_deref().is_some_and(sparse) {
            let mut old = mem::replace(self, Self::new());
            while old.tree.is_some() {
                self.take_end(&mut old, Side::Left);
            }
        }
    }

    /// Every page, in order.
    pub(super) fn into_iter(self) -> impl Iterator<Item = Page<K, V>> {
        self.tree.into_iter().flat_map(|tree| *tree)
    }

    /// Every page with its key, in order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Link, &Page<K, V>)> {
        let page = |key| Some((key, self.get(key)?));
        iter::successors(page(self.after(nil())), move |&(key, _)| {
            page(self.after(key))
        })
    }
}
