//! Hosts and addresses: which are local, and which a rule names.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr};

use url::Host;

/// Where a connection goes.
///
/// It is judged twice: by name before the name is resolved, and once more [`at`](Self::at) the address found.
/// The second verdict asks only if a name that looked public led to a local address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    host: Host,
    port: u16,
    address: Option<IpAddr>,
}

impl Endpoint {
    /// The endpoint for a host in any spelling that a URL allows, or `None` if it is no host.
    pub fn new(host: &str, port: u16) -> Option<Self> {
        Some(Self { host: canonical(host)?, port, address: None })
    }

    /// The endpoint of a URL.
    pub fn of(url: &url::Url) -> Option<Self> {
        Self::new(url.host_str()?, url.port_or_known_default()?)
    }

    /// A port of this computer.
    pub fn localhost(port: u16) -> Self {
        Self { host: Host::Domain("localhost".into()), port, address: None }
    }

    /// The same endpoint, resolved to `address`.
    pub fn at(self, address: IpAddr) -> Self {
        Self { address: Some(address.to_canonical()), ..self }
    }

    /// The host in its one canonical spelling. An IPv6 address is in brackets.
    pub fn host(&self) -> String {
        self.host.to_string()
    }

    /// The port.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Whether it is [`at`](Self::at) an address, and not only named.
    pub fn is_resolved(&self) -> bool {
        self.address.is_some()
    }

    /// Whether it is local and has not been asked about as such: by its name, or by the address behind a name
    /// that looked public.
    pub(crate) fn turns_out_local(&self) -> bool {
        let by_name = match &self.host {
            Host::Domain(name) => {
                const LOCAL: [&str; 6] =
                    ["localhost", "local", "localdomain", "internal", "lan", "home.arpa"];
                !name.contains('.') || LOCAL.iter().any(|zone| in_zone(name, zone))
            }
            literal => ip_of(literal).is_some_and(is_local),
        };
        self.address.map_or(by_name, |address| !by_name && is_local(address))
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}

/// Whether an address is on this computer or a network that the internet does not reach.
pub fn is_local(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => matches!(
            v4.octets(),
            [0 | 10 | 127 | 224.., ..]
                | [100, 64..=127, ..]
                | [169, 254, ..]
                | [172, 16..=31, ..]
                | [192, 0, 0, _]
                | [192, 168, ..]
                | [198, 18..=19, ..]
        ),
        IpAddr::V6(v6) => {
            let inner = |high: u16, low: u16| Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low));
            match v6.segments() {
                // NAT64 and 6to4 carry an IPv4 address.
                [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
                    is_local(inner(high, low).into())
                }
                [first, ..] => !(0x2000..=0x3fff).contains(&first),
            }
        }
    }
}

/// The host of a rule: `example.com`, `*.example.com` or either with a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostPattern {
    host: Host,
    wildcard: bool,
    port: Option<u16>,
}

impl HostPattern {
    /// Reads a pattern, or returns `None` if it is none.
    pub fn parse(text: &str) -> Option<Self> {
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !host.contains(':') || host.ends_with(']') => {
                (host, Some(port.parse().ok()?))
            }
            _ => (text, None),
        };
        let zone = host.strip_prefix("*.");
        let host = Some(zone.unwrap_or(host)).filter(|host| !host.contains('*'))?;
        Some(Self { host: canonical(host)?, wildcard: zone.is_some(), port })
    }

    /// As a grant: this very host, or the hosts below it if the pattern says so.
    pub fn grants(&self, endpoint: &Endpoint) -> bool {
        self.has_port(endpoint) && (self.host == endpoint.host || self.wildcard && self.is_above(endpoint))
    }

    /// As a block: also the hosts below it, its address, and every spelling of this computer.
    pub(crate) fn blocks(&self, endpoint: &Endpoint) -> bool {
        let address = endpoint.address.or(ip_of(&endpoint.host));
        self.has_port(endpoint)
            && (self.is_above(endpoint)
                || address.is_some() && address == ip_of(&self.host)
                || is_this_computer(&self.host)
                    && (is_this_computer(&endpoint.host) || address.is_some_and(is_own_address)))
    }

    /// Whether it names this computer or the local network as it is written.
    pub(crate) fn is_local(&self) -> bool {
        // `*.com` has no dot in its zone either.
        !self.wildcard && Endpoint { host: self.host.clone(), port: 0, address: None }.turns_out_local()
    }

    fn has_port(&self, endpoint: &Endpoint) -> bool {
        self.port.is_none_or(|port| port == endpoint.port)
    }

    fn is_above(&self, endpoint: &Endpoint) -> bool {
        matches!((&endpoint.host, &self.host), (Host::Domain(name), Host::Domain(zone)) if in_zone(name, zone))
    }
}

fn canonical(host: &str) -> Option<Host> {
    let host = match host.parse::<IpAddr>() {
        Ok(IpAddr::V6(v6)) => Host::Ipv6(v6),
        _ => Host::parse(host).ok()?,
    };
    Some(match host {
        Host::Ipv6(v6) => v6.to_ipv4_mapped().map_or(Host::Ipv6(v6), Host::Ipv4),
        Host::Domain(name) => Host::Domain(name.trim_end_matches('.').to_owned()),
        v4 => v4,
    })
}

fn ip_of(host: &Host) -> Option<IpAddr> {
    match *host {
        Host::Domain(_) => None,
        Host::Ipv4(v4) => Some(v4.into()),
        Host::Ipv6(v6) => Some(v6.into()),
    }
}

fn in_zone(name: &str, zone: &str) -> bool {
    name.strip_suffix(zone).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

fn is_own_address(address: IpAddr) -> bool {
    address.is_loopback() || address.is_unspecified()
}

fn is_this_computer(host: &Host) -> bool {
    match host {
        Host::Domain(name) => in_zone(name, "localhost"),
        literal => ip_of(literal).is_some_and(is_own_address),
    }
}
