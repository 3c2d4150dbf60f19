//! A board to order: plant the words, fill the rest by letter frequency, and change the filler or
//! move a word where that breaks a constraint. When that stalls, start again.

use std::sync::Arc;

use super::constraints::{Constraints, Flaw, Remedy, Request, named};
use super::layout::Layout;
use super::lines::LinePlanter;
use super::pack::{MAX_OPEN_CELLS, Packer};
use super::plant::{Planter, Preference};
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

/// After so many attempts, a direction may go unused: the words may leave no room for it.
const ATTEMPTS_FOR_EVERY_DIRECTION: u64 = 4;

struct Generator<'a> {
    constraints: &'a Constraints<'a>,
    attempt: u64,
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
    let constraints = Constraints::new(&template, request, meter)?;
    if let Some(reason) = reason_to_refuse(&constraints, &mut random)? {
        return Err(Error::NoBoard(reason));
    }
    template.board(&meet(&constraints, u64::MAX, &mut random)?.filling, meter)
}

/// A layout that meets the constraints. After so many attempts it takes it that there is none.
pub(super) fn meet(
    constraints: &Constraints,
    attempts: u64,
    random: &mut Random,
) -> Result<Layout> {
    let (preference, packer, nearest) = Default::default();
    let mut generator = Generator { constraints, attempt: 0, preference, packer, nearest };
    match (generator.search(attempts, random), generator.nearest) {
        (Err(Error::Timeout), Some((_, constraint))) => Err(Error::Unmet(constraint)),
        (Ok(None), nearest) => Err(Error::NoBoard(nearest.unwrap_or_default().1)),
        (result, _) => result.map(|layout| layout.expect("that case is above")),
    }
}

impl Generator<'_> {
    fn search(&mut self, attempts: u64, random: &mut Random) -> Result<Option<Layout>> {
        let template = self.constraints.template;
        let (straight, mut failures) = (template.moves.straight, 0);
        let can_pack = !straight && template.open.len() <= MAX_OPEN_CELLS;
        for attempt in 0..attempts {
            self.attempt = attempt;
            self.preference = Preference {
                // Straight words are spread out, unless they have found no room.
                shared: !straight || failures % 2 == 1,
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
                return Ok(Some(layout));
            }
            if template.open.is_empty()
                && let Some((_, constraint)) = &self.nearest
            {
                return Err(Error::NoBoard(format!(
                    "{constraint}, and the template has no ? to fill"
                )));
            }
        }
        Ok(None)
    }

    /// Plants the words that have no path. Gives false if one found no room.
    fn plant_missing(&mut self, layout: &mut Layout, random: &mut Random) -> Result<bool> {
        let Constraints { template, meter, ref include, .. } = *self.constraints;
        let planter =
            Planter { template, words: &include.words, preference: self.preference, meter };
        let style = self.constraints.style.as_ref();
        let is_planted = if template.moves.straight {
            let insists = style.filter(|_| self.attempt < ATTEMPTS_FOR_EVERY_DIRECTION);
            let needed = insists.map_or(&[][..], |style| &style.needed);
            let patience = 8 << (2 * self.attempt.min(3));
            LinePlanter::new(planter, style).plant_all(layout, needed, patience, random)
        } else {
            planter.plant_all(layout, random)
        };
        if is_planted != Ok(true) {
            let mut missing =
                (0..include.words.len()).filter(|&word| layout.paths[word].is_empty());
            match missing.next().map(|word| named(&include.words[word].letters)) {
                Some(word) => self
                    .note((4, missing.count() as u64), &format!("include: {word} found no room")),
                None => self
                    .note((5, 0), "the words leave no room for the message, or for each direction"),
            }
        }
        is_planted
    }

    fn pack(&mut self, random: &mut Random) -> Result<Option<Layout>> {
        let packer = match &mut self.packer {
            Some(packer) => packer,
            none => none.insert(Packer::new(self.constraints)?),
        };
        self.constraints.meter.briefly(|| packer.pack(self.constraints, random))
    }

    /// Fills the free cells, and makes changes until no constraint is broken or that stalls.
    fn repair(&mut self, layout: &mut Layout, random: &mut Random) -> Result<bool> {
        let Constraints { template, meter, .. } = *self.constraints;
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
        let is_planted = self.plant_missing(layout, random);
        layout.barred.clear();
        is_planted
    }

    /// Gives a free cell another tile. If none is free, it uproots the words on one. Gives false if all
    /// are fixed.
    fn change_one_of(
        &self,
        cells: &[Cell],
        draw: fn(&Bag, &mut Random) -> TileId,
        layout: &mut Layout,
        random: &mut Random,
    ) -> bool {
        let Constraints { template, ref include, .. } = *self.constraints;
        let mut open = cells.to_vec();
        open.retain(|&cell| !layout.is_fixed(cell));
        random.shuffle(&mut open);
        let Some(&cell) = open.iter().find(|&&cell| layout.is_free(cell)).or(open.first()) else {
            return false;
        };
        for word in Vec::from_iter(layout.words_on(cell)) {
            let path = &layout.paths[word];
            layout
                .barred
                .extend(path.first().zip(path.last()).map(|(&first, &last)| (word, first, last)));
            layout.uproot(word, &include.words, template, random);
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
