//! A board to order: plant the words, fill the rest by letter frequency, and change the filler or
//! move a word where that breaks a constraint. When that stalls, start again.

use std::sync::Arc;

use super::constraints::{Constraints, Flaw, Remedy, Request, named};
use super::layout::Layout;
use super::pack::{MAX_OPEN_CELLS, Packer};
use super::plant::{Planter, Planting, Preference};
use super::random::Random;
use super::refusals::reason_to_refuse;
use super::supply::{Bag, Supply};
use super::template::Template;
use crate::board::{Board, Cell, TileId};
use crate::error::{Error, Result};
use crate::job::Meter;
use crate::solve::game::Game;

/// After so many plantings in a row have failed, the words are packed instead.
const FAILURES_PER_PACKING: u64 = 32;

struct Generator<'a> {
    constraints: Constraints<'a>,
    preference: Preference,
    packer: Option<Packer>,
    /// The size of the least flaw of any board so far, and what it was.
    nearest: Option<((u8, u64), String)>,
}

pub fn generate(
    game: Arc<Game>,
    given: Arc<Board>,
    supply: Supply,
    request: Request,
    mut random: Random,
    meter: &Meter,
) -> Result<Board> {
    let template = Template::new(game, given, supply, &request.include.all_letters(), meter)?;
    let (constraints, preference) =
        (Constraints::new(&template, request, meter)?, Default::default());
    let mut generator = Generator { constraints, preference, packer: None, nearest: None };
    generator.search(&mut random).map_err(|error| match (error, generator.nearest) {
        (Error::Timeout, Some((_, constraint))) => Error::Unmet(constraint),
        (error, _) => error,
    })
}

