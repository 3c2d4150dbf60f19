//! A large array of zeros, which takes memory only as it is written to.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::error::{Error, Result};

pub struct Buffer<T>(MmapMut, PhantomData<T>);

impl<T: Pod> Buffer<T> {
    pub fn new(len: usize) -> Result<Self> {
        let map =
            MmapMut::map_anon(len.max(1) * size_of::<T>()).map_err(|_| Error::out_of_memory())?;
        // These arrays are read at random, so small pages cost a miss each time. It is only advice.
        #[cfg(target_os = "linux")]
        drop(map.advise(memmap2::Advice::HugePage));
        Ok(Self(map, PhantomData))
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
