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
        let status = output.status.code().unwrap();
        Self { status, out: text(output.stdout), error: text(output.stderr) }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.error))
    }
}

/// A folder in which to run one puzzle's verbs.
pub struct Desk(pub TempDir, &'static str);

impl Desk {
    pub fn new(puzzle: &'static str, files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::new().unwrap(), puzzle);
        files.iter().for_each(|(name, text)| fs::write(desk.0.path().join(name), text).unwrap());
        desk
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridsmith"));
        command.arg(self.1).args(arguments.split(' ')).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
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

    /// Presses Ctrl-C as soon as `file` has `lines` lines.
    #[cfg(unix)]
    pub fn interrupt(&self, arguments: &str, file: &str, lines: usize) -> Outcome {
        let child = self.start(arguments, || self.lines(file) >= lines);
        let kill = Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status();
        assert!(kill.unwrap().success());
        Outcome::of(child)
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
