//! What vendors publish about their models: windows, prices and days of retirement.
//!
//! The table is text with one model a line, so that looking one up parses that line alone. `models.tsv` is the
//! table as it was when Snotra was built, made by [`Table::convert`] from LiteLLM's list (MIT licence).

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::time::Duration;

use catalogue::t;
use jiff::civil::Date;
use serde_json::Value;

use crate::message::Tokens;

const SOURCE: &str =
    "https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json";
const DOWNLOAD_TIMEOUT: Duration = Duration::from_secs(60);
/// The first line goes on with the day on which the table was made. The number is the format's version.
const HEADER: &str = "# Snotra's table of models, format 1, ";
const COLUMNS: &str = "# vendor, model, input tokens, sees images, prices, long above, long prices, retires\n\
                       # Prices are US dollars for a million tokens: input, cached, cache write, output.";
/// These are named alike in the list and among the presets.
const VENDORS: [&str; 7] = ["anthropic", "deepseek", "gemini", "groq", "mistral", "openai", "xai"];
/// A model is not worth starting with if it has fewer days left than this.
const NOTICE_DAYS: i32 = 60;

/// The table of models.
pub struct Table(Cow<'static, str>);

/// What the table says of one model.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Published {
    /// How many tokens a request may have.
    pub(crate) context_size: u64,
    pub(crate) sees_images: bool,
    prices: Option<Prices>,
    /// The prices of a request that has more than so many tokens.
    long: Option<(u64, Prices)>,
    retires: Option<Date>,
}

/// US dollars for a million tokens: fresh, read from the cache, written to it, and of the answer.
type Prices = [f64; 4];

impl Published {
    /// What an answer costs at list price.
    pub(crate) fn cost(&self, tokens: Tokens) -> Option<f64> {
        let prices = match self.long {
            Some((threshold, prices)) if tokens.input > threshold => prices,
            _ => self.prices?,
        };
        let fresh = tokens.input.saturating_sub(tokens.cached).saturating_sub(tokens.cache_written);
        let counts = [fresh, tokens.cached, tokens.cache_written, tokens.output];
        Some(counts.into_iter().zip(prices).map(|(count, price)| count as f64 * price).sum::<f64>() / 1e6)
    }

    fn read(fields: &str) -> Option<Self> {
        let [size, sees, prices, threshold, long, retires] =
            Vec::from_iter(fields.split('\t')).try_into().ok()?;
        let prices_in = |field: &str| -> Option<Prices> {
            Vec::from_iter(field.split(' ').filter_map(|price| price.parse().ok())).try_into().ok()
        };
        Some(Self {
            context_size: size.parse().ok()?,
            sees_images: sees != "no",
            prices: prices_in(prices),
            long: threshold.parse().ok().zip(prices_in(long)),
            retires: retires.parse().ok(),
        })
    }
}

impl Table {
    /// The built-in table, or a `refreshed` one unless that is older or of another format.
    pub fn newest(refreshed: Option<String>) -> Self {
        let built_in = Self(include_str!("models.tsv").into());
        let refreshed = refreshed.map(|text| Self(text.into()));
        refreshed.filter(|table| table.day().is_some() && table.day() >= built_in.day()).unwrap_or(built_in)
    }

    /// The list that a table is made from. An `Err` is for the user.
    pub async fn download() -> Result<String, String> {
        let download = async {
            let client = net::builder().timeout(DOWNLOAD_TIMEOUT).build()?;
            client.get(SOURCE).send().await?.error_for_status()?.text().await
        };
        download
            .await
            .map_err(|error| t!("model-table-unreachable", address = SOURCE, cause = net::cause(&error)))
    }

    /// Makes today's table from LiteLLM's `model_prices_and_context_window.json`. An `Err` is for the user.
    pub fn convert(json: &str) -> Result<Self, String> {
        let list: BTreeMap<String, Value> = serde_json::from_str(json)
            .map_err(|error| t!("model-table-unreadable", cause = error.to_string()))?;
        let lines = BTreeMap::from_iter(list.iter().filter_map(|(name, entry)| line(name, entry)));
        if lines.is_empty() {
            return Err(t!("model-table-unreadable", cause = t!("model-table-empty")));
        }
        let lines = Vec::from_iter(lines.iter().map(|(model, facts)| format!("{model}\t{facts}\n"))).concat();
        Ok(Self(format!("{HEADER}{}\n{COLUMNS}\n{lines}", today()).into()))
    }

    /// The table as it is stored.
    pub fn text(&self) -> &str {
        &self.0
    }

    /// How many models it has.
    pub fn count(&self) -> usize {
        self.0.lines().filter(|line| !line.starts_with('#')).count()
    }

    /// A model of the vendor whose preset has this name. A dated snapshot is taken for the model that it is of.
    pub fn find(&self, vendor: &str, model: &str) -> Option<Published> {
        let exactly = |model: &str| {
            let start = format!("{vendor}\t{model}\t");
            Published::read(self.0.lines().find_map(|line| line.strip_prefix(&start))?)
        };
        exactly(model).or_else(|| exactly(model.rsplit_once("-20")?.0))
    }

    /// Moves the models that are retired, or are about to be, behind the others, so that none is preselected.
    pub fn put_retired_last(&self, vendor: &str, models: &mut [String]) {
        let today = today();
        let is_going = |day: Date| (day - today).get_days() < NOTICE_DAYS;
        models.sort_by_cached_key(|model| {
            self.find(vendor, model).and_then(|model| model.retires).is_some_and(is_going)
        });
    }

