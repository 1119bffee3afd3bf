//! [`Node`]: a pointer to a run, a directory or the tree of pages, and the fields of its header.
//!
//! ```text
//! run:        [hints] header                     keys  values
//! directory:  [hints] header  counts  children   keys  summaries
//! ```
//!
//! The accessors here are safe to call because of a rule that the whole core keeps: a `Node` is used
//! only while its allocation lives, and written to only by who has the tree mutably.

use core::mem::MaybeUninit;
use core::ops::Range;
use core::ptr::NonNull;

use crate::arena::Link;
use crate::scapegoat::Side;
use crate::scapegoat::balanced::Balanced;

/// The slots in a directory, and in a full-sized run of small entries.
pub(crate) const SLOTS: usize = 32;

/// The most slots of a node that are in use at once. Tests lower it, to reach every split early.
pub(super) const MOST_USED: usize = if cfg!(any(tiny_nodes, fuzzing)) {
    4
} else {
    SLOTS
};

/// The levels of directories in a page. Its entries are then counted in 16 bits.
pub(super) const PAGE_HEIGHT: usize = 2;

/// The most slots of a small run: a root that is too short to gain from hints or padding.
pub(super) const SMALL: usize = 11;

/// What a client knows of its keys. Every node of a tree has the same kind, which is opaque while
/// the tree is one small run.
///
/// The core reads three flags. The other bits are the client's.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Kind(pub(crate) u8);

impl Kind {
    /// Keys of which nothing is known.
    pub(crate) const OPAQUE: Self = Self(0);
    /// Each slot has a hint: a word that the client sets, and the core moves along with the key.
    pub(crate) const HINTED: u8 = 0x80;
    /// The keys are primitive integers, and their unused slots are [padded](super::padding).
    pub(crate) const INTEGER: u8 = 0x40;
    /// Those integers are signed.
    pub(crate) const SIGNED: u8 = 0x20;
}

#[repr(C)]
pub(super) struct Header {
    parent: Option<Node>,
    /// The slot of the parent that holds this node.
    index: u8,
    /// Slots `start..end` are in use. A directory's start at 0.
    start: u8,
    end: u8,
    capacity: u8,
    /// 0 for a run, up to `PAGE_HEIGHT` for a directory, and one more for the tree of pages.
    height: u8,
    kind: Kind,
    /// The client's: how many leading bytes of each key its hint leaves out.
    skip: u8,
    /// In the root: the end of the tree at which the latest insert was, if any.
    streak: Option<Side>,
}

const _: () = assert!(size_of::<Header>() == 8 + size_of::<usize>());

impl Header {
    pub(super) const fn new(height: usize, capacity: usize, kind: Kind) -> Self {
        Self {
            parent: None,
            index: 0,
            start: 0,
            end: 0,
            capacity: capacity as u8,
            height: height as u8,
            kind,
            skip: 0,
            streak: None,
        }
    }
}

/// The part of a directory that is the same for every type of entry.
#[repr(C)]
pub(super) struct Directory {
    pub(super) header: Header,
    /// The number of entries before each child. Unused slots hold `total`.
    pub(super) starts: [u16; SLOTS],
    pub(super) total: usize,
    /// A bit for each slot of the summary column that holds a value.
    pub(super) known: u64,
    /// In the top directory of a page: its place in the tree of pages.
    pub(super) link: Link,
    pub(super) children: [MaybeUninit<Node>; SLOTS],
    /// In the top directory of a page: its two children in the tree of pages. This copy of the links
    /// lies beside the page's first key, so a search by key reads one cache line a page.
    pub(super) branches: [Option<Node>; 2],
}

