//! A scripted model and a scratch world for tests of the real programs.
