/// One position of all the wheels, held as its rank among the codes of a [`Lock`](crate::Lock).
///
/// The leftmost wheel is the most significant, so on decimal wheels `0202` has the index 202.
/// A code does not know its lock: the lock reads and spells it, and refuses one past its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(pub(crate) u32);

impl Code {
    /// Every wheel at zero, on any lock.
    pub const ZERO: Self = Self(0);

    /// The code of this rank.
    #[inline]
    pub const fn from_index(index: u32) -> Self {
        Self(index)
    }

    /// The code's rank.
    #[inline]
    pub const fn index(self) -> u32 {
        self.0
    }
}
