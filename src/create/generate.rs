//! A board to order: plant the words, fill the rest by letter frequency, and change the filler
//! where it breaks a constraint. When that stalls, start again.

use std::sync::Arc;

use compact_str::CompactString;

use super::constraints::{Constraints, Flaw, Request, named};
use super::plant::{Planter, Planting};
use super::random::Random;
use super::refusals::reason_to_refuse;
use super::template::Template;
use crate::board::{Board, Cell, TileId};
use crate::error::{Error, Result};
use crate::job::Meter;
use crate::solve::game::Game;

struct Generator<'a> {
    constraints: Constraints<'a>,
    /// The least flaw of any board so far.
    nearest: Option<Flaw>,
}

pub fn generate(
    game: Arc<Game>,
    given: Arc<Board>,
    palette: Option<Vec<CompactString>>,
    request: Request,
    mut random: Random,
    meter: &Meter,
) -> Result<Board> {
    let template = Template::new(game, given, palette, &request.include.all_letters(), meter)?;
    let constraints = Constraints::new(&template, request, meter)?;
    let mut generator = Generator { constraints, nearest: None };
    generator.search(&mut random).map_err(|error| match (error, generator.nearest) {
        (Error::Timeout, Some(flaw)) => Error::Unmet(flaw.constraint),
        (Error::Timeout, None) => Error::Unmet("no board could be checked".into()),
        (error, _) => error,
    })
}

impl Generator<'_> {
    fn search(&mut self, random: &mut Random) -> Result<Board> {
        let Constraints { template, meter, .. } = self.constraints;
        if let Some(reason) = reason_to_refuse(&self.constraints, random)? {
            return Err(Error::NoBoard(reason));
        }
        for attempt in 0u64.. {
            let mut filling = template.given.cells.to_vec();
            // Straight words are spread out, unless that has failed a few times.
            let share = !template.moves.straight || (attempt >= 4 && attempt % 2 == 0);
            if let Some(planted) = meter.briefly(|| self.plant_all(&mut filling, share, random))?
                && self.repair(&mut filling, &planted, random)?
            {
                return template.board(&filling, meter);
            }
            if template.open.is_empty()
                && let Some(flaw) = &self.nearest
            {
                return Err(Error::NoBoard(format!(
                    "{}, and the template has no ? to fill",
                    flaw.constraint
                )));
            }
        }
        unreachable!("the attempts are endless")
    }

    /// The cells of each included word, or `None` if one found no room.
    fn plant_all(
        &mut self,
        filling: &mut [TileId],
        share: bool,
        random: &mut Random,
    ) -> Result<Option<Vec<Vec<Cell>>>> {
        let Constraints { template, meter, ref include, .. } = self.constraints;
        let (planter, mut planted) = (Planter { template, meter }, Vec::new());
        for word in include {
            if let Some(path) = self.constraints.find_inside_another(word, filling, &planted)? {
                planted.push(path);
            } else if let Planting::Done(path) = planter.plant(word, filling, share, random)? {
                planted.push(path);
            } else {
                let size = (4, (include.len() - planted.len()) as u64);
                let constraint = format!("include: {} found no room", named(&word.letters));
                self.note(&Flaw { size, suspects: Vec::new(), constraint });
                return Ok(None);
            }
        }
        Ok(Some(planted))
    }

    /// Fills the open cells, and changes them until no constraint is broken or that stalls.
    fn repair(
        &mut self,
        filling: &mut Vec<TileId>,
        planted: &[Vec<Cell>],
        random: &mut Random,
    ) -> Result<bool> {
        let Constraints { template, meter, .. } = self.constraints;
        let mut free = template.open.clone();
        free.retain(|&cell| template.is_open(filling[cell.index()]));
        free.iter().for_each(|&cell| filling[cell.index()] = template.draw(random));

        let (mut trial, mut current, mut stalled) = (filling.clone(), None::<Flaw>, 0);
        let mut least = (u8::MAX, 0);
        while stalled <= 3 * free.len().pow(2).min(1000) {
            let Some(flaw) = meter.briefly(|| self.constraints.flaw(&trial, planted))? else {
                *filling = trial;
                return Ok(true);
            };
            self.note(&flaw);
            (stalled, least) =
                if flaw.size < least { (1, flaw.size) } else { (stalled + 1, least) };
            // A little slack lets it climb out of a dip.
            let slack = |(stage, amount): (u8, u64)| {
                (stage, amount + (amount / 16 + 1) * u64::from(stalled % 8 == 7))
            };
            if current.as_ref().is_none_or(|current| flaw.size <= slack(current.size)) {
                filling.copy_from_slice(&trial);
                current = Some(flaw);
            }
            trial.copy_from_slice(filling);
            let Flaw { suspects, size, .. } = current.as_ref().expect("just set");
            for cells in suspects {
                let changeable: Vec<_> =
                    cells.iter().copied().filter(|cell| free.binary_search(cell).is_ok()).collect();
                if changeable.is_empty() {
                    return Ok(false);
                }
                trial[random.pick(&changeable).index()] = template.draw(random);
            }
            if suspects.is_empty() && !free.is_empty() {
                for _ in 0..=random.index((size.1 as usize / 16).min(free.len() / 32)) {
                    trial[random.pick(&free).index()] = template.draw(random);
                }
            }
        }
        Ok(false)
    }

    fn note(&mut self, flaw: &Flaw) {
        if self.nearest.as_ref().is_none_or(|nearest| flaw.size < nearest.size) {
            self.nearest = Some(flaw.clone());
        }
    }
}
