//! Runs streams of chunks through every core, and hands on the results in their original order.
//!
//! A stream yields its chunks one at a time, as inflating must, but any thread may take the next
//! one and work on it. The outcome, and the first error, are the same on any number of threads.

use std::collections::BTreeMap;
use std::iter::{from_fn, repeat_n};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};

use crate::Error;

/// Less XML than this is done before a pool of threads would have started.
const SMALL_BYTES: u64 = 200_000;

/// With this many results waiting for their turn, later streams are left alone.
const MAX_BACKLOG: usize = 24;

/// Runs two jobs, side by side if they read enough XML for that to be worth starting threads.
pub(crate) fn join<A: Send, B: Send>(
    bytes: u64,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if bytes < SMALL_BYTES { (first(), second()) } else { rayon::join(first, second) }
}

/// The streams `0..count`, each opened when its first chunk is wanted.
pub(crate) struct Streams<Open> {
    pub count: usize,
    /// Their total length, which decides whether threads are worth starting.
    pub bytes: u64,
    pub open: Open,
}

impl<Open, Stream, Chunk> Streams<Open>
where
    Open: Fn(usize) -> Stream + Sync,
    Stream: Iterator<Item = Result<Chunk, Error>> + Send,
{
    /// Calls `work` with each chunk on any thread, while `consume` takes the results on this one.
    /// `work` is also given scratch space that its thread keeps, and the number of the stream.
    pub fn run<Scratch: Default, Output: Send>(
        self,
        work: impl Fn(&mut Scratch, usize, Chunk) -> Result<Output, Error> + Sync,
        consume: impl FnOnce(&mut dyn Iterator<Item = Result<Output, Error>>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let queue = Queue::new(self.count, self.open);
        let step = |scratch: &mut Scratch| {
            let (turn, chunk) = queue.take()?;
            Some((turn, chunk.map(|chunk| work(scratch, turn.stream, chunk?))))
        };
        let (sender, receiver) = mpsc::channel();
        let lead = || {
            let mut waiting = BTreeMap::new();
            let mut next = Turn::default();
            let mut scratch = Scratch::default();
            let outcome = consume(&mut from_fn(|| {
                while next.stream < self.count {
                    let Some(output) = waiting.remove(&next) else {
                        let done = receiver.try_recv().ok().or_else(|| step(&mut scratch));
                        waiting.extend([done.or_else(|| receiver.recv().ok())?]);
                        continue;
                    };
                    queue.backlog.fetch_sub(1, Relaxed);
                    if output.is_some() {
                        next.chunk += 1;
                        return output;
                    }
                    next = Turn { stream: next.stream + 1, chunk: 0 };
                }
                None
            }));
            queue.close();
            outcome
        };
        if self.bytes < SMALL_BYTES {
            return lead();
        }
        rayon::in_place_scope(|scope| {
            for sender in repeat_n(sender, rayon::current_num_threads() - 1) {
                scope.spawn(move |_| {
                    let mut scratch = Scratch::default();
                    from_fn(|| step(&mut scratch)).all(|done| sender.send(done).is_ok());
                });
            }
            lead()
        })
    }
}

/// A chunk's place in the order of results.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    stream: usize,
    chunk: usize,
}

struct Queue<Open, Stream> {
    open: Open,
    slots: Vec<Mutex<Slot<Stream>>>,
    /// Every stream before this one has ended.
    first_unfinished: AtomicUsize,
    /// How many turns have been taken but not delivered.
    backlog: AtomicUsize,
}

struct Slot<Stream> {
    stream: Option<Stream>,
    taken: usize,
    has_ended: bool,
}

impl<Open: Fn(usize) -> Stream, Stream: Iterator> Queue<Open, Stream> {
    fn new(count: usize, open: Open) -> Self {
        let unopened = |_| Mutex::new(Slot { stream: None, taken: 0, has_ended: false });
        let slots = (0..count).map(unopened).collect();
        Self { open, slots, first_unfinished: AtomicUsize::new(0), backlog: AtomicUsize::new(0) }
    }

    /// The next chunk of the earliest stream that is free. A stream's last turn has no chunk.
    fn take(&self) -> Option<(Turn, Option<Stream::Item>)> {
        loop {
            let first = self.first_unfinished.load(Relaxed);
            let first_slot = self.slots.get(first)?;
            let free = |index: usize| {
                let slot = self.slots[index].try_lock().ok()?;
                (index == first || !slot.has_ended).then_some((index, slot))
            };
            let reach = MAX_BACKLOG.saturating_sub(self.backlog.load(Relaxed));
            let (index, mut slot) = match (first..self.slots.len()).take(reach).find_map(free) {
                Some(found) => found,
                None => (first, first_slot.lock().ok()?),
            };
            if slot.has_ended {
                self.first_unfinished.fetch_max(first + 1, Relaxed);
                continue;
            }
            let turn = Turn { stream: index, chunk: slot.taken };
            let chunk = slot.stream.get_or_insert_with(|| (self.open)(index)).next();
            slot.taken += 1;
            if chunk.is_none() {
                (slot.stream, slot.has_ended) = (None, true);
            }
            self.backlog.fetch_add(1, Relaxed);
            return Some((turn, chunk));
        }
    }

    fn close(&self) {
        self.first_unfinished.fetch_max(self.slots.len(), Relaxed);
    }
}
