//! The `tree!` literal.

/// Builds a [`Tree`](crate::tree::Tree) from values, each followed by `=> { … }` if it has children.
///
/// Values are evaluated in the order written. A node may have any number of children; nesting is
/// bounded by the compiler's `recursion_limit`, which allows over a hundred levels by default.
///
/// ```
/// use regrow::tree;
///
/// let page = tree!("html" => {
///     "head" => { "title" },
///     "body" => { "h1", "p" },
/// });
/// assert_eq!(page.len(), 6);
/// assert_eq!(format!("{:?}", tree!(1 => { 2, 3 => { 4 } })), "1 => {2, 3 => {4}}");
/// ```
#[macro_export]
macro_rules! tree {
    ($root:expr $(,)?) => {
        $crate::tree::Tree::new($root)
    };
    ($root:expr => $children:tt $(,)?) => {{
        #[allow(unused_mut)]
        let mut tree = $crate::tree::Tree::new($root);
        let _root = tree.root();
        $crate::__append_children!(tree _root $children);
        tree
    }};
}

/// The part of [`tree!`] that recurses.
#[doc(hidden)]
#[macro_export]
macro_rules! __append_children {
    ($tree:ident $parent:ident { $($value:expr $(=> $children:tt)?),* $(,)? }) => {$({
        let _child = $tree.append($parent, $value).expect("the parent was just made");
        $($crate::__append_children!($tree _child $children);)?
    })*};
}
