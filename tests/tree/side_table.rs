//! `SideTable` against a `BTreeMap`, while the tree reuses its slots.

use std::collections::BTreeMap;

use arbitrary::Arbitrary;
use regrow::IdError;
use regrow::tree::{SideTable, Tree};

use crate::support::{Drawn, check, panic_message, steps};

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Op {
    Insert(u8),
    Change,
    Remove,
    /// Removes the node, and adds one in its slot.
    Renew,
    KeepEven,
}

#[test]
fn it_matches_a_map() {
    fn property(script: Vec<Drawn<(u8, Op)>>) {
        let mut tree = Tree::new(());
        let mut ids: Vec<_> = (0..6).map(|_| tree.insert_detached(())).collect();
        let (mut table, mut map) = (SideTable::<u8>::new(), BTreeMap::new());
        for (pick, op) in steps(script) {
            let id = &mut ids[usize::from(pick % 6)];
            match op {
                Op::Insert(value) => {
                    assert_eq!(table.insert(*id, value), Ok(map.insert(*id, value)))
                }
                Op::Change => {
                    table
                        .get_mut(*id)
                        .into_iter()
                        .chain(map.get_mut(id))
                        .for_each(|value| *value ^= 1);
                    let all = table.iter_mut().map(|(_, value)| value);
                    all.chain(map.values_mut()).for_each(|value| *value ^= 2);
                }
                Op::Remove => assert_eq!(table.remove(*id), map.remove(id)),
                Op::Renew => {
                    tree.remove_subtree(*id).unwrap();
                    map.remove(id);
                    *id = tree.insert_detached(());
                }
                Op::KeepEven => {
                    table.retain(|_, value| *value % 2 == 0);
                    map.retain(|_, value| *value % 2 == 0);
                }
            }
            assert!(ids.iter().all(|id| table.get(*id) == map.get(id)));
            assert_eq!(table.len(), table.iter().count());
            let live = table.iter().filter(|&(id, _)| tree.contains(id));
            assert_eq!(
                BTreeMap::from_iter(live.map(|(id, &value)| (id, value))),
                map
            );
        }
    }
    check(300, 60, property as fn(_));
}

#[test]
fn a_stale_id_cannot_touch_the_entry_of_its_successor() {
    let mut tree = Tree::new(());
    let old = tree.insert_detached(());
    tree.remove_subtree(old).unwrap();
    let new = tree.insert_detached(());
    let mut table = SideTable::from_iter([(old, 1), (new, 2)]);
    assert_eq!(table.insert(old, 3), Err(IdError::Removed(old)));
    assert_eq!((table.remove(old), table[new], table.len()), (None, 2, 1));
}

#[test]
fn it_belongs_to_one_tree_until_it_is_cleared() {
    let (ours, theirs) = (Tree::new(()).root(), Tree::new(()).root());
    let mut table = SideTable::from_iter([(ours, 1)]);
    assert_eq!(table.insert(theirs, 2), Err(IdError::Foreign(theirs)));
    assert!(panic_message(|| table[theirs]).contains("no entry"));
    assert!(panic_message(|| table[theirs] = 2).contains("no entry"));
    assert!(panic_message(|| table.extend([(theirs, 2)])).contains("another tree"));
    table.clear();
    assert!(table.is_empty());
    assert_eq!(table.insert(theirs, 2), Ok(None));
    assert!(!table.contains(ours));
}

#[test]
fn a_table_iterates_and_compares_by_its_entries() {
    let tree = regrow::tree!(1 => { 2, 3 });
    let mut table: SideTable<i32> = tree.iter().map(|(id, &value)| (id, value)).collect();
    let whole = table.clone();
    assert!(whole.iter().eq(&tree));

    table.remove(tree.last_child(tree.root()).unwrap());
    assert_ne!(table, whole);
    assert_eq!(table, whole.into_iter().take(2).collect());

    for (_, value) in &mut table {
        *value *= 10;
    }
    let mut entries = table.into_iter();
    assert_eq!(
        (entries.next(), entries.len()),
        (Some((tree.root(), 10)), 1)
    );
    assert_eq!(SideTable::<u8>::new().iter().next(), None);
}
