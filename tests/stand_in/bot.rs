//! A bot as a child process, in a folder of its own, that knows of no Discord but the stand-in.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, PipeReader};
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
#[cfg(target_os = "linux")]
use std::time::Duration;

use tempfile::TempDir;

use super::state::Shared;
use super::{Discord, Running, TOKEN};

/// Killed when dropped.
pub struct Bot {
    shared: Arc<Shared>,
    program: PathBuf,
    arguments: Vec<OsString>,
    variables: Vec<(OsString, OsString)>,
    folder: Arc<TempDir>,
    process: Option<Process>,
}

struct Process {
    child: Child,
    /// Set once its output has all been read and the stand-in knows that it has gone.
    finished: Arc<AtomicBool>,
    identifies_before: u64,
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if the process has gone already.
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

impl Bot {
    /// Starts a bot on a new database, and waits until it is ready.
    pub async fn spawn(discord: &Discord, program: impl Into<PathBuf>) -> Self {
        let mut bot = Self::new(discord, program);
        bot.start().await;
        bot
    }

    /// A bot that has not been started. `program` must be an absolute path.
    pub fn new(discord: &Discord, program: impl Into<PathBuf>) -> Self {
        Self {
            shared: discord.shared.clone(),
            program: program.into(),
            arguments: Vec::new(),
            variables: Vec::new(),
            folder: Arc::new(TempDir::new().unwrap()),
            process: None,
        }
    }

    pub fn arg(&mut self, argument: impl Into<OsString>) -> &mut Self {
        self.arguments.push(argument.into());
        self
    }

    /// Sets any variable but `DISCORD_API_BASE`, from the next start.
    pub fn env(&mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> &mut Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    /// Another bot on the same folder and database, not yet started.
    pub fn twin(&self) -> Self {
        Self {
            shared: self.shared.clone(),
            program: self.program.clone(),
            arguments: self.arguments.clone(),
            variables: self.variables.clone(),
            folder: self.folder.clone(),
            process: None,
        }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn database(&self) -> PathBuf {
        self.folder().join("bot.db")
    }

    /// The program with the bot's folder and environment, for running a subcommand beside it.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).current_dir(self.folder()).stdin(Stdio::null()).env_clear();
        command.env("DISCORD_TOKEN", TOKEN);
        command.env("DATABASE_URL", format!("sqlite://{}", self.database().display()));
        command.envs(self.variables.iter().cloned());
        command.env("DISCORD_API_BASE", format!("http://{}", self.shared.lock().address));
        command
    }

    /// Starts the process without waiting for it.
    pub fn launch(&mut self) {
        assert!(self.process.is_none() || self.status().is_some(), "the bot is already running");
        let identifies_before = self.shared.lock().gateway.counts().identifies;
        let running = Running::new(self.shared.clone());
        let (output, pipe) = std::io::pipe().unwrap();
        let child = self.command().stdout(pipe.try_clone().unwrap()).stderr(pipe).spawn();
        let child = child.unwrap_or_else(|error| panic!("{}: {error}", self.program.display()));
        let finished = Arc::new(AtomicBool::new(false));
        self.process = Some(Process { child, finished: finished.clone(), identifies_before });
        let shared = self.shared.clone();
        std::thread::spawn(move || {
            relay(output, &shared);
            drop(running);
            shared.change(|_| finished.store(true, Ordering::SeqCst));
        });
    }

    /// Waits until every shard has logged in and there are commands. Panics if the bot exits.
    pub async fn ready(&mut self) {
        let (shared, before) = (self.shared.clone(), self.process().identifies_before);
        let look = || {
            assert_eq!(self.status(), None, "the bot exited before it was ready");
            let state = shared.lock();
            let logins = state.gateway.counts().identifies - before;
            (state.is_ready() && logins >= state.settings.shards).then_some(())
        };
        shared.wait(Location::caller(), look).await;
    }

    pub async fn start(&mut self) {
        self.launch();
        self.ready().await;
    }

    /// SIGKILL.
    pub async fn kill(&mut self) -> ExitStatus {
        self.process().child.kill().unwrap();
        self.exited().await
    }

    /// SIGKILL, then a new start on the same database.
    pub async fn restart(&mut self) {
        self.kill().await;
        self.start().await;
    }

    /// Waits for the process to end.
    pub async fn exited(&mut self) -> ExitStatus {
        self.shared.clone().wait(Location::caller(), || self.status()).await
    }

    /// How the process ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        let process = self.process();
        process.finished.load(Ordering::SeqCst).then(|| process.child.wait().unwrap())
    }

    /// What all bots on this stand-in have written to stdout and stderr, across restarts.
    pub fn log(&self) -> String {
        self.shared.lock().bot_log.make_contiguous().join("\n")
    }

    pub fn pid(&self) -> u32 {
        self.process.as_ref().expect("a bot that has been started").child.id()
    }

    fn process(&mut self) -> &mut Process {
        self.process.as_mut().expect("a bot that has been started")
    }
}

#[cfg(target_os = "linux")]
impl Bot {
    /// SIGTERM.
    pub async fn terminate(&mut self) -> ExitStatus {
        use rustix::process::{Pid, Signal, kill_process};
        // Once reaped, its id may belong to another process.
        if self.status().is_none() {
            kill_process(Pid::from_child(&self.process().child), Signal::TERM).unwrap();
        }
        self.exited().await
    }

    /// User and system time of all its threads, in steps of 10 ms.
    pub fn cpu_time(&self) -> Duration {
        let stat = self.proc("stat");
        let (_, after_name) = stat.rsplit_once(") ").unwrap();
        let times = after_name.split(' ').skip(11).take(2);
        Duration::from_millis(10 * times.map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>())
    }

    pub fn rss_bytes(&self) -> u64 {
        self.memory("VmRSS:")
    }

    pub fn peak_rss_bytes(&self) -> u64 {
        self.memory("VmHWM:")
    }

    fn memory(&self, key: &str) -> u64 {
        let status = self.proc("status");
        let kibibytes = status.split_whitespace().skip_while(|word| *word != key).nth(1);
        kibibytes.expect("a bot that is running").parse::<u64>().unwrap() * 1024
    }

    fn proc(&self, file: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{file}", self.pid())).unwrap()
    }
}

/// Copies the bot's output to the log until the process ends.
fn relay(output: PipeReader, shared: &Shared) {
    for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
        shared.change(|state| state.log(String::from_utf8_lossy(&line).into_owned()));
    }
}
