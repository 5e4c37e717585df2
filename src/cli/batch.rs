//! Answers a stream of shapes on many threads, in input order and in flat memory.
//!
//! Each worker takes some lines, answers them, and writes whatever has become next in order. No thread waits for more
//! input while it holds an answer, so a slow producer gets each one promptly.

use super::console::{self, Console, Format};
use super::failure::Failure;
use super::origin::Origin;
use super::{files, json};
use crate::Shape;
use crate::input::{Beside, Chunk, Entry, List};
use std::collections::BTreeMap;
use std::io::Read;
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How long one share of the work should take: long beside a lock, short beside a person.
const SHARE_TIME: Duration = Duration::from_millis(5);
/// From this many lines a share, workers take whole chunks and parse them too.
const WHOLE_CHUNKS: usize = 2048;
/// How much finished text may wait for a slow line before it.
const MAX_WAITING_BYTES: usize = 8 << 20;

/// The lines that a worker takes at one time.
enum Share {
    Parsed(Vec<(usize, Entry)>),
    Whole(Chunk),
}

/// Numbered shapes, and what is wrong with the lines that are not shapes.
pub(super) struct Input {
    /// What is left of the arguments, of a scenario's goals, or of the last chunk.
    begun: Box<dyn Iterator<Item = (usize, Entry)> + Send>,
    path: Option<PathBuf>,
    list: Option<List<Box<dyn Read + Send>>>,
}

impl Input {
    pub(super) fn of_arguments(entries: Vec<Entry>) -> Self {
        Self { begun: Box::new((1..).zip(entries)), path: None, list: None }
    }

    pub(super) fn of_scenario(path: PathBuf, entries: Vec<(usize, Entry)>) -> Self {
        Self { begun: Box::new(entries.into_iter()), path: Some(path), list: None }
    }

    pub(super) fn of_list(path: PathBuf, list: List<Box<dyn Read + Send>>) -> Self {
        Self { begun: Box::new(std::iter::empty()), path: Some(path), list: Some(list) }
    }

    /// The most entries that can come.
    pub(super) fn size(&self) -> usize {
        if self.list.is_some() { usize::MAX } else { self.begun.size_hint().0 }
    }

    /// About `count` entries, or fewer if more would have to be waited for.
    fn take(&mut self, count: usize) -> Result<Option<Share>, Failure> {
        loop {
            let some: Vec<_> = self.begun.by_ref().take(count).collect();
            if !some.is_empty() {
                return Ok(Some(Share::Parsed(some)));
            }
            let (Some(path), Some(list)) = (&self.path, &mut self.list) else { return Ok(None) };
            let Some(chunk) = list.next() else { return Ok(None) };
            let chunk = chunk.map_err(|error| files::fault(path, error.line(), error))?;
            if count >= WHOLE_CHUNKS {
                return Ok(Some(Share::Whole(chunk)));
            }
            self.begun = Box::new(chunk);
        }
    }
}

/// The output of one share.
#[derive(Default)]
struct Answers {
    text: Vec<u8>,
    /// For standard error, each with the length of `text` that comes before it.
    remarks: Vec<(usize, Remark)>,
    told_of_columns: bool,
    /// What ends the batch after this share.
    end: Option<Failure>,
}

enum Remark {
    Note(String),
    /// Shown only for the first row that has it.
    OtherColumn(String),
    Error(String),
}

impl Answers {
    fn weight(&self) -> usize {
        size_of::<Self>() + self.text.capacity() + 256 * self.remarks.len()
    }
}

struct Reader {
    input: Input,
    shares: usize,
    ended: bool,
}

#[derive(Default)]
struct Writer {
    /// The number of the share to write next.
    next: usize,
    waiting: BTreeMap<usize, Answers>,
    waiting_bytes: usize,
    outcome: Option<Failure>,
    /// Nothing more is to be written.
    closed: bool,
    /// Whether writing has failed, so that the work that is under way is of no use.
    broken: bool,
    told_of_columns: bool,
}

