//! Where a node's columns lie, and allocating, moving and freeing them with the types erased.
//!
//! The structure of the tree is edited through a [`Layout`], so that code is compiled once, here,
//! and not again for each type of key and value in a user's crate.

use alloc::alloc::{self as heap, alloc, dealloc, handle_alloc_error};
use core::any::TypeId;
use core::mem::{MaybeUninit, needs_drop};
use core::ops::Range;
use core::ptr::{self, NonNull};

use super::node::{Directory, Header, Kind, MOST_USED, Node, SLOTS, SMALL};
use crate::arena::nil;

/// The slots of a directory's summary column that follow its children's. The top directory of a page
/// keeps there the summary of the page, and that of its subtree in the tree of pages.
pub(super) const PAGE_SUMMARY: usize = SLOTS;
pub(super) const SUBTREE_SUMMARY: usize = SLOTS + 1;

/// The size of a type, and its alignment less one.
#[derive(Clone, Copy)]
pub(super) struct Column {
    pub(super) size: usize,
    mask: usize,
}

impl Column {
    const fn of<T>() -> Self {
        Self {
            size: size_of::<T>(),
            mask: align_of::<T>() - 1,
        }
    }
}

/// The offset of a node's keys, given the alignment of a key less one.
#[inline(always)]
const fn keys_offset(is_run: bool, mask: usize) -> usize {
    (if is_run {
        size_of::<Header>()
    } else {
        size_of::<Directory>()
    } + mask)
        & !mask
}

/// The offset of the column after the keys: a run's values, or a directory's summaries.
#[inline(always)]
const fn after_keys(is_run: bool, capacity: usize, key: Column, mask: usize) -> usize {
    (keys_offset(is_run, key.mask) + capacity * key.size + mask) & !mask
}

impl Node {
    #[inline(always)]
    pub(super) fn keys<K>(self) -> *mut K {
        self.at(keys_offset(self.is_run(), const { align_of::<K>() - 1 })) as *mut K
    }

    /// [`keys`](Self::keys) of a node that is known to be a run.
    #[inline(always)]
    pub(super) fn run_keys<K>(self) -> *mut K {
        self.at(const { keys_offset(true, align_of::<K>() - 1) }) as *mut K
    }

    /// [`keys`](Self::keys) of a node that is known to be a directory.
    #[inline(always)]
    pub(super) fn directory_keys<K>(self) -> *mut K {
        self.at(const { keys_offset(false, align_of::<K>() - 1) }) as *mut K
    }

    /// The values of a run that has this `capacity`.
    #[inline(always)]
    pub(super) fn values_after<K, V>(self, capacity: usize) -> *mut V {
        let (key, mask) = const { (Column::of::<K>(), align_of::<V>() - 1) };
        self.at(after_keys(true, capacity, key, mask)) as *mut V
    }

    #[inline(always)]
    pub(super) fn values<K, V>(self) -> *mut V {
        self.values_after::<K, V>(self.capacity())
    }

    #[inline(always)]
    pub(super) fn summaries<K, S>(self) -> *mut S {
        self.at(const { after_keys(false, SLOTS, Column::of::<K>(), align_of::<S>() - 1) })
            as *mut S
    }
}

/// What the core needs to know of the types of keys, values and summaries.
pub(super) struct Layout {
    pub(super) key: Column,
    pub(super) value: Column,
    pub(super) summary: Column,
    /// The capacity of every run but a small root.
    pub(super) run_capacity: usize,
    pub(super) first_capacity: usize,
    /// A bit for each length at which a shrinking run looks for a sibling to merge with. Those are
    /// underfull lengths, but not all, or a run between full siblings would look at each removal.
    pub(super) merge_lengths: u64,
    pub(super) key_type: fn() -> TypeId,
    drop_summary: Option<unsafe fn(*mut u8)>,
}

