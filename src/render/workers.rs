//! Sharing a frame between threads. Each takes the next piece of work until none is left.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, ErrorKind, Result};

/// Threads that each keep a `T` between frames. The caller's own thread is one of them.
pub struct Workers<T> {
    pool: Option<ThreadPool>,
    scratches: Vec<Mutex<T>>,
}

impl<T: Send + Default> Workers<T> {
    pub fn new(threads: usize) -> Result<Self> {
        if threads <= 1 {
            return Ok(Self { pool: None, scratches: vec![Mutex::default()] });
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads - 1).build();
        let pool = pool.map_err(|cause| {
            Error::new(format!("cannot start {threads} threads: {cause}"))
                .of_kind(ErrorKind::Io)
                .caused_by(cause)
        })?;
        Ok(Self { pool: Some(pool), scratches: (0..threads).map(|_| Mutex::default()).collect() })
    }

    pub fn size(&self) -> usize {
        self.scratches.len()
    }

    /// Runs `work` once on every thread, and returns when all are done.
    pub fn run(&self, work: impl Fn(&mut T) + Sync) {
        /// About as long as a band takes. Going to sleep and being woken would take longer.
        const SPINS: u32 = 2000;
        let work = |scratch: &Mutex<T>| work(&mut scratch.lock().unwrap_or_else(PoisonError::into_inner));
        let Some(pool) = &self.pool else { return work(&self.scratches[0]) };
        let busy = AtomicUsize::new(self.size() - 1);
        pool.in_place_scope(|scope| {
            for scratch in &self.scratches[1..] {
                scope.spawn(|_| {
                    work(scratch);
                    busy.fetch_sub(1, Ordering::Relaxed);
                });
            }
            work(&self.scratches[0]);
            (0..SPINS).take_while(|_| busy.load(Ordering::Relaxed) > 0).for_each(|_| std::hint::spin_loop());
        });
    }
}

/// Pieces of work that threads share.
pub struct Queue<I> {
    items: Mutex<I>,
    unfinished: AtomicUsize,
}

/// Counts a piece as finished when it is dropped, so that a panic leaves no thread waiting.
struct Finishing<'a>(&'a AtomicUsize);

impl Drop for Finishing<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Release);
    }
}

impl<I: ExactSizeIterator> Queue<I> {
    pub fn new(items: I) -> Self {
        Self { unfinished: AtomicUsize::new(items.len()), items: Mutex::new(items) }
    }

    /// Does one piece after another, until all have been taken.
    pub fn work(&self, mut work: impl FnMut(I::Item)) {
        let next = || self.items.lock().unwrap_or_else(PoisonError::into_inner).next();
        while let Some(item) = next() {
            let _finishing = Finishing(&self.unfinished);
            work(item);
        }
    }

    /// After [`Queue::work`], waits for the pieces that other threads took. That is too short to sleep for.
    pub fn wait(&self) {
        while self.unfinished.load(Ordering::Acquire) > 0 {
            std::thread::yield_now();
        }
    }
}
