//! A board to order: plant the words, fill the rest by letter frequency, and change the filler
//! where it breaks a constraint. When that stalls, start again.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::Arc;

use compact_str::CompactString;

use super::canvas::Canvas;
use super::plant::{Planter, Planting, Seedling};
use super::random::Random;
use super::refusals::{is_inside, named};
use crate::board::grid::Face;
use crate::board::moves::Moves;
use crate::board::{Board, Cell, HOLE, TileId};
use crate::error::{Error, Result};
use crate::job::Meter;
use crate::lexicon::Lexicon;
use crate::rules::Rules;
use crate::solve::solution::Solution;
use crate::solve::solver::Solver;
use crate::solve::trace::paths::Paths;
use crate::solve::trace::{Search, Tracer};
use crate::solve::{Found, Game};

pub struct Request {
    pub template: Arc<Board>,
    pub palette: Option<Vec<CompactString>>,
    pub include: Arc<Lexicon>,
    pub exclude: Arc<Lexicon>,
    pub words: RangeInclusive<u64>,
    pub use_every_cell: bool,
}

pub(super) struct Generator<'a> {
    pub planter: Planter<'a>,
    pub solver: Solver<'a>,
    /// Longest first.
    pub include: Vec<Seedling>,
    pub exclude: Vec<Vec<char>>,
    pub words: RangeInclusive<u64>,
    pub use_every_cell: bool,
    /// Whether every path is one backwards too.
    pub is_reversible: bool,
    /// For the included and the excluded words, of any length.
    wanted: Game,
    banned: Game,
    /// The least flaw of any board so far.
    nearest: Option<Flaw>,
}

/// The first constraint that a board breaks. A smaller flaw is nearer to a good board.
#[derive(Clone)]
struct Flaw {
    /// How many checks are left, and by how much this one fails.
    size: (u8, u64),
    /// For each fault, the cells of which one must change. Empty where any might help.
    suspects: Vec<Vec<Cell>>,
    constraint: String,
}

pub fn generate(game: Game, request: Request, mut random: Random, meter: &Meter) -> Result<Board> {
    let letters =
        |lexicon: &Lexicon| (0..lexicon.size() as u32).map(|word| lexicon.letters(word)).collect();
    let (mut include, exclude): (Vec<_>, _) =
        (letters(&request.include), letters(&request.exclude));
    include.sort_by_key(|word: &Vec<char>| Reverse(word.len()));
    let any_length =
        Arc::new(Rules { min_length: 1, max_length: usize::MAX, ..Rules::clone(&game.rules) });
    let [wanted, banned] = [request.include, request.exclude]
        .map(|words| Game::new(words, any_length.clone(), game.kernel));

    let moves = Moves::new(&game.rules.moves, request.template.shape, meter)?;
    let canvas = Canvas::new(game, request.template, request.palette, &include, meter)?;
    let mut generator = Generator {
        planter: Planter { canvas: &canvas, moves: &moves, meter },
        solver: Solver::new(&canvas.game),
        include: include
            .into_iter()
            .map(|word| Seedling::new(&canvas, word, meter))
            .collect::<Result<_>>()?,
        exclude,
        words: request.words,
        use_every_cell: request.use_every_cell,
        is_reversible: moves.is_reversible(),
        wanted: wanted?,
        banned: banned?,
        nearest: None,
    };
    generator.search(&mut random).map_err(|error| match (error, generator.nearest) {
        (Error::Timeout, Some(flaw)) => Error::Unmet(flaw.constraint),
        (Error::Timeout, None) => Error::Unmet("no board could be checked".into()),
        (error, _) => error,
    })
}

