//! Finding the scenarios under some paths, and where their snapshots belong.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{self, Path, PathBuf};

use super::script::answers_of;
use super::snapshot_file::SnapshotFile;
use crate::batch::walk::{files_under, names_under};
use crate::log::files::{ANSWERS, Content, GAME_FILES, folder_of, has_extension, is_named_like_games};
use crate::log::files::{is_named_like_log, real_path, with_each_packing, without_packing};
use crate::text::error::{Error, Result};
use crate::text::unpacked;
use crate::text::words::path_name;

const NAMES: &str = ".in, .txt, .pdn, .replay or .jsonl";
/// How many snapshots are enough to tell which folder they mirror.
const SAMPLE: usize = 200;

#[derive(Default)]
pub(super) struct Listing {
    pub(super) entries: Vec<Entry>,
    /// The snapshots that have no scenario.
    pub(super) orphans: Vec<PathBuf>,
    /// The scenario of each snapshot that has been met, by absolute paths.
    owners: HashMap<PathBuf, PathBuf>,
    /// The folders that were given, without links. Nothing outside them may be written or removed.
    folders: Vec<PathBuf>,
}

pub(super) struct Entry {
    pub(super) scenario: PathBuf,
    pub(super) snapshot: PathBuf,
}

impl Listing {
    pub(super) fn of(paths: &[PathBuf], snapshots: Option<&Path>, warn: fn(&dyn Display)) -> Result<Listing> {
        let (mut listing, mut stored) = (Listing::default(), Vec::new());
        let mut mirror = snapshots.map(Mirror::new);
        listing.folders.extend(snapshots.and_then(|folder| real_path(folder).ok()));
        for path in paths {
            let Some(path) = &stood_for(path, paths, snapshots)? else { continue };
            let is_folder = path.metadata().map_err(Error::io(&path_name(path)))?.is_dir();
            listing.folders.extend(real_path(if is_folder { path } else { folder_of(path) }).ok());
            if !is_folder {
                listing.add_file(path, mirror.as_mut())?;
                continue;
            }
            let home = mirror.as_mut().map_or_else(|| path.clone(), |mirror| mirror.home_of(path));
            // `gzip --keep` leaves a packed copy beside a scenario, and the two have one snapshot.
            let is_copy =
                |file: &Path| without_packing(file) != file && has_same_content(file, &without_packing(file));
            let place = |scenario: &Path| home.join(scenario.strip_prefix(path).unwrap_or(scenario));
            // A link to a scenario is a test of its own if it has its own answer or snapshot.
            let is_tested =
                |link: &Path| answers_of(link).next().is_some() || snapshot_at(&place(link)).exists();
            for scenario in
                names_under(path, &|file| is_named_like_games(file) && !is_copy(file), &is_tested, warn)?
            {
                listing.add(scenario.clone(), &place(&scenario))?;
            }
            // A scenario that links lead to twice is listed once, and its other names still count.
            let scenario_of = |snapshot: &Path| path.join(snapshot.strip_prefix(&home).unwrap_or(snapshot));
            let is_alone = |snapshot: &PathBuf| scenario_beside(&scenario_of(snapshot)).is_none();
            for packed in files_under(path, &is_foreign_scenario, |_| ())? {
                let name = path_name(&packed);
                let unpacked = packed.with_extension("");
                if snapshot_at(&place(&unpacked)).exists()
                    && scenario_beside(&snapshot_at(&unpacked)).is_none()
                {
                    return Err(Error::Request(format!(
                        "{name} has a snapshot, and cannot be read; unpack it"
                    )));
                }
            }
            stored.extend(snapshots_under(&home)?.into_iter().filter(is_alone));
            let is_lone_answer =
                |file: &Path| has_extension(file, &ANSWERS) && namesakes(file).next().is_none();
            for answer in files_under(path, &is_lone_answer, |_| ())? {
                warn(&format_args!("{} has no scenario, so it is not checked", path_name(&answer)));
            }
        }
        if listing.entries.is_empty() {
            return Err(Error::Request(format!("there is no scenario: no file is named {NAMES}")));
        }
        let used: HashSet<PathBuf> =
            listing.entries.iter().filter_map(|entry| real_path(&entry.snapshot).ok()).collect();
        let mut seen = HashSet::new();
        for snapshot in stored {
            // Another program's file must not be reported, since `--accept` would then remove it.
            let is_ours =
                || SnapshotFile::open(&snapshot).ok().flatten().is_some_and(|file| file.is_of_scenario());
            let is_unused = real_path(&snapshot).is_ok_and(|real| !used.contains(&real) && seen.insert(real));
            if is_unused && listing.is_inside(&snapshot) && is_ours() {
                listing.orphans.push(snapshot);
            }
        }
        Ok(listing)
    }

    /// Whether a path stays in the folders that were given, when its links are followed.
    pub(super) fn is_inside(&self, path: &Path) -> bool {
        real_path(path).is_ok_and(|real| self.folders.iter().any(|folder| real.starts_with(folder)))
    }

    fn add_file(&mut self, path: &Path, mirror: Option<&mut Mirror<'_>>) -> Result<()> {
        if !is_named_like_games(path) {
            let name = path_name(path);
            return Err(Error::Request(format!("{name} is not a scenario, whose name ends in {NAMES}")));
        }
        let mirrored = mirror.map(|mirror| mirror.home_of(folder_of(path))).zip(path.file_name());
        self.add(path.to_owned(), &mirrored.map_or_else(|| path.to_owned(), |(home, name)| home.join(name)))
    }

