//! Sharing a frame between threads. Each takes the next band of columns until none is left.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};

/// Threads that each keep a `T` between frames. The caller's own thread is one of them.
pub struct Crew<T> {
    pool: Option<ThreadPool>,
    kits: Vec<Mutex<T>>,
}

impl<T: Send + Default> Crew<T> {
    pub fn alone() -> Self {
        Self { pool: None, kits: vec![Mutex::default()] }
    }

    pub fn new(threads: usize) -> Result<Self> {
        if threads <= 1 {
            return Ok(Self::alone());
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads - 1).build();
        let pool = pool.map_err(|cause| Error::new(format!("cannot start {threads} threads: {cause}")))?;
        Ok(Self { pool: Some(pool), kits: (0..threads).map(|_| Mutex::default()).collect() })
    }

    pub fn size(&self) -> usize {
        self.kits.len()
    }

    /// Runs `work` once on every thread, and returns when all are done.
    pub fn run(&self, work: impl Fn(&mut T) + Sync) {
        /// About as long as a band takes. Going to sleep and being woken would take longer.
        const SPINS: u32 = 2000;
        let work = |kit: &Mutex<T>| work(&mut kit.lock().unwrap_or_else(PoisonError::into_inner));
        let Some(pool) = &self.pool else { return work(&self.kits[0]) };
        let busy = AtomicUsize::new(self.size() - 1);
        pool.in_place_scope(|scope| {
            for kit in &self.kits[1..] {
                scope.spawn(|_| {
                    work(kit);
                    busy.fetch_sub(1, Ordering::Relaxed);
                });
            }
            work(&self.kits[0]);
            (0..SPINS).take_while(|_| busy.load(Ordering::Relaxed) > 0).for_each(|_| std::hint::spin_loop());
        });
    }
}
