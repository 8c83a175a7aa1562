//! Downloads one address, and connects only to what its caller has seen.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use mime::Mime;
use net::PermittedUrl;
use reqwest::header::{ACCEPT, CONTENT_TYPE, LOCATION};
use reqwest::{Client, Response};
use url::{Host, Url};

use crate::Error;
use crate::service::{body, refusal};

/// For each request, from connecting to its last byte. Waiting for a card does not count.
const TIME_LIMIT: Duration = Duration::from_secs(30);
const MAX_REDIRECTS: usize = 10;
const MAX_URL_BYTES: usize = 8 << 10;
const WANTED: &str = "text/markdown, text/html;q=0.9, */*;q=0.8";

/// A step of a fetch that nobody could foresee.
#[derive(Debug)]
pub enum Hop {
    /// A redirect leads to another scheme, host or port. Its name has not been resolved yet.
    Redirect(Url),
    /// A name has been resolved. Nothing has been sent to these addresses yet.
    Resolved(Url, Vec<IpAddr>),
}

/// What an address held.
#[derive(Debug)]
pub struct Download {
    /// The address after all redirects.
    pub url: Url,
    /// The type that the server gave it.
    pub media_type: Option<Mime>,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// Reads an address that can be fetched, in the spelling in which it would be sent.
pub fn parse_url(text: &str) -> Result<Url, Error> {
    fetchable(text, Url::parse(text))
}

fn fetchable(text: &str, parsed: Result<Url, url::ParseError>) -> Result<Url, Error> {
    let bad = |why: &str| Error::BadUrl(why.to_owned());
    if text.len() > MAX_URL_BYTES {
        return Err(bad("it is longer than 8 KiB"));
    }
    let mut url = match parsed {
        Ok(url) if matches!(url.scheme(), "http" | "https") => url,
        Ok(_) | Err(url::ParseError::RelativeUrlWithoutBase) => {
            return Err(bad("it must begin with https:// or http://"));
        }
        Err(error) => return Err(bad(&error.to_string())),
    };
    // On a card, `https://bank.example@other.example` would read like the bank.
    if !url.username().is_empty() || url.password().is_some() {
        return Err(bad("it holds a user name or password"));
    }
    url.set_fragment(None);
    Ok(url)
}

/// Downloads `url`, which is permitted by name. Every [`Hop`] is put to `allow`
/// first, whose `Err` ends the fetch with that reason.
pub async fn fetch<F>(url: PermittedUrl, allow: impl Fn(Hop) -> F) -> Result<Download, Error>
where
    F: Future<Output = Result<(), String>>,
{
    let mut url = Url::clone(&url);
    let mut site = Site::reach(&url, &allow).await?;
    for _ in 0..=MAX_REDIRECTS {
        let response = site.get(&url).await?;
        let Some(next) = redirect(&url, &response)? else {
            return download(url, response).await;
        };
        if next.origin() != url.origin() {
            allow(Hop::Redirect(next.clone())).await.map_err(Error::NotAllowed)?;
            site = Site::reach(&next, &allow).await?;
        }
        url = next;
    }
    Err(Error::TooManyRedirects(MAX_REDIRECTS))
}

fn redirect(from: &Url, response: &Response) -> Result<Option<Url>, Error> {
    let location = response.headers().get(LOCATION).filter(|_| response.status().is_redirection());
    let Some(location) = location else { return Ok(None) };
    let location = String::from_utf8_lossy(location.as_bytes());
    match fetchable(&location, from.join(&location)) {
        Err(Error::BadUrl(why)) => {
            Err(Error::Unusable(format!("it redirects to an address that is refused: {why}")))
        }
        other => other.map(Some),
    }
}

async fn download(url: Url, response: Response) -> Result<Download, Error> {
    if !response.status().is_success() {
        return Err(refusal(response).await);
    }
    let media_type = response.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok()?.parse().ok());
    Ok(Download { url, media_type, bytes: body(response).await? })
}

/// One origin, whose name is never resolved a second time.
struct Site {
    http: Client,
    /// Why the name has no address here. The user's proxy may still know it.
    unknown: Option<String>,
}

impl Site {
    async fn reach<F>(url: &Url, allow: impl Fn(Hop) -> F) -> Result<Self, Error>
    where
        F: Future<Output = Result<(), String>>,
    {
        let mut http = net::builder().timeout(TIME_LIMIT);
        let (addresses, unknown) = match url.host() {
            Some(Host::Ipv4(address)) => (vec![address.into()], None),
            Some(Host::Ipv6(address)) => (vec![address.into()], None),
            _ => {
                let name = url.host_str().unwrap_or_default();
                let found = look_up(name).await;
                let addresses = found.as_deref().unwrap_or_default().to_vec();
                if !addresses.is_empty() {
                    allow(Hop::Resolved(url.clone(), addresses.clone())).await.map_err(Error::NotAllowed)?;
                }
                let sockets: Vec<_> = addresses.iter().map(|&address| SocketAddr::new(address, 0)).collect();
                http = http.resolve_to_addrs(name, &sockets);
                (addresses, found.err())
            }
        };
        // A proxy would reach its own network, not the one that the user agreed to.
        if addresses.into_iter().any(policy::is_local) {
            http = http.no_proxy();
        }
        Ok(Self { http: http.build()?, unknown })
    }

    async fn get(&self, url: &Url) -> Result<Response, Error> {
        let sent = self.http.get(url.clone()).header(ACCEPT, WANTED).send().await;
        sent.map_err(|error| match &self.unknown {
            Some(why) if error.is_connect() => Error::Unreachable(why.clone()),
            _ => error.into(),
        })
    }
}

async fn look_up(name: &str) -> Result<Vec<IpAddr>, String> {
    match tokio::time::timeout(TIME_LIMIT, tokio::net::lookup_host((name, 0))).await {
        Ok(Ok(found)) => Ok(found.map(|socket| socket.ip()).collect()),
        Ok(Err(error)) => Err(format!("{name}: {error}")),
        Err(_) => Err(format!("{name}: the name server did not answer")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_spelt_as_it_would_be_sent() {
        let url = parse_url(" HTTPS://Bücher.example:443/a b/../c?q=ü#top").unwrap();
        assert_eq!(url.as_str(), "https://xn--bcher-kva.example/c?q=%C3%BC");
    }

    #[test]
    fn only_plain_web_addresses_are_fetched() {
        let long = format!("https://example.com/{}", "a".repeat(MAX_URL_BYTES));
        for text in ["file:///notes.txt", "example.com", "https://a.example@b.example/", "http://", &long] {
            assert!(matches!(parse_url(text), Err(Error::BadUrl(_))), "{text}");
        }
    }
}
