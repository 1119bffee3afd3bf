//! The flat serde form: a list of nodes, the root first, each naming its children by position.
//!
//! Nothing nests, so depth costs no stack in any format.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::links::Gap;
use super::{SideTable, Tree};
use crate::arena::NodeId;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Node", deny_unknown_fields)]
struct Record<V, C> {
    value: V,
    #[serde(default)]
    children: C,
}

/// Writes a list of `{ value, children }`: the root's subtree in pre-order, then the detached ones.
/// `children` holds [positions](Tree::positions) in that list, which can also stand for ids.
///
/// ```
/// let json = serde_json::to_string(&regrow::tree!('a' => { 'b' }))?;
/// assert_eq!(json, r#"[{"value":"a","children":[1]},{"value":"b","children":[]}]"#);
/// # Ok::<(), serde_json::Error>(())
/// ```
impl<T: Serialize> Serialize for Tree<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let positions = self.positions();
        let mut list = serializer.serialize_seq(Some(self.len()))?;
        let mut children = Vec::new();
        for id in self.forest() {
            children.clear();
            // A tree has fewer than 2^32 nodes.
            children.extend(self.children(id).map(|child| positions[child] as u32));
            list.serialize_element(&Record {
                value: &self[id],
                children: &children,
            })?;
        }
        list.end()
    }
}

/// Reads nodes in any order, so long as the root is first, and gives them new ids. An empty list, a
/// link to no node, a second parent, a parent of the root and a cycle are errors.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Tree<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_records(Vec::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

impl<T> Tree<T> {
    fn from_records(records: Vec<Record<T, Vec<u32>>>) -> Result<Self, String> {
        let len = records.len();
        let mut records = records.into_iter();
        let root = records
            .next()
            .ok_or("a tree needs a root, but the list of nodes is empty")?;
        let mut tree = Self::with_capacity(root.value, len);
        let mut nodes = Vec::with_capacity(len);
        nodes.push((tree.root(), root.children));
        nodes.extend(records.map(|record| (tree.insert_detached(record.value), record.children)));
        let position = |id| nodes.iter().take_while(|(other, _)| *other != id).count();

        for (index, (parent, children)) in nodes.iter().enumerate() {
            for &child in children {
                let refuse = |why: &str| Err(format!("node {index} lists child {child}, {why}"));
                let Some(&(id, _)) = nodes.get(child as usize) else {
                    return refuse(&format!("but the last node is {}", len - 1));
                };
                if id == tree.root() {
                    return refuse("which is the root");
                }
                if let Some(other) = tree.parent(id) {
                    return refuse(&format!(
                        "which already has node {} as its parent",
                        position(other)
                    ));
                }
                tree.link_in(id.link, Gap::at_end_of(parent.link));
            }
        }
        match tree.node_on_a_cycle() {
            Some(id) => Err(format!(
                "node {} is its own ancestor: the links make a cycle",
                position(id)
            )),
            None => Ok(tree),
        }
    }

    /// One check at the end is linear, where a check for each link would not be.
    fn node_on_a_cycle(&self) -> Option<NodeId> {
        let reached: SideTable<()> = self.forest().map(|id| (id, ())).collect();
        // A node that no top reaches is on a cycle or below one, so a long climb ends on it.
        let (stray, _) = self.iter().find(|&(id, _)| !reached.contains(id))?;
        self.ancestors(stray).nth(self.len())
    }
}
