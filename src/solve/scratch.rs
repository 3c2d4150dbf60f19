//! Memory that a thread keeps between calls, since fresh pages cost more than a small search.

use std::cell::Cell;
use std::thread::LocalKey;

pub type Scratch<T> = Cell<Option<Box<T>>>;

/// The memory is taken, not borrowed: a signal handler may search while a meter looks for Ctrl-C.
pub fn with<T: Default, R>(
    key: &'static LocalKey<Scratch<T>>,
    work: impl FnOnce(&mut T) -> R,
) -> R {
    let mut memory = key.take().unwrap_or_default();
    let result = work(&mut memory);
    key.set(Some(memory));
    result
}
