//! `snotra service`: web search and image generation.

use catalogue::t;
use protocol::external::{self, SetServices, ShowServices};

use crate::command_line::tasks::Service;
use crate::draw::{Line, QUIET, table};
use crate::failure::Result;
use crate::session::Session;

/// Makes the change, if there is one, and shows how things stand.
pub async fn perform(session: &mut Session, action: Option<Service>) -> Result {
    let mut services = session.request(ShowServices {}).await?;
    if let Some(action) = action {
        let unless_off = |service: String, address, model| {
            (service != "off").then_some(external::Service { service, address, model })
        };
        match action {
            Service::Search { service, url } => services.search = unless_off(service, url, None),
            Service::Images { service, url, model } => services.images = unless_off(service, url, model),
        }
        session.request(SetServices { services }).await?;
        services = session.request(ShowServices {}).await?;
    }
    let rows = [
        row(&t!("cli-service-search"), services.search.as_ref()),
        row(&t!("cli-service-images"), services.images.as_ref()),
    ];
    session.show(&services, |width| table(&rows, width))
}

fn row(name: &str, service: Option<&external::Service>) -> Vec<Line> {
    let Some(service) = service else { return vec![Line::plain(name), Line::new(QUIET, &t!("cli-off"))] };
    let parts = [Some(&service.service), service.model.as_ref(), service.address.as_ref()];
    vec![
        Line::plain(name),
        Line::plain(&Vec::from_iter(parts.into_iter().flatten().map(String::as_str)).join("  ")),
    ]
}
