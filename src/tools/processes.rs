//! Ending other programs together with every process that they started.

mod start_fault;

use std::io;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};

pub(crate) use self::start_fault::{first_line_fault, why_not_started};
use crate::batch::threads::lock;

#[derive(Clone)]
pub(crate) struct ProcessTree {
    members: Arc<Mutex<Members>>,
}

struct Members {
    /// The running programs, each of which leads a process group of its own.
    leaders: Vec<u32>,
    /// The children that this process had already, such as a shell's `>(tee log)`. They are left alone.
    unrelated: Vec<u32>,
}

impl ProcessTree {
    pub(crate) fn new() -> ProcessTree {
        // As a subreaper, this process adopts orphans, even those that have left their process group.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        ProcessTree { members: Arc::new(Mutex::new(Members { leaders: Vec::new(), unrelated: children() })) }
    }

    pub(crate) fn start(&self, command: &mut Command) -> io::Result<Child> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut members = lock(&self.members);
        command.spawn().inspect(|child| members.leaders.push(child.id()))
    }

    /// Kills a program and its process group. Errors are ignored: they mean that a process is already gone.
    pub(crate) fn end(&self, child: &mut Child) {
        let mut members = lock(&self.members);
        members.leaders.retain(|&leader| leader != child.id());
        kill_group(child.id());
        let _ = child.kill().and_then(|()| child.wait());
        // While any program is still at work, an orphan may belong to it, and must not be killed.
        if members.leaders.is_empty() {
            members.kill_orphans();
        } else {
            members.reap_orphans();
        }
    }

    /// Ends every program, for a process that is about to exit. Any later call waits for ever, so that no
    /// new program starts and the kill is not reported as a crash.
    pub(crate) fn end_for_good(&self) {
        let members = lock(&self.members);
        members.leaders.iter().copied().for_each(kill_group);
        members.kill_orphans();
        std::mem::forget(members);
    }
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    if let Some(leader) = pid(leader) {
        let _ = rustix::process::kill_process_group(leader, rustix::process::Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(_leader: u32) {}

#[cfg(unix)]
impl Members {
    fn orphans(&self) -> impl Iterator<Item = rustix::process::Pid> {
        children().into_iter().filter(|child| !self.unrelated.contains(child)).filter_map(pid)
    }

    fn reap_orphans(&self) {
        for orphan in
            self.orphans().filter(|&orphan| self.leaders.iter().all(|&leader| pid(leader) != Some(orphan)))
        {
            let _ = rustix::process::waitpid(Some(orphan), rustix::process::WaitOptions::NOHANG);
        }
    }

    /// Killing an orphan makes its children orphans, so this repeats until none is left that can be killed.
    fn kill_orphans(&self) {
        use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
        // An orphan that another thread has just reaped counts too, since it may have left orphans.
        let kill = |&orphan: &Pid| {
            let ended =
                kill_process(orphan, Signal::KILL).and_then(|()| waitpid(Some(orphan), WaitOptions::empty()));
            !matches!(ended, Err(rustix::io::Errno::PERM))
        };
        while self.orphans().filter(kill).count() > 0 {}
    }
}

#[cfg(not(unix))]
impl Members {
    fn reap_orphans(&self) {}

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
