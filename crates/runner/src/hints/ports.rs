//! Hints about servers on `localhost`, which each command has for itself.
//!
//! These go by the command's text as well, since a client such as `curl -s` fails without a word.

use crate::ExtraAccess;

const LOCAL_HOSTS: [&str; 5] = ["localhost:", "127.0.0.1:", "0.0.0.0:", "[::1]:", "[::]:"];
const CLIENTS: [&str; 4] = ["curl", "wget", "http", "xh"];

/// For a command with this text that has ended.
pub(super) fn for_client(text: &str, extra_access: &ExtraAccess, has_failed: bool) -> Option<String> {
    let port = local_ports(text).find(|port| !extra_access.serve.contains(port))?;
    if extra_access.connect.contains(&port) {
        return has_failed
            .then(|| format!("if port {port} is a job's, that job must be started with serve: [{port}]."));
    }
    let runs_client = text.split([' ', '\n', ';', '(', '|', '&']).any(|word| CLIENTS.contains(&word));
    let may_start_server = text.replace("&&", "").replace(">&", "").replace("&>", "").contains('&');
    (runs_client && !may_start_server || has_failed).then(|| {
        format!(
            "each command has its own localhost. To reach port {port} outside it, ask with connect: [{port}]. \
             If the server is a job, start that with serve: [{port}]."
        )
    })
}

/// For a job that runs and has printed `output`.
pub(super) fn for_job(output: &str, extra_access: &ExtraAccess) -> Option<String> {
    let port = local_ports(output)
        .next()
        .filter(|_| extra_access.serve.is_empty() && extra_access.connect.is_empty())?;
    Some(format!(
        "this job has its own localhost. For the user's browser or another command to reach port {port}, \
         start it with serve: [{port}]."
    ))
}

fn local_ports(text: &str) -> impl Iterator<Item = u16> {
    let behind_hosts = LOCAL_HOSTS.into_iter().flat_map(|host| text.split(host).skip(1));
    behind_hosts.filter_map(|rest| rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_gets_a_hint_unless_it_may_have_reached_its_server() {
        let hint = |text, extra_access: &ExtraAccess, has_failed| {
            for_client(text, extra_access, has_failed).unwrap_or_default()
        };
        let (none, connects) =
            (ExtraAccess::default(), ExtraAccess { connect: vec![80], ..ExtraAccess::default() });
        assert!(
            hint("sleep 1 && curl -s localhost:80/a 2>&1 | head", &none, false).contains("connect: [80]")
        );
        assert!(hint("node probe.js http://127.0.0.1:80", &none, true).contains("connect: [80]"));
        assert!(hint("curl localhost:80", &connects, true).starts_with("if port 80 is a job's"));
        assert_eq!(hint("curl localhost:80", &connects, false), "");
        assert_eq!(hint("./server & curl localhost:80", &none, false), "");
        assert_eq!(hint("echo url=localhost:80 > config", &none, false), "");
        assert_eq!(hint("curl localhost:99999", &none, true), "");
    }
}
