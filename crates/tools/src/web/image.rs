//! `generate_image`.

use catalogue::t;
use gate::{BadCall, Output, Proposal};
use policy::Effect;
use protocol::Preview;
use serde::Deserialize;
use serde_json::json;
use web::{ImageApi, ImageFormat, ImageService};

use super::services::Setup;
use super::{blocking, endpoint, recipient, unless_stopped};
use crate::files::Destination;
use crate::tool::{Running, Tool};
use crate::{Context, Spec, Work};

const NAME: &str = "generate_image";

pub(super) struct GenerateImage(pub Setup<(ImageApi, String)>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Arguments {
    prompt: String,
    path: String,
}

impl Tool for GenerateImage {
    type Arguments = Arguments;

    fn spec(&self) -> Spec {
        let properties = json!({ "prompt": { "type": "string" }, "path": { "type": "string" } });
        Spec::new(NAME, "Draw a picture and save it as .png, .jpg or .webp.", properties, &["prompt", "path"])
    }

    async fn plan(
        &self,
        Arguments { prompt, path }: Arguments,
        context: &Context,
    ) -> Result<Proposal<Work>, BadCall> {
        let Some(format) = ImageFormat::of_name(path.as_ref()) else {
            return Err(BadCall("path must end in .png, .jpg or .webp.".into()));
        };
        if prompt.trim().is_empty() {
            return Err(BadCall("prompt is empty.".into()));
        }
        let (setup, destination) = (self.0.clone(), Destination::plan(NAME, context, path).await?);
        let (endpoint, (_, model)) = (endpoint(&setup.url)?, &setup.api);
        let mut preview = vec![
            Preview::Data { label: t!("image-prompt"), text: prompt.clone() },
            recipient(&format!("{}/{model}", setup.name), &setup.url, &endpoint),
            Preview::Fact { text: t!("image-saved-as", path = destination.path()) },
        ];
        preview.extend(destination.preview());
        let effects = [Effect::Send(Some(endpoint))].into_iter().chain(destination.effects()).collect();
        let title = t!("image-title", path = destination.path());
        let work = Work::new(move |running| async move {
            draw(setup, &prompt, format, destination, running).await.unwrap_or_else(|failure| failure)
        });
        Ok(Proposal::new(title, effects, preview, work))
    }
}

async fn draw(
    setup: Setup<(ImageApi, String)>,
    prompt: &str,
    format: ImageFormat,
    destination: Destination,
    running: Running,
) -> Result<Output, Output> {
    let Running { capability, stop } = &running;
    // A picture costs money, so none is ordered that could not be saved.
    destination.check().map_err(Output::failed)?;
    let key = setup.key().map_err(Output::failed)?;
    let (api, model) = setup.api;
    let service = ImageService { api, url: capability.url(setup.url)?, model, key };
    let picture = unless_stopped(stop, service.generate(prompt, format)).await?;
    let bytes = unless_stopped(stop, blocking(move || format.convert(&picture))).await?;
    let saved = format!("Saved {}.", destination.path());
    blocking(move || destination.write(&running, &bytes)).await.map_err(Output::failed)?;
    Ok(Output::done(saved))
}