    fn day(&self) -> Option<Date> {
        self.0.lines().next()?.strip_prefix(HEADER)?.parse().ok()
    }
}

fn today() -> Date {
    jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date()
}

/// The two halves of a model's line, if it is one that can call tools: its vendor and name, and its facts.
fn line(name: &str, entry: &Value) -> Option<(String, String)> {
    let vendor = entry["litellm_provider"].as_str().filter(|vendor| VENDORS.contains(vendor))?;
    let name = name.strip_prefix(&format!("{vendor}/")).unwrap_or(name);
    let chats =
        matches!(entry["mode"].as_str()?, "chat" | "responses") && entry["supports_function_calling"] == true;
    if !chats || name.starts_with("ft:") || name.contains(char::is_control) {
        return None;
    }
    let mut size = entry["max_input_tokens"].as_u64().filter(|size| *size > 0)?;
    // Anthropic's figure is the whole window, and every request sets a part of that aside for the answer.
    if vendor == "anthropic" {
        size -= entry["max_output_tokens"].as_u64().unwrap_or(0).min(size / 3);
    }
    let sees = if entry["supports_vision"] == true { "yes" } else { "no" };
    let thousands = entry.as_object()?.keys().find_map(|field| {
        field.strip_prefix("input_cost_per_token_above_")?.strip_suffix("k_tokens")?.parse::<u32>().ok()
    });
    let long = thousands.and_then(|thousands| {
        Some(format!("{thousands}000\t{}", prices(entry, &format!("_above_{thousands}k_tokens"))?))
    });
    let (usual, long) = (prices(entry, "").unwrap_or("-".into()), long.unwrap_or("-\t-".into()));
    let retires = entry["deprecation_date"].as_str().filter(|day| day.parse::<Date>().is_ok()).unwrap_or("-");
    Some((format!("{vendor}\t{name}"), format!("{size}\t{sees}\t{usual}\t{long}\t{retires}")))
}

/// The [`Prices`] whose fields end in `suffix`, as text.
fn prices(entry: &Value, suffix: &str) -> Option<String> {
    let price = |field: &str| Some((entry[format!("{field}{suffix}")].as_f64()? * 1e12).round() / 1e6);
    let (input, output) = (price("input_cost_per_token")?, price("output_cost_per_token")?);
    let cached = price("cache_read_input_token_cost").unwrap_or(input);
    let written = price("cache_creation_input_token_cost").filter(|price| *price > 0.0).unwrap_or(input);
    Some(format!("{input} {cached} {written} {output}"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn table() -> Table {
        let model = |retires: &str| {
            json!({"litellm_provider": "openai", "mode": "chat", "supports_function_calling": true,
                   "max_input_tokens": 1_000_000, "deprecation_date": retires,
                   "input_cost_per_token": 2e-6, "cache_read_input_token_cost": 2e-7, "output_cost_per_token": 1e-5,
                   "input_cost_per_token_above_272k_tokens": 4e-6, "output_cost_per_token_above_272k_tokens": 1.5e-5})
        };
        let in_days = |days| (today() + jiff::Span::new().days(days)).to_string();
        let list = json!({"new": model(""), "gone": model("2020-01-01"), "sample_spec": {"mode": "one of"},
                          "going": model(&in_days(NOTICE_DAYS - 1)), "staying": model(&in_days(NOTICE_DAYS))});
        Table::convert(&list.to_string()).unwrap()
    }

    #[test]
    fn a_request_is_priced_on_both_sides_of_the_long_threshold() {
        let model = table().find("openai", "new-2027-01-01").unwrap();
        let cost = |input, cached| model.cost(Tokens { input, cached, output: 1000, ..Tokens::default() });
        assert_eq!(
            [cost(272_000, 0), cost(272_001, 0), cost(100_000, 50_000)],
            [0.554, 1.103004, 0.12].map(Some)
        );
        assert_eq!(table().find("gemini", "new"), None);
    }

    #[test]
    fn retired_models_come_last() {
        let mut models = ["gone", "going", "unlisted", "staying", "new"].map(String::from);
        table().put_retired_last("openai", &mut models);
        assert_eq!(models, ["unlisted", "staying", "new", "gone", "going"]);
    }

    #[test]
    fn a_refreshed_table_counts_unless_it_is_older_or_damaged() {
        let dated =
            |day: &str| table().text().replace(&format!("{HEADER}{}", today()), &format!("{HEADER}{day}"));
        let counts = [dated("2999-01-01"), dated("2020-01-01"), "nonsense".into()]
            .map(|text| Table::newest(Some(text)).find("openai", "new").is_some());
        assert_eq!(counts, [true, false, false]);
        assert!(Table::convert("{}").is_err() && Table::convert("<html>").is_err());
    }

    #[test]
    fn every_line_of_the_built_in_table_can_be_read() {
        let table = Table::newest(None);
        assert!(table.day().is_some() && table.count() > 100);
        for line in table.text().lines().filter(|line| !line.starts_with('#')) {
            let fields = Vec::from_iter(line.split('\t'));
            assert!(table.find(fields[0], fields[1]).is_some(), "{line}");
        }
    }
}
