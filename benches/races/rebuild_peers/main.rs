//! The rebuild beside the textbook's: count, list and build by recursion on boxed nodes.

use std::time::Duration;

use regrow::scapegoat::Side;
use support::shapes::Shape;
use support::{Table, race, short, time, wanted};

type Link = Option<Box<Boxed>>;

struct Boxed {
    children: [Link; 2],
    _value: u64,
}

/// The plan's subtree, with its nodes allocated in the same order as the arena's.
fn grow_boxed(plan: &[(usize, Side)]) -> Link {
    let leaf = |value| Boxed {
        children: [None, None],
        _value: value as u64,
    };
    let mut nodes: Vec<_> = (0..=plan.len()).map(leaf).map(Box::new).collect();
    for &(parent, side) in plan.iter().rev() {
        nodes[parent].children[side as usize] = nodes.pop();
    }
    nodes[0].children[0].take()
}

fn count(link: &Link) -> usize {
    let below = |node: &Boxed| count(&node.children[0]) + count(&node.children[1]);
    link.as_deref().map_or(0, |node| 1 + below(node))
}

fn list(link: Link, nodes: &mut Vec<Link>) {
    if let Some(mut node) = link {
        let [left, right] = std::mem::take(&mut node.children);
        list(left, nodes);
        nodes.push(Some(node));
        list(right, nodes);
    }
}

fn build(nodes: &mut [Link]) -> Link {
    let (left, rest) = nodes.split_at_mut(nodes.len().checked_sub(1)? / 2);
    let (middle, right) = rest.split_first_mut()?;
    let mut node = middle.take()?;
    node.children = [build(left), build(right)];
    Some(node)
}

fn rebuild_boxed(top: Link) -> Link {
    let mut nodes = Vec::with_capacity(count(&top));
    list(top, &mut nodes);
    build(&mut nodes)
}

fn main() {
    let header = [
        "shape",
        "nodes",
        "regrow, ns a node",
        "boxed, ns a node",
        "speed",
    ];
    let mut table = Table::new("rebuild", &header);
    let random = [100, 1_000, 10_000, 100_000, 1_000_000, 4_000_000].map(|k| (Shape::Random, k));
    // The baseline recurses once a level, so a much longer chain would overflow its stack.
    let deep = [
        Shape::LeftChain,
        Shape::RightChain,
        Shape::Zigzag,
        Shape::Comb,
    ];
    let chains = deep
        .into_iter()
        .flat_map(|shape| [100, 10_000].map(|k| (shape, k)));
    // The largest trees come last, because freeing them leaves the allocator slow for a while.
    for (shape, k) in chains.chain(random) {
        if !wanted(&format!("{} {}", shape.name(), short(k))) {
            continue;
        }
        // A new shape each round, or the branch predictor would learn a small one.
        let (mut our_seeds, mut their_seeds) = (0.., 0..);
        let [ours, boxed] = race(
            Duration::from_millis(500),
            [
                &mut || {
                    let (mut tree, anchor) = shape.grow(k, our_seeds.next().unwrap());
                    time(|| tree.rebuild(anchor, Side::Left))
                },
                &mut || {
                    let top = grow_boxed(&shape.plan(k, their_seeds.next().unwrap()));
                    time(|| rebuild_boxed(top))
                },
            ],
        );
        let per_node = |seconds: f64| format!("{:.1}", seconds * 1e9 / k as f64);
        let speed = format!("{:.2}x", boxed / ours);
        table.row([
            shape.name(),
            &short(k),
            &per_node(ours),
            &per_node(boxed),
            &speed,
        ]);
    }
    table.publish();
}
