//! Runs file jobs on Bevy's IO task pool, one after another.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, block_on},
};

use crate::Fault;

/// Dropping it waits for the jobs that are left.
#[derive(Default)]
pub(crate) struct SaveQueue {
    /// Each task awaits the one before it, so this one ends last.
    newest: Mutex<Option<Task<()>>>,
    faults: Arc<Mutex<Vec<Fault>>>,
}

impl SaveQueue {
    /// Adds a job, which returns what went wrong in it.
    pub(crate) fn push(&self, job: impl FnOnce() -> Vec<Fault> + Send + 'static) {
        let mut newest = lock(&self.newest);
        let previous = newest.take();
        let faults = self.faults.clone();
        *newest = Some(IoTaskPool::get().spawn(async move {
            if let Some(previous) = previous {
                previous.await;
            }
            let failed = job();
            lock(&faults).extend(failed);
        }));
    }

    pub(crate) fn wait(&self) {
        let newest = lock(&self.newest).take();
        if let Some(task) = newest {
            block_on(task);
        }
    }

    pub(crate) fn take_faults(&self) -> Vec<Fault> {
        std::mem::take(&mut lock(&self.faults))
    }
}

impl Drop for SaveQueue {
    fn drop(&mut self) {
        self.wait();
        for fault in self.take_faults() {
            error!("the replay was not saved: {fault}");
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
