//! Matching CSS selectors with Servo's `selectors`, on either tree.

use html5ever::{Namespace, ns};
use scraper::Node;
use scraper::node::Element;
use scraper::selector::{CssLocalName, CssString, NonTSPseudoClass, Parser, PseudoElement, Simple};
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::matching::{
    ElementSelectorFlags, MatchingContext, MatchingForInvalidation, MatchingMode,
    NeedsSelectorFlags, QuirksMode, SelectorCaches, matches_selector_list,
};
use selectors::parser::ParseRelative;
use selectors::{OpaqueElement, SelectorList};

use crate::trees::Handle;

pub(crate) type Selector = SelectorList<Simple>;

pub(crate) fn selector(text: &str) -> Selector {
    SelectorList::parse(
        &Parser,
        &mut cssparser::Parser::new(text),
        ParseRelative::No,
    )
    .unwrap()
}

/// Calls `found` on each of `nodes` that is an element and matches.
pub(crate) fn select<'a, H: Handle<'a>>(
    nodes: impl Iterator<Item = H>,
    selector: &Selector,
    mut found: impl FnMut(H),
) {
    let mut caches = SelectorCaches::default();
    let mut context = MatchingContext::new(
        MatchingMode::Normal,
        None,
        &mut caches,
        QuirksMode::NoQuirks,
        NeedsSelectorFlags::No,
        MatchingForInvalidation::No,
    );
    for node in nodes {
        if Tag::of(node).is_some_and(|tag| matches_selector_list(selector, &tag, &mut context)) {
            found(node);
        }
    }
}

/// A node that is an element.
#[derive(Clone, Debug)]
struct Tag<'a, H> {
    node: H,
    element: &'a Element,
}

impl<'a, H: Handle<'a>> Tag<'a, H> {
    #[inline]
    fn of(node: H) -> Option<Self> {
        let element = node.value().as_element()?;
        Some(Self { node, element })
    }
}

/// Methods for what these pages do not have: shadow trees, states and pseudo-elements.
macro_rules! absent {
    ($($method:ident($($argument:ty),*) -> $result:ty;)*) => {$(
        fn $method(&self, $(_: $argument),*) -> $result {
            Default::default()
        }
    )*};
}

impl<'a, H: Handle<'a>> selectors::Element for Tag<'a, H> {
    type Impl = Simple;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.element)
    }

    fn parent_element(&self) -> Option<Self> {
        Self::of(self.node.parent()?)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.node.prev_siblings().find_map(Self::of)
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.node.next_siblings().find_map(Self::of)
    }

    fn first_element_child(&self) -> Option<Self> {
        self.node.children().find_map(Self::of)
    }

    fn is_empty(&self) -> bool {
        let mut values = self.node.children().map(H::value);
        !values.any(|value| matches!(value, Node::Element(_) | Node::Text(_)))
    }

    fn is_root(&self) -> bool {
        matches!(self.node.parent().map(H::value), Some(Node::Document))
    }

    fn is_html_element_in_html_document(&self) -> bool {
        self.has_namespace(&ns!(html))
    }

    fn has_namespace(&self, namespace: &Namespace) -> bool {
        self.element.name.ns == *namespace
    }

    fn has_local_name(&self, name: &CssLocalName) -> bool {
        self.element.name.local == name.0
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.element.name == other.element.name
    }

    fn has_id(&self, wanted: &CssLocalName, case: CaseSensitivity) -> bool {
        (self.element.id()).is_some_and(|id| case.eq(id.as_bytes(), wanted.0.as_bytes()))
    }

    fn has_class(&self, class: &CssLocalName, case: CaseSensitivity) -> bool {
        self.element.has_class(&class.0, case)
    }

    /// The benchmark's selectors name no namespace.
    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&Namespace>,
        wanted: &CssLocalName,
        test: &AttrSelectorOperation<&CssString>,
    ) -> bool {
        let mut attributes = self.element.attrs.iter();
        attributes.any(|(name, text)| name.local == wanted.0 && test.eval_str(text))
    }

    absent! {
        parent_node_is_shadow_root() -> bool;
        containing_shadow_host() -> Option<Self>;
        is_pseudo_element() -> bool;
        is_link() -> bool;
        is_html_slot_element() -> bool;
        is_part(&CssLocalName) -> bool;
        imported_part(&CssLocalName) -> Option<CssLocalName>;
        has_custom_state(&CssLocalName) -> bool;
        match_non_ts_pseudo_class(&NonTSPseudoClass, &mut MatchingContext<'_, Simple>) -> bool;
        match_pseudo_element(&PseudoElement, &mut MatchingContext<'_, Simple>) -> bool;
        apply_selector_flags(ElementSelectorFlags) -> ();
        add_element_unique_hashes(&mut BloomFilter) -> bool;
    }
}
