//! Reading and writing HTML with html5ever, on either tree.

use std::borrow::Cow;
use std::cell::{Ref, RefCell};
use std::io;

use html5ever::serialize::{HtmlSerializer, SerializeOpts, Serializer};
use html5ever::tendril::{StrTendril, TendrilSink};
use html5ever::tree_builder::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::{Attribute, QualName};
use regrow::tree::Event;
use scraper::Node;
use scraper::node::{Comment, Doctype, Element, Text};

use crate::trees::{Dom, Handle};

pub(crate) fn parse<D: Dom>(page: &str) -> D {
    let builder = Builder(RefCell::new(D::new(Node::Document)));
    html5ever::parse_document(builder, Default::default()).one(page)
}

pub(crate) fn serialize<D: Dom>(dom: &D) -> io::Result<Vec<u8>> {
    let options = SerializeOpts {
        scripting_enabled: false,
        ..SerializeOpts::default()
    };
    let mut out = HtmlSerializer::new(Vec::new(), options);
    for event in dom.root().events() {
        match event {
            Event::Open(node) => match node.value() {
                Node::Element(element) => {
                    let attributes = element.attrs.iter().map(|(name, text)| (name, &**text));
                    out.start_elem(element.name.clone(), attributes)?;
                }
                Node::Text(text) => out.write_text(text)?,
                Node::Comment(comment) => out.write_comment(comment)?,
                Node::Doctype(doctype) => out.write_doctype(doctype.name())?,
                _ => {}
            },
            Event::Close(node) => {
                if let Node::Element(element) = node.value() {
                    out.end_elem(element.name.clone())?;
                }
            }
        }
    }
    Ok(out.writer)
}

/// Carries out the parser's edits.
struct Builder<D>(RefCell<D>);

/// Adds `text` to the node `before` it if that is text. Otherwise gives it back as a new node.
fn merge<D: Dom>(dom: &mut D, before: Option<D::Id>, text: StrTendril) -> Option<Node> {
    let mut left = Some(text);
    if let Some(before) = before {
        dom.value_mut(before, |node| {
            if let Node::Text(earlier) = node {
                earlier.text.push_tendril(&left.take().unwrap());
            }
        });
    }
    left.map(|text| Node::Text(Text { text }))
}

impl<D: Dom> TreeSink for Builder<D> {
    type Handle = D::Id;
    type Output = D;
    type ElemName<'a> = Ref<'a, QualName>;

    fn finish(self) -> D {
        self.0.into_inner()
    }

    fn parse_error(&self, _: Cow<'static, str>) {}

    fn set_quirks_mode(&self, _: QuirksMode) {}

    fn get_document(&self) -> D::Id {
        self.0.borrow().root().id()
    }

    fn same_node(&self, a: &D::Id, b: &D::Id) -> bool {
        a == b
    }

    fn elem_name<'a>(&'a self, &id: &'a D::Id) -> Ref<'a, QualName> {
        Ref::map(self.0.borrow(), |dom| {
            &dom.node(id).value().as_element().unwrap().name
        })
    }

    fn create_element(&self, name: QualName, attrs: Vec<Attribute>, flags: ElementFlags) -> D::Id {
        let mut dom = self.0.borrow_mut();
        let id = dom.add_detached(Node::Element(Element::new(name, attrs)));
        if flags.template {
            dom.add_last(id, Node::Fragment);
        }
        id
    }

    fn get_template_contents(&self, &id: &D::Id) -> D::Id {
        self.0.borrow().node(id).children().next().unwrap().id()
    }

    fn create_comment(&self, comment: StrTendril) -> D::Id {
        let comment = Node::Comment(Comment { comment });
        self.0.borrow_mut().add_detached(comment)
    }

    fn create_pi(&self, _: StrTendril, _: StrTendril) -> D::Id {
        unreachable!("only XML has processing instructions")
    }

    fn append_doctype_to_document(&self, name: StrTendril, public: StrTendril, system: StrTendril) {
        let doctype = Node::Doctype(Doctype {
            name,
            public_id: public,
            system_id: system,
        });
        let root = self.get_document();
        self.0.borrow_mut().add_last(root, doctype);
    }

    fn append(&self, &parent: &D::Id, child: NodeOrText<D::Id>) {
        let dom = &mut *self.0.borrow_mut();
        match child {
            NodeOrText::AppendNode(id) => dom.move_last(parent, id),
            NodeOrText::AppendText(text) => {
                let last = dom.node(parent).last_child().map(Handle::id);
                if let Some(node) = merge(dom, last, text) {
                    dom.add_last(parent, node);
                }
            }
        }
    }

    fn append_before_sibling(&self, &sibling: &D::Id, child: NodeOrText<D::Id>) {
        let dom = &mut *self.0.borrow_mut();
        let id = match child {
            NodeOrText::AppendNode(id) => Some(id),
            NodeOrText::AppendText(text) => {
                let before = dom.node(sibling).prev_siblings().next().map(Handle::id);
                merge(dom, before, text).map(|node| dom.add_detached(node))
            }
        };
        if let Some(id) = id {
            dom.move_before(sibling, id);
        }
    }

    fn append_based_on_parent_node(&self, table: &D::Id, above: &D::Id, child: NodeOrText<D::Id>) {
        if self.0.borrow().node(*table).parent().is_some() {
            self.append_before_sibling(table, child);
        } else {
            self.append(above, child);
        }
    }

    fn add_attrs_if_missing(&self, &id: &D::Id, attrs: Vec<Attribute>) {
        self.0.borrow_mut().value_mut(id, |node| {
            if let Node::Element(element) = node {
                // The sort is stable, so of two with one name the older stays.
                (element.attrs).extend(attrs.into_iter().map(|new| (new.name, new.value)));
                element.attrs.sort_by(|a, b| a.0.cmp(&b.0));
                element.attrs.dedup_by(|a, b| a.0 == b.0);
            }
        });
    }

    fn remove_from_parent(&self, &id: &D::Id) {
        self.0.borrow_mut().detach(id);
    }

    fn reparent_children(&self, &from: &D::Id, &to: &D::Id) {
        self.0.borrow_mut().move_children(from, to);
    }
}
