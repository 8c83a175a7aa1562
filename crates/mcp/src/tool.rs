//! A server's tools and their replies, free of the wire's types.

use rmcp::model::{CallToolResult, ContentBlock, ResourceContents};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A tool as its server describes it. The server's hints are dropped: they decide nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tool {
    /// The server's own name for it.
    pub name: String,
    /// What it does.
    pub description: String,
    /// The JSON Schema of its arguments.
    pub schema: Value,
}

impl Tool {
    /// About how many bytes it adds to a request.
    pub fn size(&self) -> usize {
        self.name.len() + self.description.len() + self.schema.to_string().len()
    }
}

impl From<rmcp::model::Tool> for Tool {
    fn from(tool: rmcp::model::Tool) -> Self {
        let mut schema = std::sync::Arc::unwrap_or_clone(tool.input_schema);
        // Arguments are always an object, and providers refuse a schema that does not say so.
        schema.insert("type".into(), "object".into());
        schema.entry("properties").or_insert_with(|| Value::Object(Default::default()));
        Self {
            name: tool.name.into_owned(),
            description: tool.description.map(String::from).or(tool.title).unwrap_or_default(),
            schema: Value::Object(schema),
        }
    }
}

/// What a tool answered.
#[derive(Debug, Default, PartialEq)]
pub struct Reply {
    /// All its text, with a line for each part that cannot be shown.
    pub text: String,
    /// Its pictures.
    pub images: Vec<Image>,
    /// Whether the tool says that it failed.
    pub failed: bool,
}

/// A picture in a reply.
#[derive(Debug, PartialEq)]
pub struct Image {
    /// The type that the server claims, such as `image/png`.
    pub media_type: String,
    /// Its bytes, as base64.
    pub base64: String,
}

impl From<CallToolResult> for Reply {
    fn from(result: CallToolResult) -> Self {
        let (mut parts, mut images) = (Vec::new(), Vec::new());
        for block in result.content {
            match block {
                ContentBlock::Text(block) => parts.push(block.text),
                ContentBlock::Image(image) => {
                    images.push(Image { media_type: image.mime_type, base64: image.data })
                }
                ContentBlock::ResourceLink(link) => parts.push(format!("[{}]({})", link.name, link.uri)),
                ContentBlock::Resource(embedded) => match embedded.resource {
                    ResourceContents::TextResourceContents { uri, text, .. } => {
                        parts.push(format!("{uri}:\n{text}"))
                    }
                    ResourceContents::BlobResourceContents { mime_type: Some(media_type), blob, .. }
                        if media_type.starts_with("image/") =>
                    {
                        images.push(Image { media_type, base64: blob });
                    }
                    _ => parts.push("[A binary file was left out.]".into()),
                },
                _ => parts.push("[A part that is neither text nor a picture was left out.]".into()),
            }
        }
        let mut text = parts.join("\n");
        // Servers should repeat structured content as text, and most do; some only add a summary.
        if let Some(structured) = result.structured_content.filter(|value| !is_told_in(value, &text)) {
            text = format!("{text}\n{structured}").trim_start().to_owned();
        }
        Self { text, images, failed: result.is_error.unwrap_or(false) }
    }
}

/// Whether the text is the value as JSON, or the value only wraps the text.
fn is_told_in(value: &Value, text: &str) -> bool {
    let as_json = serde_json::from_str::<Value>(text).ok();
    let is_same = |value: &Value| value.as_str() == Some(text) || as_json.as_ref() == Some(value);
    is_same(value)
        || value.as_object().is_some_and(|fields| fields.len() == 1 && fields.values().all(is_same))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn text_of(text: &str, structured: Value) -> String {
        let result = json!({"content": [{"type": "text", "text": text}], "structuredContent": structured});
        Reply::from(serde_json::from_value::<CallToolResult>(result).unwrap()).text
    }

    #[test]
    fn structured_content_is_added_only_where_the_text_lacks_it() {
        assert_eq!(text_of("{ \"n\": 1 }", json!({"n": 1})), "{ \"n\": 1 }");
        assert_eq!(text_of("noon", json!({"result": "noon"})), "noon");
        assert_eq!(text_of("Found 1 row", json!({"rows": [7]})), "Found 1 row\n{\"rows\":[7]}");
    }
}
