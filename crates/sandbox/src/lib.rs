//! The sandbox back ends and the proxy.
