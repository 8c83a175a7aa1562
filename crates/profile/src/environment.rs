//! The keys and addresses that users have put into the environment, often for other programs.
//!
//! A key belongs to the address beside it: with `OPENAI_BASE_URL` set, `OPENAI_API_KEY` is the gateway's.

use protocol::models::Preset;
use url::Url;

/// The keys of the services that are no model servers.
const SERVICES: [(&str, &[&str]); 2] = [("brave", &["BRAVE_API_KEY"]), ("tavily", &["TAVILY_API_KEY"])];
/// Anthropic's tools send this one as a bearer token, and it is how gateways are usually given theirs.
const BEARER_TOKEN: &str = "ANTHROPIC_AUTH_TOKEN";
const OLLAMA_PORT: u16 = 11434;

/// A variable that points a preset to another address.
pub struct Gateway {
    /// The variable's name.
    pub variable: &'static str,
    /// The address, unless the variable holds something else.
    pub url: Option<Url>,
}

/// The name of each key that may come from the environment, with its variables.
pub(crate) fn key_variables() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    Preset::ALL.into_iter().map(|preset| (preset.name, preset.key_variables)).chain(SERVICES)
}

/// The key of this name.
pub(crate) fn key(name: &str) -> Option<String> {
    let (_, variables) = key_variables().find(|(own, _)| *own == name)?;
    if variables.contains(&BEARER_TOKEN) && gateway(name).is_some() {
        return value(BEARER_TOKEN).or_else(|| variables.iter().find_map(|variable| value(variable)));
    }
    variables.iter().find_map(|variable| value(variable))
}

/// Whether `key` came as a bearer token, and so must be sent as one.
pub fn is_bearer_token(key: &str) -> bool {
    value(BEARER_TOKEN).is_some_and(|token| token == key)
}

/// Where the environment points the preset of this name, if anywhere.
pub fn gateway(name: &str) -> Option<Gateway> {
    Preset::named(name)?.address_variables.iter().find_map(|&variable| {
        let text = value(variable)?;
        let url = if name == "ollama" { ollama_address(&text) } else { text.parse().ok() };
        Some(Gateway { variable, url: url.filter(|url: &Url| matches!(url.scheme(), "http" | "https")) })
    })
}

/// A variable that is set to nothing counts as not set.
pub(crate) fn value(variable: &str) -> Option<String> {
    Some(std::env::var(variable).ok()?.trim().to_owned()).filter(|value| !value.is_empty())
}

/// `OLLAMA_HOST` may leave out the scheme, the host or the port. It also tells the server where to listen, so
/// "every interface" means this computer.
fn ollama_address(text: &str) -> Option<Url> {
    let has_scheme = text.contains("://");
    let host = if text.starts_with(':') { "localhost" } else { "" };
    let mut url: Url = if has_scheme { text.parse() } else { format!("http://{host}{text}").parse() }.ok()?;
    let authority = text.split('/').next().unwrap_or_default();
    if !has_scheme && url.port().is_none() && !authority.ends_with(":80") {
        url.set_port(Some(OLLAMA_PORT)).ok()?;
    }
    if matches!(url.host_str(), Some("0.0.0.0" | "[::]")) {
        url.set_host(Some("localhost")).ok()?;
    }
    Some(url)
}

#[cfg(test)]
mod tests {
    use super::ollama_address;

    /// The forms are those that `_parse_host` documents in Ollama's Python client (0.6.5).
    #[test]
    fn every_form_of_ollama_host_is_understood() {
        for (text, url) in [
            ("box.example", "http://box.example:11434/"),
            (":5678", "http://localhost:5678/"),
            ("0.0.0.0", "http://localhost:11434/"),
            ("[::]:5678", "http://localhost:5678/"),
            ("box.example:80", "http://box.example/"),
            ("box.example/ollama", "http://box.example:11434/ollama"),
            ("https://box.example", "https://box.example/"),
        ] {
            assert_eq!(ollama_address(text).unwrap().as_str(), url);
        }
    }
}
