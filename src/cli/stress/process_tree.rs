//! Ending the program under test together with every process that it started.

use std::io;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};

use crate::cli::interrupt::OnInterrupt;
use crate::threads::lock;

pub(super) struct ProcessTree {
    members: Arc<Mutex<Members>>,
    _on_interrupt: OnInterrupt,
}

struct Members {
    /// The running program, which leads a process group of its own.
    leader: Option<u32>,
    /// The children that this process had already, such as a shell's `>(tee log)`. They are left alone.
    unrelated: Vec<u32>,
}

impl ProcessTree {
    pub(super) fn new() -> ProcessTree {
        // Orphans then become this process's children, even those that have left the group.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let members = Arc::new(Mutex::new(Members { leader: None, unrelated: children() }));
        let shared = Arc::clone(&members);
        let _on_interrupt = OnInterrupt::new(move || {
            let mut members = lock(&shared);
            members.kill_group();
            members.kill_orphans();
            // The lock is kept until the exit, so that no new run starts and the kill is not reported as a crash.
            std::mem::forget(members);
        });
        ProcessTree { members, _on_interrupt }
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
        members.kill_orphans();
    }
}

#[cfg(unix)]
impl Members {
    fn kill_group(&mut self) {
        if let Some(leader) = self.leader.take().and_then(pid) {
            let _ = rustix::process::kill_process_group(leader, rustix::process::Signal::KILL);
        }
    }

    /// Killing an orphan makes its children orphans, so this repeats until none is left that can be killed.
    fn kill_orphans(&self) {
        use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
        // One that another thread has just reaped counts too, since it may have left orphans.
        let kill = |&orphan: &Pid| {
            let ended =
                kill_process(orphan, Signal::KILL).and_then(|()| waitpid(Some(orphan), WaitOptions::empty()));
            !matches!(ended, Err(rustix::io::Errno::PERM))
        };
        let orphans =
            || children().into_iter().filter(|child| !self.unrelated.contains(child)).filter_map(pid);
        while orphans().filter(kill).count() > 0 {}
    }
}

#[cfg(not(unix))]
impl Members {
    fn kill_group(&mut self) {}

    fn kill_orphans(&self) {}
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
