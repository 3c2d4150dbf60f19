//! Typed indices, so that a node, a word and a cell cannot stand in for each other.

macro_rules! define_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            /// The limits on boards and word lists keep every index within 32 bits.
            #[inline(always)]
            pub const fn new(index: usize) -> Self {
                debug_assert!(index <= u32::MAX as usize);
                Self(index as u32)
            }

            #[inline(always)]
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            #[inline(always)]
            pub fn range(
                indices: std::ops::Range<usize>,
            ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
                indices.map(Self::new)
            }
        }
    };
}

pub(crate) use define_id;
