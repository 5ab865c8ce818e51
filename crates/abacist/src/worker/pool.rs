//! A few workers, started on demand, behind a queue, and one more for quick calls.

use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::Worker;
use crate::job::Job;
use crate::outcome::Outcome;

/// How long a call waits for a place in a full queue. A burst of quick calls drains in this time.
const PATIENCE: Duration = Duration::from_millis(250);

/// How long a queued call may try on the spare worker.
const TRIAL: Duration = Duration::from_millis(100);

/// How often idle workers, all but one, are ended.
const SHRINK_EVERY: Duration = Duration::from_secs(60);

pub struct Pool {
    /// The most recently used is last.
    idle: Mutex<Vec<Worker>>,
    running: Semaphore,
    /// The turn on the spare worker.
    spare: Semaphore,
    /// Calls that are running or queued.
    admitted: Semaphore,
}

impl Pool {
    /// `first` is warm by the first call. With no bound on the queue, the caller must bound the calls that it has in
    /// progress.
    pub fn start(first: Option<Worker>, workers: usize, queue: Option<usize>) -> Arc<Self> {
        let pool = Arc::new(Self {
            idle: Mutex::new(first.into_iter().collect()),
            running: Semaphore::new(workers),
            // Whoever asks for one worker wants one calculation at a time.
            spare: Semaphore::new(usize::from(workers > 1)),
            admitted: Semaphore::new(queue.map_or(Semaphore::MAX_PERMITS, |queue| workers + queue)),
        });
        let shrinking = Arc::clone(&pool);
        tokio::spawn(async move {
            loop {
                sleep(SHRINK_EVERY).await;
                shrinking.idle().truncate(1);
            }
        });
        pool
    }

    /// Dropping the future leaves the queue, or stops the work.
    pub async fn run(&self, job: &Job) -> Outcome {
        let Ok(_place) = timeout(PATIENCE, self.admitted.acquire()).await else {
            return Outcome::Unavailable(
                "the server is busy: its queue is full (CALC_MAX_QUEUE); try again shortly".to_owned(),
            );
        };
        let mut turn = pin!(self.running.acquire());
        let spare = tokio::select! {
            biased;
            _turn = &mut turn => return self.run_now(job).await,
            spare = self.spare.acquire() => spare,
        };
        // Nothing tells a quick call from a slow one but running it. A job has its own seed and clock and no
        // effects, so one that outlasts its trial is stopped, and starts again when its turn comes.
        let mut trial = Box::pin(self.run_now(job));
        tokio::select! {
            biased;
            outcome = &mut trial => return outcome,
            _turn = &mut turn => {
                drop(spare);
                return trial.await;
            }
            () = sleep(TRIAL) => drop((trial, spare)),
        }
        let _turn = turn.await;
        self.run_now(job).await
    }

    async fn run_now(&self, job: &Job) -> Outcome {
        let mut slot = self.idle().pop();
        let outcome = Worker::run(&mut slot, job).await;
        self.idle().extend(slot);
        outcome
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
