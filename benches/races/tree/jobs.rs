//! The jobs that are timed, each written once for all the crates.
//!
//! A job returns its time and a digest of its result, on which the crates must agree.

use std::hint::black_box;
use std::time::Duration;

use crate::rivals::{FullRival, Rival};
use crate::shapes::Plan;
use support::{shuffled, time};

/// A built tree, with its ids in pre-order and in a random order.
pub(crate) struct Subject<'a, R: Rival> {
    plan: &'a Plan,
    tree: R,
    root: R::Id,
    ids: Vec<R::Id>,
    /// Without the root.
    scattered: Vec<R::Id>,
}

pub(crate) type Job<R> = fn(&[Subject<'_, R>]) -> (Duration, u64);

impl<'a, R: Rival> Subject<'a, R> {
    pub(crate) fn new(plan: &'a Plan) -> Self {
        let (tree, root) = R::build(plan, 1);
        let ids: Vec<_> = tree.pre_order(root).map(|(id, _)| id).collect();
        let order = shuffled(
            ids.len() - 1,
            plan.steps.iter().map(|step| u64::from(step.0)).sum(),
        );
        let scattered = order.iter().map(|index| ids[index + 1]).collect();
        Self {
            plan,
            tree,
            root,
            ids,
            scattered,
        }
    }
}

/// Depends on the values' order, and costs two cycles a value.
#[inline]
fn mix(digest: u64, value: u64) -> u64 {
    digest.rotate_left(7) ^ value
}

#[inline]
fn digest(values: impl Iterator<Item = u64>) -> u64 {
    let mut digest = 0;
    for value in values {
        digest = mix(digest, value);
    }
    digest
}

/// Times `read` on each subject in turn.
fn reading<R: Rival>(
    subjects: &[Subject<'_, R>],
    read: impl Fn(&Subject<'_, R>) -> u64,
) -> (Duration, u64) {
    let mut result = 0;
    let elapsed = time(|| result = digest(subjects.iter().map(|subject| read(black_box(subject)))));
    (elapsed, result)
}

/// Times `make` on each subject in turn. What `prepare` does for it is not timed.
fn making<R: Rival, P>(
    subjects: &[Subject<'_, R>],
    prepare: impl Fn(&Subject<'_, R>) -> P,
    make: impl Fn(&Subject<'_, R>, P) -> (R, R::Id),
) -> (Duration, u64) {
    /// Digesting all of a large tree would take longer than the job.
    const SAMPLE: usize = 200;

    let (mut elapsed, mut result) = (Duration::ZERO, 0);
    for subject in subjects {
        let (prepared, mut made) = (prepare(subject), None);
        elapsed += time(|| made = Some(black_box(make(subject, prepared))));
        let (tree, root) = made.unwrap();
        result = mix(result, digest(tree.post_order(root).take(SAMPLE)));
    }
    (elapsed, result)
}

/// Times `edit` on a clone of each subject's tree, given its scattered ids.
fn editing<R: Rival>(
    subjects: &[Subject<'_, R>],
    edit: impl Fn(&mut R, &[R::Id]),
) -> (Duration, u64) {
    making(
        subjects,
        |s| s.tree.clone(),
        |s, mut tree| {
            edit(&mut tree, &s.scattered);
            (tree, s.root)
        },
    )
}

/// The jobs that all three crates do.
pub(crate) fn common<R: Rival>() -> [(&'static str, Job<R>); 10] {
    [
        ("build", |all| {
            making(all, |_| (), |s, ()| R::build(s.plan, 1))
        }),
        ("build reserved", |all| {
            making(all, |_| (), |s, ()| R::build(s.plan, s.ids.len()))
        }),
        ("pre-order loop", |all| {
            reading(all, |s| digest(s.tree.pre_order(s.root).map(|node| node.1)))
        }),
        ("pre-order fold", |all| {
            reading(all, |s| {
                s.tree.pre_order(s.root).map(|node| node.1).fold(0, mix)
            })
        }),
        ("pre-order subtrees", |all| {
            reading(all, |s| {
                digest(
                    tenth(&s.scattered)
                        .iter()
                        .map(|&id| digest(s.tree.pre_order(id).map(|node| node.1))),
                )
            })
        }),
        ("post-order", |all| {
            reading(all, |s| digest(s.tree.post_order(s.root)))
        }),
        ("events", |all| {
            reading(all, |s| {
                digest(
                    s.tree
                        .events(s.root)
                        .map(|(opens, value)| value + u64::from(opens)),
                )
            })
        }),
        ("children", |all| {
            reading(all, |s| {
                digest(s.ids.iter().map(|&id| digest(s.tree.children(id))))
            })
        }),
        ("ancestors", |all| {
            reading(all, |s| {
                digest(
                    tenth(&s.scattered)
                        .iter()
                        .map(|&id| digest(s.tree.ancestors(id))),
                )
            })
        }),
        ("clone", |all| {
            making(all, |_| (), |s, ()| (s.tree.clone(), s.root))
        }),
    ]
}

/// The jobs that ego-tree cannot do.
pub(crate) fn further<R: FullRival>() -> [(&'static str, Job<R>); 5] {
    [
        ("level-order", |all| {
            reading(all, |s| digest(s.tree.level_order(s.root)))
        }),
        ("leaves", |all| {
            reading(all, |s| digest(s.tree.leaves(s.root)))
        }),
        ("move", |all| {
            editing(all, |tree, ids| {
                for (&id, &parent) in tenth(ids).iter().zip(ids.iter().rev()) {
                    black_box(tree.move_under(id, parent));
                }
            })
        }),
        ("remove subtree", |all| {
            editing(all, |tree, ids| {
                tenth(ids).iter().for_each(|&id| tree.remove_subtree(id))
            })
        }),
        ("remove node", |all| {
            editing(all, |tree, ids| {
                tenth(ids).iter().for_each(|&id| tree.remove_node(id))
            })
        }),
    ]
}

fn tenth<T>(items: &[T]) -> &[T] {
    &items[..items.len() / 10]
}
