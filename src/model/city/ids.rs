//! A type for each kind of index into a city, so that one cannot be used for another.

macro_rules! ids {
    ($($(#[$about:meta])* $name:ident),* $(,)?) => {$(
        $(#[$about])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            pub(crate) fn at(index: usize) -> Self {
                Self(index as u32)
            }

            pub(crate) fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    PlaceId,
    BoxId,
    PageId,
    ArrowId,
    /// A named loop. It has meaning only in the city that gave it.
    LoopId,
    LinkId,
    FrameId,
    SourceId,
    /// One box at one place. It has meaning only in the city that gave it.
    VariableId,
}