    /// Adds a scenario, unless it is listed already. `place` is its snapshot's path, apart from the
    /// extension.
    fn add(&mut self, scenario: PathBuf, place: &Path) -> Result<()> {
        let snapshot = snapshot_at(place);
        match self.owners.insert(absolute(&snapshot), absolute(&scenario)) {
            None => self.entries.push(Entry { scenario, snapshot }),
            Some(owner) if owner == absolute(&scenario) => {}
            Some(owner) => {
                let first = self.entries.iter().find(|entry| absolute(&entry.scenario) == owner);
                let [first, second, snapshot] =
                    [first.map_or(&owner, |entry| &entry.scenario), &scenario, &snapshot]
                        .map(|path| path_name(path));
                return Err(Error::Request(format!(
                    "{first} and {second} would share {snapshot}; rename one"
                )));
            }
        }
        Ok(())
    }
}

/// A log keeps its extension in its snapshot's name, since it often lies beside the text that it came from.
fn snapshot_at(place: &Path) -> PathBuf {
    let plain = without_packing(place);
    if is_named_like_log(&plain) { plain.with_added_extension("snap") } else { plain.with_extension("snap") }
}

/// What one of `paths` stands for: itself, or for a snapshot its scenario. It is `None` for a snapshot in
/// the folder `snapshots` whose scenario another of the paths gives.
fn stood_for(path: &Path, paths: &[PathBuf], snapshots: Option<&Path>) -> Result<Option<PathBuf>> {
    if !has_extension(path, &["snap"]) || path.is_dir() {
        return Ok(Some(path.to_owned()));
    }
    if let Some(scenario) = scenario_beside(path) {
        return Ok(Some(scenario));
    }
    let is_mirrored = snapshots.is_some_and(|folder| absolute(path).starts_with(absolute(folder)));
    let is_given = |other: &PathBuf| {
        other.is_dir() || snapshot_at(other).file_name() == path.file_name() && other != path
    };
    match is_mirrored && paths.iter().any(is_given) {
        true => Ok(None),
        false => Err(Error::Request(format!(
            "{} has no scenario beside it; name the scenario or its folder",
            path_name(path)
        ))),
    }
}

fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// A folder of snapshots, which mirrors some folder of scenarios.
struct Mirror<'a> {
    folder: &'a Path,
    /// The paths of the folder's first snapshots, relative to the folder.
    sample: Vec<PathBuf>,
    homes: HashMap<PathBuf, PathBuf>,
}

impl<'a> Mirror<'a> {
    fn new(folder: &'a Path) -> Mirror<'a> {
        let stored = snapshots_under(folder).unwrap_or_default();
        let below = |snapshot: &PathBuf| Some(snapshot.strip_prefix(folder).ok()?.to_owned());
        Mirror {
            folder,
            sample: stored.iter().filter_map(below).take(SAMPLE).collect(),
            homes: HashMap::new(),
        }
    }

    /// Where the snapshots of `scenarios` belong. The folder that is mirrored may be further up: it is
    /// the nearest that has scenarios for the most snapshots. So a test of `rules/speed` uses
    /// `snapshots/speed`, and does not take the rest of `snapshots` for orphans.
    fn home_of(&mut self, scenarios: &Path) -> PathBuf {
        let find = |whole: &PathBuf| {
            let matches = |root: &Path| {
                self.sample.iter().filter(|snapshot| scenario_beside(&root.join(snapshot)).is_some()).count()
            };
            let root = whole.ancestors().min_by_key(|root| Reverse(matches(root))).unwrap_or(whole);
            self.folder.iter().chain(whole.strip_prefix(root).unwrap_or(whole)).collect()
        };
        let whole = scenarios.canonicalize().unwrap_or_else(|_| absolute(scenarios));
        self.homes.entry(whole).or_insert_with_key(find).clone()
    }
}

fn snapshots_under(folder: &Path) -> Result<Vec<PathBuf>> {
    if folder.exists() {
        files_under(folder, &|file| has_extension(file, &["snap"]), |_| ())
    } else {
        Ok(Vec::new())
    }
}

/// Whether it is a scenario in an archive that tabletape does not unpack, such as `NAME.in.xz`.
fn is_foreign_scenario(path: &Path) -> bool {
    Content::of(path) == Some(Content::Foreign) && is_named_like_games(&path.with_extension(""))
}

/// The scenario that has this snapshot beside it.
fn scenario_beside(snapshot: &Path) -> Option<PathBuf> {
    let of_log = namesakes(&snapshot.with_extension(""));
    let is_own = |scenario: &PathBuf| snapshot_at(scenario).file_stem() == snapshot.file_stem();
    namesakes(snapshot).chain(of_log).find(is_own)
}

/// The files of games that have this path, but for its extension.
fn namesakes(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let (path, extensions) = (path.to_owned(), GAME_FILES.into_iter().flat_map(with_each_packing));
    let spellings = extensions.flat_map(|extension| [extension.clone(), extension.to_uppercase()]);
    spellings.map(move |extension| path.with_extension(extension)).filter(|file| file.exists())
}

/// Whether two files hold the same, once they are unpacked. One that cannot be read holds nothing in common.
fn has_same_content(first: &Path, second: &Path) -> bool {
    let open = |path: &Path| {
        File::open(path)
            .and_then(|file| unpacked(Box::new(file)))
            .map(|(content, _)| BufReader::new(content).bytes())
    };
    let (Ok(mut first), Ok(mut second)) = (open(first), open(second)) else { return false };
    first.all(|byte| byte.is_ok_and(|byte| matches!(second.next(), Some(Ok(other)) if other == byte)))
        && second.next().is_none()
}
