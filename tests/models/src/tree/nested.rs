//! The oracle: trees as nested `Vec`s, with every question answered by plain recursion.

/// A value that no other node has, and so also the node's name.
pub type Name = u32;

#[derive(Clone, Debug, PartialEq)]
pub struct Nested {
    pub name: Name,
    pub children: Vec<Nested>,
}

impl Nested {
    pub fn leaf(name: Name) -> Self {
        let children = Vec::new();
        Self { name, children }
    }

    /// Each node with its depth, in pre-order.
    pub fn pre_order(&self) -> Vec<(usize, &Self)> {
        let below = self.children.iter().flat_map(Self::pre_order);
        let below = below.map(|(depth, node)| (depth + 1, node));
        [(0, self)].into_iter().chain(below).collect()
    }

    pub fn names(&self) -> Vec<Name> {
        self.pre_order().iter().map(|(_, node)| node.name).collect()
    }

    pub fn child_names(&self) -> Vec<Name> {
        self.children.iter().map(|child| child.name).collect()
    }

    pub fn holds(&self, name: Name) -> bool {
        self.name == name || self.children.iter().any(|child| child.holds(name))
    }

    /// `(opens, name, depth)` for each event, passing over the children of nodes that `skip` picks.
    pub fn events(&self, depth: usize, skip: fn(Name) -> bool) -> Vec<(bool, Name, usize)> {
        let mut events = vec![(true, self.name, depth)];
        for child in self.children.iter().filter(|_| !skip(self.name)) {
            events.extend(child.events(depth + 1, skip));
        }
        events.push((false, self.name, depth));
        events
    }

    /// Gives every node a new name, in pre-order.
    pub fn rename(&mut self, fresh: &mut impl FnMut() -> Name) {
        self.name = fresh();
        self.children
            .iter_mut()
            .for_each(|child| child.rename(fresh));
    }
}

/// The root's tree, then the detached ones.
#[derive(Clone, Debug)]
pub struct Forest(pub Vec<Nested>);

impl Forest {
    /// The index of each node on the way down to `name`, starting with that of its tree.
    pub fn path(&self, name: Name) -> Vec<usize> {
        let (mut path, mut row) = (Vec::new(), &self.0);
        loop {
            let index = row.iter().position(|node| node.holds(name)).unwrap();
            path.push(index);
            if row[index].name == name {
                return path;
            }
            row = &row[index].children;
        }
    }

    pub fn at(&self, path: &[usize]) -> &Nested {
        (path[1..].iter()).fold(&self.0[path[0]], |node, &index| &node.children[index])
    }

    pub fn node(&self, name: Name) -> &Nested {
        self.at(&self.path(name))
    }

    pub fn parent(&self, name: Name) -> Option<&Nested> {
        let path = self.path(name);
        (path.len() > 1).then(|| self.at(&path[..path.len() - 1]))
    }

    /// The list that holds `name`, and its index there.
    pub fn row(&mut self, name: Name) -> (&mut Vec<Nested>, usize) {
        let mut path = self.path(name);
        let index = path.pop().unwrap();
        let row = (path.iter()).fold(&mut self.0, |row, &index| &mut row[index].children);
        (row, index)
    }

    pub fn node_mut(&mut self, name: Name) -> &mut Nested {
        let (row, index) = self.row(name);
        &mut row[index]
    }

    pub fn take(&mut self, name: Name) -> Nested {
        let (row, index) = self.row(name);
        row.remove(index)
    }

    /// Puts `nodes` where `name` stands, and returns what stood there.
    pub fn splice(&mut self, name: Name, nodes: Vec<Nested>) -> Nested {
        let (row, index) = self.row(name);
        row.splice(index..=index, nodes).next().unwrap()
    }

    pub fn names(&self) -> Vec<Name> {
        self.0.iter().flat_map(Nested::names).collect()
    }
}
