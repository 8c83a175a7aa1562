//! What must not compile, each with the very error that stops it.
//!
//! After a new compiler has changed its wording, `TRYBUILD=overwrite` writes the `.stderr` files anew.

#[test]
fn no_stage_of_the_gate_can_be_skipped_or_forged() {
    trybuild::TestCases::new().compile_fail("tests/forbidden/*.rs");
}
