//! `--checkpoint FILE`.

use std::alloc::System;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Barrier;
use std::{env, fs, io, thread};

use cap::Cap;
use nim_game::{Game, Limits, Search};

use super::{solve, solve_into};
use crate::checkpoint::Checkpoint;

fn flag(file: &Path) -> String {
    format!("--checkpoint {}", file.display().to_string().replace(' ', "~"))
}

fn searched(game: &Game, last: u64) -> Search {
    let mut search = game.search().unwrap();
    search.advance(last, Limits::DEFAULT).unwrap();
    search
}

fn last_heap_in(file: &Path, game: &Game) -> u64 {
    game.resume(&fs::read(file).unwrap()).unwrap().values().last_heap()
}

/// An empty folder for one test.
fn folder(name: &str) -> PathBuf {
    let folder = std::env::temp_dir().join(format!("nim-game-{name}-{}", std::process::id()));
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder).unwrap();
    folder
}

#[test]
fn a_checkpoint_goes_on_after_a_limit() {
    let folder = folder("limit");
    let file = folder.join("search");
    let flag = flag(&file);
    let (status, err) = solve_into(&format!("0.156 period --memory 3000 {flag}"), &mut io::sink());
    assert!(status == 1 && err.contains("memory limit"), "{err}");
    assert!(fs::read(&file).unwrap().len() > 300);

    for question in ["values 40", "losing 4000 --list", "move 9 77", "period", "why", "why 5 9"] {
        assert_eq!(solve(&format!("0.156 {question} {flag}")), solve(&format!("0.156 {question}")));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn a_file_that_cannot_be_read_or_written_is_reported_and_kept() {
    let folder = folder("faults");
    let kayles = Game::KAYLES.search().unwrap().to_bytes().unwrap();
    for (name, content, cause) in [
        ("notes", Some(&b"my notes"[..]), "not a checkpoint"),
        ("cut", Some(&kayles[..40]), "cut short"),
        ("kayles", Some(&kayles[..]), "another game"),
        ("", None, "cannot read"),
        ("missing/search", None, "cannot save"),
    ] {
        let file = folder.join(name);
        content.inspect(|content| fs::write(&file, content).unwrap());
        let line = format!("0.6 values 9 {}", flag(&file));
        let (status, err) = solve_into(&line, &mut io::sink());
        assert!(status == 2 && err.contains(cause), "{name}: {err}");
        assert_eq!(fs::read(&file).ok().as_deref(), content);
    }
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn a_save_never_replaces_a_checkpoint_that_knows_more() {
    let (folder, game) = (folder("more"), Game::KAYLES);
    let file = folder.join("search");
    // The proved period is in a shorter file than heap 100 is.
    for (saved, kept) in [(50, 50), (100, 100), (99, 100), (u64::MAX, u64::MAX), (100, u64::MAX)] {
        Checkpoint::at(&file).save(&searched(&game, saved)).unwrap();
        assert_eq!(last_heap_in(&file, &game), kept);
    }
    let other = Checkpoint::at(&file).save(&searched(&Game::OFFICERS, 200));
    assert!(other.unwrap_err().to_string().contains("another game"));
    assert_eq!(last_heap_in(&file, &game), u64::MAX);
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn of_saves_at_the_same_moment_the_one_that_knows_most_stays() {
    let (folder, game) = (folder("race"), Game::OFFICERS);
    let (file, barrier) = (folder.join("search"), Barrier::new(4));
    for round in 0..12 {
        thread::scope(|scope| {
            for runner in 0..4 {
                let (search, file, barrier) =
                    (searched(&game, 4 * round + (runner + round) % 4), &file, &barrier);
                scope.spawn(move || {
                    barrier.wait();
                    Checkpoint::at(file).save(&search).unwrap();
                });
            }
        });
        assert_eq!(last_heap_in(&file, &game), 4 * round + 3);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn what_a_killed_save_left_is_cleared_up_and_nothing_else() {
    let folder = folder("killed");
    let others = ["search.draft-1", "search.draft-of-my-own-notes.", "s.draft-0123456789abcdef"];
    for name in others.iter().chain(&["search.draft-0123456789abcdef"]) {
        fs::write(folder.join(name), "nim-game").unwrap();
    }
    solve(&format!("0.6 values 9 {}", flag(&folder.join("search"))));
    assert!(others.iter().all(|name| folder.join(name).exists()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), others.len() + 1);
    fs::remove_dir_all(folder).unwrap();
}

#[test]
#[cfg(unix)]
fn a_save_goes_through_links_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = folder("links");
    let [file, link, ring] = ["disk/search", "link", "ring"].map(|name| folder.join(name));
    fs::create_dir(folder.join("disk")).unwrap();
    symlink("disk/latest", &link).unwrap();
    symlink("search", folder.join("disk/latest")).unwrap();
    solve(&format!("0.6 values 9 {}", flag(&link)));
    fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    solve(&format!("0.6 values 20 {}", flag(&link)));
    assert!(link.is_symlink() && last_heap_in(&file, &Game::OFFICERS) == 20);
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);

    symlink("ring", &ring).unwrap();
    let (status, err) = solve_into(&format!("0.6 values 9 {}", flag(&ring)), &mut io::sink());
    assert!(status == 2 && err.contains("cannot read") && ring.is_symlink(), "{err}");
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn a_question_that_needs_no_values_does_not_wait_for_them() {
    let folder = folder("who-wins");
    let flag = flag(&folder.join("search"));
    for question in ["losing 1e7", "move 1e7", "move 0 1e7", "moves 1e7", "why 1e7"] {
        let (status, err) = solve_into(&format!("squares {question} {flag}"), &mut io::sink());
        assert!(status == 2 && err.contains("without --checkpoint"), "{question}: {err}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    assert_eq!(solve(&format!("squares losing 44 {flag}")), "13\n");

    // Values that are saved already keep nobody waiting.
    let count = format!("squares losing 40000 {flag}");
    assert_eq!(solve_into(&count, &mut io::sink()).0, 2);
    solve(&format!("squares move 40000 1 {flag}"));
    assert_eq!(solve(&count), solve("squares losing 40000"));
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn a_stop_just_below_the_last_heap_hides_no_period() {
    let folder = folder("top");
    let ask =
        |question| solve(&format!("3,{} {question} {}", u64::MAX, flag(&folder.join("search"))));
    assert_eq!(ask("losing 2^64-2"), "9223372036854775809\n");
    for _ in 0..2 {
        assert!(ask("period").starts_with("preperiod 0, period 6\n"));
    }
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn wrong_values_under_a_right_checksum_are_refused() {
    let folder = folder("flipped");
    let file = folder.join("search");
    // In version 1, bit 28 of a word cancels bit 63 of the word before.
    let mut bytes = include_bytes!("../../../tests/fixtures/checkpoints/kayles-to-100").to_vec();
    bytes[127] ^= 0x80;
    bytes[131] ^= 0x10;
    fs::write(&file, &bytes).unwrap();
    for question in ["period", "why", "why 28 9", "plot 50"] {
        let (status, err) =
            solve_into(&format!("0.77 {question} {}", flag(&file)), &mut io::sink());
        assert!(status == 2 && err.contains("damaged"), "{question}: {err}");
    }
    assert_eq!(fs::read(&file).unwrap(), bytes);
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn saving_and_loading_keep_to_the_memory_limit() {
    #[global_allocator]
    static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);
    const ALONE: &str = "NIM_GAME_TEST_IS_ALONE";

    // The allocator would count the other tests too, so this one runs again in a process of its own.
    if env::var_os(ALONE).is_none() {
        let mut alone = Command::new(env::current_exe().unwrap());
        let output = alone.arg("keep_to_the_memory_limit").env(ALONE, "").output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        return assert!(report.contains(" 1 passed"), "{report}");
    }
    let folder = folder("memory");
    let (file, limit) = (folder.join("search"), 750_000);
    ALLOCATOR.set_limit(ALLOCATOR.allocated() + limit + 200_000).unwrap();
    // The first run saves, and the second loads too.
    for heap in [700_000, 700_001] {
        solve(&format!("1001,20011,300007,400009 move {heap} 5 --memory {limit} {}", flag(&file)));
    }
    assert!(fs::metadata(&file).unwrap().len() > 700_000);
    fs::remove_dir_all(folder).unwrap();
}
