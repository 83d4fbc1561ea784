//! Ending the program under test together with every process that it started.

use std::io;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::cli::interrupt::OnInterrupt;

pub(super) struct Family {
    members: Arc<Mutex<Members>>,
    _on_interrupt: OnInterrupt,
}

struct Members {
    /// The running program, which leads a process group of its own.
    leader: Option<u32>,
    /// The children that this process had already, such as a shell's `>(tee log)`. They are left alone.
    strangers: Vec<u32>,
}

fn lock(members: &Mutex<Members>) -> MutexGuard<'_, Members> {
    members.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Family {
    pub(super) fn new() -> Family {
        // Orphans then become this process's children, even those that have left the group.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let members = Arc::new(Mutex::new(Members { leader: None, strangers: children() }));
        let doomed = Arc::clone(&members);
        let _on_interrupt = OnInterrupt::new(move || {
            let mut members = lock(&doomed);
            members.kill_group();
            members.kill_strays();
            // Left locked until the exit, so that no run starts and this death is not taken for a crash.
            std::mem::forget(members);
        });
        Family { members, _on_interrupt }
    }

    pub(super) fn start(&self, command: &mut Command) -> io::Result<Child> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut members = lock(&self.members);
        command.spawn().inspect(|child| members.leader = Some(child.id()))
    }

    /// Errors are ignored here: they mean that a process is already gone.
    pub(super) fn end(&self, child: &mut Child) {
        let mut members = lock(&self.members);
        members.kill_group();
        let _ = child.kill().and_then(|()| child.wait());
        members.kill_strays();
    }
}

#[cfg(unix)]
impl Members {
    fn kill_group(&mut self) {
        if let Some(leader) = self.leader.take().and_then(pid) {
            let _ = rustix::process::kill_process_group(leader, rustix::process::Signal::KILL);
        }
    }

    /// Each death hands over the next generation, so this goes on until none is left that can be killed.
    fn kill_strays(&self) {
        use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
        // One that another thread has just reaped counts too, since it may have left orphans.
        let kill = |&stray: &Pid| {
            let ended =
                kill_process(stray, Signal::KILL).and_then(|()| waitpid(Some(stray), WaitOptions::empty()));
            !matches!(ended, Err(rustix::io::Errno::PERM))
        };
        let strays =
            || children().into_iter().filter(|child| !self.strangers.contains(child)).filter_map(pid);
        while strays().filter(kill).count() > 0 {}
    }
}

#[cfg(not(unix))]
impl Members {
    fn kill_group(&mut self) {}

    fn kill_strays(&self) {}
}

#[cfg(unix)]
fn pid(id: u32) -> Option<rustix::process::Pid> {
    rustix::process::Pid::from_raw(id.try_into().ok()?)
}

/// This process's children, where the system lists them.
fn children() -> Vec<u32> {
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists = threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok());
    lists.collect::<Vec<_>>().join(" ").split_whitespace().filter_map(|id| id.parse().ok()).collect()
}
