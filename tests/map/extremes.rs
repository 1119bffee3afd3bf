//! Entries of no size, of great size and of odd alignment, and every cut of a small map.

use regrow::ScapegoatMap;

use crate::support::on_small_stack;

#[test]
fn keys_and_values_may_have_no_size() {
    let mut map = ScapegoatMap::new();
    assert_eq!(map.insert((), ()), None);
    assert_eq!(map.insert((), ()), Some(()));
    assert_eq!(map.clone().iter_mut().rev().collect::<Vec<_>>().len(), 1);
    assert_eq!((map.rank(&()), map.select(0)), (0, Some((&(), &()))));
    assert_eq!(map.split_off(&()).pop_last(), Some(((), ())));
    assert!(map.is_empty());
}

#[test]
fn keys_of_32_kilobytes_fit_a_small_stack() {
    on_small_stack(|| {
        let key = |id: u32| [id; 8 << 10];
        let mut map = ScapegoatMap::new();
        for id in (0..300).map(|id| id * 7 % 300) {
            map.insert(key(id), id);
        }
        let mut copy = map.clone();
        copy.retain(|_, id| *id % 3 == 0);
        copy.append(&mut map.split_off(&key(100)));
        assert_eq!(copy.remove(&key(150)), Some(150));
        assert_eq!(*copy.entry(key(1)).or_insert(1), 1);
        assert_eq!(copy.validate(), Ok(()));
        assert_eq!(
            copy.into_iter().rev().map(|(key, _)| key[9]).sum::<u32>(),
            41_434
        );
    });
}

#[test]
fn values_keep_their_alignment() {
    #[repr(align(256))]
    struct Aligned(u8);
    let map: ScapegoatMap<u8, Aligned> = (0..=255).map(|key| (key, Aligned(key))).collect();
    for (key, value) in &map {
        assert!(std::ptr::from_ref(value).is_aligned());
        assert_eq!(*key, value.0);
    }
}

#[test]
fn a_map_splits_and_joins_at_every_key() {
    for len in [9, 20, 70, 150] {
        let whole: ScapegoatMap<u32, [u8; 4096]> = (0..len).map(|key| (key, [0; _])).collect();
        for key in 0..=len {
            let mut low = whole.clone();
            let mut high = low.split_off(&key);
            assert_eq!((low.validate(), high.validate()), (Ok(()), Ok(())));
            assert!(low.keys().copied().eq(0..key) && high.keys().copied().eq(key..len));
            low.append(&mut high);
            assert_eq!(low.validate(), Ok(()));
            assert!(low == whole);
        }
    }
}

#[test]
fn ranks_hold_while_a_window_slides_through_many_pages() {
    const WIDTH: u32 = 60_000;
    let mut map: ScapegoatMap<u32, ()> = (0..WIDTH).map(|key| (key, ())).collect();
    for oldest in 0..300_000 {
        assert_eq!(map.pop_first(), Some((oldest, ())));
        map.insert(oldest + WIDTH, ());
        let index = oldest * 7919 % WIDTH;
        assert_eq!(map.rank(&(oldest + 1 + index)), index as usize);
        assert_eq!(
            map.select(index as usize),
            Some((&(oldest + 1 + index), &()))
        );
    }
    assert_eq!(map.validate(), Ok(()));
}

#[test]
fn an_owning_iterator_shows_what_is_left_of_many_pages() {
    let map: ScapegoatMap<u32, [u8; 4096]> = (0..300).map(|key| (key, [0; _])).collect();
    let (mut ours, mut theirs) = (map.into_keys(), 0..300);
    while !theirs.is_empty() {
        assert_eq!(
            (ours.nth(6), ours.nth_back(3)),
            (theirs.nth(6), theirs.nth_back(3))
        );
        assert_eq!(
            format!("{ours:?}"),
            format!("{:?}", Vec::from_iter(theirs.clone()))
        );
    }
}

#[test]
fn strings_may_share_more_bytes_than_sixteen_bits_can_count() {
    let key = |id: u32| "a".repeat(66_000) + &format!("{id:03}");
    let mut map = ScapegoatMap::new();
    map.extend((0..300).map(|id| id * 7 % 300).map(|id| (key(id), id)));
    for id in 0..300 {
        assert_eq!(map.get(&key(id)), Some(&id));
    }
    // These leave the shared bytes just before their end, on either side.
    assert_eq!(map.rank(&("a".repeat(65_999) + "0")), 0);
    assert_eq!(map.rank(&("a".repeat(65_999) + "b")), 300);
    assert_eq!(map.validate(), Ok(()));
}