/// The root of a tree that has outgrown one page. Every page in it is `PAGE_HEIGHT` high.
#[repr(C)]
pub(super) struct Pages {
    pub(super) header: Header,
    pub(super) tree: Balanced<Node>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node(pub(super) NonNull<Header>);

// SAFETY: the typed wrappers say, through `PhantomData`, what owning or borrowing a node means.
unsafe impl Send for Node {}
// SAFETY: as above.
unsafe impl Sync for Node {}

/// Defines a getter, and a setter if one is named. All are inlined even in unoptimized builds.
macro_rules! fields {
    ($owner:ident { $($field:ident: $kind:ty $(, $set:ident)?;)+ }) => {$(
        #[inline(always)]
        pub(super) fn $field(self) -> $kind {
            // SAFETY: the node lives, and the caller knows its height.
            unsafe { (*(self.0.as_ptr() as *mut $owner)).$field as _ }
        }
        $(#[inline(always)]
        pub(super) fn $set(self, value: $kind) {
            // SAFETY: as above, and the caller has the tree mutably.
            unsafe { (*(self.0.as_ptr() as *mut $owner)).$field = value as _ }
        })?
    )+};
}

impl Node {
    /// The root of every tree that has not allocated: a run with no room. It is never written to.
    pub(super) const NONE: Self = {
        static NONE: Header = Header::new(0, 0, Kind::OPAQUE);
        Self(NonNull::from_ref(&NONE))
    };

    fields!(Header {
        parent: Option<Node>, set_parent;
        index: usize, set_index;
        start: usize, set_start;
        end: usize, set_end;
        capacity: usize;
        height: usize;
        kind: Kind;
        skip: usize, set_skip;
        streak: Option<Side>, set_streak;
    });

    fields!(Directory {
        known: u64, set_known;
        link: Link, set_link;
        branches: [Option<Node>; 2], set_branches;
    });

    #[inline(always)]
    pub(super) fn is_run(self) -> bool {
        self.height() == 0
    }

    #[inline(always)]
    pub(super) fn is_pages(self) -> bool {
        self.height() > PAGE_HEIGHT
    }

    #[inline(always)]
    pub(super) fn is_small(self) -> bool {
        self.capacity() <= SMALL
    }

    #[inline(always)]
    pub(super) fn is_hinted(self) -> bool {
        self.kind().0 & Kind::HINTED != 0
    }

    /// The number of slots in use.
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.end() - self.start()
    }

    #[inline(always)]
    pub(super) fn slots(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// The most slots that may be in use.
    #[inline(always)]
    pub(super) fn limit(self) -> usize {
        if MOST_USED < SLOTS {
            self.capacity().min(MOST_USED)
        } else {
            self.capacity()
        }
    }

    /// The parent, unless this is the root or the top of a page.
    #[inline(always)]
    pub(super) fn directory_above(self) -> Option<Node> {
        if self.height() < PAGE_HEIGHT {
            self.parent()
        } else {
            None
        }
    }

    #[inline(always)]
    pub(super) fn directory(self) -> *mut Directory {
        self.0.as_ptr() as *mut Directory
    }

    /// The child in a used slot of a directory.
    #[inline(always)]
    pub(super) fn child(self, slot: usize) -> Node {
        // SAFETY: used slots hold children.
        unsafe { *(&raw const (*self.directory()).children[slot % SLOTS] as *const Node) }
    }

    /// The number of entries in a run or under a directory.
    #[inline(always)]
    pub(super) fn total(self) -> usize {
        if self.is_run() {
            self.len()
        } else {
            // SAFETY: a node that is not a run is a directory here.
            unsafe { (*self.directory()).total }
        }
    }

    /// The tree of pages, if this is its node. The borrow must end before that tree is changed.
    #[inline(always)]
    pub(super) fn pages<'a>(self) -> &'a Balanced<Node> {
        // SAFETY: as the caller promises.
        unsafe { &(*(self.0.as_ptr() as *const Pages)).tree }
    }

    /// [`pages`](Self::pages), while no other borrow of that tree lives.
    #[inline(always)]
    pub(super) fn pages_mut<'a>(self) -> &'a mut Balanced<Node> {
        // SAFETY: as the caller promises.
        unsafe { &mut (*(self.0.as_ptr() as *mut Pages)).tree }
    }

    /// The address `offset` bytes after the header's.
    #[inline(always)]
    pub(super) fn at(self, offset: usize) -> *mut u8 {
        (self.0.as_ptr() as *mut u8).wrapping_add(offset)
    }

    /// The hints of a hinted node, one for each slot of its capacity. All are initialized.
    #[inline(always)]
    pub(super) fn hints(self) -> *mut u64 {
        (self.0.as_ptr() as *mut u64).wrapping_sub(self.capacity())
    }
}
