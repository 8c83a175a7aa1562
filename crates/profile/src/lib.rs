//! Signed permissions, keys, settings and the decision log.
