//! What the targets for documents share: their input, its mutation, and the check of an edit's result.

mod case;
mod mutation;
mod soundness;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use case::{Case, Choices};
pub use mutation::mutate;
pub use soundness::assert_as_sound_as;

/// Makes a panic a finding only if it is in this project's code. In the product, that of a library ends a helper
/// and counts as a damaged file.
pub fn ignore_panics_of_libraries() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().contains("registry")) {
            report(panic);
        }
    }));
}

/// Runs `test` on the case in `input`.
pub fn run(input: &[u8], test: impl FnOnce(Case) -> Option<()>) {
    let _ = catch_unwind(AssertUnwindSafe(|| test(Case::parse(input)?)));
}

/// Defines a target that runs this function on each [`Case`].
#[macro_export]
macro_rules! target {
    ($test:expr) => {
        libfuzzer_sys::fuzz_target!(init: $crate::ignore_panics_of_libraries(), |input: &[u8]| $crate::run(input, $test));
        libfuzzer_sys::fuzz_mutator!(|input: &mut [u8], size: usize, most: usize, seed: u32| {
            $crate::mutate(input, size, most, seed)
        });
    };
}
