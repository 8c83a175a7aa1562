//! The requests and events that every front end speaks.
