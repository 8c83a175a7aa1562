//! Setting up web search and image generation.

use catalogue::t;
use profile::settings::{ImageSettings, SearchService, SearchSettings};
use protocol::Problem;
use protocol::external::{Service, Services, SetServices, ShowServices};
use protocol::models::Provider;
use tools::web::{image_address, image_model, search_address, search_name};
use url::Url;

use crate::{App, Serve};

const SEARCH: [SearchService; 3] = [SearchService::Searxng, SearchService::Brave, SearchService::Tavily];
const IMAGES: [Provider; 3] = [Provider::OpenAi, Provider::Gemini, Provider::Compat];

impl Serve<ShowServices> for App {
    async fn serve(&self, _: ShowServices) -> Result<Services, Problem> {
        let settings = self.settings()?;
        let service = |name: &str, address: Option<Url>, model| Service {
            service: name.into(),
            address: address.map(Url::into),
            model,
        };
        Ok(Services {
            search: settings.search.map(|search| service(search_name(search.service), search.url, None)),
            images: settings
                .images
                .map(|images| service(images.provider.name(), images.base_url, Some(images.model))),
        })
    }
}

impl Serve<SetServices> for App {
    async fn serve(&self, SetServices { services }: SetServices) -> Result<(), Problem> {
        let search = services.search.map(search_settings).transpose()?;
        let images = services.images.map(image_settings).transpose()?;
        if let Some(images) = &images
            && image_address(images, &self.settings()?).is_none()
        {
            return Err(t!("service-needs-address", service = images.provider.name()).into());
        }
        self.change_settings(|settings| (settings.search, settings.images) = (search, images))
    }
}

impl App {
    /// Where the search service of this name is set up, or else where it usually is.
    pub(crate) fn search_address_of(&self, name: &str) -> Result<Option<Url>, Problem> {
        let Some(service) = SEARCH.into_iter().find(|service| search_name(*service) == name) else {
            return Ok(None);
        };
        let set_up = self.settings()?.search.filter(|search| search.service == service);
        Ok(search_address(&set_up.unwrap_or(SearchSettings { service, url: None })))
    }
}

fn search_settings(given: Service) -> Result<SearchSettings, Problem> {
    let search =
        SearchSettings { service: named(&given.service, SEARCH, search_name)?, url: address(&given)? };
    search_address(&search).ok_or_else(|| t!("service-needs-address", service = given.service))?;
    Ok(search)
}

fn image_settings(given: Service) -> Result<ImageSettings, Problem> {
    let provider = named(&given.service, IMAGES, Provider::name)?;
    let model = filled(&given.model).or_else(|| image_model(provider));
    let model = model.ok_or_else(|| t!("service-needs-model", service = &given.service))?;
    Ok(ImageSettings { provider, model: model.to_owned(), base_url: address(&given)? })
}

fn named<T: Copy>(name: &str, known: [T; 3], name_of: fn(T) -> &'static str) -> Result<T, Problem> {
    let found = known.into_iter().find(|one| name_of(*one) == name);
    found.ok_or_else(|| t!("service-unknown", service = name, known = known.map(name_of).join(", ")).into())
}

fn address(given: &Service) -> Result<Option<Url>, Problem> {
    let parse =
        |text: &str| web::parse_url(text).map_err(|_| t!("service-bad-address", address = text).into());
    filled(&given.address).map(parse).transpose()
}

/// A form sends its empty fields too.
fn filled(field: &Option<String>) -> Option<&str> {
    field.as_deref().map(str::trim).filter(|text| !text.is_empty())
}
