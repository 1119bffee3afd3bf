//! The selling side of an order book: cancel by id, first in first out at a price, and the price
//! at which a given volume fills.

use regrow::{NodeId, ScapegoatTree};

struct Order {
    seller: &'static str,
    price: u32,
    volume: u64,
}

regrow::summary! {
    struct Volume: Sum<u64> = |order: &Order| order.volume;
}

#[derive(Default)]
struct Book(ScapegoatTree<Order, Volume>);

impl Book {
    /// Equal values keep their order of arrival, so the price alone is the key.
    fn offer(&mut self, seller: &'static str, price: u32, volume: u64) -> NodeId {
        let order = Order {
            seller,
            price,
            volume,
        };
        self.0.insert_by(order, |a, b| a.price.cmp(&b.price))
    }

    fn cancel(&mut self, order: NodeId) -> bool {
        self.0.remove(order).is_some()
    }

    fn volume_ahead_of(&self, order: NodeId) -> Option<u64> {
        self.0.prefix(order).map(|volume| volume.0)
    }

    /// The highest price that a buyer of `volume` would pay.
    fn price_at(&self, volume: u64) -> Option<u32> {
        let (order, _) = self.0.seek(|total| total.0 >= volume)?;
        Some(self.0[order].price)
    }

    /// Buys up to `wanted`, and returns who sold how much.
    fn buy(&mut self, mut wanted: u64) -> Vec<(&'static str, u64)> {
        let mut fills = Vec::new();
        while wanted > 0
            && let Some(best) = self.0.first()
        {
            let Order { seller, volume, .. } = self.0[best];
            let sold = wanted.min(volume);
            if sold == volume {
                self.0.remove(best);
            } else {
                self.0
                    .update(best, |order| order.volume -= sold)
                    .expect("the id is live");
            }
            wanted -= sold;
            fills.push((seller, sold));
        }
        fills
    }
}

fn main() {
    let mut book = Book::default();
    book.offer("north", 101, 40);
    let east = book.offer("east", 100, 30);
    let south = book.offer("south", 101, 25);
    let west = book.offer("west", 99, 10);
    assert_eq!(book.price_at(40), Some(100));
    assert_eq!(book.volume_ahead_of(south), Some(80));

    assert!(book.cancel(east));
    assert_eq!(book.price_at(40), Some(101));

    let fills = book.buy(60);
    println!("60 bought from {fills:?}");
    assert_eq!(fills, [("west", 10), ("north", 40), ("south", 10)]);
    assert!(!book.cancel(west), "a filled order's id is refused");
    assert_eq!(book.price_at(16), None);
}
