//! Shapes a lopsided tree by hand, then rebuilds one side of it.

use regrow::scapegoat::{BinaryTree, ShapeError, Side};

fn main() -> Result<(), ShapeError> {
    let mut tree = BinaryTree::new();
    let root = tree.insert_root(2)?;
    tree.insert_child(root, Side::Left, 1)?;
    let mut tip = root;
    for value in 3..=9 {
        tip = tree.insert_child(tip, Side::Right, value)?;
    }
    println!("Before, {} high:\n{tree}", tree.height());

    let nodes = tree.enumerate_nodes(root, Side::Right)?;
    let values: Vec<_> = nodes.iter().map(|&node| tree[node]).collect();
    let count = tree.count_nodes(root, Side::Right)?;
    println!("The root's right subtree has {count} nodes: {values:?}\n");

    tree.rebuild(root, Side::Right)?;
    println!("After, {} high:\n{tree}", tree.height());
    println!("The id of the old tip still names {}.", tree[tip]);
    Ok(())
}
