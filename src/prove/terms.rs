//! A class's *terms*: so many points, if these cells hold these tiles.
//!
//! A word has a term for each key that can spell it, where a board pays it only once. So the terms that a
//! board meets add up to its value or more.

use super::buffer::Buffer;
use super::patterns::Paths;
use super::variables::{Variable, Variables};
use crate::error::Result;
use crate::job::Meter;

/// The terms are first dealt into bins of about this many, by their highest digits.
const BIN_SIZE: usize = 1 << 9;
const USUAL_BIN_BITS: u32 = 12;
const MOST_BIN_BITS: u32 = 22;

pub struct Terms {
    keys: Buffer<u64>,
    points: Buffer<u32>,
    count: usize,
}

impl Terms {
    pub fn none() -> Result<Self> {
        Ok(Self { keys: Buffer::new(0)?, points: Buffer::new(0)?, count: 0 })
    }

    /// Sorted, and all different.
    pub fn keys(&self) -> &[u64] {
        &self.keys[..self.count]
    }

    /// By key.
    pub fn points(&self) -> &[u32] {
        &self.points[..self.count]
    }

    /// Takes each prize's points. `None` if a key and a prize do not fit in one integer.
    pub fn new(
        paths: &Paths,
        variables: &Variables,
        points: &[u32],
        meter: &Meter,
    ) -> Result<Option<Self>> {
        // A bin stands for the highest bits of its keys, which makes room for the prize below the rest.
        let prize_bits = points.len().max(1).ilog2() + 1;
        let usual =
            ((paths.pairs / BIN_SIZE).max(2).ilog2()).min(USUAL_BIN_BITS).min(variables.bits);
        let bin_bits = usual.max((variables.bits + prize_bits).saturating_sub(u64::BITS));
        if bin_bits > MOST_BIN_BITS {
            return Ok(None);
        }
        let low_bits = variables.bits - bin_bits;
        let mut ends = vec![0u32; 1 << bin_bits];
        each_key(paths, variables, low_bits, meter, |keys, _| {
            keys.iter().for_each(|key| ends[(key >> low_bits) as usize] += 1);
        })?;
        ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        let mut terms =
            Self { keys: Buffer::new(paths.pairs)?, points: Buffer::new(paths.pairs)?, count: 0 };
        let (keys, sums) = (&mut terms.keys[..], &mut terms.points[..]);
        each_key(paths, variables, 0, meter, |own, prizes| {
            for (key, &prize) in own.iter().zip(prizes) {
                let end = &mut ends[(key >> low_bits) as usize];
                keys[*end as usize] = (key % (1 << low_bits)) << prize_bits | u64::from(prize);
                *end += 1;
            }
        })?;

        let (mut start, mut count) = (0, 0);
        for (&end, bin) in ends.iter().zip(0u64..) {
            keys[start..end as usize].sort_unstable();
            let (mut last, mut sum) = (None, 0u32);
            for at in start..end as usize {
                let entry = keys[at];
                let is_new_key =
                    last.is_none_or(|last: u64| last >> prize_bits != entry >> prize_bits);
                let own =
                    points[(entry % (1 << prize_bits)) as usize] * u32::from(last != Some(entry));
                sum = (sum * u32::from(!is_new_key)).saturating_add(own);
                count += usize::from(is_new_key);
                (keys[count - 1], sums[count - 1]) = (bin << low_bits | entry >> prize_bits, sum);
                last = Some(entry);
            }
            meter.spend(1 + 16 * (end as usize - start))?;
            start = end as usize;
        }
        Ok(Some(Self { count, ..terms }))
    }
}

/// Shows `visit` the keys of each path, with their prizes. The bits below `lowest` may be left out.
#[inline(always)]
fn each_key(
    paths: &Paths,
    variables: &Variables,
    lowest: u32,
    meter: &Meter,
    mut visit: impl FnMut(&[u64], &[u32]),
) -> Result<()> {
    let mut keys = Vec::new();
    for (words, own) in paths.each() {
        let (spellings, mut from) = (&paths.spellings[words.clone()], 0);
        keys.clear();
        keys.resize(spellings.len(), 0);
        for &index in own {
            let Variable { shift, bits, .. } = variables.all[usize::from(index)];
            if shift + bits > lowest {
                let digit = |spelling: &u64| ((spelling >> from) % (1 << bits)) << shift;
                keys.iter_mut().zip(spellings).for_each(|(key, spelling)| *key |= digit(spelling));
            }
            from += bits;
        }
        visit(&keys, &paths.prizes[words]);
        meter.spend(16 + 8 * keys.len())?;
    }
    Ok(())
}
