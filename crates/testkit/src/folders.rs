//! Random folders of real sizes and shapes, and commands that wreck them.

use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

/// `$d` is a directory of the folder, and `$n` a free name.
pub const COMMANDS: &[&str] = &[
    "rm -r $d",
    "find $d -type f -exec sed -i s/Dear/Hello/ {} +",
    "mv $d $n",
    "cp -r $d $n",
    "mv $d $n; mkdir $d; echo new > $d/0",
    "tar cf $n $d; rm -r $d",
    "rm -r $d; echo a file now > $d",
    "find $d -type f -name '*7' -delete; find $d -type f -name '*3' -exec chmod 600 {} +",
    "find $d -type f -exec truncate -s 2 {} +",
    "mv $d $n; find $n -type f -name '*0' -exec truncate -s 2 {} +; find $n -type f -name '*1' -delete",
    "cp -al $d $n; find $n -type f -name '*0' -exec truncate -s 2 {} +; rm -r $n",
];

/// Files that the user adds.
#[derive(Clone, Debug)]
pub struct Growth {
    below: Index,
    files: usize,
    /// The files in each directory, and the directories in each.
    width: usize,
    branches: usize,
    /// The size of the first file. The others are small.
    first_size: usize,
}

/// From 1 to 2,000 files, flat or deep. The sizes lie on both sides of the journal's thresholds.
pub fn growth() -> impl Strategy<Value = Growth> {
    let files = prop_oneof![1..40usize, 40..70usize, 70..450usize, 450..=2000usize];
    let width = prop_oneof![1..5usize, 5..100usize, Just(usize::MAX)];
    let sizes = vec![0, 9, 64 << 10, (64 << 10) + 1, (1 << 20) - 1, 1 << 20, 2 << 20, (2 << 20) + 1];
    (any::<Index>(), files, width, 2..40usize, prop::sample::select(sizes)).prop_map(
        |(below, files, width, branches, first_size)| Growth { below, files, width, branches, first_size },
    )
}

impl Growth {
    /// Adds the files as a directory called `name`, somewhere in `folder`.
    pub fn add_to(&self, folder: &Path, name: &str) {
        let mut places = directories(folder);
        places.extend(vec![PathBuf::new(); places.len() + 1]);
        let mut made = vec![folder.join(self.below.get(&places)).join(name)];
        for file in 0..self.files {
            let number = file / self.width;
            if number == made.len() {
                made.push(made[(number - 1) / self.branches].join(format!("d{number}")));
            }
            fs::create_dir_all(&made[number]).unwrap();
            let mut content = format!("Dear {name} {file}\n").into_bytes();
            if file == 0 {
                content.resize(self.first_size, b'\n');
            }
            fs::write(made[number].join(file.to_string()), content).unwrap();
        }
    }
}

/// The directories of a folder, those at the top more often.
pub fn directories(folder: &Path) -> Vec<PathBuf> {
    let (mut all, mut unread) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(directory) = unread.pop() {
        let entries = fs::read_dir(folder.join(&directory)).unwrap().map(Result::unwrap);
        unread.extend(
            entries.filter(|entry| entry.path().is_dir()).map(|entry| directory.join(entry.file_name())),
        );
        all.extend(directory.file_name().is_some().then_some(directory));
    }
    all.sort();
    let top = all.iter().filter(|path| path.iter().count() == 1);
    top.cycle().take(2 * all.len()).chain(&all).cloned().collect()
}

/// Plays `count` seeded cases, or as many as `PROPTEST_CASES` says if `PROPTEST_RNG_SEED` is set.
pub fn play_cases<Case: Debug>(count: u32, cases: impl Strategy<Value = Case>, play: impl Fn(Case)) {
    let mut config =
        ProptestConfig { failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random {
        (config.cases, config.rng_seed) = (count, RngSeed::Fixed(1));
    }
    let outcome = TestRunner::new(config).run(&cases, |case| {
        play(case);
        Ok(())
    });
    outcome.unwrap();
}
