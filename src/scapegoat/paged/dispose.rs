//! Dropping a tree's entries and freeing its nodes. None of it allocates.

use alloc::boxed::Box;
use core::mem::{self, ManuallyDrop};

use super::erased::{Erased, Types};
use super::layout::Layout;
use super::node::{Node, Pages};
use super::span::Span;

/// A tree that is being taken apart. It owns the entries in `span`, and no others.
pub(super) struct Remains {
    pub(super) span: Span,
    root: Node,
    types: &'static Types,
}

impl Remains {
    #[inline]
    pub(super) fn new(tree: Erased) -> Self {
        let Erased { root, types, .. } = *ManuallyDrop::new(tree);
        Self {
            span: Span::all(root),
            root,
            types,
        }
    }

    #[inline(always)]
    fn drop_entries(&mut self) {
        if let Some(drop_entries) = self.types.drop_entries {
            // SAFETY: the span's entries are of these types, and each is taken from it once.
            unsafe { drop_entries(&mut self.span) }
        }
    }
}

impl Drop for Remains {
    fn drop(&mut self) {
        /// After a destructor has panicked, drops the other entries, as std's collections do.
        struct Unwinding<'a>(&'a mut Remains);
        impl Drop for Unwinding<'_> {
            fn drop(&mut self) {
                self.0.drop_entries();
                free_all(&self.0.types.layout, self.0.root);
            }
        }

        if self.root.capacity() == 0 {
            return;
        }
        let guard = Unwinding(self);
        guard.0.drop_entries();
        mem::forget(guard);
        free_all(&self.types.layout, self.root);
    }
}

impl Drop for Erased {
    fn drop(&mut self) {
        drop(Remains::new(Self { ..*self }));
    }
}

/// Frees `node` and all under it. It recurses no deeper than a page is high.
fn free_all(layout: &Layout, node: Node) {
    if node.is_pages() {
        let pages = node.pages();
        pages
            .links()
            .for_each(|link| free_all(layout, pages.item(link).value));
        return free_pages(node);
    }
    if !node.is_run() {
        node.slots()
            .for_each(|slot| free_all(layout, node.child(slot)));
    }
    layout.free(node);
}

/// Frees a tree of pages, but not the pages.
pub(super) fn free_pages(root: Node) {
    // SAFETY: that node is made as a `Box`.
    drop(unsafe { Box::from_raw(root.0.as_ptr().cast::<Pages>()) });
}
