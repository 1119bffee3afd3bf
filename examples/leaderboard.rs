//! A leaderboard: scores change, and each player's id still gives a rank and the nearest rivals.

use std::cmp::Ordering;
use std::collections::HashMap;

use regrow::{IdError, ScapegoatTree};

struct Standing {
    player: &'static str,
    score: u32,
}

/// Among equal scores, whoever got there first stays ahead.
fn best_first(a: &Standing, b: &Standing) -> Ordering {
    b.score.cmp(&a.score)
}

fn main() -> Result<(), IdError> {
    let mut board = ScapegoatTree::new();
    let mut ids = HashMap::new();
    let points = [
        ("ash", 30),
        ("birch", 50),
        ("cedar", 20),
        ("elm", 45),
        ("fir", 5),
        ("cedar", 25),
        ("fir", 5),
    ];
    for (player, gained) in points {
        let newcomer = Standing { player, score: 0 };
        let id = *ids
            .entry(player)
            .or_insert_with(|| board.push_back(newcomer));
        board.rekey_by(id, |standing| standing.score += gained, best_first)?;
    }

    let rank = board.rank(ids["cedar"]).expect("the id is live");
    let nearby = rank.saturating_sub(1)..board.len().min(rank + 2);
    for (index, Standing { player, score }) in nearby.clone().zip(board.range(nearby)) {
        println!("{}. {player:<6} {score}", index + 1);
    }
    assert_eq!(rank, 2);
    assert_eq!(board.prev(ids["cedar"]), Some(ids["elm"]));
    assert_eq!(board.partition_point(|standing| standing.score >= 30), 4);
    Ok(())
}