impl Generator<'_> {
    fn search(&mut self, random: &mut Random) -> Result<Board> {
        let Constraints { template, meter, .. } = self.constraints;
        if let Some(reason) = reason_to_refuse(&self.constraints, random)? {
            return Err(Error::NoBoard(reason));
        }
        let (straight, mut failures) = (template.moves.straight, 0);
        let can_pack = !straight && template.open.len() <= MAX_OPEN_CELLS;
        for attempt in 0u64.. {
            self.preference = Preference {
                // Straight words are spread out, unless that has failed a few times.
                shared: !straight || (attempt >= 4 && attempt % 2 == 0),
                cornered: !straight && failures % 2 == 1,
            };
            let mut layout = Layout::new(template, self.constraints.include.words.len());
            let mut planted = self.plant_missing(&mut layout, random)?.then_some(layout);
            failures = if planted.is_some() { 0 } else { failures + 1 };
            if can_pack && failures == FAILURES_PER_PACKING {
                (planted, failures) = (self.pack(random)?, 0);
            }
            if let Some(mut layout) = planted
                && self.repair(&mut layout, random)?
            {
                return template.board(&layout.filling, meter);
            }
            if template.open.is_empty()
                && let Some((_, constraint)) = &self.nearest
            {
                return Err(Error::NoBoard(format!(
                    "{constraint}, and the template has no ? to fill"
                )));
            }
        }
        unreachable!("the attempts are endless")
    }

    /// Plants the words that have no path. Gives false if one found no room.
    fn plant_missing(&mut self, layout: &mut Layout, random: &mut Random) -> Result<bool> {
        let Constraints { template, meter, ref include, .. } = self.constraints;
        let planter =
            Planter { template, words: &include.words, preference: self.preference, meter };
        for (index, word) in include.words.iter().enumerate() {
            if layout.paths[index].is_empty()
                && planter.plant(index, layout, random)? != Planting::Done
            {
                let constraint = format!("include: {} found no room", named(&word.letters));
                self.note((4, (include.words.len() - index) as u64), &constraint);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn pack(&mut self, random: &mut Random) -> Result<Option<Layout>> {
        let packer = match &mut self.packer {
            Some(packer) => packer,
            none => none.insert(Packer::new(&self.constraints)?),
        };
        self.constraints.meter.briefly(|| packer.pack(&self.constraints, random))
    }

    /// Fills the free cells, and makes changes until no constraint is broken or that stalls.
    fn repair(&mut self, layout: &mut Layout, random: &mut Random) -> Result<bool> {
        let Constraints { template, meter, .. } = self.constraints;
        let free = free_cells(template, layout);
        free.iter()
            .for_each(|&cell| layout.filling[cell.index()] = template.bag(cell).draw(random));

        let (mut trial, mut current, mut stalled) = (layout.clone(), None::<Flaw>, 0);
        let mut least = (u8::MAX, 0);
        while stalled <= 3 * free.len().pow(2).min(1000) {
            let Some(flaw) = meter.briefly(|| self.constraints.flaw(&trial))? else {
                *layout = trial;
                return Ok(true);
            };
            self.note(flaw.size, &flaw.constraint);
            (stalled, least) =
                if flaw.size < least { (1, flaw.size) } else { (stalled + 1, least) };
            // A little slack lets it climb out of a dip.
            let slack = |(stage, amount): (u8, u64)| {
                (stage, amount + (amount / 16 + 1) * u64::from(stalled % 8 == 7))
            };
            if current.as_ref().is_none_or(|current| flaw.size <= slack(current.size)) {
                (*layout, current) = (trial, Some(flaw));
            }
            trial = layout.clone();
            if !self.change(&mut trial, current.as_ref().expect("just set"), random)? {
                break;
            }
        }
        Ok(false)
    }

    /// Gives false if the flaw cannot be mended from here.
    fn change(&mut self, layout: &mut Layout, flaw: &Flaw, random: &mut Random) -> Result<bool> {
        let template = self.constraints.template;
        let few = 1 + random.index(1 + (flaw.size.1 as usize / 16).min(template.open.len() / 32));
        match &flaw.remedy {
            Remedy::Anywhere => {
                let free = free_cells(template, layout);
                for _ in 0..few.min(free.len()) {
                    let cell = random.pick(&free);
                    layout.filling[cell.index()] = template.bag(cell).draw(random);
                }
            }
            Remedy::BreakEach(suspects) => {
                for cells in suspects {
                    if !self.change_one_of(cells, Bag::draw, layout, random) {
                        return Ok(false);
                    }
                }
            }
            Remedy::BreakSome { paths, far_too_many } => {
                let draw = if *far_too_many { Bag::draw_rare } else { Bag::draw };
                for _ in 0..few {
                    self.change_one_of(&paths[random.index(paths.len())], draw, layout, random);
                }
            }
        }
        self.plant_missing(layout, random)
    }

    /// Gives a free cell another tile. If none is free, it lifts a word that holds one, with the words
    /// inside that. Gives false if the template holds them all.
    fn change_one_of(
        &self,
        cells: &[Cell],
        draw: fn(&Bag, &mut Random) -> TileId,
        layout: &mut Layout,
        random: &mut Random,
    ) -> bool {
        let Constraints { template, ref include, .. } = self.constraints;
        let mut open = cells.to_vec();
        open.retain(|cell| template.open.binary_search(cell).is_ok());
        random.shuffle(&mut open);
        let Some(&cell) = open.iter().find(|&&cell| layout.is_free(cell)).or(open.first()) else {
            return false;
        };
        while !layout.is_free(cell) {
            let outer =
                layout.paths.iter().position(|path| path.contains(&cell)).expect("it is held");
            for (index, word) in include.words.iter().enumerate().skip(outer) {
                while (index == outer || word.holders.contains(&outer))
                    && layout.lift(index).is_some()
                {}
            }
        }
        layout.filling[cell.index()] = draw(template.bag(cell), random);
        true
    }

    fn note(&mut self, size: (u8, u64), constraint: &str) {
        if self.nearest.as_ref().is_none_or(|(nearest, _)| size < *nearest) {
            self.nearest = Some((size, constraint.into()));
        }
    }
}

fn free_cells(template: &Template, layout: &Layout) -> Vec<Cell> {
    template.open.iter().copied().filter(|&cell| layout.is_free(cell)).collect()
}
