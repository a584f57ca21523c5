//! `tetris watch`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use console::Term;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use gridsmith_puzzles::scene::Scene;
use gridsmith_puzzles::tetris::{Replay, bound, report};
use gridsmith_run::StopFlag;

use super::source::Game;
use crate::options::count_up_to;
use crate::report::Report;
use crate::signals::catch_signals;
use crate::terminal::{Status, has_colour};

const FRAME: Duration = Duration::from_millis(33);
const FASTEST: usize = 1 << 16;
/// Where the captions start, beside the board.
const CAPTION_COLUMN: u16 = 23;

#[derive(Args)]
pub struct Watch {
    #[command(flatten)]
    game: Game,
    /// Steps a second
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = count_up_to(FASTEST as u64))]
    speed: usize,
}

/// The whole terminal, which is given back when this is dropped.
struct Screen;

impl Screen {
    fn take() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }

    fn draw(&self, mut scene: Scene) -> io::Result<()> {
        let (captions, mut frame) = (std::mem::take(&mut scene.captions), Vec::new());
        let (width, height) = terminal::size()?;
        let room = usize::from(width.saturating_sub(CAPTION_COLUMN));
        for (y, row) in (0..height).zip(scene.to_lines(has_colour(&Term::stdout()))) {
            queue!(frame, cursor::MoveTo(0, y))?;
            write!(frame, "{row}")?;
            queue!(frame, Clear(ClearType::UntilNewLine), cursor::MoveTo(CAPTION_COLUMN, y))?;
            let caption = captions.get(usize::from(y)).map_or("", String::as_str);
            write!(frame, "{}", console::truncate_str(caption, room, ""))?;
        }
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing to restore.
        let _ = execute!(io::stdout(), cursor::Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

struct Player<'a> {
    replay: Replay<'a>,
    speed: usize,
    is_paused: bool,
}

impl Player<'_> {
    /// Obeys a key, and gives the exit status if it ends the show.
    fn press(&mut self, key: KeyEvent) -> Option<Status> {
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Some(Status::Interrupted);
            }
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Some(Status::Yes),
            KeyCode::Char(' ' | 'p') => self.is_paused = !self.is_paused,
            KeyCode::Char('+' | '=') | KeyCode::Up => self.speed = (2 * self.speed).min(FASTEST),
            KeyCode::Char('-' | '_') | KeyCode::Down => self.speed = self.speed.div_ceil(2),
            KeyCode::Char('n') | KeyCode::Right => {
                let locked = self.replay.report().locked;
                while self.replay.report().locked == locked && self.replay.advance() {}
                self.is_paused = true;
            }
            _ => {}
        }
        None
    }

    fn scene(&self, bound: u64) -> Scene {
        let mut scene = report::game(self.replay.report(), bound).into_picture();
        let state = match self.replay.report().end {
            Some(_) => None,
            None if self.is_paused => Some("Paused.".into()),
            None => Some(format!("{} steps a second.", self.speed)),
        };
        let keys =
            ["", "space  pause", "+ -    faster, slower", "n      next piece", "q      quit"];
        scene.captions.extend(state.into_iter().chain(keys.map(String::from)));
        scene
    }

    fn play(&mut self, bound: u64, signal: &StopFlag) -> Result<Status> {
        let screen = Screen::take()?;
        let (mut clock, mut owed) = (Instant::now(), 0.0);
        while !signal.is_raised() {
            screen.draw(self.scene(bound))?;
            if event::poll(FRAME)?
                && let Event::Key(key) = event::read()?
                && key.kind == KeyEventKind::Press
                && let Some(status) = self.press(key)
            {
                return Ok(status);
            }
            let passed = std::mem::replace(&mut clock, Instant::now()).elapsed().as_secs_f64();
            owed += if self.is_paused { 0.0 } else { passed * self.speed as f64 };
            while owed >= 1.0 && self.replay.advance() {
                owed -= 1.0;
            }
        }
        Ok(Status::Interrupted)
    }
}

impl Watch {
    pub fn run(&self) -> Result<Report> {
        let (pieces, submission, checked) = self.game.check()?;
        let checked = checked.into();
        let Ok(record) = submission.record else { return Ok(checked) };
        ensure!(
            Term::stdout().is_term(),
            "`watch` needs a terminal; `tetris check` gives the result"
        );
        let signal = catch_signals()?;
        let replay = Replay::new(&pieces, &record);
        let mut player = Player { replay, speed: self.speed, is_paused: false };
        Ok(Report { status: player.play(bound(&pieces), &signal)?, ..Report::default() })
    }
}
