//! The lower half of the text form: where rows, groups and cells end.
//!
//! A bracketed tile hides whatever it holds from every kind of splitting.

use std::borrow::Cow;

use compact_str::format_compact;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use crate::error::{Error, Result, quote};
use crate::lexicon::fold::{is_blank, strip};

pub fn is_row_break(letter: char) -> bool {
    matches!(letter, '/' | '\n' | '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub fn is_delimiter(letter: char) -> bool {
    matches!(letter, ',' | ';' | '\t')
}

/// The characters outside brackets, with their byte positions.
pub fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut inside, mut escaped) = (false, false);
    text.char_indices().filter(move |&(_, letter)| {
        let outside = !inside && letter != '[';
        inside = !outside && (escaped || letter != ']');
        escaped = inside && !escaped && letter == '\\';
        outside
    })
}

/// The pieces between the separators that lie outside brackets.
pub fn split(text: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let separators = unquoted(text).filter(move |&(_, letter)| is_separator(letter));
    let mut start = 0;
    separators.chain([(text.len(), ' ')]).map(move |(end, separator)| {
        &text[std::mem::replace(&mut start, end + separator.len_utf8())..end]
    })
}

pub fn groups(text: &str) -> impl Iterator<Item = &str> {
    split(text, is_blank).filter(|group| !group.is_empty())
}

pub fn has(text: &str, wanted: impl Fn(char) -> bool) -> bool {
    unquoted(text).any(|(_, letter)| wanted(letter))
}

/// Whether the text has no lower case but the `u` of `Qu`.
pub fn is_upper_case(text: &str) -> bool {
    unquoted(text).all(|(at, letter)| {
        !letter.is_lowercase() || letter == 'ß' || (letter == 'u' && text[..at].ends_with('Q'))
    })
}

/// Passes on the tiles of one row, and returns how many there were.
pub fn read_row(
    row: &str,
    join_qu: bool,
    mut emit: impl FnMut(&str) -> Result<()>,
) -> Result<usize> {
    let mut count = 0;
    let mut emit = |tile: &str| {
        count += 1;
        emit(tile)
    };
    let plain = row.bytes().all(|byte| byte.is_ascii_alphabetic());
    if !plain && has(row, is_delimiter) {
        split(row, is_delimiter).try_for_each(|field| emit(&read_field(field)?))?;
    } else if !plain && has(strip(row), is_blank) {
        groups(row).try_for_each(|group| emit(&read_tile(group)?))?;
    } else {
        let mut rest = strip(row);
        while !rest.is_empty() {
            let (tile, after) = match rest.as_bytes() {
                [b'[', ..] => read_brackets(rest)?,
                [b'Q', b'u', ..] if join_qu => {
                    let (tile, after) = rest.split_at(1 + first_character(&rest[1..]).len());
                    (tile.into(), after)
                }
                _ => {
                    let (tile, after) = rest.split_at(first_character(rest).len());
                    (tile.into(), after)
                }
            };
            emit(&tile)?;
            rest = after;
        }
    }
    Ok(count)
}

/// A field's tile, without padding or the double quotes that a spreadsheet may put around it.
fn read_field(field: &str) -> Result<Cow<'_, str>> {
    let field = strip(field);
    let field =
        field.strip_prefix('"').and_then(|field| field.strip_suffix('"')).map_or(field, strip);
    if has(field, is_blank) {
        return Err(Error::Board(format!(
            "the cell {} holds a space; remove any title row, and keep to one kind of separator",
            quote(field)
        )));
    }
    read_tile(field)
}

/// The tile that a whole field or group stands for.
pub fn read_tile(text: &str) -> Result<Cow<'_, str>> {
    if !text.contains('[') {
        return Ok(text.into());
    }
    if text.starts_with('[')
        && let (tile, "") = read_brackets(text)?
    {
        return Ok(tile);
    }
    Err(Error::Board(format!(
        "{} is one cell here, so brackets must go around all of it; \
         separate all of a row's cells, or none",
        quote(text)
    )))
}

/// The tile in the brackets that start the text, and what follows them.
fn read_brackets(text: &str) -> Result<(Cow<'_, str>, &str)> {
    let mut tile = String::new();
    let mut letters = text.char_indices().skip(1).peekable();
    while let Some((at, letter)) = letters.next() {
        match letter {
            ']' => return Ok((tile.into(), &text[at + 1..])),
            '\\' => {
                let escaped = letters.next_if(|(_, next)| matches!(next, '[' | ']' | '\\'));
                tile.push(escaped.map_or('\\', |(_, next)| next));
            }
            _ => tile.push(letter),
        }
    }
    Err(Error::Board(format!(
        "the bracket in {} is never closed; write [[] for a tile that is a bracket",
        quote(text)
    )))
}

/// The cells that plain text makes.
pub fn characters(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (first, rest) = text.split_at(first_character(text).len());
        text = rest;
        (!first.is_empty()).then_some(first)
    })
}

/// Whether it never stands alone: a combining mark, or a letter such as the Thai vowel am.
pub fn is_mark(letter: char) -> bool {
    is_combining_mark(letter) || format_compact!("a{letter}").graphemes(true).count() == 1
}

/// The first character with its combining marks.
pub fn first_character(text: &str) -> &str {
    if let [_] | [0..0x80, 0..0x80, ..] = text.as_bytes() {
        return &text[..1];
    }
    // A grapheme cluster keeps jamo and emoji together, but also runs over Indic conjuncts.
    let cluster = text.graphemes(true).next().unwrap_or_default();
    let mut after_mark = false;
    let end = cluster.char_indices().find(|&(at, letter)| {
        let starts_anew = after_mark && letter.is_alphabetic() && !is_mark(letter);
        after_mark |= is_combining_mark(letter);
        starts_anew || (at > 0 && letter == '[')
    });
    end.map_or(cluster, |(at, _)| &cluster[..at])
}
