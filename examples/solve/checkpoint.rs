//! `--checkpoint FILE`: a search that outlives its process.
//!
//! A save writes a *draft* beside the file and then renames it, so that a kill at any moment leaves
//! the last good checkpoint. Several runs may share a file, and a save never replaces a checkpoint that
//! knows more. That needs no lock, which a killed run could leave behind:
//!
//! 1. Create a draft, under a name of its own.
//! 2. Delete every other draft. That also clears up after a run that was killed.
//! 3. Read the file. If the search knows more, fill the draft and rename it.
//!
//! Of two saves that overlap, the one that creates its draft later sees the other's draft, and deletes
//! it before it reads the file. So the other has either renamed it already, and is read in step 3, or
//! fails to rename it and starts again.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufReader, BufWriter};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use nim_game::{Error, Game, Limits, Search, Values};

use crate::Outcome;

/// The least time between two saves.
const INTERVAL: Duration = Duration::from_secs(if cfg!(test) { 0 } else { 2 });
/// The work between two saves takes at least this many times as long as a save.
const WORK_A_SAVE: u32 = 20;
/// The most symbolic links that are followed, as on Linux.
const MOST_LINKS: usize = 40;
const BUFFER: usize = 1 << 16;

pub struct Checkpoint {
    /// The file itself, not a link to it, which renaming would replace.
    path: PathBuf,
}

impl Checkpoint {
    pub fn at(path: &Path) -> Self {
        // `fs::canonicalize` would refuse a link to a file that the first save is to create.
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            let Ok(target) = fs::read_link(&path) else { break };
            path.pop();
            path.push(target);
        }
        Self { path }
    }

    /// The values of `game` up to heap `last` at least. It goes on from the file, and saves to it.
    /// `time` is for the whole run.
    pub fn values(
        &self,
        game: &Game,
        last: u64,
        limits: Limits,
        time: Duration,
    ) -> Outcome<Values> {
        let start = Instant::now();
        let mut search = self.load(game, limits)?;
        // Saving first shows a folder that cannot be written to before any work is lost.
        let mut saving = if self.path.exists() { Duration::ZERO } else { self.save(&search)? };
        loop {
            let left = time.saturating_sub(start.elapsed());
            let slice = left.min(INTERVAL.max(WORK_A_SAVE * saving));
            let result = search.advance(last, limits.with_time(slice));
            saving = self.save(&search)?;
            match result {
                Ok(()) => return Ok(search.into_values()),
                Err(Error::TimeLimit { .. }) if slice < left => {}
                Err(mut error) => {
                    if let Error::TimeLimit { elapsed, allowed, .. } = &mut error {
                        (*elapsed, *allowed) = (start.elapsed(), time);
                    }
                    return Err(error.into());
                }
            }
        }
    }

    /// The search in the file or, with no file, a new one. Any other fault ends the run, so a file
    /// that was not read is never replaced.
    pub fn load(&self, game: &Game, limits: Limits) -> Outcome<Search> {
        let mut search = game.search()?;
        let loaded = self.read(|file| search.read_from(file, limits));
        loaded.map_err(|error| self.fault("cannot read", error))?;
        Ok(search)
    }

    /// What `work` makes of the file, if there is one.
    fn read<T>(
        &self,
        work: impl FnOnce(BufReader<File>) -> io::Result<T>,
    ) -> io::Result<Option<T>> {
        let file = unless_missing(File::open(&self.path))?;
        file.map(|file| work(BufReader::with_capacity(BUFFER, file))).transpose()
    }

    /// Saves `search`, unless the file knows as much. Returns the time that the last try took.
    pub fn save(&self, search: &Search) -> Outcome<Duration> {
        let mut pause = Duration::ZERO;
        loop {
            let (start, random) = (Instant::now(), RandomState::new().hash_one(()));
            let mut draft = self.path.clone().into_os_string();
            draft.push(format!(".draft-{random:016x}"));
            let is_done = self.try_to_save(search, draft.as_ref());
            let _ = fs::remove_file(&draft);
            if is_done.map_err(|error| self.fault("cannot save to", error))? {
                return Ok(start.elapsed());
            }
            // Starting again at once would undo the other save in turn, and so on for ever.
            pause = 2 * pause.max(start.elapsed());
            thread::sleep(pause);
        }
    }

    /// The three steps. It returns false if another save deleted the draft.
    fn try_to_save(&self, search: &Search, draft: &Path) -> io::Result<bool> {
        let file = File::create_new(draft)?;
        delete_other_drafts(draft)?;
        if self.read(|saved| search.knows_more_than(saved))? == Some(false) {
            return Ok(true);
        }
        if let Ok(old) = fs::metadata(&self.path) {
            file.set_permissions(old.permissions())?;
        }
        let mut file = BufWriter::with_capacity(BUFFER, file);
        search.write_to(&mut file)?;
        file.into_inner()?.sync_all()?;
        Ok(unless_missing(fs::rename(draft, &self.path))?.is_some())
    }

    /// Names the file in `error`, unless that is a limit.
    fn fault(&self, action: &str, error: io::Error) -> Box<dyn std::error::Error> {
        match error.downcast::<Error>() {
            Ok(error) if error.is_limit() => error.into(),
            Ok(error) => format!("{:?}: {error}", self.path).into(),
            Err(error) => format!("{action} {:?}: {error}", self.path).into(),
        }
    }
}

/// Deletes the files whose names differ from that of `draft` only in its 16 random digits.
fn delete_other_drafts(draft: &Path) -> io::Result<()> {
    let own = draft.file_name().unwrap_or_default().as_encoded_bytes();
    for entry in fs::read_dir(draft.with_file_name("."))? {
        let name = entry?.file_name();
        let digits = name.as_encoded_bytes().strip_prefix(&own[..own.len() - 16]);
        let is_draft = digits.is_some_and(|d| d.len() == 16 && d.iter().all(u8::is_ascii_hexdigit));
        if is_draft && name.as_encoded_bytes() != own {
            unless_missing(fs::remove_file(draft.with_file_name(name)))?;
        }
    }
    Ok(())
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
