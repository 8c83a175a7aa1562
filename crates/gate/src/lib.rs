//! From a plan to a permit: cards, grants and screening.