impl Generator<'_> {
    fn search(&mut self, random: &mut Random) -> Result<Board> {
        let (canvas, meter) = (self.planter.canvas, self.planter.meter);
        self.refuse_the_impossible(random)?;
        for attempt in 0u64.. {
            let mut filling = canvas.template.cells.to_vec();
            // Straight words are spread out, unless that has failed a few times.
            let share = !canvas.game.rules.straight || (attempt >= 4 && attempt % 2 == 0);
            if let Some(homes) = meter.briefly(|| self.plant_all(&mut filling, share, random))?
                && self.repair(&mut filling, &homes, random)?
            {
                return canvas.board(&filling, meter);
            }
            if canvas.open.is_empty()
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
        let mut homes = Vec::new();
        for index in 0..self.include.len() {
            if let Some(path) = self.find_inside_another(index, filling, &homes)? {
                homes.push(path);
            } else if let Planting::Done(path) =
                self.planter.plant(&self.include[index], filling, share, random)?
            {
                homes.push(path);
            } else {
                let constraint =
                    format!("include: {} found no room", named(&self.include[index].letters));
                self.note(&Flaw {
                    size: (4, (self.include.len() - index) as u64),
                    suspects: Vec::new(),
                    constraint,
                });
                return Ok(None);
            }
        }
        Ok(Some(homes))
    }

    /// A straight word that lies within a longer one must not be planted a second time.
    fn find_inside_another(
        &self,
        index: usize,
        filling: &[TileId],
        homes: &[Vec<Cell>],
    ) -> Result<Option<Vec<Cell>>> {
        if !self.wanted.rules.straight || self.hosts(index, homes).next().is_none() {
            return Ok(None);
        }
        let tracer =
            Tracer::new(&self.wanted, &self.without_open_cells(filling)?, self.planter.meter)?;
        Ok(self
            .paths(index, &Arc::new(tracer))?
            .into_iter()
            .find(|path| self.is_at_home(index, path, homes)))
    }

    /// The cells of the planted words that hold an included word, which may be itself.
    fn hosts<'a>(
        &'a self,
        index: usize,
        homes: &'a [Vec<Cell>],
    ) -> impl Iterator<Item = &'a Vec<Cell>> {
        let holds = move |host: &Seedling| {
            is_inside(&self.include[index].letters, &host.letters, self.is_reversible)
        };
        self.include.iter().zip(homes).filter(move |(host, _)| holds(host)).map(|(_, home)| home)
    }

    fn is_at_home(&self, index: usize, path: &[Cell], homes: &[Vec<Cell>]) -> bool {
        self.hosts(index, homes).any(|home| path.iter().all(|cell| home.contains(cell)))
    }

    fn paths(&self, index: usize, tracer: &Arc<Tracer>) -> Result<Vec<Vec<Cell>>> {
        let mut paths = Paths::new(Arc::clone(tracer), self.include[index].letters.clone());
        std::iter::from_fn(|| paths.next(self.planter.meter).transpose()).collect()
    }

    /// Fills the open cells, and changes them until no constraint is broken or that stalls.
    fn repair(
        &mut self,
        filling: &mut Vec<TileId>,
        homes: &[Vec<Cell>],
        random: &mut Random,
    ) -> Result<bool> {
        let (canvas, meter) = (self.planter.canvas, self.planter.meter);
        let mut free = canvas.open.clone();
        free.retain(|&cell| canvas.faces[filling[cell as usize] as usize] == Face::Wildcard);
        free.iter().for_each(|&cell| filling[cell as usize] = canvas.draw(random));

        let (mut trial, mut current, mut stalled) = (filling.clone(), None::<Flaw>, 0);
        let mut least = (u8::MAX, 0);
        while stalled <= 3 * free.len().pow(2).min(1000) {
            let Some(flaw) = meter.briefly(|| self.flaw(&trial, homes))? else {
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
                trial[random.pick(&changeable) as usize] = canvas.draw(random);
            }
            if suspects.is_empty() && !free.is_empty() {
                for _ in 0..=random.index((size.1 as usize / 16).min(free.len() / 32)) {
                    trial[random.pick(&free) as usize] = canvas.draw(random);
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

    /// The checks go from those that name their cells to the costliest.
    fn flaw(&mut self, filling: &[TileId], homes: &[Vec<Cell>]) -> Result<Option<Flaw>> {
        let (canvas, meter) = (self.planter.canvas, self.planter.meter);
        let board = canvas.board(filling, meter)?;
        let banned = self.banned_on(board.clone())?.into_iter();
        let mut faults: Vec<_> = banned
            .map(|(word, path)| (format!("exclude: {} is there", named(&word)), path))
            .collect();
        if canvas.game.rules.straight && !homes.is_empty() {
            let tracer = Arc::new(Tracer::new(&self.wanted, &board, meter)?);
            for (index, word) in self.include.iter().enumerate() {
                let strays = self
                    .paths(index, &tracer)?
                    .into_iter()
                    .filter(|path| !self.is_at_home(index, path, homes));
                faults.extend(strays.map(|path| {
                    (format!("include: {} is there twice", named(&word.letters)), path)
                }));
            }
        }
        if let Some((constraint, _)) = faults.first() {
            let (size, constraint) = ((3, faults.len() as u64), constraint.clone());
            return Ok(Some(Flaw {
                size,
                suspects: faults.into_iter().map(|(_, path)| path).collect(),
                constraint,
            }));
        }

        if self.words != (0..=u64::MAX) {
            let count = canvas.tally(filling, &mut self.solver, meter)?.count;
            let nearest = count.clamp(*self.words.start(), *self.words.end());
            if count != nearest {
                let bound = if count < nearest { "min_words" } else { "max_words" };
                let constraint = format!("{bound} is {nearest}, but the nearest board has {count}");
                return Ok(Some(Flaw {
                    size: (2, count.abs_diff(nearest)),
                    suspects: Vec::new(),
                    constraint,
                }));
            }
        }
        if self.use_every_cell { self.unused_cells(board) } else { Ok(None) }
    }

    fn unused_cells(&self, board: Board) -> Result<Option<Flaw>> {
        let Planter { canvas, moves, meter } = self.planter;
        let board = Arc::new(board);
        let uses = |game: &Game| {
            Solution::solve(game.clone(), Arc::clone(&board), 1, meter)?.heatmap(false, meter)
        };
        let (listed, included) = (uses(&canvas.game)?, uses(&self.wanted)?);
        let is_unused =
            |&cell: &usize| listed[cell] + included[cell] == 0 && board.tile(cell) != HOLE;
        let unused: Vec<_> = (0..listed.len()).filter(is_unused).collect();
        let near = |&cell: &usize| {
            moves.graph().neighbours(cell as Cell, true).chain([cell as Cell]).collect()
        };
        Ok(unused.first().map(|_| Flaw {
            size: (1, unused.len() as u64),
            suspects: unused.iter().step_by(4).map(near).collect(),
            constraint: format!("use_every_cell: the nearest board leaves {} unused", unused.len()),
        }))
    }

    /// Each excluded word that is on a board, with a path.
    pub(super) fn banned_on(&self, board: Board) -> Result<Vec<(Vec<char>, Vec<Cell>)>> {
        if self.exclude.is_empty() {
            return Ok(Vec::new());
        }
        let (meter, mut search) = (self.planter.meter, Search::default());
        let solution = Solution::solve(self.banned.clone(), Arc::new(board), 1, meter)?;
        let located = |found: &Found| {
            Ok((
                self.exclude[found.word as usize].clone(),
                solution.path(found, &mut search, meter)?,
            ))
        };
        solution.words.iter().map(located).collect()
    }

    /// The board with holes where it is still to be filled.
    pub(super) fn without_open_cells(&self, filling: &[TileId]) -> Result<Board> {
        let canvas = self.planter.canvas;
        let tile = |&tile: &TileId| match canvas.faces[tile as usize] {
            Face::Wildcard => HOLE,
            _ => &canvas.tiles[tile as usize],
        };
        Board::of(canvas.shape(), filling.iter().map(tile), self.planter.meter)
    }
}
