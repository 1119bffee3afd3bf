//! What a DOM asks of its tree, and the two crates' quickest calls for it.

use std::fmt::Debug;

use ego_tree::iter::Edge;
use regrow::tree::{Event, Place};
use scraper::Node;

pub(crate) type Ours = regrow::Tree<Node>;
pub(crate) type Ego = ego_tree::Tree<Node>;

/// A tree that a parser can build.
pub(crate) trait Dom: 'static {
    type Id: Copy + PartialEq;
    type Ref<'a>: Handle<'a, Id = Self::Id>;

    fn new(root: Node) -> Self;
    fn root(&self) -> Self::Ref<'_>;
    fn node(&self, id: Self::Id) -> Self::Ref<'_>;
    /// Every node, in storage order.
    fn nodes(&self) -> impl Iterator<Item = Self::Ref<'_>>;
    fn value_mut(&mut self, id: Self::Id, change: impl FnOnce(&mut Node));
    fn add_detached(&mut self, value: Node) -> Self::Id;
    fn add_last(&mut self, parent: Self::Id, value: Node);
    fn move_last(&mut self, parent: Self::Id, id: Self::Id);
    fn move_before(&mut self, sibling: Self::Id, id: Self::Id);
    fn move_children(&mut self, from: Self::Id, to: Self::Id);
    fn detach(&mut self, id: Self::Id);
}

/// A node with a borrow of its tree.
pub(crate) trait Handle<'a>: Copy + Debug {
    type Id;

    fn id(self) -> Self::Id;
    fn value(self) -> &'a Node;
    fn parent(self) -> Option<Self>;
    fn last_child(self) -> Option<Self>;
    fn children(self) -> impl Iterator<Item = Self>;
    fn next_siblings(self) -> impl Iterator<Item = Self>;
    fn prev_siblings(self) -> impl Iterator<Item = Self>;
    fn descendants(self) -> impl Iterator<Item = Self>;
    fn events(self) -> impl Iterator<Item = Event<Self>>;
}

/// The methods of [`Handle`] that both crates have under the same name.
macro_rules! same_in_both {
    ($($method:ident -> $result:ty;)*) => {$(
        #[inline]
        fn $method(self) -> $result {
            self.$method()
        }
    )*};
    (by reference: $($method:ident -> $result:ty;)*) => {$(
        #[inline]
        fn $method(self) -> $result {
            Self::$method(&self)
        }
    )*};
}

macro_rules! handle {
    ($($how:tt)*) => {
        same_in_both! {
            $($how)*
            id -> Self::Id;
            value -> &'a Node;
            parent -> Option<Self>;
            last_child -> Option<Self>;
            children -> impl Iterator<Item = Self>;
            next_siblings -> impl Iterator<Item = Self>;
            prev_siblings -> impl Iterator<Item = Self>;
            descendants -> impl Iterator<Item = Self>;
        }
    };
}

impl<'a> Handle<'a> for regrow::tree::NodeRef<'a, Node> {
    type Id = regrow::NodeId;

    handle!();

    #[inline]
    fn events(self) -> impl Iterator<Item = Event<Self>> {
        self.events()
    }
}

impl<'a> Handle<'a> for ego_tree::NodeRef<'a, Node> {
    type Id = ego_tree::NodeId;

    handle!(by reference:);

    #[inline]
    fn events(self) -> impl Iterator<Item = Event<Self>> {
        self.traverse().map(|edge| match edge {
            Edge::Open(node) => Event::Open(node),
            Edge::Close(node) => Event::Close(node),
        })
    }
}

impl Dom for Ours {
    type Id = regrow::NodeId;
    type Ref<'a> = regrow::tree::NodeRef<'a, Node>;

    fn new(root: Node) -> Self {
        Self::new(root)
    }

    #[inline]
    fn root(&self) -> Self::Ref<'_> {
        self.root_node()
    }

    #[inline]
    fn node(&self, id: Self::Id) -> Self::Ref<'_> {
        self.node(id)
    }

    #[inline]
    fn nodes(&self) -> impl Iterator<Item = Self::Ref<'_>> {
        self.nodes()
    }

    #[inline]
    fn value_mut(&mut self, id: Self::Id, change: impl FnOnce(&mut Node)) {
        change(&mut self[id]);
    }

    #[inline]
    fn add_detached(&mut self, value: Node) -> Self::Id {
        self.insert_detached(value)
    }

    #[inline]
    fn add_last(&mut self, parent: Self::Id, value: Node) {
        self.append(parent, value).unwrap();
    }

    #[inline]
    fn move_last(&mut self, parent: Self::Id, id: Self::Id) {
        self.move_to(id, Place::LastChildOf(parent)).unwrap();
    }

    fn move_before(&mut self, sibling: Self::Id, id: Self::Id) {
        self.move_to(id, Place::Before(sibling)).unwrap();
    }

    fn move_children(&mut self, from: Self::Id, to: Self::Id) {
        self.move_children(from, Place::LastChildOf(to)).unwrap();
    }

    fn detach(&mut self, id: Self::Id) {
        self.detach(id).unwrap();
    }
}

impl Dom for Ego {
    type Id = ego_tree::NodeId;
    type Ref<'a> = ego_tree::NodeRef<'a, Node>;

    fn new(root: Node) -> Self {
        Self::new(root)
    }

    #[inline]
    fn root(&self) -> Self::Ref<'_> {
        self.root()
    }

    #[inline]
    fn node(&self, id: Self::Id) -> Self::Ref<'_> {
        self.get(id).unwrap()
    }

    #[inline]
    fn nodes(&self) -> impl Iterator<Item = Self::Ref<'_>> {
        self.nodes()
    }

    #[inline]
    fn value_mut(&mut self, id: Self::Id, change: impl FnOnce(&mut Node)) {
        change(self.get_mut(id).unwrap().value());
    }

    #[inline]
    fn add_detached(&mut self, value: Node) -> Self::Id {
        self.orphan(value).id()
    }

    #[inline]
    fn add_last(&mut self, parent: Self::Id, value: Node) {
        self.get_mut(parent).unwrap().append(value);
    }

    #[inline]
    fn move_last(&mut self, parent: Self::Id, id: Self::Id) {
        self.get_mut(parent).unwrap().append_id(id);
    }

    fn move_before(&mut self, sibling: Self::Id, id: Self::Id) {
        self.get_mut(sibling).unwrap().insert_id_before(id);
    }

    fn move_children(&mut self, from: Self::Id, to: Self::Id) {
        self.get_mut(to).unwrap().reparent_from_id_append(from);
    }

    fn detach(&mut self, id: Self::Id) {
        self.get_mut(id).unwrap().detach();
    }
}