pub(super) struct Batch<F> {
    console: Console,
    /// What comes before a line's number in a message.
    place: String,
    answer: F,
    reader: Mutex<Reader>,
    writer: Mutex<Writer>,
    written: Condvar,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<F: Fn(&Shape, Option<&str>, Option<Origin>, &mut Vec<u8>) -> Result<(), Failure> + Sync> Batch<F> {
    /// `answer` is given a shape and its rate, and appends their output. If it fails with any but `Failure::Shape`, that
    /// output is the last.
    pub(super) fn new(console: Console, input: Input, answer: F) -> Self {
        let place = input.path.as_ref().map_or("shape".into(), |path| format!("{}: line", files::name(path)));
        let reader = Mutex::new(Reader { input, shares: 0, ended: false });
        Self { console, place, answer, reader, writer: Mutex::default(), written: Condvar::new() }
    }

    /// Writes each answer before it starts on the next shape.
    pub(super) fn one_by_one(self) -> Result<(), Failure> {
        self.work(1);
        self.outcome()
    }

    pub(super) fn in_parallel(self, workers: usize) -> Result<(), Failure> {
        let work = || {
            self.work(WHOLE_CHUNKS);
            // Other workers may be deep in a search or waiting for input, and nothing that they do can be shown.
            let mut writer = lock(&self.writer);
            if writer.broken
                && let Some(failure) = writer.outcome.take()
            {
                std::process::exit(self.console.report(failure).into());
            }
        };
        thread::scope(|scope| {
            // A thread that the system refuses leaves its share to the others.
            for _ in 1..workers {
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        self.outcome()
    }

    fn outcome(self) -> Result<(), Failure> {
        lock(&self.writer).outcome.take().map_or(Ok(()), Err)
    }

    fn work(&self, largest_share: usize) {
        let mut size = 1;
        while let Some((number, taken)) = self.take(size) {
            let mut answers = Answers::default();
            let started = Instant::now();
            // After a panic the share must still take its turn, or the other workers would wait for ever.
            let answer_all = AssertUnwindSafe(|| match taken? {
                Share::Parsed(entries) => self.answer_all(entries.into_iter(), &mut answers),
                Share::Whole(chunk) => self.answer_chunk(chunk, &mut answers),
            });
            match catch_unwind(answer_all).unwrap_or(Err(Failure::Reported)) {
                Ok(count) => {
                    let fitting = SHARE_TIME.div_duration_f64(started.elapsed()) * count as f64;
                    size = (fitting as usize).clamp(1, largest_share.min(2 * size));
                }
                Err(failure) => answers.end = Some(failure),
            }
            if !self.deliver(number, answers) {
                return;
            }
        }
    }

    fn take(&self, count: usize) -> Option<(usize, Result<Share, Failure>)> {
        let mut reader = lock(&self.reader);
        let taken = if reader.ended { None } else { reader.input.take(count).transpose() };
        reader.ended = !matches!(taken, Some(Ok(_)));
        reader.shares += 1;
        Some((reader.shares - 1, taken?))
    }

    /// Gives the number of entries.
    fn answer_chunk(&self, mut chunk: Chunk, answers: &mut Answers) -> Result<usize, Failure> {
        let mut count = 0;
        loop {
            let text = &mut answers.text;
            count += match chunk
                .plain_rows(|shape, line, beside| (self.answer)(shape, None, Origin::new(line, beside), text))
            {
                // The row comes again below, with its number.
                Err(Failure::Shape(_)) => 0,
                answered => answered?,
            };
            let Some(entry) = chunk.next() else { return Ok(count) };
            count += self.answer_all(std::iter::once(entry), answers)?;
        }
    }

    /// Gives the number of entries.
    fn answer_all(
        &self,
        entries: impl Iterator<Item = (usize, Entry)>,
        answers: &mut Answers,
    ) -> Result<usize, Failure> {
        let mut count = 0;
        for (line, ref entry) in entries {
            count += 1;
            let remark = match entry {
                Entry::Shape(shape, cells, rate) => {
                    match (self.answer)(
                        shape,
                        rate.as_deref(),
                        Origin::new(line, Beside::Read(cells)),
                        &mut answers.text,
                    ) {
                        Ok(()) => continue,
                        Err(Failure::Shape(fault)) => self.bad_line(line, &fault, answers),
                        Err(failure) => return Err(failure),
                    }
                }
                Entry::Note(note) => Remark::Note(format!("{} {line}: {note}", self.place)),
                Entry::OtherColumn(_) if mem::replace(&mut answers.told_of_columns, true) => continue,
                Entry::OtherColumn(note) => Remark::OtherColumn(format!("{} {line}: {note}", self.place)),
                Entry::Fault(fault) => self.bad_line(line, fault, answers),
            };
            answers.remarks.push((answers.text.len(), remark));
        }
        Ok(count)
    }

    fn bad_line(&self, line: usize, fault: &str, answers: &mut Answers) -> Remark {
        if self.console.format == Format::Json {
            answers.text.extend(json::bad_line(line, fault).bytes());
        }
        Remark::Error(format!("{} {line}: {fault}", self.place))
    }

    /// Writes every share whose turn has come. Gives whether the batch goes on.
    fn deliver(&self, number: usize, answers: Answers) -> bool {
        let mut guard = lock(&self.writer);
        let writer = &mut *guard;
        writer.waiting_bytes += answers.weight();
        writer.waiting.insert(number, answers);
        while !writer.closed
            && let Some(answers) = writer.waiting.remove(&writer.next)
        {
            writer.next += 1;
            writer.waiting_bytes -= answers.weight();
            let unwritten = self.write(&answers, &mut writer.told_of_columns).err();
            writer.broken = unwritten.is_some();
            let end = unwritten.or(answers.end);
            let faulty = answers.remarks.iter().any(|(_, remark)| matches!(remark, Remark::Error(_)));
            writer.closed = end.is_some();
            writer.outcome = end.or(faulty.then_some(Failure::Reported)).or(writer.outcome.take());
            self.written.notify_all();
        }
        let crowded = |writer: &mut Writer| !writer.closed && writer.waiting_bytes > MAX_WAITING_BYTES;
        !self.written.wait_while(guard, crowded).unwrap_or_else(PoisonError::into_inner).closed
    }

    fn write(&self, answers: &Answers, told_of_columns: &mut bool) -> Result<(), Failure> {
        let mut start = 0;
        for (end, remark) in &answers.remarks {
            self.console.write(&answers.text[start..*end])?;
            start = *end;
            match remark {
                Remark::OtherColumn(_) if mem::replace(told_of_columns, true) => {}
                Remark::Note(text) | Remark::OtherColumn(text) => self.console.tell(console::NOTE, text)?,
                Remark::Error(text) => self.console.tell(console::ERROR, text)?,
            }
        }
        Ok(self.console.write(&answers.text[start..])?)
    }
}
