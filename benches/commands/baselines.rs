//! The programs that the commands race against, written as one naturally would.
//!
//! Each reads its whole file with one call, checks nothing that it need not, and exits without
//! freeing anything.

use std::str::Lines;

use serde_json::Value;

struct Node {
    name: String,
    value: i32,
    children: Vec<Node>,
}

impl Node {
    fn parse(lines: &mut Lines<'_>) -> Self {
        let line = lines.next().expect("the tree is whole");
        let digit = |at: usize| {
            char::from(line.as_bytes()[at])
                .to_digit(36)
                .expect("a digit")
        };
        Self {
            name: line[3..].to_owned(),
            value: digit(2) as i32 - 1,
            children: (0..digit(0)).map(|_| Self::parse(lines)).collect(),
        }
    }

    fn solve(&mut self, maximises: bool) -> i32 {
        let values = self
            .children
            .iter_mut()
            .map(|child| child.solve(!maximises));
        let best = if maximises {
            values.max()
        } else {
            values.min()
        };
        self.value = best.unwrap_or(self.value);
        self.value
    }
}

fn solve_json(node: &Value, maximises: bool) -> i64 {
    let Some(children) = node.get("children").unwrap_or(node).as_array() else {
        return node.get("value").unwrap_or(node).as_i64().expect("a leaf");
    };
    let values = children.iter().map(|child| solve_json(child, !maximises));
    let best = if maximises {
        values.max()
    } else {
        values.min()
    };
    best.expect("a child")
}

/// Recursion over serde_json's `Value`, or over `String` names and `Vec` children.
pub(crate) fn solve(path: &str) {
    let text = std::fs::read_to_string(path).expect("the file is readable");
    if text.starts_with(['[', '{']) {
        let root = serde_json::from_str(&text).expect("the file is JSON");
        println!("value: {}", solve_json(&root, true));
        std::process::exit(0);
    }
    let mut root = Node::parse(&mut text.lines());
    println!("value: {}", root.solve(true));
    for child in &root.children {
        println!("{} {}", child.name, child.value);
    }
    std::process::exit(0);
}

/// The value and the expected cost of the subtree over `leaves`.
fn cost(leaves: &[u8], player: bool) -> (bool, f64) {
    if let [leaf] = leaves {
        return (*leaf == b'1', 1.0);
    }
    let (left, right) = leaves.split_at(leaves.len() / 2);
    let ((left, left_cost), (right, right_cost)) = (cost(left, !player), cost(right, !player));
    let left_first = left_cost + if left == player { 0.0 } else { right_cost };
    let right_first = right_cost + if right == player { 0.0 } else { left_cost };
    let value = if player { left | right } else { left & right };
    (value, (left_first + right_first) / 2.0)
}

/// Reads it all, then plain recursion in `f64`.
pub(crate) fn expect(path: &str) {
    let text = std::fs::read(path).expect("the file is readable");
    let first_line = text.iter().position(|&byte| byte == b'\n');
    let mut leaves = text[first_line.expect("there is a first line")..].trim_ascii();
    let joined: Vec<u8>;
    if !leaves.len().is_power_of_two() {
        joined = leaves.iter().copied().filter(u8::is_ascii_digit).collect();
        leaves = &joined;
    }
    println!("{:?}", cost(leaves, false).1);
    std::process::exit(0);
}
