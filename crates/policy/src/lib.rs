//! The rules that decide what runs, what asks and what is refused.
