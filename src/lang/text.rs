//! Strings, which cannot grow past their limit.

use super::error::{Result, ScriptError};
use super::limits;
use super::memory::{Charge, OVERHEAD};
use super::shared::{Editable, Shared, Weight};
use crate::recipe::Step;
use crate::shape::Board;
use compact_str::CompactString;
use smallvec::SmallVec;
use std::cell::RefCell;
use std::fmt;

/// A character is found by counting from a mark, and there is one for each so many.
const MARK_SPACING: usize = 32;

/// A string of fewer bytes is copied whenever it is shared.
pub(super) const SHORT: usize = 256;

pub(crate) type Text = Shared<Letters>;

#[derive(Clone)]
pub(crate) struct Letters {
    /// The text begins at `start`. What is before it is room to grow at the front.
    string: CompactString,
    start: u32,
    count: u32,
    /// For the text of a recipe's step, the board that it holds on.
    board: Option<Board>,
    /// Where every `MARK_SPACING`th character starts, as far as that was asked. ASCII needs none.
    #[expect(clippy::box_collection, reason = "few strings have any, and all are smaller so")]
    marks: RefCell<Option<Box<Vec<usize>>>>,
    charge: Charge,
}

/// An end of a string or a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Front,
    Back,
}

#[derive(Clone)]
pub(crate) enum Edit {
    Add(End, CompactString),
    /// Removes so many bytes.
    Remove(End, usize),
}

impl Editable for Letters {
    type Edit = Edit;

    fn apply(&mut self, edit: Edit) -> Edit {
        let (length, start) = (self.len(), self.start as usize);
        match edit {
            Edit::Add(End::Back, more) => self.push(&more),
            Edit::Add(End::Front, more) => {
                if start < more.len() {
                    self.move_to(more.len() + length / 2);
                }
                self.start -= more.len() as u32;
                self.string.replace_range(self.start as usize..self.start as usize + more.len(), &more);
                self.count += count_of(&more);
                self.marks.take();
                Edit::Remove(End::Front, more.len())
            }
            Edit::Remove(end, bytes) => {
                let removed =
                    CompactString::new(if end == End::Front { &self[..bytes] } else { &self[length - bytes..] });
                if end == End::Front {
                    // The room is filled byte by byte, so it must hold no part of a character.
                    self.string.replace_range(start..start + bytes, &CompactString::const_new(" ").repeat(bytes));
                    self.start += bytes as u32;
                } else {
                    self.string.truncate(start + length - bytes);
                }
                self.count -= count_of(&removed);
                let kept = if end == End::Front { 1 } else { self.count() / MARK_SPACING + 1 };
                self.marks.get_mut().iter_mut().for_each(|marks| marks.truncate(kept));
                if self.string.capacity() > 4 * self.len() + OVERHEAD {
                    self.move_to(0);
                }
                Edit::Add(end, removed)
            }
        }
    }

    fn copy_cost(&self) -> usize {
        self.len() / SHORT
    }
}

impl Letters {
    #[inline]
    fn push(&mut self, more: &str) -> Edit {
        self.string.push_str(more);
        self.count += count_of(more);
        self.charge.set(OVERHEAD + self.string.capacity());
        Edit::Remove(End::Back, more.len())
    }

    fn move_to(&mut self, start: usize) {
        (self.string, self.start) = ((" ".repeat(start) + self).into(), start as u32);
        self.charge.set(OVERHEAD + self.string.capacity());
    }

    /// As the method of `str`, without a look at whether `start` is a character's.
    #[inline(always)]
    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.string.as_bytes()[self.start as usize..]
    }

    /// The number of characters.
    #[inline]
    pub(super) fn count(&self) -> usize {
        self.count as usize
    }

    /// The byte at which the character of this number starts.
    #[inline]
    pub(super) fn offset(&self, number: usize) -> usize {
        if self.count() == self.len() { number } else { self.counted_offset(number) }
    }

    fn counted_offset(&self, number: usize) -> usize {
        let after = |mark: usize, count| self[mark..].char_indices().nth(count).map_or(self.len(), |(at, _)| mark + at);
        if number < MARK_SPACING {
            return after(0, number);
        } else if self.count() - number < MARK_SPACING {
            return self.len() - self.chars().rev().take(self.count() - number).map(char::len_utf8).sum::<usize>();
        }
        let mut marks = self.marks.borrow_mut();
        let marks = marks.get_or_insert_with(|| Box::new(vec![0]));
        while marks.len() <= number / MARK_SPACING {
            marks.push(after(marks[marks.len() - 1], MARK_SPACING));
        }
        after(marks[number / MARK_SPACING], number % MARK_SPACING)
    }
}

impl std::ops::Deref for Letters {
    type Target = str;

    #[inline(always)]
    fn deref(&self) -> &str {
        &self.string[self.start as usize..]
    }
}

#[inline]
fn count_of(text: &str) -> u32 {
    (if text.is_ascii() { text.len() } else { text.chars().count() }) as u32
}

#[inline]
fn weight_of(bytes: usize) -> Result<Weight> {
    match bytes {
        ..=limits::STRING_BYTES => Ok(Weight::of_text(bytes as u32)),
        _ => Err(ScriptError::past_limit("the string is too long", limits::STRING_BYTES, "bytes")),
    }
}

impl Text {
    #[inline]
    pub(super) fn new(content: &str) -> Result<Self> {
        if let [byte] = *content.as_bytes() { Self::letter(byte.into()) } else { Self::copy_of(content) }
    }

