//! The checker of the core's invariants, for tests and fuzzing.

use super::erased::Erased;
use super::node::{Node, PAGE_HEIGHT, SLOTS};
use super::typed::Paged;
use crate::scapegoat::Side;

type Verdict = Result<(), &'static str>;

fn ensure(holds: bool, fault: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(fault) }
}

impl<K, V, S> Paged<K, V, S> {
    /// Checks the links, the counts and the balance. O(n).
    pub(crate) fn validate(&self) -> Verdict {
        self.erased.validate()
    }
}

impl Erased {
    fn validate(&self) -> Verdict {
        let root = self.root;
        ensure(root.parent().is_none(), "the root has a parent")?;
        let mut counted = 0;
        if root.is_pages() {
            root.pages().validate()?;
            for link in root.pages().links() {
                let page = root.pages().item(link).value;
                ensure(
                    page.parent() == Some(root) && page.link() == link,
                    "a page has lost its place",
                )?;
                ensure(page.height() == PAGE_HEIGHT, "a page has the wrong height")?;
                ensure(page.rank() == counted, "a page has the wrong weight")?;
                ensure(
                    page.branches() == root.pages().children(link),
                    "a page has stale branches",
                )?;
                counted += self.validate_node(page)?;
            }
        } else {
            counted = self.validate_node(root)?;
        }
        ensure(counted == self.len, "the length is wrong")?;
        ensure(
            self.end(Side::Right).rank() == self.len,
            "the last run has the wrong rank",
        )
    }

    /// Checks a run or directory and all under it, and returns the number of entries there.
    fn validate_node(&self, node: Node) -> Result<usize, &'static str> {
        ensure(
            node.start() <= node.end() && node.end() <= node.capacity(),
            "a node overruns its slots",
        )?;
        ensure(node.len() <= node.limit(), "a node is overfull")?;
        ensure(node.kind() == self.root.kind(), "a node is of another kind")?;
        if node.is_run() && node == self.root {
            return Ok(node.len());
        }
        ensure(node.len() > 0, "a node is empty")?;
        if node.is_run() {
            ensure(
                node.capacity() == self.layout().run_capacity,
                "a run is too small",
            )?;
            return Ok(node.len());
        }
        ensure(
            node.known() as u32 as u64 >> node.end() == 0,
            "an unused slot has a summary",
        )?;
        let mut counted = 0;
        for slot in 0..SLOTS {
            ensure(
                node.count_before(slot) == counted,
                "a directory has a wrong count",
            )?;
            if slot < node.end() {
                let child = node.child(slot);
                ensure(
                    child.parent() == Some(node) && child.index() == slot,
                    "a child has lost its place",
                )?;
                ensure(
                    child.height() + 1 == node.height(),
                    "a child has the wrong height",
                )?;
                counted += self.validate_node(child)?;
            }
        }
        ensure(node.total() == counted, "a directory has the wrong total")?;
        Ok(counted)
    }
}
