//! `--checkpoint FILE`: a search that outlives its process.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use nim_game::{Error, Game, Limits, Search, Values};

use crate::Outcome;

/// The least time between two saves.
const INTERVAL: Duration = Duration::from_secs(if cfg!(test) { 0 } else { 2 });
/// The work between two saves takes at least this many times as long as a save.
const WORK_A_SAVE: u32 = 20;
/// What a checkpoint may take beside its values: the text of the largest rule.
const RULE_BYTES: u64 = 1 << 27;

pub struct Checkpoint<'a> {
    pub path: &'a Path,
    pub limits: Limits<'a>,
    /// The limits on time and memory again, which hold for the whole run.
    pub time: Duration,
    pub memory: u64,
}

impl Checkpoint<'_> {
    /// The values of `game` up to heap `last` at least. It goes on from the file, and saves to it.
    pub fn values(&self, game: &Game, last: u64) -> Outcome<Values> {
        let start = Instant::now();
        let mut search = self.load(game)?;
        // Saving first shows a folder that cannot be written to before any work is lost.
        let mut saving = if self.path.exists() { Duration::ZERO } else { self.save(&search)? };
        loop {
            let left = self.time.saturating_sub(start.elapsed());
            let slice = left.min(INTERVAL.max(WORK_A_SAVE * saving));
            let result = search.advance(last, self.limits.with_time(slice));
            saving = self.save(&search)?;
            match result {
                Ok(()) => return Ok(search.into_values()),
                Err(Error::TimeLimit { .. }) if slice < left => {}
                Err(mut error) => {
                    if let Error::TimeLimit { elapsed, allowed, .. } = &mut error {
                        (*elapsed, *allowed) = (start.elapsed(), self.time);
                    }
                    return Err(error.into());
                }
            }
        }
    }

    /// Any fault but a missing file ends the run, so a file that was not read is never overwritten.
    fn load(&self, game: &Game) -> Outcome<Search> {
        let (mut bytes, most) = (Vec::new(), self.memory.saturating_add(RULE_BYTES));
        match File::open(self.path).and_then(|file| file.take(most).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(game.search()?),
            Err(error) => return Err(format!("cannot read {:?}: {error}", self.path).into()),
            Ok(len) if len as u64 == most => {
                return Err(format!("{:?} is larger than --memory allows", self.path).into());
            }
            Ok(_) => {}
        }
        match game.with_limits(self.limits).resume(&bytes) {
            Err(error @ Error::BadCheckpoint { .. }) => {
                Err(format!("{:?}: {error}", self.path).into())
            }
            search => Ok(search?),
        }
    }

    /// Writes a new file and renames it, so that a kill at any moment leaves the last good one.
    /// Returns the time that it took.
    fn save(&self, search: &Search) -> Outcome<Duration> {
        let (start, bytes) = (Instant::now(), search.to_bytes()?);
        let mut new = self.path.as_os_str().to_owned();
        new.push(format!(".{}.new", std::process::id()));
        let written = File::create(&new).and_then(|mut file| {
            file.write_all(&bytes)?;
            file.sync_all()
        });
        if let Err(error) = written.and_then(|()| fs::rename(&new, self.path)) {
            let _ = fs::remove_file(&new);
            return Err(format!("cannot save to {:?}: {error}", self.path).into());
        }
        Ok(start.elapsed())
    }
}