    #[inline(always)]
    pub(super) fn letter(letter: char) -> Result<Self> {
        thread_local! {
            /// Loops over strings would spend their time on making these.
            static ASCII: Vec<Text> = ('\0'..='\x7f').flat_map(|letter| Text::copy_of(&letter.to_string())).collect();
        }
        let known = ASCII.with(|all| all.get(letter as usize).cloned());
        known.map_or_else(|| Self::copy_of(letter.encode_utf8(&mut [0; 4])), Ok)
    }

    fn copy_of(content: &str) -> Result<Self> {
        Self::joined([content])
    }

    #[inline(always)]
    fn joined<const N: usize>(pieces: [&str; N]) -> Result<Self> {
        let (bytes, count) = (pieces.iter().map(|piece| piece.len()).sum(), pieces.into_iter().map(count_of).sum());
        let weight = weight_of(bytes)?;
        let empty = Letters {
            string: CompactString::default(),
            start: 0,
            count,
            board: None,
            marks: None.into(),
            charge: Charge::new(OVERHEAD + bytes),
        };
        Ok(Self::filled(empty, weight, |letters| pieces.into_iter().for_each(|piece| letters.string.push_str(piece))))
    }

    /// The plain text of anything, however long that would be.
    pub(super) fn of(content: impl fmt::Display) -> Result<Self> {
        let mut draft = Draft::default();
        draft.append(content).and_then(|()| draft.finish())
    }

    pub(super) fn of_step(step: &Step) -> Result<Self> {
        let mut text = Self::of(step)?;
        if let Some((letters, _)) = text.unshared() {
            letters.board = Some(step.inputs[0].board());
        }
        Ok(text)
    }

    /// The board of the recipe that it is a step of.
    pub(super) fn board(&self) -> Option<Board> {
        self.read().board
    }

    #[inline(always)]
    pub(super) fn equals(&self, other: &Self) -> bool {
        if self.address() == other.address() || self.bytes() != other.bytes() {
            return self.address() == other.address();
        }
        let (a, b) = (self.read(), other.read());
        let (a, b) = (a.as_bytes(), b.as_bytes());
        a.first() == b.first() && a == b
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.weight().text_bytes()
    }

    pub(super) fn add(&mut self, end: End, more: &str) -> Result<()> {
        if more.is_empty() {
            return Ok(());
        }
        let weight = weight_of(self.bytes() + more.len())?;
        let is_short = self.bytes() < SHORT;
        match self.unshared() {
            Some((letters, own_weight)) if end == End::Back => {
                letters.push(more);
                *own_weight = weight;
            }
            None if end == End::Back && is_short => {
                let joined = Self::joined([&self.read(), more])?;
                *self = joined;
            }
            _ => self.edit(Edit::Add(end, more.into()), weight),
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn only_byte(&self) -> Option<u8> {
        (self.bytes() == 1).then(|| self.read().as_bytes()[0])
    }

    /// The character of this number, where that is found at once.
    #[inline(always)]
    pub(super) fn ascii_letter(&self, number: usize) -> Option<Self> {
        let letters = self.read();
        Self::letter((*letters.as_bytes().get(number).filter(|_| letters.count() == self.bytes())?).into()).ok()
    }

    /// The characters from number `start` up to `end`.
    pub(super) fn slice(mut self, start: usize, end: usize) -> Result<Self> {
        let letters = self.read();
        let (start, end) = (letters.offset(start), letters.offset(end));
        let cuts = [(End::Front, start), (End::Back, letters.len() - end)];
        if end - start <= OVERHEAD.max(letters.len() / 2) {
            return Self::new(&letters[start..end]);
        }
        drop(letters);
        for (end, bytes) in cuts.into_iter().filter(|&(_, bytes)| bytes > 0) {
            self.edit(Edit::Remove(end, bytes), weight_of(self.bytes() - bytes)?);
        }
        Ok(self)
    }
}

/// A string that is being put together.
#[derive(Default)]
pub(crate) struct Draft(SmallVec<[u8; 128]>);

impl Draft {
    #[inline]
    pub(super) fn push(&mut self, more: &str) -> Result<()> {
        weight_of(self.0.len() + more.len()).map(|_| self.0.extend_from_slice(more.as_bytes()))
    }

    pub(super) fn append(&mut self, content: impl fmt::Display) -> Result<()> {
        fmt::write(self, format_args!("{content}")).or_else(|_| weight_of(usize::MAX).map(drop))
    }

    #[inline]
    pub(super) fn finish(&self) -> Result<Text> {
        Text::new(str::from_utf8(&self.0).map_err(ScriptError::new)?)
    }
}

impl fmt::Write for Draft {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.push(more).or(Err(fmt::Error))
    }
}

/// Where `part` is in `text`, from byte `start` on. `str::find` takes longer to set up than most searches take.
#[inline]
pub(super) fn find(text: &str, start: usize, part: &str) -> Option<usize> {
    let rest = &text.as_bytes()[start..];
    let at = match *part.as_bytes() {
        [byte] => rest.iter().position(|&other| other == byte),
        _ if rest.len() <= 64 => rest.windows(part.len()).position(|window| window.iter().eq(part.as_bytes())),
        _ => memchr::memmem::find(rest, part.as_bytes()),
    };
    at.map(|at| start + at)
}
