//! Memory for the large tables that are read at random.

use memmap2::MmapMut;

use crate::error::{Error, Result};

pub const HUGE_PAGE: usize = 2 << 20;

/// Zeros that take memory only as they are written to. Where the system agrees they lie on huge
/// pages, since with small ones each read would also miss the page's address.
pub fn map(bytes: usize) -> Result<MmapMut> {
    let map = MmapMut::map_anon(bytes).map_err(|_| Error::out_of_memory())?;
    #[cfg(target_os = "linux")]
    drop(map.advise(memmap2::Advice::HugePage));
    Ok(map)
}
