//! Documents made and changed through the real helper. This program has its own `main` so that it can be that helper.

mod composing;
mod editing;
mod fixtures;
mod odt;
mod pictures;
mod properties;
mod slides;
mod tracking;
mod typesetting;

use libtest_mimic::{Arguments, Trial};

/// The tests of a module.
#[macro_export]
macro_rules! tests {
    ($($test:ident),* $(,)?) => {
        pub const TESTS: &[(&str, fn())] = &[$((concat!(module_path!(), "::", stringify!($test)), $test)),*];
    };
}

fn main() {
    documents::run_helper_if_asked();
    authoring::run_helper_if_asked();
    let tests = [
        composing::TESTS,
        editing::TESTS,
        odt::TESTS,
        pictures::TESTS,
        properties::TESTS,
        slides::TESTS,
        tracking::TESTS,
        typesetting::TESTS,
    ];
    let trial = |(name, test): (&str, fn())| {
        Trial::test(name.trim_start_matches("authoring::"), move || {
            test();
            Ok(())
        })
    };
    libtest_mimic::run(&Arguments::from_args(), tests.concat().into_iter().map(trial).collect()).exit();
}