impl Layout {
    pub(super) const fn of<K, V, S>() -> Self {
        /// An edit shifts up to half a run, so a run of large entries has fewer.
        const RUN_BYTES: usize = 4096;
        unsafe fn drop_one<S>(summary: *mut u8) {
            // SAFETY: the caller gives up a summary of this type.
            unsafe { ptr::drop_in_place(summary.cast::<S>()) }
        }
        let largest = size_of::<K>() | size_of::<V>() | size_of::<S>();
        assert!(
            largest < isize::MAX as usize / (4 * SLOTS),
            "entries this large do not fit a node"
        );
        let mut run_capacity = SLOTS;
        while run_capacity > SMALL + 1
            && run_capacity * (size_of::<K>() + size_of::<V>()) > RUN_BYTES
        {
            run_capacity -= 4;
        }
        Self {
            key: Column::of::<K>(),
            value: Column::of::<V>(),
            summary: Column::of::<S>(),
            run_capacity,
            merge_lengths: if MOST_USED < SLOTS {
                0b11
            } else {
                0x1111 & ((2 << (3 * run_capacity / 8)) - 1)
            },
            first_capacity: Self::first_capacity(size_of::<K>() + size_of::<V>()),
            key_type: typeid::of::<K>,
            drop_summary: if needs_drop::<S>() {
                Some(drop_one::<S>)
            } else {
                None
            },
        }
    }

    /// The capacity of a tree's first run. Most maps of a real program never outgrow it, so it takes
    /// about 256 bytes, and never more than the eleven entries of `BTreeMap`'s first node.
    const fn first_capacity(entry: usize) -> usize {
        match 256usize.checked_div(entry) {
            None => SMALL,
            Some(0 | 1) => 2,
            Some(fitting @ ..SMALL) => fitting,
            // That node's header is four bytes shorter than ours.
            Some(_) => SMALL - 4usize.div_ceil(entry),
        }
    }

    #[inline(always)]
    pub(super) fn key(&self, node: Node, slot: usize) -> *mut u8 {
        node.at(keys_offset(node.is_run(), self.key.mask) + slot * self.key.size)
    }

    #[inline(always)]
    pub(super) fn run_key(&self, run: Node, slot: usize) -> *mut u8 {
        run.at(keys_offset(true, self.key.mask) + slot * self.key.size)
    }

    #[inline(always)]
    pub(super) fn directory_key(&self, directory: Node, slot: usize) -> *mut u8 {
        directory.at(keys_offset(false, self.key.mask) + slot * self.key.size)
    }

    #[inline(always)]
    pub(super) fn value(&self, run: Node, slot: usize) -> *mut u8 {
        run.at(after_keys(true, run.capacity(), self.key, self.value.mask) + slot * self.value.size)
    }

    pub(super) fn summary(&self, directory: Node, slot: usize) -> *mut u8 {
        directory
            .at(after_keys(false, SLOTS, self.key, self.summary.mask) + slot * self.summary.size)
    }

    /// A node's block of memory, and the offset of its header in it.
    #[inline(always)]
    fn block(&self, is_run: bool, capacity: usize, kind: Kind) -> (heap::Layout, usize) {
        let (last, slots) = match is_run {
            true => (self.value, capacity),
            false => (self.summary, SUBTREE_SUMMARY + 1),
        };
        let mask = (align_of::<Directory>() - 1) | self.key.mask | last.mask;
        let header = (hint_bytes(kind, capacity) + mask) & !mask;
        let size = header + after_keys(is_run, capacity, self.key, last.mask) + slots * last.size;
        // SAFETY: the alignment is a type's, and `Layout::of` has bounded the sizes.
        (
            unsafe { heap::Layout::from_size_align_unchecked(size, mask + 1) },
            header,
        )
    }

