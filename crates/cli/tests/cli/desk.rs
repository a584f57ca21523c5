//! Runs the real command in a folder of its own.

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub error: String,
}

impl Outcome {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap_or(-1);
        Self { status, out: text(output.stdout), error: text(output.stderr) }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.error))
    }
}

/// Sends a signal, such as `INT`, to a process.
#[cfg(unix)]
pub fn signal(name: &str, process: u32) {
    let kill = Command::new("sh").arg("-c").arg(format!("kill -{name} {process}")).status();
    assert!(kill.unwrap().success());
}

/// A folder in which to run one puzzle's verbs.
pub struct Desk(pub TempDir, &'static str);

impl Desk {
    pub fn new(puzzle: &'static str, files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::new().unwrap(), puzzle);
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    /// One that has copies of all the samples.
    pub fn with_samples(puzzle: &'static str) -> Self {
        let desk = Self::new(puzzle, &[]);
        for sample in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples")).unwrap() {
            let sample = sample.unwrap();
            fs::copy(sample.path(), desk.0.path().join(sample.file_name())).unwrap();
        }
        desk
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    /// The command in a shell, after `setup` such as `ulimit -v 1000`, with `arguments` that may redirect.
    #[cfg(target_os = "linux")]
    pub fn in_shell(&self, setup: &str, arguments: &str) -> Command {
        let mut command = Command::new("sh");
        command.arg("-c").arg(format!("{setup}; exec \"$0\" {} {arguments}", self.1));
        command.arg(env!("CARGO_BIN_EXE_gridsmith"));
        self.seated(command)
    }

    fn seated(&self, mut command: Command) -> Command {
        command.current_dir(self.0.path()).stdin(Stdio::piped());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridsmith"));
        command.arg(self.1).args(arguments.split(' '));
        self.seated(command)
    }

    pub fn feed(&self, arguments: &str, input: &str) -> Outcome {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        Outcome::of(child)
    }

    /// Starts a command, and waits until `is_ready`.
    pub fn start(&self, arguments: &str, is_ready: impl Fn() -> bool) -> Child {
        let mut child = self.command(arguments).spawn().unwrap();
        while !is_ready() {
            assert_eq!(child.try_wait().unwrap(), None, "it ended too soon");
            std::thread::sleep(Duration::from_millis(2));
        }
        child
    }

    /// A missing file has none.
    pub fn lines(&self, name: &str) -> usize {
        fs::read_to_string(self.0.path().join(name)).map_or(0, |text| text.lines().count())
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        self.feed(arguments, "")
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.0.path().join(name)).unwrap()).into()
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &str, message: &str) {
        let outcome = self.run(arguments);
        assert_eq!((outcome.status, &*outcome.out), (2, ""), "{}", outcome.error);
        assert!(outcome.error.contains(message), "{}", outcome.error);
    }
}
