//! The folder of `--out`: what the league is, a line for each game played, and the worst losses.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use broadside_proto::{quoted, v1::Replay};
use serde_json::{Value, json};

use crate::{
    agenda::Agenda,
    calendar::{Calendar, Stage},
    game_file,
    result::GameResult,
    schedule::Fixture,
    tournament::Tournament,
};

const FIRST_FORMAT: u64 = 1;
/// It adds the stages, without which an older reader would number the games wrongly.
const GROWN_FORMAT: u64 = 2;
const STAGES: &str = "stages";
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
    /// The results before some were dropped. It stays locked against a process that opened it just then.
    replaced: Option<File>,
    /// The entries whose saved games no longer count.
    afresh: Vec<usize>,
    /// The settings on disk are not this league's yet.
    is_changed: bool,
    /// The entries that made a move when they were tried, before the first game.
    pub(crate) moved: Vec<usize>,
}

/// Where a worst loss is kept, within the folder.
pub(crate) fn loss_file(game: u64) -> String {
    format!("{LOSSES}/game-{game}.json")
}

pub(crate) fn too_few_games(tournament: &Tournament) -> String {
    let games = tournament.games;
    format!(
        "the saved league has more than {games} games for each pair: give a larger --games, or another --out"
    )
}

impl LeagueFolder {
    /// Makes the folder, or checks that it holds this league or its first entries, and gives the league its stages.
    /// No saved game is touched before [`Self::begin`].
    pub(crate) fn open(path: &Path, tournament: &mut Tournament, afresh: Vec<usize>) -> anyhow::Result<Self> {
        let opened = fs::create_dir_all(path.join(LOSSES))
            .and_then(|()| File::options().read(true).append(true).create(true).open(path.join(RESULTS)));
        let results = opened.with_context(|| format!("cannot save a league in {}", path.display()))?;
        match results.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!("another broadside is playing the league in {}", path.display())
            }
            locked => locked?,
        }
        let mut folder = Self {
            path: path.to_owned(),
            results,
            replaced: None,
            afresh,
            is_changed: false,
            moved: Vec::new(),
        };
        folder.check_settings(tournament).with_context(|| format!("cannot go on with {}", path.display()))?;
        Ok(folder)
    }

    /// Saves what has changed. Each file is replaced whole, and the results go first: without some of them the
    /// old settings still hold, so a crash leaves a sound league.
    pub(crate) fn begin(&mut self, tournament: &Tournament, moved: &[usize]) -> anyhow::Result<()> {
        if !self.is_changed {
            return Ok(());
        }
        // It tells of the league as it was, and a run that is cut short may write no other.
        self.remove(REPORT)
            .with_context(|| format!("cannot delete the report in {}", self.path.display()))?;
        if !self.afresh.is_empty() {
            self.drop_results().with_context(|| format!("cannot drop results in {}", self.path.display()))?;
        }
        self.save_settings(tournament, moved)
    }

    fn drop_results(&mut self) -> anyhow::Result<()> {
        let mut losses = Vec::new();
        let kept = self.replace(RESULTS, |file| {
            self.read(|_, line, result| {
                if !self.is_dropped(&result) {
                    file.write_all(line)?;
                } else if self.has_loss(result.game) {
                    losses.push(result.game);
                }
                Ok(())
            })
        })?;
        self.replaced = Some(std::mem::replace(&mut self.results, kept));
        self.afresh.clear();
        Ok(losses.into_iter().try_for_each(|game| self.discard_loss(game))?)
    }

    fn is_dropped(&self, result: &GameResult) -> bool {
        result.seats.iter().any(|seat| self.afresh.contains(&seat.entry))
    }

    fn save_settings(&self, tournament: &Tournament, moved: &[usize]) -> anyhow::Result<()> {
        let mut settings = settings(tournament);
        settings["format"] = FIRST_FORMAT.into();
        settings[MOVED] = moved.into();
        if !tournament.stages.is_empty() {
            (settings["format"], settings[STAGES]) = (GROWN_FORMAT.into(), json!(tournament.stages));
        }
        let saved = self.replace(SETTINGS, |file| Ok(writeln!(file, "{settings:#}")?));
        saved.map(drop).with_context(|| format!("cannot save a league in {}", self.path.display()))
    }

    /// Gives the new file, which is locked before it gets its name.
    fn replace(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<File> {
        let draft = self.path.join(format!("{name}.new"));
        File::create(&draft)?;
        let mut file = BufWriter::new(File::options().read(true).append(true).open(&draft)?);
        fill(&mut file)?;
        let file = file.into_inner()?;
        file.sync_all()?;
        file.try_lock()?;
        fs::rename(draft, self.path.join(name))?;
        #[cfg(unix)]
        File::open(&self.path)?.sync_all()?;
        Ok(file)
    }

    /// Until a game is played, a mended command may still change the league.
    fn check_settings(&mut self, tournament: &mut Tournament) -> anyhow::Result<()> {
        let (path, mut wanted) = (self.path.join(SETTINGS), settings(tournament));
        if self.results.metadata()?.len() == 0 {
            self.is_changed = true;
            return self.save_settings(tournament, &[]);
        }
        let saved = fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice::<Value>(&bytes)?));
        let saved = saved.with_context(|| format!("{SETTINGS} cannot be read"))?;
        ensure!(saved["format"].as_u64() <= Some(GROWN_FORMAT), "it was saved by a newer broadside");
        let bots = saved["bots"].as_array().map_or(&[][..], Vec::as_slice);
        for (entry, bot) in bots.iter().enumerate() {
            ensure!(
                self.afresh.contains(&entry) || wanted["bots"][entry] == *bot,
                "its league differs in bots (see {SETTINGS}): entry {} is {}. Add entries at the end, and name one that has changed in --afresh",
                entry + 1,
                quoted(bot["name"].as_str().unwrap_or_default())
            );
        }
        wanted["bots"] = saved["bots"].clone();
        for (flag, value) in wanted.as_object().into_iter().flatten() {
            ensure!(
                saved[flag] == *value,
                "its league differs in {flag} (see {SETTINGS}): give the same flags, or another --out"
            );
        }
        self.moved = serde_json::from_value(saved[MOVED].clone()).unwrap_or_default();
        self.moved.retain(|entry| !self.afresh.contains(entry));
        self.is_changed = !self.afresh.is_empty() || bots.len() < tournament.entries.len();

        let stages = saved_stages(&saved, bots.len(), tournament.table_size());
        tournament.stages = stages.with_context(|| format!("{SETTINGS} is damaged"))?;
        let least_games = tournament.stages.last().map_or(1, |stage| stage.games);
        ensure!(least_games <= tournament.games, too_few_games(tournament));
        if bots.len() < tournament.entries.len() {
            let mut last_game = 0;
            self.read(|_, _, result| {
                last_game = last_game.max(result.game);
                Ok(())
            })?;
            let stage = (least_games..=tournament.games)
                .map(|games| Stage { entries: bots.len(), games })
                .find(|&stage| {
                    Calendar::new(tournament.meetings, &tournament.stages, stage).total_games() >= last_game
                });
            tournament.stages.push(stage.with_context(|| too_few_games(tournament))?);
        }
        Ok(())
    }

    /// Strikes each saved game off the agenda and hands it over, and gives the highest number among them.
    pub(crate) fn load(
        &self,
        tournament: &Tournament,
        agenda: &mut Agenda,
        mut each: impl FnMut(&Fixture, GameResult),
    ) -> anyhow::Result<u64> {
        let (mut last_game, total_games) = (0, tournament.calendar().total_games());
        self.read(|number, _, result| {
            last_game = last_game.max(result.game);
            if result.game <= total_games
                && !result.is_void()
                && !self.is_dropped(&result)
                && let Some(fixture) = agenda.strike_off(result.game)
            {
                ensure!(result.is_possible(tournament, &fixture.seats), self.damaged(number));
                each(&fixture, result);
            }
            Ok(())
        })?;
        Ok(last_game)
    }

    /// Those of these games that are saved.
    pub(crate) fn games(
        &self,
        tournament: &Tournament,
        numbers: &[u64],
    ) -> anyhow::Result<Vec<(Fixture, GameResult)>> {
        let mut games = Vec::new();
        self.load(tournament, &mut Agenda::of(tournament.calendar()), |fixture, result| {
            if numbers.contains(&result.game) {
                games.push((fixture.clone(), result));
            }
        })?;
        Ok(games)
    }

    /// Hands over each line with its number and its result. A last line that was cut short is dropped.
    fn read(&self, mut each: impl FnMut(u64, &[u8], GameResult) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let (mut reader, mut line, mut whole_bytes) = (BufReader::new(&self.results), Vec::new(), 0);
        reader.rewind()?;
        for number in 1_u64.. {
            line.clear();
            let length = reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line)? as u64;
            if !line.ends_with(b"\n") && length < LINE_BYTES {
                break;
            }
            whole_bytes += length;
            let result = serde_json::from_slice::<GameResult>(&line).ok();
            each(
                number,
                &line,
                result.filter(|result| result.game > 0).with_context(|| self.damaged(number))?,
            )?;
        }
        // A file that is open for appending cannot be shortened on Windows.
        Ok(File::options().write(true).open(self.path.join(RESULTS))?.set_len(whole_bytes)?)
    }

    fn damaged(&self, line: u64) -> String {
        let path = self.path.join(RESULTS);
        format!("line {line} of {} is damaged: delete it to play that game again", path.display())
    }

    pub(crate) fn append(&mut self, result: &GameResult) -> anyhow::Result<()> {
        let line = serde_json::to_string(result)? + "\n";
        self.results
            .write_all(line.as_bytes())
            .with_context(|| format!("cannot save a result in {}", self.path.display()))
    }

    pub(crate) fn has_loss(&self, game: u64) -> bool {
        self.path.join(loss_file(game)).exists()
    }

    pub(crate) fn keep_loss(&self, game: u64, replay: &Replay) -> anyhow::Result<()> {
        game_file::write(&self.path.join(loss_file(game)), replay)
    }

    pub(crate) fn discard_loss(&self, game: u64) -> io::Result<()> {
        self.remove(&loss_file(game))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        match fs::remove_file(self.path.join(name)) {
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

/// `None` unless the first fills a table, and each is smaller than the next and than the league.
fn saved_stages(saved: &Value, entries: usize, table: Option<usize>) -> Option<Vec<Stage>> {
    let stages: Vec<Stage> = match saved["format"].as_u64()? {
        FIRST_FORMAT => Vec::new(),
        _ => serde_json::from_value(saved[STAGES].clone()).ok()?,
    };
    let mut before = Stage { entries: table? - 1, games: 1 };
    for &stage in &stages {
        before = Some(stage).filter(|stage| stage.entries > before.entries && stage.games >= before.games)?;
    }
    (before.entries < entries).then_some(stages)
}

/// All that decides a game, under the names of its flags. The number of games is not among it, so a
/// league can be made longer.
fn settings(tournament: &Tournament) -> Value {
    let Tournament { entries, grid, options, seed, move_limit, .. } = tournament;
    let bots: Vec<_> =
        entries.iter().map(|entry| json!({ "name": entry.name, "bot": entry.pilot.to_string() })).collect();
    json!({
        "bots": bots,
        "table": tournament.table_size(),
        "side": grid.side(),
        "rules": options.rules().name(),
        "shots": options.fixed_shots(),
        "seed": seed,
        "move-ms": move_limit.as_millis() as u64,
    })
}
