//! Modes, cards, blocks, grants, keys and the log.