    /// A node with no slot in use and no parent. The caller pads it, once it has filled it.
    pub(super) fn allocate(&self, height: usize, capacity: usize, kind: Kind) -> Node {
        if height == 0 {
            return self.allocate_run(
                capacity,
                if capacity <= SMALL {
                    Kind::OPAQUE
                } else {
                    kind
                },
            );
        }
        let node = allocate_block(self.block(false, SLOTS, kind));
        // SAFETY: the block has room for a directory from the header on.
        unsafe {
            node.directory().write(Directory {
                header: Header::new(height, SLOTS, kind),
                starts: [0; SLOTS],
                total: 0,
                known: 0,
                link: nil(),
                children: [MaybeUninit::uninit(); SLOTS],
                branches: [None; 2],
            });
        }
        node
    }

    #[inline(always)]
    pub(super) fn allocate_run(&self, capacity: usize, kind: Kind) -> Node {
        let node = allocate_block(self.block(true, capacity, kind));
        // SAFETY: the block has room for a header there.
        unsafe { node.0.write(Header::new(0, capacity, kind)) };
        node
    }

    /// Frees a run or directory that is out of the tree. It drops summaries, but no entry.
    #[inline]
    pub(super) fn free(&self, node: Node) {
        let (block, offset) = if node.is_run() {
            self.block(true, node.capacity(), node.kind())
        } else {
            self.forget_summaries(node, u64::MAX);
            self.block(false, SLOTS, node.kind())
        };
        // SAFETY: the node was allocated with this block.
        unsafe { dealloc(node.at(0).sub(offset), block) }
    }

    /// Drops a directory's summaries in the slots of `mask`, where it has them.
    #[inline]
    pub(super) fn forget_summaries(&self, directory: Node, mask: u64) {
        let Some(drop_summary) = self.drop_summary else {
            return directory.set_known(directory.known() & !mask);
        };
        while let slot @ 0..64 = (directory.known() & mask).trailing_zeros() {
            directory.set_known(directory.known() & !(1 << slot));
            // SAFETY: the slot held a summary, and is now marked empty.
            unsafe { drop_summary(self.summary(directory, slot as usize)) }
        }
    }

    /// Copies a key's bytes from one slot to another.
    #[inline(always)]
    pub(super) fn copy_key(&self, from: (Node, usize), to: (Node, usize)) {
        // SAFETY: both slots are within their nodes' capacities.
        unsafe {
            ptr::copy(
                self.key(from.0, from.1),
                self.key(to.0, to.1),
                self.key.size,
            )
        }
    }

    /// Moves the contents of `slots` to those from `at` on, in the same node or another of its height.
    pub(super) fn move_slots(&self, from: Node, slots: Range<usize>, to: Node, at: usize) {
        let (first, count) = (slots.start, slots.end - slots.start);
        // SAFETY: both ranges are within their nodes' capacities.
        unsafe {
            ptr::copy(
                self.key(from, first),
                self.key(to, at),
                count * self.key.size,
            );
            if from.is_hinted() && to.is_hinted() {
                ptr::copy(from.hints().add(first), to.hints().add(at), count);
            }
            if from.is_run() {
                return ptr::copy(
                    self.value(from, first),
                    self.value(to, at),
                    count * self.value.size,
                );
            }
            let children = |node: Node| (&raw mut (*node.directory()).children).cast::<Node>();
            ptr::copy(children(from).add(first), children(to).add(at), count);
            if self.summary.size != 0 {
                ptr::copy(
                    self.summary(from, first),
                    self.summary(to, at),
                    count * self.summary.size,
                );
                let moved = (from.known() >> first) & ((1 << count) - 1);
                from.set_known(from.known() & !(moved << first));
                to.set_known(to.known() | moved << at);
            }
        }
    }
}

#[inline(always)]
fn allocate_block((block, offset): (heap::Layout, usize)) -> Node {
    // SAFETY: a block holds a header at `offset`, so it is not empty.
    unsafe {
        let Some(base) = NonNull::new(alloc(block)) else {
            handle_alloc_error(block)
        };
        Node(base.add(offset).cast())
    }
}

#[inline(always)]
fn hint_bytes(kind: Kind, slots: usize) -> usize {
    if kind.0 & Kind::HINTED == 0 {
        0
    } else {
        slots * size_of::<u64>()
    }
}
