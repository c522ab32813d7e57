//! The folder of `--out`: what the league is, a line for each game played, and the worst losses.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use broadside_proto::v1::Replay;
use serde_json::{Value, json};

use crate::{agenda::Agenda, game_file, result::GameResult, schedule::Fixture, tournament::Tournament};

const FORMAT: u64 = 1;
const SETTINGS: &str = "league.json";
/// The key in the settings for the programs that made a move before the first game. Earlier leagues lack it.
const MOVED: &str = "moved-when-tried";
const RESULTS: &str = "results.jsonl";
const REPORT: &str = "report.html";
const LOSSES: &str = "losses";
/// More than a line for ten programs that all failed with the longest stderr.
const LINE_BYTES: u64 = 1024 * 1024;

/// Only one process has it open at a time.
#[derive(Debug)]
pub(crate) struct LeagueFolder {
    path: PathBuf,
    results: File,
    /// The entries that made a move when they were tried, before the first game.
    pub(crate) moved: Vec<usize>,
}

/// Where a worst loss is kept, within the folder.
pub(crate) fn loss_file(game: u64) -> String {
    format!("{LOSSES}/game-{game}.json")
}

impl LeagueFolder {
    /// Makes the folder, or checks that it holds this league.
    pub(crate) fn open(path: &Path, tournament: &Tournament) -> anyhow::Result<Self> {
        let opened = fs::create_dir_all(path.join(LOSSES))
            .and_then(|()| File::options().read(true).append(true).create(true).open(path.join(RESULTS)));
        let results = opened.with_context(|| format!("cannot save a league in {}", path.display()))?;
        match results.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!("another broadside is playing the league in {}", path.display())
            }
            locked => locked?,
        }
        let mut folder = Self { path: path.to_owned(), results, moved: Vec::new() };
        folder.check_settings(tournament).with_context(|| format!("cannot go on with {}", path.display()))?;
        Ok(folder)
    }

    /// Only until a game is played, so that no crash can cost a league its settings.
    pub(crate) fn save_settings(&self, tournament: &Tournament, moved: &[usize]) -> anyhow::Result<()> {
        if self.results.metadata()?.len() == 0 {
            let (mut file, mut settings) = (File::create(self.path.join(SETTINGS))?, settings(tournament));
            settings[MOVED] = moved.into();
            writeln!(file, "{settings:#}")?;
            file.sync_all()?;
        }
        Ok(())
    }

    /// Until a game is played, a mended command may still change the league.
    fn check_settings(&mut self, tournament: &Tournament) -> anyhow::Result<()> {
        let (path, wanted) = (self.path.join(SETTINGS), settings(tournament));
        if self.results.metadata()?.len() == 0 {
            return self.save_settings(tournament, &[]);
        }
        let saved = fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice::<Value>(&bytes)?));
        let saved = saved.with_context(|| format!("{SETTINGS} cannot be read"))?;
        ensure!(saved["format"].as_u64() <= Some(FORMAT), "it was saved by a newer broadside");
        for (flag, value) in wanted.as_object().into_iter().flatten() {
            ensure!(
                saved[flag] == *value,
                "its league differs in {flag} (see {SETTINGS}): give the same flags, or another --out"
            );
        }
        self.moved = serde_json::from_value(saved[MOVED].clone()).unwrap_or_default();
        Ok(())
    }

    /// Strikes each saved game off the agenda and hands it over, and gives the highest number among them.
    /// A last line that was cut short is dropped.
    pub(crate) fn load(
        &self,
        tournament: &Tournament,
        agenda: &mut Agenda,
        mut each: impl FnMut(&Fixture, GameResult),
    ) -> anyhow::Result<u64> {
        let (mut reader, mut line) = (BufReader::new(&self.results), Vec::new());
        let (mut last_game, mut whole_bytes) = (0, 0);
        for number in 1_u64.. {
            line.clear();
            let length = reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line)? as u64;
            if !line.ends_with(b"\n") && length < LINE_BYTES {
                break;
            }
            whole_bytes += length;
            let damaged = || {
                let path = self.path.join(RESULTS);
                format!("line {number} of {} is damaged: delete it to play that game again", path.display())
            };
            let result = serde_json::from_slice::<GameResult>(&line).ok();
            let result = result.filter(|result| result.game > 0).with_context(damaged)?;
            last_game = last_game.max(result.game);
            if result.game <= tournament.schedule().total_games()
                && !result.is_void()
                && let Some(fixture) = agenda.strike_off(result.game)
            {
                ensure!(result.is_possible(tournament, &fixture.seats), damaged());
                each(&fixture, result);
            }
        }
        // A file that is open for appending cannot be shortened on Windows.
        File::options().write(true).open(self.path.join(RESULTS))?.set_len(whole_bytes)?;
        Ok(last_game)
    }

    pub(crate) fn append(&mut self, result: &GameResult) -> anyhow::Result<()> {
        let line = serde_json::to_string(result)? + "\n";
        self.results
            .write_all(line.as_bytes())
            .with_context(|| format!("cannot save a result in {}", self.path.display()))
    }

    pub(crate) fn keep_loss(&self, game: u64, replay: &Replay) -> anyhow::Result<()> {
        game_file::write(&self.path.join(loss_file(game)), replay)
    }

    pub(crate) fn discard_loss(&self, game: u64) -> io::Result<()> {
        match fs::remove_file(self.path.join(loss_file(game))) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }

    pub(crate) fn write_report(&self, html: &str) -> anyhow::Result<PathBuf> {
        let path = self.path.join(REPORT);
        fs::write(&path, html).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}

/// All that decides a game, under the names of its flags. The number of games is not among it, so a
/// league can be made longer.
fn settings(tournament: &Tournament) -> Value {
    let Tournament { entries, grid, options, seed, move_limit, .. } = tournament;
    let bots: Vec<_> =
        entries.iter().map(|entry| json!({ "name": entry.name, "bot": entry.pilot.to_string() })).collect();
    json!({
        "format": FORMAT,
        "bots": bots,
        "table": tournament.table_size(),
        "side": grid.side(),
        "rules": options.rules().name(),
        "shots": options.fixed_shots(),
        "seed": seed,
        "move-ms": move_limit.as_millis() as u64,
    })
}
