//! A word search: what `generate` makes under straight rules, in a puzzle's [`Style`].

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::constraints::{Constraints, Request, Style};
use super::filler::common_characters;
use super::generate::meet;
use super::layout::Layout;
use super::lines::LinePlanter;
use super::plant::Planter;
use super::puzzle::{Entry, Puzzle, game, lexicon};
use super::random::Random;
use super::supply::Supply;
use super::template::Template;
use crate::board::Board;
use crate::board::moves::Step;
use crate::board::text::characters;
use crate::error::{Error, Result, quote};
use crate::job::Meter;
use crate::solve::plan::Plan;

pub struct Order {
    pub entries: Vec<Entry>,
    /// Holes, and cells to fill.
    pub shape: Arc<Board>,
    pub directions: Vec<Step>,
    pub crosses: bool,
    /// These two are in capitals.
    pub message: String,
    pub avoid: Vec<String>,
    pub attempts: u64,
}

pub fn word_search(order: Order, plan: Plan, mut random: Random, meter: &Meter) -> Result<Puzzle> {
    let Order { entries, shape, directions, crosses, message, avoid, attempts } = order;
    let include = lexicon(entries.iter().map(|entry| entry.capitals.as_str()), meter)?;
    let exclude = lexicon(avoid.iter().map(String::as_str), meter)?;
    let mut sample = include.all_letters();
    sample.extend(common_characters(&sample));
    sample.push(message.chars().collect());
    let game = game(lexicon([], meter)?, true, plan)?;
    let template = Template::new(game, shape, Supply::default(), &sample, meter)?;

    let ids: FxHashMap<_, _> = template.palette().map(|id| (template.text(id), id)).collect();
    let tile = |text| {
        ids.get(text)
            .copied()
            .ok_or_else(|| Error::Value(format!("no cell can hold {}", quote(text))))
    };
    let message = characters(&message).map(tile).collect::<Result<_>>()?;
    for entry in &entries {
        characters(&entry.capitals).try_for_each(|text| tile(text).map(drop))?;
    }
    let style = Style { directions, needed: Vec::new(), crosses, message };
    let request = Request {
        include: Arc::clone(&include),
        exclude,
        words: 0..=u64::MAX,
        use_every_cell: false,
        style: Some(style),
    };
    let mut constraints = Constraints::new(&template, request, meter)?;
    let place =
        |entry: &Entry| include.find(&entry.capitals).map(|word| constraints.include.place(word));
    let places = Vec::from_iter(entries.iter().map(|entry| place(entry).expect("it was put in")));

    let needed = directions_to_use(&constraints, &entries, &places, &mut random)?;
    constraints.style.iter_mut().for_each(|style| style.needed.clone_from(&needed));
    refuse_too_many(&constraints, &entries)?;
    let Layout { filling, mut paths, .. } = meet(&constraints, attempts, &mut random)?;
    let paths = places.iter().map(|&place| std::mem::take(&mut paths[place])).collect();
    Ok(Puzzle { board: template.board(&filling, meter)?, paths })
}

/// With two words for each direction: those that some word can take. Refuses a word that fits in none.
fn directions_to_use(
    constraints: &Constraints,
    entries: &[Entry],
    places: &[usize],
    random: &mut Random,
) -> Result<Vec<usize>> {
    let Constraints { template, meter, ref include, ref style, .. } = *constraints;
    let planter =
        Planter { template, words: &include.words, preference: Default::default(), meter };
    let (lines, empty) =
        (LinePlanter::new(planter, style.as_ref()), Layout::new(template, places.len()));
    let ways = style.as_ref().map_or(0, |style| style.directions.len());
    let mut by_length = Vec::from_iter(
        entries.iter().zip(places).map(|(entry, &word)| (cells(entry), entry, word)),
    );
    by_length.sort_by_key(|&(length, ..)| length);
    let mut ways_for = |word| {
        let fitting =
            (0..ways).map(|way| Ok(lines.fits(word, way, &empty, random)?.then_some(way)));
        fitting.filter_map(Result::transpose).collect::<Result<Vec<_>>>()
    };
    if let Some(&(length, entry, word)) = by_length.last()
        && ways_for(word)?.is_empty()
    {
        let (word, shape) = (quote(&entry.given), template.shape());
        return Err(Error::NoBoard(format!(
            "include: {word} takes {length} cells in a line, and this {shape} grid has no such line"
        )));
    }
    by_length.retain(|&(length, ..)| length > 1);
    match by_length.first() {
        Some(&(.., shortest)) if by_length.len() >= 2 * ways => ways_for(shortest),
        _ => Ok(Vec::new()),
    }
}

/// Two words share one cell at most, and a cell holds one character.
fn refuse_too_many(constraints: &Constraints, entries: &[Entry]) -> Result<()> {
    let (room, Some(style)) = (constraints.template.open.len(), &constraints.style) else {
        return Ok(());
    };
    let mut lengths = Vec::from_iter(entries.iter().map(cells));
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    let by_pairs: usize =
        lengths.iter().zip(0..).map(|(length, before)| length.saturating_sub(before)).sum();
    // No two words have the same pair of cells next to each other, and a cell starts one pair each way.
    let axes = style
        .directions
        .iter()
        .filter(|&&way| way > -way || !style.directions.contains(&-way))
        .count();
    let by_steps = (lengths.iter().sum::<usize>() - lengths.len()).div_ceil(axes);
    let needed = by_pairs.max(by_steps) + style.message.len();
    let what = if style.message.is_empty() { "words" } else { "words and the message" };
    match needed > room {
        true => Err(Error::NoBoard(format!(
            "include: the {what} need {needed} cells or more, but there are {room}"
        ))),
        false => Ok(()),
    }
}

fn cells(entry: &Entry) -> usize {
    characters(&entry.capitals).count()
}
