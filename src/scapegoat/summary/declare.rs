//! The [`summary!`](crate::summary) macro.

/// Declares summaries that keep the sum, minimum or maximum of one field, or of any expression.
///
/// Each line makes a tuple struct that is `Clone`, `Debug`, `Default` and `PartialEq`. For `Sum<N>`
/// its field is an `N`, and for `Min<N>` and `Max<N>` an `Option<N>`. The closure returns an `N`.
///
/// ```
/// use regrow::ScapegoatTree;
///
/// struct Order { price: f64, volume: u32 }
///
/// regrow::summary! {
///     /// The number of shares on offer.
///     struct Volume: Sum<u64> = |order: &Order| order.volume.into();
///     struct BestPrice: Min<f64> = |order: &Order| order.price;
/// }
///
/// let mut book = ScapegoatTree::<_, (Volume, BestPrice)>::default();
/// book.push_back(Order { price: 9.5, volume: 30 });
/// book.push_back(Order { price: 9.25, volume: 12 });
/// assert_eq!(book.summary(), (Volume(42), BestPrice(Some(9.25))));
/// ```
///
/// A closure of one value makes a [`Summary`](crate::scapegoat::Summary), for a sequence. A closure
/// of a key and a value makes an [`EntrySummary`](crate::scapegoat::EntrySummary), for a map:
///
/// ```
/// regrow::summary! {
///     pub struct Turnover: Sum<u64> = |price: &u64, volume: &u64| price * volume;
/// }
/// ```
#[macro_export]
macro_rules! summary {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident: $kind:ident<$number:ty> =
            |$($parameter:tt: &$input:ty),+| $measure:expr;
    )*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Debug, Default, PartialEq)]
        $visibility struct $name(pub $crate::summary!(@field $kind $number));

        $crate::summary!(@implement $name $kind $number, $measure, $($parameter: $input),+);
    )*};

    (@field Sum $number:ty) => { $number };
    (@field $extreme:ident $number:ty) => { ::core::option::Option<$number> };

    (@implement $name:ident $kind:ident $number:ty, $measure:expr, $value:tt: $t:ty) => {
        impl $crate::scapegoat::Summary<$t> for $name {
            $crate::summary!(@methods $kind $number, $measure, $value: $t);
        }
    };
    (@implement $name:ident $kind:ident $number:ty, $measure:expr,
        $key:tt: $k:ty, $value:tt: $v:ty
    ) => {
        impl $crate::scapegoat::EntrySummary<$k, $v> for $name {
            $crate::summary!(@methods $kind $number, $measure, $key: $k, $value: $v);
        }
    };

    (@methods $kind:ident $number:ty, $measure:expr, $($parameter:tt: $input:ty),+) => {
        #[inline]
        fn empty() -> Self {
            ::core::default::Default::default()
        }

        #[inline]
        fn of($($parameter: &$input),+) -> Self {
            let measure: $number = $measure;
            let inner: $crate::scapegoat::$kind<$number> = $crate::scapegoat::Summary::of(&measure);
            Self(inner.0)
        }

        #[inline]
        fn combine(&self, next: &Self) -> Self {
            let earlier = $crate::scapegoat::$kind(self.0.clone());
            let later = $crate::scapegoat::$kind(next.0.clone());
            Self($crate::scapegoat::Summary::<$number>::combine(&earlier, &later).0)
        }

        #[inline]
        fn adjust(&self, removed: &Self, added: &Self) -> ::core::option::Option<Self> {
            let inner = |summary: &Self| $crate::scapegoat::$kind(summary.0.clone());
            let (total, removed, added) = (inner(self), inner(removed), inner(added));
            let adjusted = $crate::scapegoat::Summary::<$number>::adjust(&total, &removed, &added);
            adjusted.map(|inner| Self(inner.0))
        }
    };
}
